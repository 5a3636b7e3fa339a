"""A page of the copy together with the facts that held, which the fitting tries to explain."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeVar

import numpy as np

from ropo_dos.games.rodeo.look.items import Facts, LookItem, Text, draw_items
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe.cells import (
    Mask,
    cells_of,
    commonest,
    differ,
    rectangle,
    shaded,
)
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

_T = TypeVar("_T", bound=Hashable)


@dataclass(eq=False)
class Sample:
    facts: Facts
    cells: Cells
    # The cells that are still to be explained. Cards and fields take theirs away.
    known: Mask = field(default_factory=lambda: np.ones((ROWS, COLUMNS), bool))
    cursor: tuple[int, int] | None = None
    beneath: Cells | None = None  # what was there before, if this is drawn over something

    @property
    def changes(self) -> Mask:
        """The cells to be explained that are not as they were beneath."""
        assert self.beneath is not None
        return differ(self.cells, self.beneath) & self.known

    @property
    def writing(self) -> Mask:
        """The changes, apart from those of a shadow."""
        assert self.beneath is not None
        return self.changes & ~shaded(self.cells, self.beneath)

    def cover(self, texts: Sequence[Text]) -> None:
        for text in texts:
            if text.applies(self.facts):
                columns = text.columns(self.facts)
                self.known = self.known & ~rectangle(columns.start, text.at[1], len(columns), 1)


def drawn(items: list[LookItem], facts: Facts, beneath: Cells) -> Cells:
    screen = Screen(beneath.astype("<u2").tobytes())
    draw_items(screen, items, facts)
    return cells_of(screen)


def subsets(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The simplest explanations come first: fewer facts, and those named earlier."""
    for size in range(len(names) + 1):
        yield from combinations(names, size)


def grouped(samples: Sequence[Sample], names: Sequence[str]) -> list[tuple[Facts, list[int]]]:
    """Each combination of these facts that occurs, with the indexes of its samples."""
    groups: dict[tuple[object, ...], list[int]] = {}
    for index, sample in enumerate(samples):
        groups.setdefault(tuple(sample.facts.get(name) for name in names), []).append(index)
    return [
        ({name: samples[indexes[0]].facts[name] for name in names}, indexes)
        for indexes in groups.values()
    ]


def explain(
    samples: Sequence[Sample], value: Callable[[Sample], _T], names: Sequence[str]
) -> list[tuple[Facts, _T]]:
    """The value under each combination of the fewest facts that decide it in nearly all samples."""
    values = [value(sample) for sample in samples]
    for subset in subsets(names):
        groups = [(when, [values[at] for at in group]) for when, group in grouped(samples, subset)]
        if all(seen.count(commonest(seen)) > 0.9 * len(seen) for _, seen in groups):
            return [(when, commonest(seen)) for when, seen in groups]
    return [({}, commonest(values))]
