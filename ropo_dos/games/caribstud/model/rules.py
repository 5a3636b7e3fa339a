"""The manual's pay tables, and how a hand is settled."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ropo_dos.poker.cards import ACE, KING, Card
from ropo_dos.poker.hands import Category, Ranking, rank_hand

ANTES = range(5, 26, 5)
BET_ANTES = 2
CHIPS = 500  # Chips are bought and cashed in lots of this size.
JACKPOT_FLOOR = 10_000

PAYOUTS = {  # The bet is paid at these odds to one.
    Category.ROYAL_FLUSH: 100,
    Category.STRAIGHT_FLUSH: 50,
    Category.FOUR_OF_A_KIND: 20,
    Category.FULL_HOUSE: 7,
    Category.FLUSH: 5,
    Category.STRAIGHT: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.TWO_PAIR: 2,
    Category.PAIR: 1,
    Category.HIGH_CARD: 1,
}
JACKPOT_PERCENTS = {Category.ROYAL_FLUSH: 100, Category.STRAIGHT_FLUSH: 10}
JACKPOT_DOLLARS = {Category.FOUR_OF_A_KIND: 500, Category.FULL_HOUSE: 100, Category.FLUSH: 50}

LOWEST_QUALIFIER = Ranking(Category.HIGH_CARD, (ACE, KING, 4, 3, 2))


class Outcome(Enum):
    DROPPED = auto()
    NOT_QUALIFIED = auto()
    WON = auto()
    TIED = auto()
    LOST = auto()


def antes_won(outcome: Outcome, hand: Category) -> int:
    """The player's gain in antes, jackpot left out."""
    return {
        Outcome.DROPPED: -1,
        Outcome.NOT_QUALIFIED: 1,
        Outcome.WON: 1 + BET_ANTES * PAYOUTS[hand],
        Outcome.TIED: 0,
        Outcome.LOST: -1 - BET_ANTES,
    }[outcome]


def showdown(player: Ranking, dealer: Ranking) -> Outcome:
    if dealer < LOWEST_QUALIFIER:
        return Outcome.NOT_QUALIFIED
    return Outcome.WON if player > dealer else Outcome.TIED if player == dealer else Outcome.LOST


def jackpot_award(hand: Category, jackpot: int) -> int:
    return JACKPOT_DOLLARS.get(hand) or jackpot * JACKPOT_PERCENTS.get(hand, 0) // 100


class Result(NamedTuple):
    ante: int
    player: Ranking
    dealer: Ranking
    outcome: Outcome
    award: int  # This comes from the jackpot.

    @property
    def bet(self) -> int:
        return 0 if self.outcome is Outcome.DROPPED else BET_ANTES * self.ante

    @property
    def net(self) -> int:
        return self.ante * antes_won(self.outcome, self.player.category) + self.award


def settle(
    player: Sequence[Card], dealer: Sequence[Card], ante: int, bet: bool, jackpot: int
) -> Result:
    ours, theirs = rank_hand(player), rank_hand(dealer)
    if not bet:
        return Result(ante, ours, theirs, Outcome.DROPPED, 0)
    return Result(ante, ours, theirs, showdown(ours, theirs), jackpot_award(ours.category, jackpot))
