"""The F2 overlay: all that lies outside the game in hand, in columns under headings."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ropo_dos.pc.events import ENTER, ESC, LEFT, RIGHT, SPACE, Click
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import Screen
from ropo_dos.ui import boxes
from ropo_dos.ui.controls import Hotkey
from ropo_dos.ui.overlay import VERTICAL_STEPS, Cursor, Overlay, following

PLAY, LOOK_BACK, MORE = _HEADINGS = ("PLAY", "LOOK BACK", "MORE")

_WIDTH = 74
_MOST_SPACED = 8  # A column of up to so many items has room for a blank row after each.
_KEYS = "{↑↓←→} Choose   {Enter} Open   {Esc} Back"


class HomeItem(NamedTuple):
    key: str
    label: str  # It has room for 17 characters.
    note: str  # It is shown while the bar is on the item, and has room for 70.
    action: Callable[[], None]
    closes: bool = True  # If not, the menu is still there when what the item opened is left.
    ticked: bool = False


HomeItems = Mapping[str, Sequence[HomeItem]]  # They are listed by heading.


class HomeMenu(Overlay):
    hotkey = Hotkey.HOME

    def __init__(self, *sources: HomeItems) -> None:
        super().__init__()
        lists = {h: [item for each in sources for item in each.get(h, ())] for h in _HEADINGS}
        columns = {heading: items for heading, items in lists.items() if items}
        longest = max(map(len, columns.values()))
        pitch = 2 if longest <= _MOST_SPACED else 1
        self._box = box = boxes.centred_box(_WIDTH, (longest - 1) * pitch + 9)
        width = (_WIDTH - 2) // len(columns)
        self._headings = {box.left + 2 + at * width: name for at, name in enumerate(columns)}
        self._items = [item for items in columns.values() for item in items]
        self._places = [
            boxes.Box(left, box.top + 4 + row * pitch, width - 2, pitch)
            for left, heading in self._headings.items()
            for row in range(len(columns[heading]))
        ]
        ticked = next((at for at, item in enumerate(self._items) if item.ticked), 0)
        self._cursor = Cursor(len(self._items), ticked)

    def click(self, click: Click) -> None:
        above_the_keys = self._box._replace(height=self._box.height - 1)
        self.finished = not above_the_keys.holds(click.column, click.row)
        for index, place in enumerate(self._places):
            if place.holds(click.column, click.row):
                self._choose(index)

    def press(self, key: str) -> None:
        keys = [item.key for item in self._items]
        if key in VERTICAL_STEPS:
            self._cursor.move(VERTICAL_STEPS[key])
        elif key in (LEFT, RIGHT):
            self._change_column(1 if key == RIGHT else -1)
        elif key in (ENTER, SPACE):
            self._choose(self._cursor.at)
        elif key in keys:
            self._choose(keys.index(key))
        elif key == ESC:
            self.finished = True

    def _change_column(self, by: int) -> None:
        here = self._places[self._cursor.at]
        left = following(list(self._headings), here.left, by)
        self._cursor.at = max(
            at for at, to in enumerate(self._places) if to.left == left and to.top <= here.top
        )

    def _choose(self, index: int) -> None:
        self._cursor.at, self.finished = index, self._items[index].closes
        self._items[index].action()

    def draw(self, screen: Screen, view: View) -> None:
        style, (left, top, width, height) = boxes.style_for(view), self._box
        self._box.draw(screen, style, "THE FRONT DOOR")
        for column, heading in self._headings.items():
            ruled = f" {heading} ".center(self._places[0].width, "─")
            screen.put(column, top + 2, ruled, style.frame)
        for index, (item, place) in enumerate(zip(self._items, self._places, strict=True)):
            text = f" {{{item.key.upper()}}}  {item.label}{' •' * item.ticked}"
            inks = style.inks(index == self._cursor.at)
            screen.marked(place.left, place.top, text.ljust(place.width + 2), *inks)
        bottom = top + height - 1
        screen.put(left, bottom - 2, f"╟{'─' * (width - 2)}╢", style.frame)
        screen.centre(bottom - 1, self._items[self._cursor.at].note, style.accent, left, width)
        screen.centre_marked(bottom, f" {_KEYS} ", style.text, style.accent, left, width)
