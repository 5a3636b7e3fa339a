"""Cards as they lie on the table, each with the state that it is drawn in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ropo_dos.games.rodeo.model.game import Payout, Place
from ropo_dos.poker.cards import Card

# A dead row is full and did not pay, and a lit one has just been paid. A look may have faces for
# each of these states, and they are the keys of its file.
RESTING, FALLING, LIT, DEAD = CARD_STATES = ("resting", "falling", "lit", "dead")


class Laid(NamedTuple):
    card: Card
    place: Place
    state: str = RESTING
    lowered: int = 0  # A card that is on its way down is so many text rows below its place.


def resting_cards(chutes: Sequence[Sequence[Sequence[Card]]]) -> Iterator[Laid]:
    """They come from left to right, and each pile from the floor up."""
    for index, chute in enumerate(chutes):
        full_rows = min(map(len, chute))
        for column, pile in enumerate(chute):
            for level, card in enumerate(pile):
                state = DEAD if level < full_rows else RESTING
                yield Laid(card, Place(index, column, level), state)


def with_paid_row(resting: Sequence[Laid], paid: Payout) -> list[Laid]:
    """A paid row leaves the game at once. This puts it back, under the cards that lay on it."""
    row = paid.place
    cards = [Laid(card, row._replace(column=at), LIT) for at, card in enumerate(paid.cards)]
    for laid in resting:
        place = laid.place
        if place.chute == row.chute and place.level >= row.level:
            place = place._replace(level=place.level + 1)
        cards.append(laid._replace(place=place))
    return sorted(cards, key=lambda laid: laid.place)
