"""The champion's advice: on the falling card, and on the costliest cards of a finished game."""

from collections.abc import Generator
from typing import NamedTuple

from ropo_dos.games.rodeo.model.champion import best_move
from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.judgement import Judgement
from ropo_dos.games.rodeo.model.laid import Laid, resting_cards
from ropo_dos.games.rodeo.model.prospects import POINT
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.poker.hands import Category

REVIEWED_CARDS = 3


class Placing(NamedTuple):
    place: Place
    purpose: str  # It says what the row is playing for, in at most 28 characters.


class CostlyCard(NamedTuple):
    cost: int  # He reckons that it lost so many points.
    number: int  # The first card is 1.
    card: Card
    table: tuple[Laid, ...]  # These lay there when it was dealt.
    played: Placing
    advised: Placing


def advice(game: Game) -> Placing:
    judgement = Judgement(game)
    return _placing(judgement, best_move(judgement).place)


def costliest_cards(played: Game) -> Generator[None, None, list[CostlyCard]]:
    """A job's steps. The worst card comes first, and a faultless game has none."""
    game, worst = played.again(), list[CostlyCard]()
    for stop in list(played.stops):
        while not game.falling:
            game.tick()
        judgement = Judgement(game)
        best = best_move(judgement).place
        cost = (judgement.gain(best) - judgement.gain(stop)) * game.dealer // POINT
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
    game, hand = judgement.game, judgement.aim(place)
    piles = game.chutes[place.chute]
    if judgement.card == JOKER:
        victim = piles[place.column][-1] if place.level else None
        return Placing(
            place, f"Blasts the {victim.face}{victim.pip}" if victim else "Blasts nothing"
        )
    if place.level == game.rules.rows - 1:
        return Placing(place, "Ends the game")
    if hand is None:
        return Placing(place, "Gives up the row")
    name = "JACKS OR BETTER" if hand is Category.PAIR else hand.label
    fills = sum(len(pile) > place.level for pile in piles) == CHUTE_WIDTH - 1
    return Placing(place, f"{'Makes' if fills else 'Plays for'} {name}")
