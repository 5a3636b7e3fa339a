"""Judges a choice by the exact count, and finds the rule of thumb that bears on it."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from ropo_dos.games.caribstud.model import odds
from ropo_dos.games.caribstud.model.rules import LOWEST_QUALIFIER
from ropo_dos.games.caribstud.model.state import Decision
from ropo_dos.games.caribstud.model.wording import CENT, averages, cents, small_sum
from ropo_dos.poker.cards import JACK, KING, QUEEN
from ropo_dos.poker.hands import Category, Ranking, rank_hand


class Thumb(Enum):
    """The rules of thumb, each with its reminder. Together they are the strategy `three-rules`."""

    PAIR = "always bet a pair or better."
    JUNK = "always drop anything under Ace-King."
    MATCH = "bet Ace-King if you match the up card."
    FACE = "against Ace or King, you need a Q or J."
    QUEEN = "your fourth card must beat the up card."
    NO_MATCH = "with no match and no Queen, drop."

    @property
    def title(self) -> str:
        return self.name.replace("_", "-") + " RULE"


def rule_of_thumb(hand: Ranking, up: int) -> tuple[Thumb, bool]:
    """The rule that decides a hand against an up card's rank, and whether it says to bet."""
    if hand.category > Category.HIGH_CARD:
        return Thumb.PAIR, True
    if hand < LOWEST_QUALIFIER:
        return Thumb.JUNK, False
    if up >= KING:
        return Thumb.FACE, QUEEN in hand.ranks or JACK in hand.ranks
    if up in hand.ranks:
        return Thumb.MATCH, True
    if QUEEN in hand.ranks:
        return Thumb.QUEEN, up < hand.ranks[3]
    return Thumb.NO_MATCH, False


class Judgement(NamedTuple):
    bet: bool  # This is what the player chose.
    advantage: Fraction  # A bet is worth so many antes more than a drop.
    rule: Thumb
    rule_bets: bool

    @property
    def cost(self) -> Fraction:
        """The loss in antes, which is nothing if the choice was right."""
        return max(-self.advantage if self.bet else self.advantage, Fraction(0))

    @property
    def exception(self) -> bool:
        """Whether this is one of the few hands in which the count overrules the rule."""
        return bool(self.advantage) and self.rule_bets != (self.advantage > 0)

    @property
    def lesson(self) -> str:
        name = "{" + self.rule.title + "}"
        if self.exception:
            return f"An exception: the {name} would {'bet' if self.rule_bets else 'drop'} here."
        return f"{name}: {self.rule.value}"

    def worth(self, ante: int) -> str:
        return f"At a ${ante} ante, {averages(self.advantage + odds.DROP, ante)}."

    def in_a_line(self, ante: int) -> str:
        if not self.cost:
            return f"{{Right!}} {self.lesson}"
        cost = self.cost * ante
        amount = f"{cents(cost)} on average" if cost >= CENT else small_sum(cost)
        return f"{{Wrong}} by {amount}. {self.lesson}"


def judge(decision: Decision) -> Judgement:
    player, up = decision.player, decision.up
    rule, rule_bets = rule_of_thumb(rank_hand(player), up.rank)
    return Judgement(decision.bet, odds.advantage(player, up), rule, rule_bets)
