"""Feeds a demo to a program: at full speed with no host, or in real time on one."""

from collections.abc import Callable

from ropo_dos.engine.demo import Demo, Header
from ropo_dos.pc.events import ESC, Close, Event, Key, Message
from ropo_dos.pc.program import Program, Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.support.errors import errors_at

_LINGER_TICKS = 27  # The last frame stays on a host for this long.


class Playback:
    """A program that plays itself. Its only key is Esc, which leaves."""

    prompt = Prompt(back=ESC, timed=True)

    def __init__(self, program: Program, demo: Demo, read: Callable[[Header], Message]) -> None:
        self._messages = {}
        for line in demo.set_lines:
            with errors_at(line.where):
                self._messages[line] = read(line)
        self.speaker = program.speaker
        self.now, self.end = 0, demo.end
        self.program = program
        self._demo = demo
        self._next = 0
        self._linger = _LINGER_TICKS
        self._deliver()

    @property
    def at_end(self) -> bool:
        return self.now >= self.end or self.program.finished

    @property
    def finished(self) -> bool:
        return self._linger <= 0

    def tick(self) -> bool:
        if self.at_end:
            self._linger -= 1
            return False
        self.now += 1
        changed = self.program.tick()
        return self._deliver() or changed

    def handle(self, event: Event) -> None:
        if event in (Close(), Key(ESC)):
            self._linger = 0

    def draw(self, screen: Screen, view: View) -> None:
        self.program.draw(screen, view)

    def run(self) -> list[tuple[int, str]]:
        """Play to the end at once. Returns each tune with the tick at which it started."""
        sounds = []
        while True:
            if (tune := self.speaker.take()) is not None:
                sounds.append((self.now, tune))
            if self.at_end:
                return sounds
            self.tick()

    def _deliver(self) -> bool:
        first, ticks = self._next, self._demo.ticks
        while self._next < len(ticks) and ticks[self._next] == self.now:
            if not self.program.finished:
                event = self._demo.events[self._next]
                self.program.handle(self._messages[event] if isinstance(event, Header) else event)
            self._next += 1
        return self._next > first
