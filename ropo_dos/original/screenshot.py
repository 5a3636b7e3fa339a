"""Recovers characters and attributes from a screenshot of any 80x25 text screen."""

import itertools
from typing import NamedTuple

import numpy as np

from ropo_dos.original import matching
from ropo_dos.original.diff import Specimen
from ropo_dos.original.matching import Flags, Floats, Font, Whole, place_of
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import CGA, EGA, MDA, PALETTE, PHOSPHORS, VGA, monitor_palette
from ropo_dos.pc.colours import (
    BLACK,
    BLINK,
    BRIGHT,
    BROWN,
    DARK_GREY,
    GREY,
    REVERSE,
    UNDERLINE,
    WHITE,
)
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.support.errors import RopoError

# Each size of cell has the adapter that is assumed if the picture is in colour.
_FONTS = {(9, 16): VGA, (8, 16): VGA, (8, 14): EGA, (9, 14): EGA, (8, 8): CGA}
_EGA_BROWN = (0xAA, 0xAA, 0x00)  # DOSBox 0.74 draws it so.
_FULL_BLOCK = 0xDB
# Distances between colours. The nearest two of the palette are 85 apart.
_FLAT, _OFF_PALETTE, _NOISY = 12, 42, 45
ADVICE = (
    "Take a raw screenshot inside DOSBox with Ctrl+F5 (in DOSBox-X, F12+P or on Windows F11+P; in "
    "Staging, set default_image_capture_formats = raw), and do not crop or scale it."
)


class _Fit(NamedTuple):
    font: Font
    cells: Floats
    busy: Whole  # These cells have more than one colour.
    match: matching.Match

    @property
    def error(self) -> float:
        return float(self.match.noise.mean()) if len(self.busy) else 0.0


def recover(pixels: raster.Pixels, label: str) -> Specimen:
    height, width, _ = pixels.shape
    fits = []
    for font in _fonts_for(width, height):
        fits.append(_fit(pixels, font, underlines=False))
        if fits[-1].error < 0.01 and len(fits[-1].busy):
            break
    shot = _read(pixels, min(fits, key=lambda fit: round(fit.error, 1)), label) if fits else None
    if shot is None:
        raise RopoError(f"this {width}x{height} picture is not an 80x25 text screen. {ADVICE}")
    return shot


def _fonts_for(width: int, height: int) -> list[Font]:
    """Whole-number enlargements first. A picture of 4:3 may be a blend of any frame."""
    fonts = [font for font in _FONTS if width >= COLUMNS * font[0] and height >= ROWS * font[1]]
    whole = [f for f in fonts if width % (COLUMNS * f[0]) == height % (ROWS * f[1]) == 0]
    blended = abs(width / height - 4 / 3) < 0.02
    return whole + [font for font in fonts if blended and font not in whole]


def _fit(pixels: raster.Pixels, font: Font, underlines: bool) -> _Fit:
    cells = matching.cells_of(pixels, font)
    busy = np.flatnonzero(np.abs(cells - cells[:, :1]).reshape(len(cells), -1).max(axis=1) > _FLAT)
    shapes = matching.templates(font, underlines).shapes
    return _Fit(font, cells, busy, matching.match(cells[busy], shapes))


def _read(pixels: raster.Pixels, fit: _Fit, label: str) -> Specimen | None:
    means = fit.cells.mean(axis=1)
    flat = np.delete(means, fit.busy, axis=0)
    monitor = _monitor(np.concatenate([flat, fit.match.ink, fit.match.paper]))
    mono = monitor != "colour" or (fit.font[1] == MDA.cell_height and _is_grey(fit.cells))
    if mono and fit.match.wrong.any():
        fit = _fit(pixels, fit.font, underlines=True)
    known = matching.templates(fit.font, mono)
    cursor = _find_cursor(fit, known.shapes)

    codes, lined = np.full(len(means), 0x20), np.zeros(len(means), bool)
    ink_rgb, paper_rgb = means.copy(), means
    codes[fit.busy] = known.codes[fit.match.template]
    lined[fit.busy] = known.underlined[fit.match.template]
    ink_rgb[fit.busy], paper_rgb[fit.busy] = fit.match.ink, fit.match.paper
    (ink, ink_off), (paper, paper_off) = _nearest(ink_rgb, monitor), _nearest(paper_rgb, monitor)
    unsure = np.maximum(ink_off, paper_off) > _OFF_PALETTE
    hopeless = paper_off > _OFF_PALETTE
    unsure[fit.busy] |= (fit.match.wrong > 0) | (fit.match.noise > _NOISY)
    contrast = np.linalg.norm(fit.match.ink - fit.match.paper, axis=1)
    hopeless[fit.busy] = unsure[fit.busy] & (fit.match.noise > 0.33 * contrast)
    if hopeless.sum() > max(0.25 * len(fit.busy), 4) or unsure.sum() > max(0.7 * len(fit.busy), 80):
        return None

    # Paper is seldom bright, so where it seems so the glyph may be the inverse of the one matched.
    inverse = matching.inverses(fit.font)[codes]
    swap = (paper > GREY) & (ink <= GREY) & (inverse >= 0)
    codes[swap], ink[swap], paper[swap] = inverse[swap], paper[swap], ink[swap]
    # A character that is still on bright paper shows that blinking was turned off.
    bright_paper = bool(((paper > GREY) & (ink != paper) & ~unsure).any())
    solid = (ink == paper) & (paper > GREY) & (not bright_paper)
    codes[solid], paper[solid] = _FULL_BLOCK, BLACK
    blank = ink == paper
    codes[blank], ink[blank] = 0x20, np.where(paper[blank] == GREY, BLACK, GREY)
    coloured = _page(codes, ink | paper << 4, bright_paper)
    could_be_ega = mono and monitor == "colour" and fit.font[0] == 8 and not lined.any()
    return Specimen(
        label,
        _page(codes, _mono_attributes(ink, paper, lined), bright_paper) if mono else coloured,
        MDA if mono else _FONTS[fit.font],
        fit.font,
        [place_of(at) for at in np.flatnonzero(unsure)],
        cursor,
        coloured if could_be_ega else None,
    )


def _find_cursor(fit: _Fit, shapes: Floats) -> tuple[int, int] | None:
    """Look for a cell that only a glyph with a bar across it explains, and correct its match."""
    width, height = fit.font
    suspects = np.argsort(-fit.match.noise)[:4]
    suspects = suspects[fit.match.noise[suspects] > 1]
    if not len(suspects):
        return None
    stops = range(height, height - 4, -1)
    bands = [(first, stop) for stop in stops for first in reversed(range(stop))]
    usual_noise = 2 * np.median(fit.match.noise) + 1
    explained = []
    # DOSBox-X leaves the ninth column out of its cursor.
    for (first, stop), across in itertools.product(bands, sorted({width, 8}, reverse=True)):
        barred = shapes.copy()
        barred.reshape(-1, height, width)[:, first:stop, :across] = 1
        found = matching.match(fit.cells[fit.busy[suspects]], barred)
        clean = (found.wrong == 0) & (found.noise <= usual_noise)
        better = clean & (found.noise < 0.4 * fit.match.noise[suspects])
        explained += [(found, index) for index in np.flatnonzero(better)]
    if not explained:
        return None
    # A tall cursor could hide many glyphs, and the templates start with the likeliest.
    found, index = min(explained, key=lambda pair: (pair[1], pair[0].template[pair[1]]))
    for old, new in zip(fit.match, found, strict=True):
        np.asarray(old)[suspects[index]] = np.asarray(new)[index]
    return place_of(fit.busy[suspects[index]])


def _nearest(colours: Floats, monitor: str) -> tuple[Whole, Floats]:
    """The palette index that each colour stands for on this monitor, and how far off it is."""
    if monitor == "colour":
        indexes, shown = [*range(16), BROWN], [*PALETTE, _EGA_BROWN]
    else:
        indexes = [BLACK, GREY, WHITE, DARK_GREY]
        shown = [monitor_palette(monitor)[index] for index in indexes]
    distances = np.linalg.norm(colours[:, None] - np.array(shown, np.float32), axis=2)
    return np.array(indexes)[distances.argmin(axis=1)], distances.min(axis=1)


def _monitor(colours: Floats) -> str:
    """White phosphor has the palette's own greys, so it comes out as colour here."""
    monitors = ["colour", *(name for name in PHOSPHORS if name != "white")]
    return min(monitors, key=lambda monitor: float(_nearest(colours, monitor)[1].sum()))


def _is_grey(cells: Floats) -> bool:
    """Could it be mono? Dark grey on black rules that out, since an MDA cannot show it."""
    dark = (np.abs(cells[..., 1] - PALETTE[DARK_GREY][1]) < 3).mean(axis=1) > 0.03
    on_black = (cells[dark, :, 1] < 3).any(axis=1).any()
    tint = np.abs(cells - cells[..., 1:2])  # Red and blue are so far from green.
    return bool(tint.max() <= _FLAT and not on_black)


def _mono_attributes(ink: Whole, paper: Whole, lined: Flags) -> Whole:
    lit = np.where(lined, UNDERLINE, GREY) | np.where(ink == WHITE, BRIGHT - GREY, 0)
    reverse = np.where(ink == BLACK, REVERSE, REVERSE | 8) | np.where(paper == WHITE, BLINK, 0)
    return np.where(paper == BLACK, lit, reverse)


def _page(codes: Whole, attributes: Whole, bright_paper: bool) -> Screen:
    return Screen(np.stack([codes, attributes], axis=1).astype(np.uint8).tobytes(), bright_paper)
