"""The champion plays by the arrow keys with a quick person's reflexes, and sees only the table."""

from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.judgement import LOOK_TICKS, Judgement
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.pc.events import DOWN, LEFT, RIGHT, UP

KEY_TICKS = 3  # He presses six keys a second.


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
            _, keys = best_move(Judgement(game, self._last_card))
            for key in (*keys, DOWN):
                self._keys += [key, *[None] * (KEY_TICKS - 1)]
        return self._keys.pop(0) if self._keys else None


def best_move(judgement: Judgement) -> tuple[Place, list[str]]:
    """The place that he chooses for the falling card, and the keys that take it over that place.

    He tries the shortest way to each pile that he can reach from where the card appeared, before it
    stops. The fewest keys settle a tie.
    """
    chutes = judgement.game.chutes

    def top_of(chute: int, column: int) -> Place:
        return Place(chute, column, len(chutes[chute][column]))

    chute, column, level = judgement.game.entered
    places = [top_of(chute, column)]
    ways: dict[Place, list[str]] = {places[0]: []}
    for place in places:  # The list grows as he finds more.
        keys = ways[place]
        while level >= 0 and judgement.stops_after[level] <= LOOK_TICKS + KEY_TICKS * len(keys):
            level -= 1
        if level < place.level:
            continue
        for key, chute, column in (
            (LEFT, place.chute, max(place.column - 1, 0)),
            (RIGHT, place.chute, min(place.column + 1, CHUTE_WIDTH - 1)),
            (UP, (place.chute + 1) % len(chutes), place.column),
        ):
            beside = top_of(chute, column)
            if beside not in ways and beside.level <= level:
                ways[beside] = [*keys, key]
                places.append(beside)
    best = max(places, key=judgement.merit)
    return best, ways[best]
