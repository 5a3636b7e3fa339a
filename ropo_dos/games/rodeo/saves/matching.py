"""Tells when two ledgers hold the same game, though one may have cut its name or its score."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from ropo_dos.games.rodeo.model.ledger import NAME_LENGTH, SCORES, Entry, could_be_one_game

_SHORTEST_FIELD = 8  # A longest name that is shorter than this is not taken to fill its field.
_USUAL_CEILING = re.compile("9{4,}|32767|65535")


class Limits(NamedTuple):
    """The most that a file can hold."""

    name: int = NAME_LENGTH
    score: int = SCORES[-1]

    def same(self, one: Entry, other: Entry) -> bool:
        """Whether the names and scores are equal, or would be once one was fitted to the file."""
        return _equal(one, other) or self._fits_to(one, other) or self._fits_to(other, one)

    def _fits_to(self, whole: Entry, cut: Entry) -> bool:
        same_name = _spelling(whole.name[: self.name]) == _spelling(cut.name)
        return same_name and min(whole.score, self.score) == cut.score


def seeming_limits(entries: Sequence[Entry]) -> Limits:
    """The limits of a file whose layout was not learned, as far as its entries show them."""
    top = max((entry.score for entry in entries), default=0)
    longest = max([_SHORTEST_FIELD, *(len(entry.name) for entry in entries)])
    return Limits(longest, top if _USUAL_CEILING.fullmatch(str(top)) else SCORES[-1])


def split(
    entries: Sequence[Entry], others: Sequence[Entry], limits: Limits
) -> tuple[list[Entry], list[Entry]]:
    """Split entries into those that `others` lacks and those that it has. Each copy counts."""
    held = _pairs(entries, others, limits.same)
    lacking = [entry for at, entry in enumerate(entries) if at not in held]
    return lacking, [entries[at] for at in sorted(held)]


def merged(old: Sequence[Entry], new: Sequence[Entry], limits: Limits) -> list[Entry]:
    """A ROPO.DAT and its ROPO.NEW as one list. A game that is in both has ROPO.NEW's spelling."""
    pairs = _games_in_both(old, new, limits)
    both = [new[pairs[at]] if at in pairs else entry for at, entry in enumerate(old)]
    return both + [entry for at, entry in enumerate(new) if at not in pairs.values()]


def extended(
    old: Sequence[Entry], new: Sequence[Entry], more: Sequence[Entry], limits: Limits
) -> list[Entry]:
    """What ROPO.NEW must hold so that `merged` gains all of `more`.

    A further game may equal one that only ROPO.DAT has. ROPO.NEW then takes a copy of that one too.
    """
    shared = _games_in_both(old, new, limits)
    only_old = [entry for at, entry in enumerate(old) if at not in shared]
    return [*new, *(only_old[at] for at in _games_in_both(only_old, more, limits)), *more]


def _games_in_both(old: Sequence[Entry], new: Sequence[Entry], limits: Limits) -> dict[int, int]:
    return _pairs(old, new, lambda a, b: limits.same(a, b) and could_be_one_game(a, b))


def _pairs(
    entries: Sequence[Entry], others: Sequence[Entry], same: Callable[[Entry, Entry], bool]
) -> dict[int, int]:
    """Pair places in the two lists, each at most once. Equal entries are paired first."""
    pairs: dict[int, int] = {}
    for exactly in (True, False):
        for (at, entry), (other_at, other) in product(enumerate(entries), enumerate(others)):
            free = at not in pairs and other_at not in pairs.values()
            if free and _equal(entry, other) == exactly and same(entry, other):
                pairs[at] = other_at
    return pairs


def _equal(one: Entry, other: Entry) -> bool:
    return one[:2] == other[:2]


def _spelling(name: str) -> str:
    """A file may have no room for a comma or a quote, and its padding takes a name's last dot."""
    return re.sub('[",]', " ", name).strip(" ._-")
