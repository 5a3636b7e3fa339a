"""Turns a page into the escape sequences that bring a terminal up to date."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ropo_dos.pc import cp437
from ropo_dos.pc.adapters import PALETTE, Adapter, Rgb, monitor_palette
from ropo_dos.pc.colours import ANSI_ORDER, BLACK, WHITE
from ropo_dos.pc.screen import COLUMNS, ROW_BYTES, ROWS, Screen

NO_COLOUR, TRUE_COLOUR = 0, 1 << 24

_LEVELS = (0, 95, 135, 175, 215, 255)
_XTERM = {
    **{16 + n: (_LEVELS[n // 36], _LEVELS[n // 6 % 6], _LEVELS[n % 6]) for n in range(216)},
    **{232 + n: (8 + 10 * n,) * 3 for n in range(24)},
}


def colours_of(environment: Mapping[str, str]) -> int:
    """How many colours the terminal says that it has."""
    name = environment.get("TERM", "")
    if environment.get("NO_COLOR") or name.startswith(("vt1", "vt2")) or name.endswith("-m"):
        return NO_COLOUR
    if environment.get("COLORTERM") in ("truecolor", "24bit") or name.endswith("-direct"):
        return TRUE_COLOUR
    return 256 if "256color" in name else 16


class ColourSetup(NamedTuple):
    adapter: Adapter
    monitor: str
    colours: int
    blink: bool
    bright_paper: bool = False


@dataclass
class TerminalPainter:
    """Remembers what the terminal shows, and sends only the cells that differ."""

    setup: ColourSetup
    corner: tuple[int, int] = (0, 0)  # The page begins at this column and row of the terminal.
    rows: int = ROWS  # So many of the page's rows are painted.
    _shown: Screen | None = None
    _sequence: str = ""  # This set the colours that the terminal now writes in.

    def paint(self, screen: Screen) -> str:
        before, self._shown = self._shown, screen
        if before is screen:
            return ""
        out = ["\x1b[0m\x1b[2J"] if before is None else []
        for row in range(self.rows):
            span = slice(row * ROW_BYTES, (row + 1) * ROW_BYTES)
            if before is None or before.cells[span] != screen.cells[span]:
                out += self._row(row, screen.cells[span], before.cells[span] if before else None)
        if screen.cursor and (out or not before or before.cursor != screen.cursor):
            out.append(f"{self._move(*screen.cursor)}\x1b[?25h")
        elif not screen.cursor and (before is None or before.cursor):
            out.insert(0, "\x1b[?25l")
        return "".join(out)

    def _row(self, row: int, cells: bytearray, before: bytearray | None) -> list[str]:
        out, at = [], None
        for column in range(COLUMNS):
            code, attribute = cell = cells[2 * column : 2 * column + 2]
            if before and before[2 * column : 2 * column + 2] == cell:
                continue
            if at != column:
                out.append(self._move(column, row))
            sequence, visible = _sequence_for(attribute, self.setup)
            if sequence != self._sequence:
                out.append(sequence)
                self._sequence = sequence
            out.append(cp437.GLYPHS[code] if visible else " ")
            # Some terminals draw suits and faces two cells wide, so find the place again.
            at = column + 1 if code >= 0x20 else None
        return out

    def _move(self, column: int, row: int) -> str:
        left, top = self.corner
        return f"\x1b[{top + row + 1};{left + column + 1}H"


@cache
def _sequence_for(attribute: int, setup: ColourSetup) -> tuple[str, bool]:
    """The sequence for an attribute, and whether its character shows."""
    seen = setup.adapter.appearance(attribute, setup.bright_paper)
    effects = {"0": True, "4": seen.underline, "5": seen.blink and setup.blink}
    codes = [code for code, wanted in effects.items() if wanted]
    palette = monitor_palette(setup.monitor)
    if setup.colours == NO_COLOUR or (setup.adapter.mono and setup.monitor == "colour"):
        codes += [code for code, on in (("7", seen.paper != BLACK), ("1", seen.ink == WHITE)) if on]
        return f"\x1b[{';'.join(codes)}m", seen.ink != seen.paper
    codes.append(_colour(palette[seen.ink], 30, setup.colours))
    codes.append(_colour(palette[seen.paper], 40, setup.colours))
    return f"\x1b[{';'.join(codes)}m", True


def _colour(colour: Rgb, base: int, colours: int) -> str:
    if colours == TRUE_COLOUR:
        return "{};2;{};{};{}".format(base + 8, *colour)
    offered = _XTERM if colours == 256 else dict(enumerate(PALETTE))
    index = min(offered, key=lambda number: math.dist(offered[number], colour))
    if colours == 256:
        return f"{base + 8};5;{index}"
    return str(base + ANSI_ORDER[index % 8] + 60 * (index // 8))
