"""What the champion thinks of each place for the falling card."""

from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS, Mode
from ropo_dos.games.rodeo.model.prospects import POINT, Outlook, aim, shape_of, worth
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.poker.hands import Category


class Judgement:
    def __init__(self, game: Game, last_card: int | None = None) -> None:
        assert game.falling
        self.game, self.card = game, game.falling
        last_card = ROUNDUP_CARDS if game.mode is Mode.ROUNDUP else last_card
        left = last_card - game.dealt if last_card else ROUNDUP_CARDS
        self._outlook = Outlook(max(1, min(left, 25) * len(game.chutes) // 10), 10 * POINT)

    def gain(self, place: Place) -> int:
        """How much better the table is, in hundredths of a point, once the card stops here."""
        if self.card == JOKER:
            return place.level
        if place.level == self.game.rules.rows - 1:
            return -1000 * POINT
        row = self._row(place)
        before, after = (
            worth(shape_of(cards), self._outlook) for cards in (row, [*row, self.card])
        )
        return after - before - 2 * POINT * place.level

    def aim(self, place: Place) -> Category | None:
        """The hand that the row plays for, once the card stops here."""
        if self.card == JOKER:
            return None
        return aim(shape_of([*self._row(place), self.card]), self._outlook)

    def _row(self, place: Place) -> list[Card]:
        piles = self.game.chutes[place.chute]
        return [pile[place.level] for pile in piles if len(pile) > place.level]
