"""Explains pages as layers. Each cell goes by the fewest facts that decide what it shows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ropo_dos.games.rodeo.look.items import CLEAR, Cursor, Facts, Layer, LookItem
from ropo_dos.original.learning.fit.samples import Sample, explain, grouped, subsets
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe.cells import (
    Mask,
    around,
    boxed,
    differ,
    is_blank,
    seen_as,
    shaded,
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
    cases = _cases(_lifted(samples, boxes), names)
    raw = np.array([case.cells for case in cases])
    known = np.array([case.known for case in cases])
    seen = np.where(raw & 0xFF, seen_as(raw), raw)
    is_overlay = samples[0].beneath is not None
    base = usual_cells(raw, known)
    bridge(base, np.asarray(~known.any(axis=0)), CLEAR if is_overlay else _SPACE)
    layers: list[tuple[Facts, Cells]] = []
    undecided = np.ones(base.shape, bool)
    for subset in subsets(names):
        groups, decided = grouped(cases, subset), undecided.copy()
        for _, group in groups:
            lowest = np.where(known[group], seen[group], 0xFFFF).min(axis=0)
            decided &= lowest >= np.where(known[group], seen[group], 0).max(axis=0)
        undecided &= ~decided
        if subset and decided.any():
            if is_overlay:
                base[decided] = CLEAR  # A later layer could not make a cell clear again.
            for when, group in groups:
                cells = usual_cells(raw[group], known[group] & decided)
                layers.append((when, np.where(differ(cells, base) | (base == CLEAR), cells, CLEAR)))
        if not undecided.any():
            break
    return [
        Layer(cells.astype("<u2").tobytes(), when=when)
        for when, cells in [({}, base), *layers]
        if cells.any()
    ]


def fit_cursor(samples: Sequence[Sample], names: Sequence[str]) -> list[LookItem]:
    found = explain(samples, lambda sample: sample.cursor, names) if samples else []
    return [Cursor(spot, when=when) for when, spot in found if spot]


def bridge(base: Cells, unseen: Mask, otherwise: int) -> None:
    """Cells that a field covers are taken to be like the blanks on either side."""
    for row in np.flatnonzero(unseen.any(axis=1)):
        edges = np.flatnonzero(np.diff(unseen[row], prepend=False, append=False))
        for start, stop in edges.reshape(-1, 2):
            sides = base[row, [max(start - 1, 0), min(stop, COLUMNS - 1)]]
            alike = sides.all() and is_blank(sides).all() and not differ(sides[:1], sides[1:]).any()
            base[row, start:stop] = sides[0] if alike else otherwise


def _lifted(samples: Sequence[Sample], boxes: bool) -> list[Sample]:
    """Each sample as a layer of its own."""
    lifted, shadows = [], np.zeros_like(samples[0].cells)
    for sample in samples:
        cells = np.where(sample.cells & 0xFF, sample.cells, sample.cells | 0x20)
        if (beneath := sample.beneath) is not None:
            changed = differ(cells, beneath) & sample.known
            shadow = shaded(sample.cells, beneath) & boxes
            solid = boxed(changed & ~shadow) if boxes else changed
            cells = np.where(solid, cells, np.where(shadow & around(solid), cells & 0xFF00, CLEAR))
            shadows = np.where(cells & 0xFF, shadows, np.maximum(shadows, cells))
        lifted.append(replace(sample, cells=cells.astype(np.uint16)))
    for sample, layer in zip(samples, lifted, strict=True):
        # Where the cell beneath had the shadow's colour already, a shadow cannot be seen.
        unseen = (layer.cells == CLEAR) & (shadows != CLEAR) & (sample.cells & 0xFF00 == shadows)
        layer.known = layer.known & ~unseen
    return lifted


def _cases(samples: Sequence[Sample], names: Sequence[str]) -> list[Sample]:
    """One sample for each combination of facts, in which half-drawn frames are outvoted.

    A cell that keeps changing under the same facts, like a clock's, gets its usual value in all.
    """
    cells = np.array([sample.cells for sample in samples])
    known = np.array([sample.known for sample in samples])
    cases, dissent, votes = [], np.zeros(cells.shape[1:]), np.zeros(cells.shape[1:])
    for facts, group in grouped(samples, names):
        usual = usual_cells(cells[group], known[group])
        cases.append(Sample(facts, usual, np.asarray(known[group].any(axis=0))))
        if len(group) > 1:
            dissent += (differ(cells[group], usual) & known[group]).sum(axis=0)
            votes += known[group].sum(axis=0)
    restless, overall = (dissent > 0.2 * votes) & (dissent > 2), usual_cells(cells, known)
    for case in cases:
        case.cells[restless] = overall[restless]
    return cases
