"""Explains pages as layers. Each cell goes by the fewest facts that decide what it shows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ropo_dos.games.rodeo.look.items import CLEAR, Cursor, Facts, Layer, LookItem
from ropo_dos.original.learning.fit.samples import Sample, explain, grouped, stacked, subsets
from ropo_dos.original.learning.frame import Cells, bytes_of
from ropo_dos.original.learning.observe.cells import (
    Mask,
    around,
    boxed,
    differ,
    is_blank,
    seen_as,
    shaded,
    stretches,
    union,
    usual_cells,
)
from ropo_dos.pc.screen import COLUMNS

_SPACE = 0x0720


def fit_layers(
    samples: Sequence[Sample], names: Sequence[str], boxes: bool = True
) -> list[LookItem]:
    """Samples that have something beneath them give layers with clear cells.

    With `boxes`, a cluster of changed cells is taken to be a solid rectangle.
    """
    if not samples:
        return []
    cases = _cases(_as_layers(samples, boxes), names)
    is_overlay = samples[0].is_overlay
    cells, known = stacked(cases)
    base = usual_cells(cells, known)
    fill_gaps(base, ~union(known), CLEAR if is_overlay else _SPACE)
    layers: list[tuple[Facts, Cells]] = [({}, base)]
    undecided = np.ones(base.shape, bool)
    for subset in subsets(names):
        groups, decided = grouped(cases, subset), undecided.copy()
        for _, group in groups:
            decided &= _agreed(group)
        undecided &= ~decided
        if subset and decided.any():
            if is_overlay:
                base[decided] = CLEAR  # A later layer could not make a cell clear again.
            for when, group in groups:
                cells, known = stacked(group)
                usual = usual_cells(cells, known & decided)
                layers.append((when, np.where(differ(usual, base) | (base == CLEAR), usual, CLEAR)))
        if not undecided.any():
            break
    return [Layer(bytes_of(cells), when=when) for when, cells in layers if cells.any()]


def _agreed(samples: Sequence[Sample]) -> Mask:
    """The cells that look the same in all the samples in which they are known."""
    cells, known = stacked(samples)
    seen = np.where(cells & 0xFF, seen_as(cells), cells)
    lowest = np.where(known, seen, 0xFFFF).min(axis=0)
    return np.asarray(lowest >= np.where(known, seen, 0).max(axis=0))


def fit_cursor(samples: Sequence[Sample], names: Sequence[str]) -> list[LookItem]:
    found = explain(samples, lambda sample: sample.cursor, names)
    return [Cursor(spot, when=when) for when, spot in found if spot]


def fill_gaps(base: Cells, unseen: Mask, otherwise: int) -> None:
    """Cells that a field covers are taken to be like the blanks on either side."""
    for row in np.flatnonzero(unseen.any(axis=1)):
        for start, stop in stretches(unseen[row]):
            sides = base[row, [max(start - 1, 0), min(stop, COLUMNS - 1)]]
            alike = sides.all() and is_blank(sides).all() and not differ(sides[:1], sides[1:]).any()
            base[row, start:stop] = sides[0] if alike else otherwise


def _as_layers(samples: Sequence[Sample], boxes: bool) -> list[Sample]:
    """Make each sample a layer of its own, which is clear where it changed nothing beneath."""
    layers, shadows = [], np.zeros_like(samples[0].cells)
    for sample in samples:
        cells = np.where(sample.cells & 0xFF, sample.cells, sample.cells | 0x20)
        if sample.is_overlay:
            shadow = shaded(sample.cells, sample.beneath) & boxes
            solid = boxed(sample.changes & ~shadow) if boxes else sample.changes
            cells = np.where(solid, cells, np.where(shadow & around(solid), cells & 0xFF00, CLEAR))
            shadows = np.where(cells & 0xFF, shadows, np.maximum(shadows, cells))
        layers.append(replace(sample, cells=cells.astype(np.uint16)))
    for sample, layer in zip(samples, layers, strict=True):
        # Where the cell beneath had the shadow's colour already, a shadow cannot be seen.
        unseen = (layer.cells == CLEAR) & (shadows != CLEAR) & (sample.cells & 0xFF00 == shadows)
        layer.known = layer.known & ~unseen
    return layers


def _cases(samples: Sequence[Sample], names: Sequence[str]) -> list[Sample]:
    """One sample for each combination of facts, in which half-drawn frames are outvoted.

    A cell that keeps changing under the same facts, like a clock's, gets its usual value in all.
    """
    overall = usual_cells(*stacked(samples))
    cases, dissent, votes = [], np.zeros(overall.shape), np.zeros(overall.shape)
    for facts, group in grouped(samples, names):
        cells, known = stacked(group)
        usual = usual_cells(cells, known)
        cases.append(Sample(facts, usual, union(known)))
        if len(group) > 1:
            dissent += (differ(cells, usual) & known).sum(axis=0)
            votes += known.sum(axis=0)
    unsteady = (dissent > 0.2 * votes) & (dissent > 2)
    for case in cases:
        case.cells[unsteady] = overall[unsteady]
    return cases
