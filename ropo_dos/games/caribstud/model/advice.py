"""Judges a choice by the exact count, and finds the rule of thumb that bears on it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ropo_dos.games.caribstud.model import odds
from ropo_dos.games.caribstud.model.state import Decision
from ropo_dos.games.caribstud.model.strategies import Thumb, rule_of_thumb
from ropo_dos.games.caribstud.model.wording import cents
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import rank_hand


def advantage(player: Sequence[Card], up: Card) -> Fraction:
    """How many antes a bet is worth more than a drop, jackpot left out."""
    return odds.bet_value(player, up) - odds.DROP


class Judgement(NamedTuple):
    bet: bool  # what the player chose
    advantage: Fraction
    rule: Thumb
    rule_bets: bool

    @property
    def cost(self) -> Fraction:
        """In antes. It is nothing if the choice was right."""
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
    player, up, bet = decision
    return Judgement(bet, advantage(player, up), *rule_of_thumb(rank_hand(player), up.rank))
