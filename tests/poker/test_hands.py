import itertools
import math
import random
from collections import Counter

import pytest
import treys

from ropo_dos.games.caribstud.model.rules import Outcome, showdown
from ropo_dos.games.rodeo.model.rules import RATES, paying_hand
from ropo_dos.poker.cards import DECK, JOKER, RANKS, Card, parse_cards
from ropo_dos.poker.hands import Category, rank_hand
from ropo_dos.poker.shoe import Shoe
from ropo_dos.support.errors import RopoError

ONE_DECK = [0, 4, 36, 624, 3744, 5108, 10_200, 54_912, 123_552, 337_920, 2_062_860]
ENDLESS = [
    13_312, 480, 4320, 798_720, 1_597_440, 1_470_960, 1_224_000, 17_503_200, 26_254_800,
    53_856_000, 277_480_800,
]  # fmt: skip


def test_both_columns_of_counts():
    """Suits matter only in being all alike, so each set of ranks is tried suited and not."""
    one_deck, endless = Counter(), Counter()
    for ranks in itertools.combinations_with_replacement(RANKS, 5):
        copies = Counter(ranks).values()
        suited, mixed = (paying_hand(list(map(Card, ranks, suits))) for suits in ("SSSSS", "SSSSH"))
        orders = 120 // math.prod(map(math.factorial, copies))
        endless[suited] += orders * 4
        endless[mixed] += orders * (4**5 - 4)
        flushes = 4 * (len(copies) == 5)
        one_deck[suited] += flushes
        one_deck[mixed] += math.prod(math.comb(4, n) for n in copies) - flushes
    assert [one_deck[hand] for hand in (*RATES, None)] == ONE_DECK
    assert [endless[hand] for hand in (*RATES, None)] == ENDLESS


@pytest.mark.parametrize(
    ("cards", "hand"),
    [
        ("8C 4D 6H 7S 5C", Category.STRAIGHT),
        ("9C 4D 9H 7S 9D", Category.THREE_OF_A_KIND),
        ("AC 2D 3H 4S 5C", Category.STRAIGHT),
        ("AC KD QH JS TC", Category.STRAIGHT),
        ("AC 2C 3C 4C 5C", Category.STRAIGHT_FLUSH),
        ("QC KD AH 2S 3C", None),
        ("TC TD 2H 4S 7C", None),
        ("JC JD 2H 4S 7C", Category.PAIR),
        ("AS AS AS AS AS", Category.FIVE_OF_A_KIND),
        ("2S 2S 2S 2S 7S", Category.FOUR_OF_A_KIND),
        ("2S 2S 2S 7S 7S", Category.FULL_HOUSE),
        ("2S 2S 2S 7S 9S", Category.FLUSH),
        ("2S 2S 7S 7S 9S", Category.FLUSH),
    ],
)
def test_rows_in_any_order(cards, hand):
    assert {paying_hand(order) for order in itertools.permutations(parse_cards(cards))} == {hand}


EDGES = [
    ("AS KD JH 8C 3S", "AH KC JD 8S 3D"),
    ("AS 2D 3H 4C 5S", "2H 3C 4D 5D 6S"),
    ("AS 2D 3H 4C 5S", "AH 2C 3D 4D 5H"),
    ("AS 2D 3H 4C 5S", "KH KC KD QD JH"),
    ("AS 2S 3S 4S 5S", "2H 3H 4H 5H 6H"),
    ("AS KD 4H 3C 2S", "AH QC JD TS 9D"),
    ("AH QC JD TS 9D", "AS KD 4H 3C 2S"),
    ("AS QS 9S 5S 3S", "AH QH 9H 5H 2H"),
]


def test_who_wins_agrees_with_treys():
    evaluator, rng = treys.Evaluator(), random.Random(1999)
    theirs = {card: treys.Card.new(str(card)[0] + card.suit.lower()) for card in DECK}

    def value(cards):  # lower is better
        return evaluator.evaluate([theirs[card] for card in cards], [])

    qualifier = value(parse_cards("AS KD 4H 3C 2S"))
    deals = [parse_cards(" ".join(pair)) for pair in EDGES]
    deals += [rng.sample(DECK, 10) for _ in range(100_000)]
    seen = Counter()
    for deal in deals:
        player, dealer = value(deal[:5]), value(deal[5:])
        expected = Outcome.WON if player < dealer else Outcome.LOST
        expected = Outcome.TIED if player == dealer else expected
        expected = Outcome.NOT_QUALIFIED if dealer > qualifier else expected
        assert showdown(rank_hand(deal[:5]), rank_hand(deal[5:])) is expected, deal
        seen[expected] += 1
    assert len(seen) == 4


def test_cards_as_people_type_them():
    assert parse_cards("10h, Th;a♠\ufe0f 2♢ kdQC") == parse_cards("TH TH AS 2D KD QC")
    for bad in ("1S", "AX", "JK", "11H", "A"):
        with pytest.raises(RopoError, match="not a card"):
            parse_cards(bad)


def test_a_seed_always_deals_the_same_cards():
    shoe = Shoe(7)
    assert [str(shoe.draw()) for _ in range(6)] == ["5D", "9C", "9H", "5C", "3H", "8D"]
    assert " ".join(map(str, Shoe(7).deal_from_one_deck(5))) == "5D 9C TH 5C 4H"


def test_two_in_54_are_jokers_and_only_when_asked():
    shoe = Shoe(1)
    assert sum(shoe.draw(True) == JOKER for _ in range(54_000)) == pytest.approx(2000, abs=150)
    assert {shoe.draw() for _ in range(5000)} == set(DECK)
