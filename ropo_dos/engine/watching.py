"""Shows a demo over the game, with pause and speed."""

from collections.abc import Callable

from ropo_dos.engine.playback import Playback
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP
from ropo_dos.pc.program import Prompt, View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.ui.boxes import style_for
from ropo_dos.ui.overlay import Overlay

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_FASTEST_WITH_SOUND = 2
_KEYS = "{Space} Pause  {←→} Speed  {R} Again  {Esc} Back"


class Watcher(Overlay):
    prompt = Prompt(back=ESC, timed=True)

    def __init__(self, begin: Callable[[], Playback]) -> None:
        super().__init__()
        self.paused = False
        self.speed: float = 1
        self.playback = begin()
        self._begin = begin
        self._due = 0.0  # The demo is owed this many ticks.

    def tick(self) -> bool:
        if self.paused or self.playback.at_end:
            return False
        self._due += self.speed
        while self._due >= 1:
            self._due -= 1
            self.playback.tick()
        tune = self.playback.speaker.take()
        if tune is not None and self.speed <= _FASTEST_WITH_SOUND:
            self.speaker.play(tune)
        return True

    def press(self, key: str) -> None:
        if key in (SPACE, ENTER, "p"):
            self.paused = not self.paused
        elif key in (RIGHT, UP, "+", "=", LEFT, DOWN, "-"):
            index = _SPEEDS.index(self.speed) + (-1 if key in (LEFT, DOWN, "-") else 1)
            self.speed = _SPEEDS[min(max(index, 0), len(_SPEEDS) - 1)]
        elif key == "r":
            self.playback, self.paused = self._begin(), False
        self.finished = key in (ESC, "q")

    def draw(self, screen: Screen, view: View) -> None:
        screen.cells[:], screen.cursor, screen.bright_paper = Screen().cells, None, False
        playback, style = self.playback, style_for(view)
        playback.draw(screen, view)
        state = "THE END" if playback.at_end else "PAUSED" if self.paused else "REPLAY"
        where = f" {state:<7} x{self.speed:<4g} {_clock(playback.now)} of {_clock(playback.end)} "
        screen.fill(0, ROWS - 1, COLUMNS, 1, style.text)
        screen.put(0, ROWS - 1, where, style.bar)
        screen.marked(COLUMNS - 42, ROWS - 1, _KEYS, style.text, style.accent)


def _clock(ticks: int) -> str:
    return "{}:{:02}".format(*divmod(round(ticks / TICK_HZ), 60))
