"""Puts a hand in order, and picks out the cards that count."""

from collections.abc import Sequence

from ropo_dos.games.caribstud.model.rules import LOWEST_QUALIFIER
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, Category, Ranking, rank_hand

# How many cards make the hand. All five do in those that are not here.
_MAKERS = {
    Category.HIGH_CARD: 2,
    Category.PAIR: 2,
    Category.TWO_PAIR: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.FOUR_OF_A_KIND: 4,
}


def in_order(cards: Sequence[Card]) -> list[Card]:
    """The deciding cards come first. The Ace of a straight to the Five comes last."""
    ranks = rank_hand(cards).ranks
    return sorted(cards, key=lambda c: ranks.index(c.rank) if c.rank in ranks else HAND_SIZE)


def counting(cards: Sequence[Card], rival: Ranking | None = None) -> set[Card]:
    """The cards that make the hand, and the odd card that settles it against a like rival."""
    hand, ordered = rank_hand(cards), in_order(cards)
    if hand < LOWEST_QUALIFIER:
        return set()
    makers = set(ordered[: _MAKERS.get(hand.category, HAND_SIZE)])
    if rival and rival.category is hand.category:
        compared = zip(ordered, hand.ranks, rival.ranks, strict=True)
        makers.update([card for card, ours, theirs in compared if ours != theirs][:1])
    return makers
