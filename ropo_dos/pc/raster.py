"""Turns a text page into the pixels that an adapter sends to its monitor."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ropo_dos.pc.adapters import PALETTE, UNDERLINE_ROW, Adapter, Palette, Phase
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.support.assets import bundled

Pixels = NDArray[np.uint8]

LIT = Phase()
ALL_ROWS, ALL_COLUMNS = range(ROWS), range(COLUMNS)


@cache
def glyphs(width: int, height: int) -> Pixels:
    """All 256 glyphs as 0 and 1, indexed by code, row and column."""
    rows = np.frombuffer(bundled(f"fonts/cp437-8x{height}.bin").read_bytes(), np.uint8)
    bitmaps = np.zeros((256, height, width), np.uint8)
    bitmaps[:, :, :8] = np.unpackbits(rows).reshape(256, height, 8)
    if width == 9:
        bitmaps[0xC0:0xE0, :, 8] = bitmaps[0xC0:0xE0, :, 7]
    return bitmaps


@cache
def appearances(adapter: Adapter, bright_paper: bool) -> Pixels:
    """Ink, paper, underline and blink for each of the 256 attributes."""
    return np.array([adapter.appearance(byte, bright_paper) for byte in range(256)], np.uint8)


def indexed(
    screen: Screen,
    adapter: Adapter,
    phase: Phase = LIT,
    rows: range = ALL_ROWS,
    columns: range = ALL_COLUMNS,
) -> Pixels:
    """Palette indexes for a box of cells, by line and then column."""
    page = np.frombuffer(screen.cells, np.uint8).reshape(ROWS, COLUMNS, 2)
    cells = page[rows.start : rows.stop, columns.start : columns.stop]
    seen = appearances(adapter, screen.bright_paper)[cells[..., 1]]
    ink, paper, underline, blink = seen.transpose(2, 0, 1)
    shapes = glyphs(adapter.cell_width, adapter.cell_height)[cells[..., 0]]
    if adapter.mono:
        shapes[underline == 1, UNDERLINE_ROW] = 1
    if not phase.text:
        shapes[blink == 1] = 0
    if phase.cursor and screen.cursor and screen.cursor[0] in columns and screen.cursor[1] in rows:
        first, last = adapter.cursor_rows
        column, row = screen.cursor
        shapes[row - rows.start, column - columns.start, first : last + 1] = 1
    shapes *= (ink ^ paper)[..., None, None]
    shapes ^= paper[..., None, None]
    pixels: Pixels = shapes.transpose(0, 2, 1, 3).reshape(len(rows) * adapter.cell_height, -1)
    return pixels


def rgb(screen: Screen, adapter: Adapter, phase: Phase = LIT, palette: Palette = PALETTE) -> Pixels:
    """The whole frame, by line, column and channel."""
    return np.array(palette, np.uint8)[indexed(screen, adapter, phase)]
