"""An adapter's frame as the phosphor shows it, redrawn only in the cells that have changed."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.pixels import packed
from ropo_dos.pc import colours, raster
from ropo_dos.pc.adapters import Adapter, Palette, Phase
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

_FADE_STEP_SECONDS = 1 / 25  # A fading picture should be drawn this often.
_TAIL = (6, 6, 6)  # Taking this off at each step ends a fade once it is too faint to see.
# A cell's state is its character and attribute, with these bits above them. The next update
# draws a stale cell whether or not it has changed.
_DARK, _CURSOR, _CURSOR_LIT, _BRIGHT_PAPER, _STALE = (1 << bit for bit in range(16, 21))
_ROWS = [slice(row * COLUMNS, (row + 1) * COLUMNS) for row in range(ROWS)]
# A box is a band of marked rows, and a run of its marked columns that has no gap of more than four.
_BAND, _RUN = re.compile(b"\1+"), re.compile(b"\1(\0{0,4}\1)*")


class LitFrame:
    def __init__(self, adapter: Adapter, palette: Palette, afterglow: Sequence[float] = ()) -> None:
        """`afterglow` is the seconds in which an unlit dot fades to a third, for each channel."""
        self.surface = pygame.Surface(adapter.size, depth=32)
        self._fading = False
        self._adapter, self._palette, self._afterglow = adapter, palette, afterglow
        self._states = np.full((ROWS, COLUMNS), _STALE, np.uint32)
        self._drawn_at = 0.0

    def until_fade(self, now: float) -> float:
        """The seconds until the afterglow should next be drawn."""
        return max(self._drawn_at + _FADE_STEP_SECONDS - now, 0) if self._fading else math.inf

    def forget_blinking(self) -> None:
        """Make the next update draw the cursor and all that blinks, whatever they were."""
        self._states[self._states & (_CURSOR | colours.BLINK << 8) != 0] = _STALE

    def update(self, screen: Screen, phase: Phase, now: float) -> list[pygame.Rect]:
        """Draw a page, and return the parts of the frame that changed, from the top down."""
        states = _states(screen, phase)
        stale = states != self._states
        seconds = now - self._drawn_at if self._fading else _FADE_STEP_SECONDS
        kept = [int(255 * math.exp(-seconds / each)) for each in self._afterglow]
        self._states, self._drawn_at, self._fading = states, now, False
        adapter, changed = self._adapter, []
        for rows, columns in _boxes(stale):
            pixels = raster.indexed(screen, adapter, phase, rows, columns)
            block = pygame.image.frombuffer(pixels.tobytes(), pixels.shape[::-1], "P")
            block.set_palette(self._palette)
            corner = columns.start * adapter.cell_width, rows.start * adapter.cell_height
            changed.append(block.get_rect(topleft=corner))
            if kept:
                self._fade_to(block, changed[-1], kept, rows, columns)
            else:
                self.surface.blit(block, corner)
        return changed

    def _fade_to(
        self, block: pygame.Surface, box: pygame.Rect, kept: list[int], rows: range, columns: range
    ) -> None:
        """Light the block's dots at once, and dim the others to so many 255ths."""
        place = self.surface.subsurface(box)
        ghost = place.copy()
        ghost.fill(kept, special_flags=pygame.BLEND_RGB_MULT)
        ghost.fill(_TAIL, special_flags=pygame.BLEND_RGB_SUB)
        place.blit(block)
        ghost.blit(place, special_flags=pygame.BLEND_RGB_SUB)
        if (glowing := _lit_cells(ghost, len(rows), len(columns))).any():
            place.blit(ghost, special_flags=pygame.BLEND_RGB_ADD)
            self._states[rows.start : rows.stop, columns.start : columns.stop][glowing] = _STALE
            self._fading = True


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


def _lit_cells(surface: pygame.Surface, rows: int, columns: int) -> NDArray[np.bool_]:
    """Which of the surface's cells have a dot that is not black."""
    either = np.bitwise_or.reduce
    dots = either(packed(surface).reshape(rows, -1, surface.get_width()), 1)
    return np.asarray(either(dots.reshape(rows, columns, -1), 2) & 0xFFFFFF, bool)
