"""The manual's rate table, and the rules that it leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from ropo_dos.poker.cards import JACK, Card
from ropo_dos.poker.hands import HAND_SIZE, Category, rank_hand
from ropo_dos.support.errors import RopoError, whole_number

CHUTE_COUNTS = range(1, 5)
CHUTE_WIDTH = HAND_SIZE


class Dealer(IntEnum):
    """The value is the key at the menu, and multiplies the rates."""

    GRANDMA = 1
    LUKE = 2
    BUCK = 3


DEALER_NAMES = {dealer.name[0]: dealer.name for dealer in Dealer}  # A ledger has only the letter.

RATES = {
    Category.FIVE_OF_A_KIND: 300,
    Category.ROYAL_FLUSH: 200,
    Category.STRAIGHT_FLUSH: 100,
    Category.FOUR_OF_A_KIND: 45,
    Category.FULL_HOUSE: 28,
    Category.FLUSH: 25,
    Category.STRAIGHT: 22,
    Category.THREE_OF_A_KIND: 3,
    Category.TWO_PAIR: 2,
    Category.PAIR: 1,
}

# The next card goes one chute to the right of where the last was dealt, or of where it landed.
DEALT, LANDED = ROTATIONS = ("dealt", "landed")

ANY_COLUMN = "any"  # Each card enters in a random column.

_PACES = range(1, 92)
LIMITS = {
    "rows": range(6, 25),
    "column": range(1, CHUTE_WIDTH + 1),
    **{dealer.name.lower(): _PACES for dealer in Dealer},
    "after_stop": range(1, 183),
    "after_pay": range(1, 183),
    "slide": range(92),
}
WORDS = {"column": (ANY_COLUMN,), "rotation": ROTATIONS}  # These values are not numbers.


@dataclass(frozen=True)
class Rules:
    """Our biggest guesses, which an owner of the original can adjust."""

    rows: int = 8
    column: int | str = 3  # A card enters in this one, counting from 1, or in ANY_COLUMN.
    grandma: int = 14  # These three are the ticks that a card spends in each row.
    luke: int = 8
    buck: int = 4
    after_stop: int = 2  # These two are the ticks before the next card.
    after_pay: int = 18
    slide: int = 0  # A dropped card slides down a whole chute in so many ticks. At 0 it jumps.
    rotation: str = DEALT

    def pace(self, dealer: Dealer) -> int:
        return (self.grandma, self.luke, self.buck)[dealer - 1]

    def changed(self, name: str, text: str) -> "Rules":
        return Rules(**{**vars(self), name: rule_value(name, text)})


def rule_value(name: str, text: str) -> int | str:
    words = WORDS.get(name, ())
    if text.lower() in words:
        return text.lower()
    if name not in LIMITS:
        raise RopoError(f"{name} is {' or '.join(words)}, not {text[:24]!r}")
    return whole_number(text, LIMITS[name], f"{name}, unless `{words[0]}`," if words else name)


def paying_hand(cards: Sequence[Card]) -> Category | None:
    category, ranks = rank_hand(cards)
    pays = category in RATES and (category is not Category.PAIR or ranks[0] >= JACK)
    return category if pays else None


def hand_name(hand: Category) -> str:
    """The name in the manual's rate table."""
    return "JACKS OR BETTER PAIR" if hand is Category.PAIR else hand.label
