"""An adapter's frame in a monitor's colours, redrawn only in the cells that have changed."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ropo_dos.hosts.sdl import pygame
from ropo_dos.pc import colours, raster
from ropo_dos.pc.adapters import Adapter, Palette, Phase
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

# A cell's state is its character and attribute, with these bits above them. The next update
# draws a stale cell whether or not it has changed.
_DARK, _CURSOR, _CURSOR_LIT, _BRIGHT_PAPER, _STALE = (1 << bit for bit in range(16, 21))
_ROWS = [slice(row * COLUMNS, (row + 1) * COLUMNS) for row in range(ROWS)]
# A box is a band of marked rows, and a run of its marked columns that has no gap of more than four.
_BAND, _RUN = re.compile(b"\1+"), re.compile(b"\1(\0{0,4}\1)*")
_KEPT_BOXES = _KEPT_CELLS = 40  # A moving card shows the same few small boxes again and again.


class Frame:
    def __init__(self, adapter: Adapter, palette: Palette) -> None:
        self.surface = pygame.Surface(adapter.size, depth=32)
        self._adapter, self._palette = adapter, palette
        self._states = np.full((ROWS, COLUMNS), _STALE, np.uint32)
        self._blinking_is_stale = False
        self._kept: dict[tuple[bytes, int], pygame.Surface] = {}

    def forget_blinking(self) -> None:
        """Make the next update draw the cursor and all that blinks, whatever they were."""
        self._blinking_is_stale = True

    def update(self, screen: Screen, phase: Phase) -> list[pygame.Rect]:
        """Draw a page, and return the parts of the frame that changed, from the top down."""
        before, self._states = self._states, _states(screen, phase)
        if self._blinking_is_stale:
            before[before & (_CURSOR | colours.BLINK << 8) != 0] = _STALE
            self._blinking_is_stale = False
        adapter, changed = self._adapter, []
        for rows, columns in _boxes(self._states != before):
            states = self._states[rows.start : rows.stop, columns.start : columns.stop]
            content = states.tobytes(), len(rows)
            if not (block := self._kept.get(content)):
                pixels = raster.indexed(screen, adapter, phase, rows, columns)
                block = pygame.image.frombuffer(pixels.tobytes(), pixels.shape[::-1], "P")
                block.set_palette(self._palette)
            corner = columns.start * adapter.cell_width, rows.start * adapter.cell_height
            changed.append(self.surface.blit(block, corner))
            if states.size <= _KEPT_CELLS:
                self._kept[content] = block
        if len(self._kept) > _KEPT_BOXES:
            self._kept.clear()
        return changed


def _states(screen: Screen, phase: Phase) -> NDArray[np.uint32]:
    states = np.frombuffer(screen.cells, "<u2").reshape(ROWS, COLUMNS).astype(np.uint32)
    if screen.bright_paper:
        states |= _BRIGHT_PAPER
    elif not phase.text:
        states[states >= colours.BLINK << 8] |= _DARK
    if screen.cursor and 0 <= screen.cursor[0] < COLUMNS and 0 <= screen.cursor[1] < ROWS:
        states[screen.cursor[::-1]] |= _CURSOR | _CURSOR_LIT * phase.cursor
    return states


def _boxes(cells: NDArray[np.bool_]) -> Iterator[tuple[range, range]]:
    """The rows and columns of a few boxes that cover the marked cells and do not overlap."""
    marks = cells.tobytes()
    for band in _BAND.finditer(bytes([1 in marks[row] for row in _ROWS])):
        rows = range(*band.span())
        for run in _RUN.finditer(np.logical_or.reduce(cells[rows.start : rows.stop]).tobytes()):
            yield rows, range(*run.span())
