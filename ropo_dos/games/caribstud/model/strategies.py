"""The seven strategies, and a count of what each loses over every possible deal."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ropo_dos.games.caribstud.model import dealer_hands, odds, rules
from ropo_dos.games.caribstud.model.advice import three_rules
from ropo_dos.poker.cards import ACE, JACK, KING, RANKS, SUITS, Card
from ropo_dos.poker.hands import HAND_SIZE, Category, Ranking, rank_values

Ranks = tuple[int, ...]

OPTIMAL, ALWAYS = "optimal", "always"


# These bet any pair and drop anything under Ace-King. They differ on Ace-King, highest first.
ACE_KING_RULES: dict[str, Callable[[Ranks, int], bool]] = {
    "three-rules": lambda hand, up: three_rules(hand, up)[1],
    "akj83": lambda hand, up: hand >= (ACE, KING, JACK, 8, 3),
    "match-up-card": lambda hand, up: up in hand,
    "any-pair": lambda hand, up: False,
    "any-ak": lambda hand, up: True,
}


class Words(NamedTuple):
    title: str
    method: str


# A player reads these. The keys are for programs, in JSON.
DESCRIPTIONS = {
    OPTIMAL: Words("Perfect play", "Bet whenever that is worth more than dropping."),
    "three-rules": Words(
        "Rules of thumb",
        "Bet a pair or better. Bet Ace-King if you match a Queen or lower, face an Ace or King "
        "with a Queen or Jack, or have a Queen and a fourth card over the up card.",
    ),
    "akj83": Words("Strong Ace-King", "Bet Ace, King, Jack, Eight, Three, or any better hand."),
    "match-up-card": Words(
        "Matching card", "Bet a pair or better, and Ace-King if you hold the up card's rank."
    ),
    "any-pair": Words("Any pair", "Bet a pair or better, and drop the rest."),
    "any-ak": Words("Any Ace-King", "Bet Ace-King or better, and drop the rest."),
    ALWAYS: Words("Never drop", "Bet every hand, however poor."),
}


@dataclass(frozen=True)
class Count:
    deals: int
    antes_lost: dict[str, int]
    jackpot_dollars: float  # This is for one hand, with the jackpot at its floor.

    def house_edge(self, name: str) -> float:
        return self.antes_lost[name] / self.deals


# This is what `count` returns. It takes seconds, which a game in play cannot spare, so the totals
# are kept here, and a test counts them again.
COUNTED = Count(
    19_933_230_517_200,
    {
        OPTIMAL: 1_041_372_912_372,
        "three-rules": 1_041_417_758_724,
        "akj83": 1_059_715_400_580,
        "match-up-card": 1_063_176_931_284,
        "any-pair": 1_090_272_101_460,
        "any-ak": 1_132_600_203_540,
        ALWAYS: 3_310_360_338_060,
    },
    1_017_800 / 2_598_960,
)


def choices(cards: Sequence[Card], hand: Ranking, up: Card) -> dict[str, bool]:
    """Whether each strategy bets these cards, whose ranking is `hand`."""
    if hand.category > Category.HIGH_CARD or hand < rules.LOWEST_QUALIFIER:
        return {**dict.fromkeys(DESCRIPTIONS, hand >= rules.LOWEST_QUALIFIER), ALWAYS: True}
    by_rule = {name: rule(hand.ranks, up.rank) for name, rule in ACE_KING_RULES.items()}
    return {OPTIMAL: odds.bet_value(cards, up) > odds.DROP, **by_rule, ALWAYS: True}


def count(progress: Callable[[list[Ranks]], Iterable[Ranks]] = iter) -> Count:
    table = dealer_hands.dealers()
    won = dict.fromkeys(DESCRIPTIONS, 0)
    up_cards = awards = 0
    drop = odds.DROP * odds.DEALER_HANDS
    for ranks in progress(list(dealer_hands.rank_sets())):
        for player, ways in _suitings(ranks):
            masks = list(ways)
            bet = table.bet_totals(player, ranks, masks)
            # Each total stands for this many pairs of a hand and an up card.
            in_deck = (np.array(masks)[:, None] >> np.array(RANKS) & 1) == 0
            weight = in_deck * np.array(list(ways.values()))[:, None] * len(SUITS)
            gain = (bet - drop) * weight
            gain_by_up, cases = gain.sum(axis=0), int(weight.sum())
            up_cards += cases
            awards += cases * rules.jackpot_award(player.category, rules.JACKPOT_FLOOR)
            won[OPTIMAL] += int(gain[gain > 0].sum())
            won[ALWAYS] += int(gain_by_up.sum())
            for name, rule in ACE_KING_RULES.items():
                won[name] += int(gain_by_up[_bets(rule, player)].sum())
    lost = {name: -(drop * up_cards + total) for name, total in won.items()}
    return Count(up_cards * odds.DEALER_HANDS, lost, awards / up_cards)


def _bets(rule: Callable[[Ranks, int], bool], player: Ranking) -> list[bool]:
    if player.category is Category.HIGH_CARD and player >= rules.LOWEST_QUALIFIER:
        return [rule(player.ranks, up) for up in RANKS]
    return [player >= rules.LOWEST_QUALIFIER] * len(RANKS)


def _suitings(ranks: Ranks) -> Iterator[tuple[Ranking, dict[int, int]]]:
    """Each ranking that these ranks can make, with its hands counted by their cards of one suit."""
    distinct, others = sorted(set(ranks)), len(SUITS) - 1
    ways = {
        dealer_hands.bits(suited): math.prod(
            math.comb(others, ranks.count(rank) - (rank in suited)) for rank in distinct
        )
        for size in range(len(distinct) + 1)
        for suited in itertools.combinations(distinct, size)
    }
    if len(distinct) == HAND_SIZE:
        flushes = {dealer_hands.bits(distinct): 1, 0: others}
        yield rank_values(ranks, True), flushes
        ways = {mask: hands - flushes.get(mask, 0) for mask, hands in ways.items()}
    yield rank_values(ranks, False), ways
