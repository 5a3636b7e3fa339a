"""Counts what a bet wins against every hand that the dealer could hold.

Dealer hands are counted by their ranks as if no flush existed. The flushes are then corrected
apart: they lie in the up card's suit, so only the player's cards of that suit matter.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ropo_dos.games.caribstud.model.rules import LOWEST_QUALIFIER, Outcome, antes_won
from ropo_dos.poker.cards import RANKS, SUITS
from ropo_dos.poker.hands import HAND_SIZE, Ranking, rank_values

# Floats are faster. Every value is a whole number far below 2**53, so they are exact.
Counts = NDArray[np.float64]
Whole = NDArray[np.int64]

_COPIES = len(SUITS)
_CHOOSE = np.array(
    [[math.comb(n, k) for k in range(_COPIES + 1)] for n in range(_COPIES + 1)], float
)


def rank_sets(holding: int | None = None) -> Iterator[tuple[int, ...]]:
    """The ranks of every hand from one deck, or of those that hold a given rank."""
    given = (holding,) if holding else ()
    for rest in itertools.combinations_with_replacement(RANKS, HAND_SIZE - len(given)):
        if len({*given, *rest}) > 1:
            yield *given, *rest


def bits(ranks: Sequence[int]) -> int:
    """A mask with one bit for each of the ranks."""
    return sum(1 << rank for rank in ranks)


def _strength(ranking: Ranking) -> int:
    return int.from_bytes(bytes((ranking.category, *ranking.ranks)))


class Dealers:
    """The rank sets that the dealer may hold. With the up card's rank given, they are fewer."""

    def __init__(self, up: int | None = None) -> None:
        sets = list(rank_sets(up))
        self.strength = np.array([_strength(rank_values(ranks, False)) for ranks in sets])
        copies = (np.array(sets)[:, :, None] == np.array(RANKS)).sum(axis=1)
        self.copies = copies.astype(float)  # This is indexed by set and rank.
        # By rank, cards of it left and set, this counts the ways to pick the set's cards.
        self.ways = np.ascontiguousarray(_CHOOSE[:, copies.T].swapaxes(0, 1))
        # Only the sets of five different ranks can be flushes.
        self.flushable = np.flatnonzero(copies.max(axis=1) == 1)
        flushes = [sets[at] for at in self.flushable]
        self.flush_bits = np.array([bits(ranks) for ranks in flushes])
        self.flush_strength = np.array([_strength(rank_values(ranks, True)) for ranks in flushes])

    def bet_totals(self, player: Ranking, ranks: Sequence[int], masks: Sequence[int]) -> Whole:
        """Antes won by betting, summed over the dealer's hands, by mask and up card's rank.

        A mask holds the ranks that the player has in the up card's suit.
        """
        left = np.array([_COPIES - ranks.count(rank) for rank in RANKS])
        gain = _gains(player, self.strength)
        hands = self.ways[np.arange(len(RANKS)), left].prod(axis=0)
        plain = (hands * gain) @ self.copies / np.maximum(left, 1)
        correction = _gains(player, self.flush_strength) - gain[self.flushable]
        possible = (np.array(masks)[:, None] & self.flush_bits) == 0
        totals: Counts = plain + (possible * correction) @ self.copies[self.flushable]
        return np.rint(totals).astype(np.int64)


def _gains(player: Ranking, dealer: Whole) -> Counts:
    ours = _strength(player)
    cases = [dealer < _strength(LOWEST_QUALIFIER), dealer < ours, dealer == ours, dealer > ours]
    outcomes = Outcome.NOT_QUALIFIED, Outcome.WON, Outcome.TIED, Outcome.LOST
    return np.select(cases, [float(antes_won(outcome, player.category)) for outcome in outcomes])


dealers = cache(Dealers)
