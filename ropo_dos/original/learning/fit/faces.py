"""Learns the faces of the cards, and works out those that never came up."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import mode

import numpy as np

from ropo_dos.games.rodeo.look.items import CLEAR
from ropo_dos.games.rodeo.look.model import Faces
from ropo_dos.games.rodeo.model.laid import RESTING
from ropo_dos.original.learning.frame import Cells, bytes_of
from ropo_dos.original.learning.observe.cells import PIPS, Mask, differ, is_pip, usual_cells
from ropo_dos.poker.cards import DECK, Card

_CODES = {suit: code for code, suit in PIPS.items()}
_Seen = dict[Card, Cells]
Sights = dict[str, dict[Card, list[Cells]]]  # It has every sight, by state and then by card.


def fit_faces(sights: Sights, solid: Mask) -> tuple[dict[str, Faces], int]:
    """The faces of each state that has its own, and how many cards were never seen.

    `solid` is where a card hides the table. If some card cannot be worked out, there are no faces.
    """
    seen = {
        state: {card: np.where(solid, usual_cells(tiles), CLEAR) for card, tiles in cards.items()}
        for state, cards in sights.items()
    }
    resting = seen.pop(RESTING, {})
    others = {state: cards for state, cards in seen.items() if _unlike(cards, resting)}
    for state, cards in seen.items():
        if state not in others:
            resting = cards | resting
    unseen = len(DECK) - len(resting)
    resting = _completed(resting)
    if len(resting) < len(DECK):
        return {}, unseen
    states = {state: _restyled(resting, cards) for state, cards in others.items()}
    return {
        state: {card: tuple(map(bytes_of, cards[card])) for card in DECK}
        for state, cards in {RESTING: resting, **states}.items()
    }, unseen


def _unlike(cards: _Seen, resting: _Seen) -> bool:
    both = [differ(cards[card], resting[card]).any() for card in cards if card in resting]
    return bool(sum(both) > len(both) / 4)


def _completed(seen: _Seen) -> _Seen:
    """A missing card is one of its rank in another suit, changed as other ranks change."""
    faces = dict(seen)
    for card in DECK:
        models = [other for other in seen if other.rank == card.rank]
        if card in seen or not models:
            continue
        model = max(models, key=lambda other: other.red == card.red)
        pairs = [
            (seen[other], seen[twin])
            for other in seen
            if other.suit == model.suit and (twin := other._replace(suit=card.suit)) in seen
        ]
        face = _changed_like(seen[model], pairs)
        faces[card] = np.where(is_pip(face), face & 0xFF00 | _CODES[card.suit], face)
    return faces


def _restyled(resting: _Seen, seen: _Seen) -> _Seen:
    """A card that was not seen in this state changes as those of its colour did."""
    faces = dict(seen)
    for card in DECK:
        alike = [other for other in seen if other.red == card.red] or list(seen)
        if card not in seen:
            faces[card] = _changed_like(resting[card], [(resting[c], seen[c]) for c in alike])
    return faces


def _changed_like(face: Cells, pairs: Sequence[tuple[Cells, Cells]]) -> Cells:
    """Change a face as the second of each pair differs from the first."""
    whole_cells: dict[int, list[int]] = defaultdict(list)
    attributes: dict[int, list[int]] = defaultdict(list)
    for one, other in pairs:
        for before, after in zip(one.ravel().tolist(), other.ravel().tolist(), strict=True):
            whole_cells[before].append(after)
            attributes[before >> 8].append(after >> 8)

    def changed(cell: int) -> int:
        if cell in whole_cells:
            return mode(whole_cells[cell])
        return mode(attributes.get(cell >> 8, [cell >> 8])) << 8 | cell & 0xFF

    return np.array([[changed(c) for c in row] for row in face.tolist()], np.uint16)
