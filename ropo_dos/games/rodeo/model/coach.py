"""The champion's advice: on the falling card, and on the costliest cards of a finished game."""

from collections.abc import Generator
from typing import NamedTuple

from ropo_dos.games.rodeo.model.champion import best_move
from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.judgement import Judgement
from ropo_dos.games.rodeo.model.laid import Laid, resting_cards
from ropo_dos.games.rodeo.model.prospects import study
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.poker.hands import Category

REVIEWED_CARDS = 3


class Placing(NamedTuple):
    place: Place
    verb: str  # These two say what the card does there, as in "Plays for" and "FULL HOUSE".
    aim: str


class CostlyCard(NamedTuple):
    cost: int  # He reckons that it lost so many points.
    number: int  # The first card is 1.
    card: Card
    table: tuple[Laid, ...]  # These lay there when it was dealt.
    played: Placing
    advised: Placing


def advice(game: Game) -> Placing:
    judgement = Judgement(game)
    best, _ = best_move(judgement)
    return _placing(judgement, best)


def costliest_cards(played: Game) -> Generator[None, None, list[CostlyCard]]:
    """A job's steps. The worst card comes first, and a faultless game has none."""
    yield from study()
    game, worst = played.again(), list[CostlyCard]()
    for stop in list(played.stops):
        while not game.falling:
            game.tick()
        judgement = Judgement(game)
        best, _ = best_move(judgement)
        cost = judgement.cost(stop, instead_of=best)
        if cost > (worst[-1].cost if len(worst) == REVIEWED_CARDS else 0):
            table = tuple(resting_cards(game.chutes))
            placings = (_placing(judgement, place) for place in (stop, best))
            worst.append(CostlyCard(cost, game.dealt, judgement.card, table, *placings))
            worst = sorted(worst, key=lambda card: -card.cost)[:REVIEWED_CARDS]
        game.place = stop
        game.drop()
        yield
    return worst


def _placing(judgement: Judgement, place: Place) -> Placing:
    game = judgement.game
    piles = game.chutes[place.chute]
    if judgement.card == JOKER:
        hit = piles[place.column][-1] if place.level else None
        return Placing(place, "Blasts", f"THE {hit.face}{hit.pip}" if hit else "ONLY DUST")
    if place.level == game.rules.rows - 1:
        return Placing(place, "Ends", "THE GAME")
    if (hand := judgement.aim(place)) is None:
        return Placing(place, "Leaves", "A DEAD ROW")
    fills = sum(len(pile) > place.level for pile in piles) == CHUTE_WIDTH - 1
    name = "A HIGH PAIR" if hand is Category.PAIR else hand.label
    return Placing(place, "Makes" if fills else "Plays for", name)
