"""Seeded dealing. Demos depend on it, so the cards that a seed gives must never change."""

import random
from collections.abc import Iterable

from ropo_dos.poker.cards import DECK, JOKER, Card


class Shoe:
    """Deals any stacked cards first, and then by chance."""

    def __init__(self, seed: int, stacked: Iterable[Card] = ()) -> None:
        self.drawn = 0
        self.seed, self.deck = seed, tuple(stacked)
        self._random = random.Random(seed)

    def draw(self, jokers: bool = False) -> Card:
        """A card from endless decks: each draw is independent of the others."""
        self.drawn += 1
        if self.drawn <= len(self.deck):
            return self.deck[self.drawn - 1]
        cards = (*DECK, JOKER, JOKER) if jokers else DECK
        return cards[self._below(len(cards))]

    def rewound(self, drawn: int) -> "Shoe":
        """A new shoe, as this one was after so many draws."""
        shoe = Shoe(self.seed, self.deck)
        # A draw uses 64 random bits. Millions are passed over far faster than they can be made.
        for left in range(drawn - len(self.deck), 0, -1000):
            shoe._random.getrandbits(64 * min(left, 1000))
        shoe.drawn = drawn
        return shoe

    def peek(self, jokers: bool = False) -> Card:
        """The card that `draw` will give next. Looking changes nothing."""
        state = self._random.getstate()
        card = self.draw(jokers)
        self._random.setstate(state)
        self.drawn -= 1
        return card

    def side_draw(self, limit: int) -> int:
        """A random number below `limit` that goes with the latest card. It changes no card."""
        return int(random.Random(f"{self.seed} {self.drawn}").random() * limit)

    def deal_from_one_deck(self, count: int) -> list[Card]:
        """The top of a freshly shuffled deck. Stacked cards top the first such deck only."""
        cards, self.deck = list(self.deck[:count]), ()
        rest = [card for card in DECK if card not in cards]
        return cards + [rest.pop(self._below(len(rest))) for _ in range(count - len(cards))]

    def _below(self, limit: int) -> int:
        # Of the random module, only random() is promised to stay the same in every Python.
        return int(self._random.random() * limit)
