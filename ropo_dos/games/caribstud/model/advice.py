"""Judges a choice by the exact count, and finds the rule of thumb that bears on it."""

from collections.abc import Sequence
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from ropo_dos.games.caribstud.model import odds
from ropo_dos.games.caribstud.model.rules import LOWEST_QUALIFIER
from ropo_dos.games.caribstud.model.state import Decision
from ropo_dos.games.caribstud.model.wording import cents
from ropo_dos.poker.cards import JACK, KING, QUEEN, Card
from ropo_dos.poker.hands import Category, Ranking, rank_hand


class Thumb(Enum):
    """The rules of thumb. Together they are the strategy `three-rules`."""

    PAIR = "always bet a pair or better."
    JUNK = "always drop anything under Ace-King."
    MATCH = "bet A-K if you hold the up card's rank."
    FACE = "against A or K, A-K needs a Q or J."
    QUEEN = "bet A-K-Q if your 4th beats the up card."
    NO_MATCH = "drop A-K with no match and no Queen."


def rule_of_thumb(hand: Ranking, up: int) -> tuple[Thumb, bool]:
    """The rule that decides a hand against an up card's rank, and whether it says to bet."""
    if hand.category > Category.HIGH_CARD:
        return Thumb.PAIR, True
    if hand < LOWEST_QUALIFIER:
        return Thumb.JUNK, False
    return three_rules(hand.ranks, up)


def three_rules(hand: Sequence[int], up: int) -> tuple[Thumb, bool]:
    """The same for an Ace-King hand, whose ranks are given highest first."""
    if up >= KING:
        return Thumb.FACE, QUEEN in hand or JACK in hand
    if up in hand:
        return Thumb.MATCH, True
    return (Thumb.QUEEN, up < hand[3]) if QUEEN in hand else (Thumb.NO_MATCH, False)


def advantage(player: Sequence[Card], up: Card) -> Fraction:
    """How many antes a bet is worth more than a drop, jackpot left out."""
    return odds.bet_value(player, up) - odds.DROP


class Judgement(NamedTuple):
    bet: bool  # This is what the player chose.
    advantage: Fraction
    rule: Thumb
    rule_bets: bool

    @property
    def cost(self) -> Fraction:
        """The loss in antes, which is nothing if the choice was right."""
        return max(-self.advantage if self.bet else self.advantage, Fraction(0))

    @property
    def lesson(self) -> str:
        """The rule by name. It admits the few hands in which the count overrules it."""
        name = "{" + self.rule.name.replace("_", "-") + " RULE}"
        if self.advantage and self.rule_bets != (self.advantage > 0):
            return f"An exception: the {name} would {'bet' if self.rule_bets else 'drop'} here."
        return f"{name}: {self.rule.value}"

    @property
    def worth(self) -> str:
        bet = float(self.advantage + odds.DROP)
        return f"Bet is worth {bet:+.4f} antes, and Drop {odds.DROP}."

    def in_a_line(self, ante: int) -> str:
        cost = self.cost * ante
        if not cost:
            return f"{{Right!}} {self.lesson}"
        amount = f"{cents(cost)} on average" if cost >= Fraction(1, 100) else "a hair"
        return f"{{Wrong}} by {amount}. {self.lesson}"


def judge(decision: Decision) -> Judgement:
    player, up = decision.player, decision.up
    return Judgement(
        decision.bet, advantage(player, up), *rule_of_thumb(rank_hand(player), up.rank)
    )
