"""Feeds a demo to a program: all at once, or in single steps."""

from ropo_dos.engine.demo import Demo, Header
from ropo_dos.pc.events import Event
from ropo_dos.pc.program import Program


class Playback:
    """It starts before the events of tick 0. The demo's `set` lines must have been read."""

    def __init__(self, program: Program, demo: Demo) -> None:
        self.now, self.end = 0, demo.end
        self.program = program
        self._demo = demo
        self._next = 0

    @property
    def steps(self) -> int:
        """How many ticks and events the program has had."""
        return self.now + self._next

    @property
    def event_is_due(self) -> bool:
        ticks = self._demo.ticks
        return self._next < len(ticks) and ticks[self._next] == self.now

    @property
    def at_end(self) -> bool:
        return self.program.finished or (self.now >= self.end and not self.event_is_due)

    def step(self) -> Event | None:
        """Give the program the event that is due, and return it. If none is, give it a tick."""
        if not self.event_is_due:
            self.now += 1
            self.program.tick()
            return None
        line = self._demo.events[self._next]
        event = self._demo.messages[line] if isinstance(line, Header) else line
        self._next += 1
        self.program.handle(event)
        return event

    def run(self) -> list[tuple[int, str]]:
        """Play to the end at once. Returns each tune with the tick at which it started."""
        sounds = []
        while True:
            tick_is_over = self.program.finished or not self.event_is_due
            if tick_is_over and (tune := self.program.speaker.take()) is not None:
                sounds.append((self.now, tune))
            if self.at_end:
                return sounds
            self.step()
