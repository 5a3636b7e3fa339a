"""Puts a hand in order, and picks out the cards that count."""

from collections.abc import Sequence

from ropo_dos.games.caribstud.model.advice import Judgement, Thumb
from ropo_dos.games.caribstud.model.rules import LOWEST_QUALIFIER
from ropo_dos.games.caribstud.model.state import ACE_KING, kind_of
from ropo_dos.poker.cards import JACK, Card
from ropo_dos.poker.hands import HAND_SIZE, Category, Ranking, rank_hand


def in_order(cards: Sequence[Card]) -> list[Card]:
    """The deciding cards come first. The Ace of a straight to the Five comes last."""
    ranks = rank_hand(cards).ranks
    return sorted(cards, key=lambda c: ranks.index(c.rank) if c.rank in ranks else HAND_SIZE)


def counting(cards: Sequence[Card], rival: Ranking | None = None) -> set[Card]:
    """The cards that make the hand, and the odd card that settles it against a like rival."""
    hand, ordered = rank_hand(cards), in_order(cards)
    if hand < LOWEST_QUALIFIER:
        return set()
    paired = {card for card in cards if hand.ranks.count(card.rank) > 1}
    makers = set(ordered[:2] if hand.category is Category.HIGH_CARD else paired or cards)
    if rival and rival.category is hand.category:
        compared = zip(ordered, hand.ranks, rival.ranks, strict=True)
        makers.update([card for card, ours, theirs in compared if ours != theirs][:1])
    return makers


def deciding(cards: Sequence[Card], up: Card, judgement: Judgement | None) -> set[Card]:
    """The cards on which Bet or Drop depends. With Ace-King, those are the other three.

    Once the choice is judged, they narrow to those that its rule names, if it names any.
    """
    if kind_of(rank_hand(cards)) != ACE_KING:
        return counting(cards)
    others = in_order(cards)[2:]
    named = {
        Thumb.MATCH: [card for card in others if card.rank == up.rank],
        Thumb.FACE: [card for card in others if card.rank >= JACK],
        Thumb.QUEEN: others[:2],
    }
    if judgement and not judgement.exception:
        return set(named.get(judgement.rule) or others)
    return set(others)
