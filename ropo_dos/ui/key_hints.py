"""A row of key hints, each of which can be clicked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ropo_dos.pc.events import Click
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.ui.boxes import Box, Style


class KeyHint(NamedTuple):
    cap: str  # This is what is written on the key.
    label: str
    key: str


class HintRow(NamedTuple):
    """The hints are centred in what is left of the row from the column `left`."""

    hints: Sequence[KeyHint]
    row: int
    left: int = 0

    def key_at(self, click: Click) -> str | None:
        places = self.places()
        return next((hint.key for hint, box in places if box.holds(click.column, click.row)), None)

    def draw(self, screen: Screen, style: Style) -> None:
        for (cap, label, _), box in self.places():
            screen.marked(box.left + 1, self.row, f"{{{cap}}} {label}", style.text, style.accent)

    def places(self) -> Iterator[tuple[KeyHint, Box]]:
        widths = [len(hint.cap + hint.label) + 3 for hint in self.hints]
        column = (self.left + COLUMNS - sum(widths)) // 2
        for hint, width in zip(self.hints, widths, strict=True):
            yield hint, Box(column, self.row, width, 1)
            column += width
