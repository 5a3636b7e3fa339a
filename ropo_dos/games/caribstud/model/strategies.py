"""The seven strategies, and a count of what each loses over every possible deal."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ropo_dos.games.caribstud.model import dealer_hands, odds
from ropo_dos.games.caribstud.model.advice import rule_of_thumb
from ropo_dos.games.caribstud.model.rules import JACKPOT_FLOOR, LOWEST_QUALIFIER, jackpot_award
from ropo_dos.poker.cards import ACE, JACK, KING, RANKS, SUITS
from ropo_dos.poker.hands import HAND_SIZE, Category, Ranking, rank_values

Ranks = tuple[int, ...]


class Strategy(NamedTuple):
    title: str
    method: str
    # It says whether to bet a hand against an up card's rank. Perfect play has no such rule.
    bets: Callable[[Ranking, int], bool] | None = None


_LOWEST_PAIR = Ranking(Category.PAIR, (2, 2, 5, 4, 3))

# The keys are for programs, in JSON. A player reads the titles.
STRATEGIES = {
    "optimal": Strategy("Perfect play", "Bet whenever that is worth more than dropping."),
    "three-rules": Strategy(
        "Rules of thumb",
        "Bet a pair or better. Bet Ace-King if you match a Queen or lower, face an Ace or King "
        "with a Queen or Jack, or have a Queen and a fourth card over the up card.",
        lambda hand, up: rule_of_thumb(hand, up)[1],
    ),
    "akj83": Strategy(
        "Strong Ace-King",
        "Bet Ace, King, Jack, Eight, Three, or any better hand.",
        lambda hand, up: hand >= (Category.HIGH_CARD, (ACE, KING, JACK, 8, 3)),
    ),
    "match-up-card": Strategy(
        "Matching card",
        "Bet a pair or better, and Ace-King if you hold the up card's rank.",
        lambda hand, up: hand >= (LOWEST_QUALIFIER if up in hand.ranks else _LOWEST_PAIR),
    ),
    "any-pair": Strategy(
        "Any pair",
        "Bet a pair or better, and drop the rest.",
        lambda hand, up: hand >= _LOWEST_PAIR,
    ),
    "any-ak": Strategy(
        "Any Ace-King",
        "Bet Ace-King or better, and drop the rest.",
        lambda hand, up: hand >= LOWEST_QUALIFIER,
    ),
    "always": Strategy("Never drop", "Bet every hand, however poor.", lambda hand, up: True),
}


class Count(NamedTuple):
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
        "optimal": 1_041_372_912_372,
        "three-rules": 1_041_417_758_724,
        "akj83": 1_059_715_400_580,
        "match-up-card": 1_063_176_931_284,
        "any-pair": 1_090_272_101_460,
        "any-ak": 1_132_600_203_540,
        "always": 3_310_360_338_060,
    },
    1_017_800 / 2_598_960,
)


def count(progress: Callable[[list[Ranks]], Iterable[Ranks]] = iter) -> Count:
    table = dealer_hands.dealers()
    won = dict.fromkeys(STRATEGIES, 0)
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
            awards += cases * jackpot_award(player.category, JACKPOT_FLOOR)
            for name, (_, _, bets) in STRATEGIES.items():
                taken = gain_by_up[[bets(player, up) for up in RANKS]] if bets else gain[gain > 0]
                won[name] += int(taken.sum())
    lost = {name: -(drop * up_cards + total) for name, total in won.items()}
    return Count(up_cards * odds.DEALER_HANDS, lost, awards / up_cards)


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
