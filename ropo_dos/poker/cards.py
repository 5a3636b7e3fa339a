"""Playing cards, and their names as files and people write them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ropo_dos.support.errors import RopoError

TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RANKS = range(2, ACE + 1)
SUITS = "CDHS"

_RANK_LETTERS = "23456789TJQKA"
_PIPS = "♣♦♥♠"
_SUIT_LETTERS = str.maketrans(_PIPS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9TJQKA])([CDHS])")


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self) -> str:
        """As in demos and JSON: `TS`, `JK`."""
        return "JK" if self == JOKER else _RANK_LETTERS[self.rank - 2] + self.suit

    @property
    def face(self) -> str:
        """The rank as printed on the card."""
        return "10" if self.rank == TEN else _RANK_LETTERS[self.rank - 2]

    @property
    def pip(self) -> str:
        return _PIPS[SUITS.index(self.suit)]

    @property
    def red(self) -> bool:
        return self.suit in ("D", "H")


JOKER = Card(0, "")
# Seeds index into this, so its order is frozen.
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def parse_cards(text: str, jokers: bool = False) -> list[Card]:
    """Read cards such as `10h Th, A♠` or `AsKd`."""
    cards = []
    for word in re.findall(r"[^\s,;]+", text):
        plain = word.upper().translate(_SUIT_LETTERS)
        if jokers and plain == str(JOKER):
            cards.append(JOKER)
        elif _CARD.sub("", plain):
            raise RopoError(f"{word[:20]!r} is not a card: write rank and suit, like AS, 10h or 7♦")
        else:
            for rank, suit in _CARD.findall(plain):
                cards.append(Card(TEN if rank == "10" else _RANK_LETTERS.index(rank) + 2, suit))
    return cards


def check_one_deck(cards: Sequence[Card]) -> None:
    for card, copies in Counter(cards).items():
        if copies > 1:
            raise RopoError(f"{card} is there twice, and one deck has only one")
