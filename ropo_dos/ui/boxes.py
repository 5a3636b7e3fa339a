"""The colours and the frame that dialogs, toasts and the setup overlay share."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from ropo_dos.pc import colours, cp437
from ropo_dos.pc.colours import BLACK, BLUE, BRIGHT, GREY, NORMAL, REVERSE, WHITE, YELLOW, attr
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

MOST_LINES = ROWS - 6


class Style(NamedTuple):
    text: int
    accent: int
    bar: int
    frame: int
    shadow: int = colours.DARK_GREY

    def inks(self, chosen: bool) -> tuple[int, int]:
        """The attributes for the plain and the marked parts of an item in a list."""
        return (self.bar, self.bar) if chosen else (self.text, self.accent)


def style_for(view: View) -> Style:
    if view.mono:
        return Style(NORMAL, BRIGHT, REVERSE, BRIGHT, NORMAL)
    return Style(attr(GREY, BLUE), attr(YELLOW, BLUE), attr(BLACK, colours.CYAN), attr(WHITE, BLUE))


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.width and 0 <= row - self.top < self.height

    def draw(self, screen: Screen, style: Style, title: str) -> None:
        left, top = self.left + 2, self.top + 1  # The shadow dims what it falls on.
        for row, line in enumerate(screen.text().split("\n")[top : top + self.height], top):
            screen.put(left, row, line[left : left + self.width], style.shadow)
        screen.box(*self, style.frame)
        screen.centre(self.top, f" {title} ", style.accent, self.left, self.width)
        screen.cursor = None


def centred_box(width: int, height: int) -> Box:
    return Box((COLUMNS - width) // 2, (ROWS - height) // 2, width, height)


def draw_toast(screen: Screen, view: View, texts: Sequence[str]) -> None:
    lines = wrapped(texts, COLUMNS - 2)[:MOST_LINES]
    for row, line in enumerate(lines, ROWS - len(lines)):
        screen.put(0, row, line.center(COLUMNS), style_for(view).bar)


def wrapped(lines: Sequence[str], width: int) -> list[str]:
    return [part for line in lines for part in textwrap.wrap(cp437.fit(line), width) or [""]]
