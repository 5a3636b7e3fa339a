"""The champion plays by the arrow keys with a quick person's reflexes, and sees only the table."""

from typing import NamedTuple

from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.judgement import LOOK_TICKS, Judgement
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.pc.events import DOWN, LEFT, RIGHT, UP

KEY_TICKS = 3  # He presses six keys a second.


class Move(NamedTuple):
    place: Place  # where the card stops
    keys: tuple[str, ...]  # These take it over that place.


class Champion:
    def __init__(self, game: Game, last_card: int | None = None) -> None:
        """`last_card` tells him when he will be stopped, in a mode that has no last card."""
        self._game, self._last_card = game, last_card
        self._card_number = 0
        self._keys: list[str | None] = []  # He has one for each coming tick.

    def key(self) -> str | None:
        """Call this after each tick. It returns the key that he presses now, if any."""
        game = self._game
        if game.falling is None:
            return None
        if game.dealt != self._card_number:
            self._card_number, self._keys = game.dealt, [None] * LOOK_TICKS
            for key in (*best_move(Judgement(game, self._last_card)).keys, DOWN):
                self._keys += [key, *[None] * (KEY_TICKS - 1)]
        return self._keys.pop(0) if self._keys else None


def best_move(judgement: Judgement) -> Move:
    """His choice for the falling card, from where it appeared. The fewest keys settle a tie."""
    return max(_moves(judgement), key=lambda move: judgement.merit(move.place))


def _moves(judgement: Judgement) -> list[Move]:
    """The shortest way to each pile that he can reach before the card stops."""
    heights = [[len(pile) for pile in chute] for chute in judgement.game.chutes]
    start = judgement.game.entered
    level = start.level
    moves = [Move(Place(start.chute, start.column, heights[start.chute][start.column]), ())]
    seen = {(start.chute, start.column)}
    for place, keys in moves:
        while level >= 0 and judgement.stops_after[level] <= LOOK_TICKS + KEY_TICKS * len(keys):
            level -= 1
        if level < place.level:
            continue
        for key, chute, column in (
            (LEFT, place.chute, place.column - 1),
            (RIGHT, place.chute, place.column + 1),
            (UP, (place.chute + 1) % len(heights), place.column),
        ):
            is_new = 0 <= column < CHUTE_WIDTH and (chute, column) not in seen
            if is_new and heights[chute][column] <= level:
                seen.add((chute, column))
                moves.append(Move(Place(chute, column, heights[chute][column]), (*keys, key)))
    return moves
