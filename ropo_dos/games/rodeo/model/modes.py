"""The 1991 game, and the two modes that we added so that a game ends."""

import hashlib
from datetime import date
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ropo_dos.games.rodeo.model.rules import Dealer

ROUNDUP_CARDS = 100
# Demos depend on these two, so they must never change.
_CARDS_TO_TOP_SPEED = 500
_LEAST_GAIN = 3


class Mode(StrEnum):
    CLASSIC = "classic"
    STAMPEDE = "stampede"
    ROUNDUP = "roundup"


@lru_cache(maxsize=4)
def stampede_pace(first: int, card: int) -> Fraction:
    """Ticks for each row of a card's fall. Cards count from 1, and the first has the dealer's pace.

    The speed grows with the square of the cards dealt. A slow dealer gains the most, so that every
    stampede comes to one tick a row at about the same card. None is less than doubled by the 300th,
    unless that would take less than a tick.
    """
    gain = max(first - 1, _LEAST_GAIN) * Fraction(card - 1, _CARDS_TO_TOP_SPEED) ** 2
    return max(first / (1 + gain), Fraction(1))


class Daily(NamedTuple):
    """The roundup of one date. It has our default rules and no jokers, whatever is set."""

    day: date

    @property
    def seed(self) -> int:
        return int.from_bytes(self._digest[:6])

    @property
    def chutes(self) -> int:
        """At least two, since few players get through 100 cards in one."""
        return 2 + self._digest[6] % 3

    @property
    def dealer(self) -> Dealer:
        return Dealer(1 + self._digest[7] % len(Dealer))

    @property
    def _digest(self) -> bytes:
        return hashlib.sha256(f"ropo daily {self.day.isoformat()}".encode()).digest()
