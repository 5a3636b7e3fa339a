"""Ranks five cards. Identical cards are legal, since an endless shoe deals them."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ropo_dos.poker.cards import ACE, Card

HAND_SIZE = 5


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9
    FIVE_OF_A_KIND = 10

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")


class Ranking(NamedTuple):
    """The better hand compares greater. `ranks` holds all five, the deciding ones first."""

    category: Category
    ranks: tuple[int, ...]


_GROUPS = {
    (5,): Category.FIVE_OF_A_KIND,
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
}


def rank_hand(cards: Sequence[Card]) -> Ranking:
    return rank_values([card.rank for card in cards], len({card.suit for card in cards}) == 1)


def rank_values(values: Sequence[int], suited: bool) -> Ranking:
    ranks = tuple(sorted(values, key=lambda rank: (values.count(rank), rank), reverse=True))
    category = _GROUPS[tuple(values.count(rank) for rank in dict.fromkeys(ranks))]
    if ranks == (ACE, 5, 4, 3, 2):
        ranks = (5, 4, 3, 2, 1)
    if category is Category.HIGH_CARD and ranks[0] - ranks[-1] == HAND_SIZE - 1:
        if not suited:
            return Ranking(Category.STRAIGHT, ranks)
        return Ranking(Category.ROYAL_FLUSH if ranks[0] == ACE else Category.STRAIGHT_FLUSH, ranks)
    if suited and category < Category.FLUSH:
        return Ranking(Category.FLUSH, tuple(sorted(ranks, reverse=True)))
    return Ranking(category, ranks)
