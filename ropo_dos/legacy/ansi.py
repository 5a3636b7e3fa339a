"""ANSI art on top of pyte.

pyte keeps the cursor, the cells and the attributes. Its own parser is for a VT220, so sequences
are cut out here. They mean what they do in the ANSI art viewers, which follow ANSI.SYS but not in
every quirk.
"""

import re

import pyte
from pyte import graphics, modes

from ropo_dos.legacy.sources import MEMBER_LIMIT
from ropo_dos.pc import cp437
from ropo_dos.pc.colours import ANSI_ORDER, BLACK, BLINK, GREY, attr
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.support.errors import RopoError

MOST_ROWS = 200 * ROWS

_PIECES = re.compile(r"\x1b\[([0-?]*)([^0-?]?)|([\r\n\t\b\a\0])|([^\x1b\r\n\t\b\a\0]+|\x1b)")
_PICTURES = {code: cp437.GLYPHS[code] for code in (*range(1, 0x20), 0x7F)}
_COLOURS = {graphics.FG_ANSI[30 + n]: pc for n, pc in enumerate(ANSI_ORDER)}
_CONCEAL = 9  # pyte has no concealed text, so its strikethrough carries that.


class _Ansi:
    def __init__(self, width: int) -> None:
        self.screen = pyte.Screen(width, MOST_ROWS)  # It is so tall that nothing scrolls away.
        self.screen.reset_mode(modes.DECAWM)  # `_draw` does the wrapping.
        self.ground = attr(GREY)  # The screen was last cleared to this attribute.
        self._saved = (0, 0)
        self._wraps = True
        self._drawn = 0

    def feed(self, text: str) -> None:
        for parameters, final, control, run in _PIECES.findall(text):
            if run:
                self._draw(cp437.fit(run.translate(_PICTURES)))
            elif control:
                self._control(control)
            else:
                self._sequence(parameters, final)
            if self.screen.cursor.y == MOST_ROWS - 1 and (run or control):
                raise RopoError(f"too long for an ANSI screen (the limit is {MOST_ROWS} rows)")

    def _draw(self, run: str) -> None:
        """ANSI.SYS wraps as soon as the last column is written."""
        cursor, width = self.screen.cursor, self.screen.columns
        self._drawn += len(run)
        if self._drawn > MEMBER_LIMIT:  # Only tabs can draw more cells than the file has bytes.
            raise RopoError("too long for an ANSI screen (it draws over a million cells)")
        while run:
            room = width - cursor.x
            self.screen.draw(run[:room])
            run = run[room:] if self._wraps else run[room:][-1:]
            if cursor.x == width and self._wraps:
                self.screen.cursor_down1()
            cursor.x = min(cursor.x, width - 1)

    def _control(self, char: str) -> None:
        if char == "\n":
            self.screen.cursor_down1()  # This goes to the start of the next line.
        elif char == "\r":
            self.screen.carriage_return()
        elif char == "\b":
            self.screen.backspace()
        elif char == "\t":
            self._draw(" " * (8 - self.screen.cursor.x % 8))
        elif char == "\0":
            self._draw(" ")

    def _sequence(self, parameters: str, final: str) -> None:
        # A sign such as = or ? marks a mode, and may stand after a stray digit, as in `0=3h`.
        *mode, numbers = re.split("[:<=>?]", parameters)
        # An empty last parameter is no parameter, so `30;47;m` does not end in a reset.
        values = [min(int(number[:6] or 0), 9999) for number in numbers.rstrip(";").split(";")]
        screen, cursor = self.screen, self.screen.cursor
        moves = screen.cursor_up, screen.cursor_down, screen.cursor_forward, screen.cursor_back
        if final in ("h", "l"):
            if values == [7]:
                self._wraps = final == "h"
        elif mode:
            return
        elif final in ("A", "B", "C", "D"):
            moves["ABCD".index(final)](values[0])
        elif final in ("H", "f"):
            screen.cursor_position(*values[:2])
        elif final == "m":
            self._select(values)
        elif final == "K" and values[0] <= 2:
            screen.erase_in_line(values[0])
        elif final == "J":  # ANSI.SYS clears everything, whatever the number.
            screen.buffer.clear()
            self.ground = _attribute(cursor.attrs)
            screen.cursor_position()
        elif final == "s":
            self._saved = cursor.y + 1, cursor.x + 1
        elif final == "u":
            screen.cursor_position(*self._saved)

    def _select(self, values: list[int]) -> None:
        while values:
            value, *values = values[:32]
            if value in (38, 48):  # ANSI.SYS never had these colours.
                values = values[2 if values[:1] == [5] else 4 :]
            elif 90 <= value <= 97:
                self.screen.select_graphic_rendition(1, value - 60)
            elif value < 50 and value != _CONCEAL:
                self.screen.select_graphic_rendition(_CONCEAL if value == 8 else value)


def ansi_pages(text: str, width: int) -> list[Screen]:
    """The art wraps at the width. What lies beyond the screen's last column is left out."""
    ansi = _Ansi(width)
    ansi.feed(text)
    lines = {row: line for row, line in ansi.screen.buffer.items() if line}
    blank = bytes((0x20, ansi.ground)) * (COLUMNS * ROWS)
    pages = [Screen(blank) for _ in range(max(lines, default=0) // ROWS + 1)]
    for row, line in lines.items():
        for column, char in line.items():
            pages[row // ROWS].put(column, row % ROWS, char.data, _attribute(char))
    return pages


def _attribute(char: pyte.screens.Char) -> int:
    ink, paper = _COLOURS.get(char.fg, GREY), _COLOURS.get(char.bg, BLACK)
    if char.reverse:
        ink, paper = paper, ink
    ink = paper if char.strikethrough else ink | 8 * char.bold
    return attr(ink, paper) | BLINK * char.blink
