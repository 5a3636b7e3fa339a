"""The F2 overlay: a menu of all that lies outside the game in hand."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ropo_dos.pc.events import ENTER, ESC, SPACE, Click
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import Screen
from ropo_dos.ui import boxes
from ropo_dos.ui.controls import Hotkey
from ropo_dos.ui.overlay import VERTICAL_STEPS, Cursor, Overlay

_WIDTH = 68
_NOTE_COLUMN = 27
_KEYS = "{↑↓} Choose   {Enter} Open   {Esc} Back"


class HomeItem(NamedTuple):
    key: str
    label: str
    note: str
    action: Callable[[], None]
    closes: bool = True  # If not, the menu is still there when what the item opened is left.
    ticked: bool = False


class HomeMenu(Overlay):
    hotkey = Hotkey.HOME

    def __init__(self, groups: Sequence[Sequence[HomeItem]]) -> None:
        super().__init__()
        self._items = [item for group in groups for item in group]
        gaps = [gap for gap, group in enumerate(filter(None, groups)) for _ in group]
        self._box = boxes.centred_box(_WIDTH, len(self._items) + gaps[-1] + 6)
        self._rows = [self._box.top + 2 + index + gap for index, gap in enumerate(gaps)]
        ticked = next((at for at, item in enumerate(self._items) if item.ticked), 0)
        self._cursor = Cursor(len(self._items), ticked)

    def click(self, click: Click) -> None:
        if not self._box.holds(click.column, click.row):
            self.finished = True
        elif click.row in self._rows:
            self._choose(self._rows.index(click.row))

    def press(self, key: str) -> None:
        keys = [item.key for item in self._items]
        if key in VERTICAL_STEPS:
            self._cursor.move(VERTICAL_STEPS[key])
        elif key in (ENTER, SPACE):
            self._choose(self._cursor.at)
        elif key in keys:
            self._choose(keys.index(key))
        elif key == ESC:
            self.finished = True

    def _choose(self, index: int) -> None:
        self._cursor.at, self.finished = index, self._items[index].closes
        self._items[index].action()

    def draw(self, screen: Screen, view: View) -> None:
        style, (left, top, width, height) = boxes.style_for(view), self._box
        self._box.draw(screen, style, "THE FRONT DOOR")
        for index, (item, row) in enumerate(zip(self._items, self._rows, strict=True)):
            name = f" {{{item.key.upper()}}} {'•' if item.ticked else ' '} {{{item.label}}}"
            text = name.ljust(_NOTE_COLUMN) + item.note
            screen.marked(left + 2, row, text.ljust(width), *style.inks(index == self._cursor.at))
        screen.put(left + 1, top + height - 3, "─" * (width - 2), style.text)
        screen.centre_marked(top + height - 2, _KEYS, style.text, style.accent, left, width)
