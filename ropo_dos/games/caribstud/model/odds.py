"""The exact worth of a bet."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ropo_dos.games.caribstud.model.rules import Outcome, antes_won
from ropo_dos.poker.cards import DECK, RANKS, Card, check_one_deck, parse_cards
from ropo_dos.poker.hands import HAND_SIZE, Category, rank_hand
from ropo_dos.support.errors import RopoError

DEALER_HANDS = math.comb(len(DECK) - HAND_SIZE - 1, HAND_SIZE - 1)
DROP = antes_won(Outcome.DROPPED, Category.HIGH_CARD)


def bet_value(hand: Sequence[Card], up: Card) -> Fraction:
    """The worth in antes, with the jackpot left out."""
    # Counting needs numpy, which a game with no trainer and no lesson never loads.
    from ropo_dos.games.caribstud.model.dealer_hands import bits, dealers

    mask = bits([card.rank for card in hand if card.suit == up.suit])
    totals = dealers(up.rank).bet_totals(rank_hand(hand), [card.rank for card in hand], [mask])
    return Fraction(int(totals[0, RANKS.index(up.rank)]), DEALER_HANDS)


def advantage(hand: Sequence[Card], up: Card) -> Fraction:
    """How many antes a bet is worth more than a drop."""
    return bet_value(hand, up) - DROP


def read_deal(hand_text: str, up_text: str) -> tuple[list[Card], Card]:
    hand, up = parse_cards(hand_text), parse_cards(up_text)
    if len(hand) != HAND_SIZE:
        raise RopoError(f"a hand is {HAND_SIZE} cards, not {len(hand)}")
    if len(up) != 1:
        raise RopoError(f"the dealer shows one card, not {len(up)}")
    check_one_deck(hand + up)
    return hand, up[0]
