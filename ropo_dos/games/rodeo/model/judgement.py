"""What the champion thinks of each place for the falling card.

He values a chute by what its rows can be expected to pay, less the danger of its piles. The numbers
here were found by a search over simulated games. Records keep his scores as pars, so a change to
any of them makes old pars differ from new ones.
"""

from ropo_dos.games.rodeo.model.game import Chute, Game, Place
from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS, Mode
from ropo_dos.games.rodeo.model.prospects import POINT, Outlook, aim, shape_of, worth
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.poker.hands import Category

LOOK_TICKS = 6  # A third of a second passes between a card's appearance and his first key.

# He counts on more draws for each missing card while he has room, and cards to come.
_MOST_DRAWS, _PLACES_A_DRAW, _CARDS_A_DRAW = 8, 13, 3
_DEAD_ROW, _DEAD_ROW_WHEN_CRAMPED = 8 * POINT, 40 * POINT
_NEW_ROW_PERCENT = 70  # A row counts for what it can pay beyond this share of an empty one.
_BLOCKED_PERCENT = 77  # A row keeps this share while it must wait for the row beneath.
_RIVAL_ROW = 20 * POINT  # It costs this to begin a row with a rank that another row collects.
_HEIGHT, _NEAR_THE_TOP, _HURRIED = POINT // 4, 300 * POINT, 500 * POINT
_UNHURRIED_TICKS = 30  # A card that falls for so long leaves him all the time that he needs.
_SAFER_BY_COLUMN = 10  # A pile is so many times safer for each column from the entry.
_SAFER_IN_ANY_COLUMN = 3  # Every pile is so many times safer when cards enter anywhere.
_GAME_OVER = 100_000 * POINT
_POINTS_A_CARD = {1: 2, 2: 12, 3: 20, 4: 26}  # He scores about this in a roundup, by chutes.


class Judgement:
    def __init__(self, game: Game, last_card: int | None = None) -> None:
        assert game.falling
        self.game, self.card = game, game.falling
        rows = game.rules.rows
        # The card stops on a pile of each height so many ticks after it appears.
        self.stops_after = [game.ticks_to_fall(rows - height) for height in range(rows)]
        last_card = ROUNDUP_CARDS if game.mode is Mode.ROUNDUP else last_card
        self._to_come = last_card - game.dealt if last_card else ROUNDUP_CARDS + 1
        self._outlook = self._look_ahead()
        self._new_row = worth(shape_of(()), self._outlook) * _NEW_ROW_PERCENT // 100
        self._rows = [_rows_of(chute) for chute in game.chutes]
        self._values = [self._value(rows) for rows in self._rows]
        self._dangers = [self._danger(list(map(len, chute))) for chute in game.chutes]
        self._has_rival = any(
            len(row) < CHUTE_WIDTH and all(card.rank == self.card.rank for card in row)
            for rows in self._rows
            for row in rows
        )

    def merit(self, place: Place) -> int:
        """How much better the table is, in hundredths of a point, once the card stops here."""
        points, added_danger = self._outcome(place)
        return points - added_danger

    def cost(self, place: Place, instead_of: Place) -> int:
        """The points that he thinks one place loses beside another. Danger alone costs none."""
        points = self._outcome(instead_of)[0] - self._outcome(place)[0]
        return min(points, self.merit(instead_of) - self.merit(place)) * self.game.dealer // POINT

    def _outcome(self, place: Place) -> tuple[int, int]:
        """What a place adds to the expected pay, and to the danger."""
        piles, level = self.game.chutes[place.chute], place.level
        rows, heights, points = list(self._rows[place.chute]), list(map(len, piles)), 0
        if self.card == JOKER:
            if level:
                rows[level - 1] = list(rows[level - 1])
                rows[level - 1].remove(piles[place.column][-1])
                heights[place.column] -= 1
        elif level == self.game.rules.rows - 1:
            return -self._at_stake(), _GAME_OVER
        else:
            row = self._row_with_card(place)
            rows[level : level + 1] = [row]
            heights[place.column] += 1
            if len(row) == 1 and self._has_rival:
                points = -_RIVAL_ROW
            elif len(row) == CHUTE_WIDTH and (pay := worth(shape_of(row), self._outlook)) > 0:
                del rows[level]
                points, heights = pay, [height - 1 for height in heights]
        points += self._value(rows) - self._values[place.chute]
        return points, self._danger(heights) - self._dangers[place.chute]

    def _at_stake(self) -> int:
        """What is lost if the game ends now: the unfinished rows, and the rest of a roundup."""
        if not self._to_come:
            return 0
        rows = [row for rows in self._rows for row in rows]
        stake = sum(max(worth(shape_of(row), self._outlook), 0) for row in rows)
        if self.game.mode is Mode.ROUNDUP:
            stake += self._to_come * _POINTS_A_CARD[self.game.chute_count] * POINT
        return stake

    def aim(self, place: Place) -> Category | None:
        """The hand that the row plays for, once the card stops here. It must not be a joker."""
        return aim(shape_of(self._row_with_card(place)), self._outlook)

    def _row_with_card(self, place: Place) -> list[Card]:
        rows = self._rows[place.chute]
        return [*rows[place.level], self.card] if place.level < len(rows) else [self.card]

    def _look_ahead(self) -> Outlook:
        usable = sum(ticks > LOOK_TICKS for ticks in self.stops_after)
        room = sum(max(usable - len(pile), 0) for chute in self.game.chutes for pile in chute)
        draws = min(1 + room // _PLACES_A_DRAW, _MOST_DRAWS)
        if (last_draws := 1 + self._to_come // _CARDS_A_DRAW) < draws:
            return Outlook(last_draws, _DEAD_ROW)
        dead_row = _DEAD_ROW + _DEAD_ROW_WHEN_CRAMPED // draws
        return Outlook(draws, dead_row * (2 if self._to_come > ROUNDUP_CARDS else 1))

    def _value(self, rows: list[list[Card]]) -> int:
        total, beneath, missing = 0, CHUTE_WIDTH, 0
        for row in filter(None, rows):
            value = worth(shape_of(row), self._outlook)
            if len(row) < CHUTE_WIDTH:
                if len(row) == beneath and value > 0:
                    value = value * _BLOCKED_PERCENT // 100
                value -= self._new_row
                missing += CHUTE_WIDTH - len(row)  # The rows beneath must be filled first.
                if missing > self._to_come:
                    value = value * self._to_come // missing
            total, beneath = total + value, len(row)
        return total

    def _danger(self, heights: list[int]) -> int:
        """Piles matter less as the last card comes near."""
        rules, total = self.game.rules, 0
        for column, height in enumerate(heights, 1):
            hurry = max(_UNHURRIED_TICKS - self.stops_after[height], 0)
            risk = _NEAR_THE_TOP // (rules.rows - height) ** 2
            risk += _HURRIED * hurry**2 // _UNHURRIED_TICKS**2
            if isinstance(rules.column, int):
                risk //= 1 + _SAFER_BY_COLUMN * abs(column - rules.column)
            else:
                risk //= _SAFER_IN_ANY_COLUMN
            total += _HEIGHT * height**2 + risk
        return total * min(self._to_come, ROUNDUP_CARDS) // ROUNDUP_CARDS


def _rows_of(chute: Chute) -> list[list[Card]]:
    levels = range(max(map(len, chute)))
    return [[pile[level] for pile in chute if len(pile) > level] for level in levels]
