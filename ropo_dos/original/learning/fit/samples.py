"""A page of the copy together with the facts that held, which the fitting tries to explain."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from statistics import mode
from typing import TypeVar

import numpy as np

from ropo_dos.games.rodeo.look.items import Facts, LookItem, Text, draw_items
from ropo_dos.original.learning.frame import BLANK_FRAME, Cells, bytes_of
from ropo_dos.original.learning.observe.cells import Mask, cells_of, differ, group_by, rectangle
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

_T = TypeVar("_T", bound=Hashable)
_S = TypeVar("_S", bound="Sample")
_I = TypeVar("_I", bound=LookItem)


@dataclass(eq=False)
class Sample:
    facts: Facts
    cells: Cells
    # The cells that are still to be explained. Cards and fields take theirs away.
    known: Mask = field(default_factory=lambda: np.ones((ROWS, COLUMNS), bool))
    cursor: tuple[int, int] | None = None
    # This is what was there before. It is all clear unless the page is drawn over something.
    beneath: Cells = field(default_factory=lambda: BLANK_FRAME.cells)

    @property
    def is_overlay(self) -> bool:
        return bool(self.beneath.any())

    @property
    def changes(self) -> Mask:
        """The cells to be explained that are not as they were beneath."""
        return differ(self.cells, self.beneath) & self.known

    def cover(self, texts: Sequence[Text]) -> None:
        """Count the cells of these texts as explained."""
        for text in texts:
            if text.applies(self.facts):
                columns = text.columns(self.facts)
                self.known = self.known & ~rectangle(columns.start, text.at[1], len(columns), 1)


def stacked(samples: Sequence[Sample]) -> tuple[Cells, Mask]:
    """The cells of all the samples in one array, and where they are known in another."""
    return np.array([each.cells for each in samples]), np.array([each.known for each in samples])


def only_when(when: Facts, items: Sequence[_I]) -> list[_I]:
    return [replace(item, when={**when, **item.when}) for item in items]


def drawn(items: list[LookItem], facts: Facts, beneath: Cells) -> Cells:
    screen = Screen(bytes_of(beneath))
    draw_items(screen, items, facts)
    return cells_of(screen)


def subsets(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The simplest explanations come first: fewer facts, and those named earlier."""
    for size in range(len(names) + 1):
        yield from combinations(names, size)


def grouped(samples: Sequence[_S], names: Sequence[str]) -> list[tuple[Facts, list[_S]]]:
    """Each combination of these facts that occurs, with its samples."""
    groups = group_by(samples, lambda sample: tuple(sample.facts[name] for name in names))
    return [({name: group[0].facts[name] for name in names}, group) for group in groups]


def explain(
    samples: Sequence[_S], value: Callable[[_S], _T], names: Sequence[str]
) -> list[tuple[Facts, _T]]:
    """The value under each combination of the fewest facts that decide it in nearly all samples."""
    for subset in subsets(names):
        groups = [(when, list(map(value, group))) for when, group in grouped(samples, subset)]
        if all(seen.count(mode(seen)) > 0.9 * len(seen) for _, seen in groups):
            return [(when, mode(seen)) for when, seen in groups]
    return [({}, mode(map(value, samples)))]
