"""Small operations on pages held as arrays of cells."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ropo_dos.original.learning.frame import Cells, Frame
from ropo_dos.pc import cp437
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

Mask = NDArray[np.bool_]
_T = TypeVar("_T")

PIPS = {3: "H", 4: "D", 5: "C", 6: "S"}  # Each suit is under its character's code.

# These tables answer a question for every value that a cell can have.
_VALUES = np.arange(1 << 16, dtype=np.uint16)
_IS_BLANK: Mask = np.isin(_VALUES & 0xFF, (0, 0x20, 0xFF)) | (_VALUES >> 8 & 15 == _VALUES >> 12)
_IS_PIP: Mask = np.isin(_VALUES & 0xFF, list(PIPS)) & ~_IS_BLANK
_IS_RANK: Mask = np.isin(_VALUES & 0xFF, list(b"1234567890TJQKA")) & ~_IS_BLANK
_SEEN_AS: Cells = np.where(_IS_BLANK, _VALUES & 0xF000 | 0x0720, _VALUES)

# Each of these takes an array of cells, and gives the answer for every one of them.
is_blank = _IS_BLANK.take
is_pip = _IS_PIP.take
is_rank = _IS_RANK.take  # The character could be part of a card's rank.
seen_as = _SEEN_AS.take  # Cells that look alike get one value, since a blank shows only its paper.


def group_by(values: Iterable[_T], key: Callable[[_T], Hashable]) -> list[list[_T]]:
    """The values that share a key, in the order in which each key first comes."""
    groups: dict[Hashable, list[_T]] = {}
    for value in values:
        groups.setdefault(key(value), []).append(value)
    return list(groups.values())


def usual_cells(pages: Sequence[Cells] | Cells, known: Mask | None = None) -> Cells:
    """For each cell, the value that it most often has in the pages where it is known."""
    stack = np.asarray(pages)
    best, most = np.zeros(stack.shape[1:], np.uint16), np.zeros(stack.shape[1:], int)
    left = np.ones(stack.shape, bool) if known is None else known.copy()
    while left.any():  # Each round counts the first value of each cell that is not counted yet.
        candidate = np.take_along_axis(stack, left.argmax(axis=0)[None], axis=0)[0]
        same = (stack == candidate) & left
        count = same.sum(axis=0)
        best, most = np.where(count > most, candidate, best), np.maximum(count, most)
        left &= ~same
    return best


def differ(one: Cells, other: Cells) -> Mask:
    different: Mask = seen_as(one) != seen_as(other)
    return different


def shaded(cells: Cells, beneath: Cells) -> Mask:
    """Where the characters beneath have stayed, but on black, as in the shadow of a box."""
    mask: Mask = (cells & 0xF0FF == beneath & 0xFF) & (cells != beneath)
    return mask


def cells_of(screen: Screen) -> Cells:
    return np.frombuffer(screen.cells, "<u2").reshape(ROWS, COLUMNS)


def text_of(cells: Cells) -> str:
    return cp437.decode((cells & 0xFF).astype(np.uint8).tobytes())


def squeezed(frame: Frame) -> str:
    """The page's letters and digits alone, so that spacing and case do not matter."""
    return re.sub(r"[^A-Z0-9]", "", "".join(frame.lines).upper())


def rectangle(left: int, top: int, width: int, height: int) -> Mask:
    mask = np.zeros((ROWS, COLUMNS), bool)
    mask[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)] = True
    return mask


def union(masks: Sequence[Mask] | Mask) -> Mask:
    return np.asarray(np.any(masks, axis=0))


def bounds(mask: Mask) -> tuple[int, int, int, int]:
    """The left, top, width and height of the smallest rectangle around what is set."""
    rows, columns = np.nonzero(mask)
    left, top = int(columns.min()), int(rows.min())
    return left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1


def stretches(row: Mask) -> list[list[int]]:
    """The start and stop of each unbroken stretch of cells that are set."""
    edges = np.flatnonzero(np.diff(row, prepend=False, append=False))
    return list(edges.reshape(-1, 2).tolist())


def around(mask: Mask) -> Mask:
    """The cells that are set, and those as near to them as a shadow would be."""
    grown = np.pad(mask, ((1, 1), (2, 2)))
    shifts = [
        grown[down : down + ROWS, left : left + COLUMNS] for down in range(3) for left in range(5)
    ]
    return union(shifts)


def clusters(mask: Mask) -> Iterator[Mask]:
    """The rectangle around each group of set cells that are at most a word's gap apart."""
    left = mask.copy()
    while left.any():
        row, column = np.argwhere(left)[0]
        box, grown = None, (int(column), int(row), 1, 1)
        while grown != box:
            box = grown
            grown = bounds(mask & rectangle(box[0] - 3, box[1] - 1, box[2] + 6, box[3] + 2))
        yield rectangle(*grown)
        left &= ~rectangle(*grown)


def boxed(mask: Mask) -> Mask:
    """Fill each cluster, as for a box some of whose cells did not change."""
    return union([mask, *clusters(mask)])
