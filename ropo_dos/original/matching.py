"""Finds the glyph and the two colours that best explain each cell of a picture."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ropo_dos.pc import adapters, raster
from ropo_dos.pc.screen import COLUMNS, ROWS
from ropo_dos.support.assets import bundled

Floats = NDArray[np.float32]
Whole = NDArray[np.intp]
Flags = NDArray[np.bool_]
Font = tuple[int, int]  # These are a cell's width and height.

# The first is the MDA's, and the second is DOSBox's.
UNDERLINE_ROWS = (adapters.UNDERLINE_ROW, adapters.UNDERLINE_ROW + 1)

# Of glyphs that look alike, the first is reported: text, then line drawing, then the pictures.
_RUNS = ((0x20, 0x7F), (0xB0, 0xE0), (0x80, 0xB0), (0xE0, 0x100), (0x7F, 0x80), (0, 0x20))
_ORDER = np.array([code for start, stop in _RUNS for code in range(start, stop)])
# Some builds draw the widest letters narrower. These are the columns that such a letter keeps.
_NARROWINGS = ((0, 1, 2, 3, 5, 6, 7, -1), (-1, 0, 1, 3, 4, 6, 7, -1), (-1, 1, 2, 3, 4, 5, 6, -1))
_LINE_DRAWING = range(0xB0, 0xE0)


class Templates(NamedTuple):
    shapes: Floats  # These go by template and pixel.
    codes: Whole
    underlined: Flags


class Match(NamedTuple):
    """Each field has a row for each cell."""

    template: Whole
    ink: Floats
    paper: Floats
    wrong: Whole  # So many pixels are nearer the other colour than their own.
    noise: Floats  # Pixels are so far from their colour, as a root mean square.


def place_of(cell: int | np.intp) -> tuple[int, int]:
    return int(cell % COLUMNS), int(cell // COLUMNS)


def cells_of(pixels: raster.Pixels, font: Font) -> Floats:
    """By cell, pixel and channel. Sampling pixel centres undoes enlargement, and misses blends."""
    width, height = font
    rows, columns = (
        ((np.arange(count) + 0.5) * size / count).astype(int)
        for count, size in ((ROWS * height, pixels.shape[0]), (COLUMNS * width, pixels.shape[1]))
    )
    grid = pixels[rows][:, columns].reshape(ROWS, height, COLUMNS, width, 3).swapaxes(1, 2)
    return np.asarray(grid.reshape(ROWS * COLUMNS, -1, 3), np.float32)


@cache
def templates(font: Font, underlines: bool) -> Templates:
    glyphs = raster.glyphs(*font)[_ORDER]
    groups = [(glyphs, _ORDER, False)]
    if font[1] == adapters.VGA.cell_height:
        groups.append((*_narrow_letters(font[0]), False))
    if font[1] > 8:
        wide = glyphs[:, :, 0].any(axis=1) & glyphs[:, :, 7].any(axis=1)
        wide &= (glyphs.mean(axis=(1, 2)) < 0.55) & ~np.isin(_ORDER, (*_LINE_DRAWING, ord("_")))
        padded = np.pad(glyphs[wide], ((0, 0), (0, 0), (0, 1)))
        ninth = [-1] * (font[0] - 8)  # A ninth column is blank, like the padding.
        groups += [(padded[:, :, [*keep, *ninth]], _ORDER[wide], False) for keep in _NARROWINGS]
    for row in UNDERLINE_ROWS if underlines and font[1] == adapters.MDA.cell_height else ():
        lined = glyphs.copy()
        lined[:, row] = 1
        groups.append((lined, _ORDER, True))
    return Templates(
        np.concatenate([each.reshape(len(each), -1) for each, _, _ in groups], dtype=np.float32),
        np.concatenate([codes for _, codes, _ in groups]),
        np.concatenate([np.full(len(codes), lined) for _, codes, lined in groups]),
    )


def _narrow_letters(width: int) -> tuple[raster.Pixels, Whole]:
    """The shapes and codes of the VGA letters that DOSBox-X draws narrower than our font does."""
    lines = bundled("fonts/narrow-8x16.hex").read_text("ascii").replace(":", "").split()
    table = np.array([list(bytes.fromhex(line)) for line in lines], np.uint8)
    shapes = np.unpackbits(table[:, 1:, None], axis=2, count=width)
    return shapes, table[:, 0].astype(np.intp)


@cache
def inverses(font: Font) -> Whole:
    """For each code, that of the glyph with ink and paper swapped, or -1."""
    glyphs = raster.glyphs(*font)
    codes = {glyph.tobytes(): code for code, glyph in enumerate(glyphs)}
    return np.array([codes.get((1 - glyph).tobytes(), -1) for glyph in glyphs])


def match(cells: Floats, shapes: Floats) -> Match:
    """Least squares: the best shape leaves the least variance within its ink and its paper."""
    size = shapes.shape[1]
    lit = shapes.sum(axis=1)
    mean = cells.mean(axis=1)
    centred = cells - mean[:, None]
    sums = (centred.swapaxes(1, 2).reshape(-1, size) @ shapes.T).reshape(-1, 3, len(shapes))
    explained = (sums**2).sum(axis=1) * (size / np.maximum(lit * (size - lit), 1))
    near_best = explained >= explained.max(axis=1, keepdims=True) * 0.9995
    # A shape and its inverse fit equally. Text is more often light on dark.
    brighter_ink = sums.max(axis=1) + sums.min(axis=1) > 0
    best = (near_best * (1 + brighter_ink)).argmax(axis=1)
    ink_sum, count = sums[np.arange(len(cells)), :, best], lit[best, None]
    ink = np.asarray(mean + ink_sum / np.maximum(count, 1), np.float32)
    paper = np.asarray(mean - ink_sum / np.maximum(size - count, 1), np.float32)
    to_ink, to_paper = (((cells - colour[:, None]) ** 2).sum(axis=2) for colour in (ink, paper))
    is_ink = shapes[best] > 0
    own, other = np.where(is_ink, to_ink, to_paper), np.where(is_ink, to_paper, to_ink)
    return Match(best, ink, paper, (own > other + 1).sum(axis=1), np.sqrt(own.mean(axis=1)))
