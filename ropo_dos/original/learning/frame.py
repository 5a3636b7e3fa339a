"""What the copy showed and sounded in one timer tick."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

Cells = NDArray[np.uint16]  # They go by row and column. The attribute is the high byte.
# Each is a length, in 1024ths of a second, and the speaker's divisor. It is silent at 0.
Tones = tuple[tuple[int, int], ...]


def bytes_of(cells: Cells) -> bytes:
    """The cells as a screen and a look hold them."""
    return cells.astype("<u2").tobytes()


@dataclass(frozen=True, eq=False)
class Frame:
    """Frames between which nothing was drawn share one array of cells."""

    tick: int
    cells: Cells  # These are as they were when the tick ended.
    cursor: tuple[int, int] | None = None
    bright_paper: bool = False
    tones: Tones = ()  # There are none if the whole tick was silent.
    key: str | None = None  # It was pressed as the tick ended, so the next frame shows its effect.

    @property
    def divisor(self) -> int:
        """The speaker's divisor as the tick ended."""
        return self.tones[-1][1] if self.tones else 0

    @property
    def lines(self) -> list[str]:
        return self.screen.text().split("\n")

    @property
    def screen(self) -> Screen:
        screen = Screen(bytes_of(self.cells), self.bright_paper)
        screen.cursor = self.cursor
        return screen


BLANK_FRAME = Frame(0, np.zeros((ROWS, COLUMNS), np.uint16))  # Every film starts with this.
