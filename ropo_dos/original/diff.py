"""Compares two screens by how their cells look."""

import itertools
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ropo_dos.original.matching import UNDERLINE_ROWS, Flags, Font, place_of
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import MDA, VGA, Adapter
from ropo_dos.pc.colours import BLACK, BLINK, BRIGHT, HIDDEN, NORMAL, REVERSE, UNDERLINE, WHITE
from ropo_dos.pc.screen import COLUMNS, Screen

_MONO_ATTRIBUTES = {HIDDEN, UNDERLINE, UNDERLINE | 8, NORMAL, BRIGHT, REVERSE, REVERSE | 8}
# Whether blinking text is lit on each side. It is never taken to be dark on both.
_PHASES = ((True, True), (False, True), (True, False))


@dataclass(frozen=True)
class Specimen:
    """A screen to compare, with what is known of how it was captured."""

    label: str
    screen: Screen
    adapter: Adapter | None = None  # A page has none, since any adapter could show it.
    font: Font | None = None  # Only a screenshot has one.
    unsure: list[tuple[int, int]] = field(default_factory=list)
    cursor: tuple[int, int] | None = None
    as_ega: Screen | None = None  # A grey screenshot of 640x350 may be of an EGA too.
    file: Path | None = None  # It was read from this.
    raw: bool = False  # It is only cells, so it cannot say whether blinking was turned off.
    note: str | None = None  # The user should know this about how it was read.

    @property
    def unsure_note(self) -> str | None:
        places = [f"{column},{row}" for column, row in self.unsure]
        shown = " ".join(places[:12]) + (" ..." if len(places) > 12 else "")
        return f"{self.label}: {len(places)} unsure cells (column,row): {shown}" if places else None


class Difference(NamedTuple):
    column: int
    row: int
    character: bool
    colour: bool


class Comparison(NamedTuple):
    differences: list[Difference]
    colours_count: bool


def compare(a: Specimen, b: Specimen) -> Comparison:
    """Try each blink phase, and each adapter that a screenshot could be from. The closest wins."""
    return _closest(with_paper_of(a, b), with_paper_of(b, a))


def with_paper_of(specimen: Specimen, other: Specimen) -> Specimen:
    """A raw page cannot hold the flag for bright paper, so it takes that of the other side."""
    if not (specimen.raw and specimen.screen.blinks()):
        return specimen
    bright = replace(specimen, screen=Screen(bytes(specimen.screen), bright_paper=True))
    if other.screen.bright_paper:
        return bright
    if other.font:  # In a screenshot, bright paper with nothing on it looks just like blocks.
        return min(specimen, bright, key=lambda one: len(_closest(one, other).differences))
    return specimen


def _closest(a: Specimen, b: Specimen) -> Comparison:
    results = [
        _compare(one, other, phases)
        for one, other in itertools.product(_readings(a), _readings(b))
        for phases in _PHASES
    ]
    return min(results, key=lambda result: (len(result.differences), not result.colours_count))


def _readings(specimen: Specimen) -> list[Specimen]:
    if specimen.as_ega is None:
        return [specimen]
    return [specimen, replace(specimen, screen=specimen.as_ega, adapter=VGA)]


class _Cells:
    """A specimen as it looks in one font, on one adapter, in one blink phase."""

    def __init__(self, specimen: Specimen, adapter: Adapter, font: Font, lit: bool) -> None:
        self.codes, attributes = np.frombuffer(specimen.screen.cells, np.uint8).reshape(-1, 2).T
        seen = raster.appearances(adapter, specimen.screen.bright_paper)
        self.ink, self.paper, lined, blink = seen[attributes].T
        self.lined: Flags = lined == 1
        self.glyphs = raster.glyphs(*font)[self.codes] == 1
        self.shape = self.glyphs.copy()
        if font[1] > UNDERLINE_ROWS[0]:
            self.shape[self.lined, UNDERLINE_ROWS[0]] = True
        self.shape[(self.ink == self.paper) | ((blink == 1) & (not lit))] = False
        self.pixels = np.where(self.shape, self.ink[:, None, None], self.paper[:, None, None])
        self.solid: Flags = self.shape.all(axis=(1, 2))  # These are all ink.
        self.flat: Flags = self.solid | ~self.shape.any(axis=(1, 2))  # These have one colour.
        self.ground = np.where(self.solid, self.ink, self.paper)  # A flat cell has this colour.


def _compare(a: Specimen, b: Specimen, phases: tuple[bool, bool]) -> Comparison:
    any_mono = any(specimen.adapter and specimen.adapter.mono for specimen in (a, b))
    adapters = [specimen.adapter or (MDA if any_mono else VGA) for specimen in (a, b)]
    colours_count = not any_mono or all(map(_is_mono, (a, b)))
    character = colour = np.ones(len(a.screen.cells) // 2, bool)
    fonts = {specimen.font for specimen in (a, b) if specimen.font}
    for font in fonts or {(VGA.cell_width, VGA.cell_height)}:
        one = _Cells(a, adapters[0], font, phases[0])
        other = _Cells(b, adapters[1], font, phases[1])
        seen = _seen(a, b, one.lined | other.lined, font)
        in_character, in_colour = _differences(one, other, seen, colours_count)
        character, colour = character & in_character, colour & in_colour
    differences = [
        Difference(*place_of(at), bool(character[at]), bool(colour[at]))
        for at in np.flatnonzero(character | colour)
    ]
    return Comparison(differences, colours_count)


def _is_mono(specimen: Specimen) -> bool:
    if specimen.adapter:
        return specimen.adapter.mono
    return {attribute & ~BLINK for attribute in specimen.screen.cells[1::2]} <= _MONO_ATTRIBUTES


def _seen(a: Specimen, b: Specimen, lined: Flags, font: Font) -> Flags:
    """The pixels that no underline or cursor may be hiding."""
    seen = np.ones((len(lined), font[1], font[0]), bool)
    seen[lined, UNDERLINE_ROWS[0] : UNDERLINE_ROWS[-1] + 1] = False
    for column, row in (specimen.cursor for specimen in (a, b) if specimen.cursor):
        seen[row * COLUMNS + column, font[1] * 3 // 4 :] = False
    return seen


def _differences(a: _Cells, b: _Cells, seen: Flags, colours_count: bool) -> tuple[Flags, Flags]:
    """Which cells differ in character, and which in colour."""

    def agree(first: np.ndarray, second: np.ndarray, where: Flags = seen) -> Flags:
        return np.asarray(((first == second) | ~where).all(axis=(1, 2)))

    same_shape = agree(a.shape, b.shape) | agree(a.shape, ~b.shape)
    if not colours_count:
        # A bright cell on a mono screen can only be a block, and a black one cannot be.
        block = (a.solid & b.flat & (b.ground == BLACK)) | (b.solid & a.flat & (a.ground == BLACK))
        plain_to_see = (a.ground == WHITE) | (b.ground == WHITE) | (a.solid != b.solid)
        block &= (a.codes != b.codes) & plain_to_see
        return ~(same_shape | agree(a.glyphs, b.glyphs)) | block, np.zeros(len(seen), bool)
    same = agree(a.pixels, b.pixels, np.ones_like(seen))
    same |= agree(a.pixels, b.pixels) & (a.lined == b.lined)
    same_attribute = (a.ink == b.ink) & (a.paper == b.paper)
    same_style = same_attribute & (a.lined == b.lined)
    character = ~same & (a.codes != b.codes) & (~same_shape | same_style)
    colours_differ = np.where(a.flat | b.flat, a.paper != b.paper, ~same_attribute)
    return character, ~same & (~character | colours_differ)
