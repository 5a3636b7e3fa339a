"""Follows a game in the copy, frame by frame: which card is falling, and where each one lands."""

from dataclasses import dataclass, field, fields
from itertools import product
from typing import NamedTuple

import numpy as np

from ropo_dos.games.rodeo.look.items import Spot
from ropo_dos.games.rodeo.model.game import Chute, Place
from ropo_dos.games.rodeo.model.ledger import PLACES, Entry
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, RATES, paying_hand
from ropo_dos.original.learning.frame import Cells, Frame
from ropo_dos.original.learning.observe.cells import PIPS, is_pip, is_rank
from ropo_dos.original.learning.recording import Geometry, Run
from ropo_dos.pc.events import DOWN
from ropo_dos.pc.screen import COLUMNS, ROWS
from ropo_dos.poker.cards import Card, parse_cards
from ropo_dos.poker.hands import Category

# The rank and suit characters of a card, each as its column and row on the card and its code.
Marks = tuple[tuple[int, int, int], ...]
_Pile = tuple[int, int]  # These are a chute and a column in it.
_SWITCH_KEYS = ("h", "s", "p")


class Sighting(NamedTuple):
    tick: int
    chute: int
    column: int
    left: int  # These two are the card's corner on the screen.
    top: int

    @property
    def pile(self) -> _Pile:
        return self.chute, self.column


@dataclass(eq=False)
class Deal:
    """What became of one card."""

    game: "SeenGame"
    number: int  # It counts from 0.
    card: Card
    marks: Marks
    board: list[Chute]  # These cards were at rest when it appeared.
    path: list[Sighting]  # This has its appearance, and every move that was seen.
    switches: list[str] = field(default_factory=list)  # These are its presses of H, S and P.
    dropped: int | None = None  # This is the first tick that could show the effect of Down.
    touched: int | None = None  # It was seen to reach its pile at this tick.
    place: Place | None = None  # It stopped here. That is known once the next card has appeared.
    hand: Category | None = None
    row: list[Card] = field(default_factory=list)  # It filled this row, if it filled any.

    @property
    def appeared(self) -> int:
        return self.path[0].tick

    @property
    def landed(self) -> int:
        """A card that clears its row at once is never seen on its pile."""
        return self.touched or self.dropped or self.path[-1].tick

    @property
    def following(self) -> "Deal":
        return self.game.deals[self.number + 1]

    @property
    def points(self) -> int:
        return RATES[self.hand] * self.game.plan.dealer if self.hand else 0

    @property
    def pile(self) -> _Pile:
        """It was last seen over this one."""
        return self.path[-1].pile

    @property
    def pile_height(self) -> int:
        """How many cards the pile has with this one, where it was seen last."""
        return len(self.board[self.path[-1].chute][self.path[-1].column]) + 1

    @property
    def is_plain(self) -> bool:
        """The sound was on and no switch was pressed, so its tones and waits are the usual ones."""
        return not self.switches and not self.game.switched("s", self.number)

    @property
    def at_rest(self) -> Frame:
        """The table as the card appears. The very first frame may still be half drawn."""
        film = self.game.film
        moved = self.path[1].tick if len(self.path) > 1 else len(film)
        is_undisturbed = moved > self.appeared + 1 and not film[self.appeared].key
        return film[self.appeared + is_undisturbed]

    @property
    def payment(self) -> list[Frame]:
        """The frames from its landing to the next card, if it made a hand."""
        return self.game.film[self.landed : self.following.appeared] if self.hand else []

    def seen_by(self, tick: int) -> Sighting:
        """Where it was at this tick."""
        return [at for at in self.path if at.tick <= tick][-1]


@dataclass(kw_only=True)
class SeenGame(Run):
    """A run together with the game that its frames show. Hands are judged by the manual."""

    geometry: Geometry
    deals: list[Deal] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(deal.points for deal in self.deals)

    @property
    def place(self) -> int:
        """Where its score stands in the ledger that it began with, from 0."""
        return sum(entry.score >= self.score for entry in self.plan.entries or ())

    @property
    def entry_top(self) -> int:
        """The screen row at which a card appears."""
        return self.corner(0, 0)[1] - self.geometry.entry_rise

    def corner(self, chute: int, column: int, level: int = 0) -> Spot:
        return self.geometry.chutes.corner(self.plan.chutes, chute, column, level)

    def shows(self, cells: Cells, card: Card, corner: Spot) -> bool:
        """Whether the marks that this card had when it was dealt are at this corner."""
        left, top = corner
        return all(
            0 <= top + down < ROWS
            and left + across < COLUMNS
            and cells[top + down, left + across] & 0xFF == code
            for across, down, code in next(d.marks for d in self.deals if d.card == card)
        )

    def entry(self, name: str) -> Entry:
        return Entry(name, self.score, str(self.plan.chutes), self.plan.dealer.name[0])

    def signed(self, name: str) -> list[Entry]:
        """The ledger with this name in it, if the copy asked for one."""
        entries = list(self.plan.entries or ())
        if self.prompts:
            entries.insert(self.place, self.entry(name))
        return entries[:PLACES]

    def switched(self, key: str, card: int) -> bool:
        """Whether a switch is not as it was at the start, when this card appears."""
        return sum(deal.switches.count(key) for deal in self.deals[:card]) % 2 == 1


def follow(run: Run, geometry: Geometry) -> SeenGame:
    game = SeenGame(**{each.name: vars(run)[each.name] for each in fields(Run)}, geometry=geometry)
    if len(run.menus) == 3 and run.plan.chutes in geometry.chutes.corners:
        # After Esc, the card may take one more step before the key is read.
        last = len(run.film) if run.ended is None else run.ended + (not run.toppled)
        Follower(game).see_until(last)
    return game


class Follower:
    """Adds to a game's deals as its film grows."""

    def __init__(self, game: SeenGame) -> None:
        self.misread = 0  # So many cards in a row have ended on a table that is not as expected.
        self._game, self._seen = game, game.menus[-1].tick
        self._piles = list(product(range(game.plan.chutes), range(CHUTE_WIDTH)))
        self._entered = self._in_entry_row(game.menus[-1].cells)

    def see_until(self, tick: int) -> None:
        game = self._game
        for frame in game.film[self._seen + 1 : tick + 1]:
            lately = (game.deals[-1].appeared, game.deals[-1].touched) if game.deals else ()
            if frame.tick - 1 in lately or frame.cells is not game.film[frame.tick - 1].cells:
                self._see(frame)
            if game.deals and frame.key == DOWN:
                game.deals[-1].dropped = frame.tick + 1
            elif game.deals and frame.key in _SWITCH_KEYS:
                game.deals[-1].switches.append(frame.key)
            self._seen = frame.tick

    def _see(self, frame: Frame) -> None:
        game = self._game
        before, self._entered = self._entered, self._in_entry_row(frame.cells)
        # What is left of a card that is being erased is not a new one.
        new = [
            at
            for at, (_, marks) in self._entered.items()
            if at not in before or not set(marks) <= set(before[at][1])
        ]
        if not game.deals:
            if new:
                chutes = range(game.plan.chutes)
                self._begin(frame, new[0], [[[] for _ in range(CHUTE_WIDTH)] for _ in chutes])
            return
        deal = game.deals[-1]
        first = deal.path[0].pile
        if frame.tick == deal.appeared + 1 and first in new and not deal.dropped:
            deal.card, deal.marks = self._entered[first]  # It was half drawn when first seen.
        in_the_air = deal.touched is None and self._track(deal, frame)
        if in_the_air or (deal.touched is None and deal.dropped is None):
            return
        if deal.touched not in (None, frame.tick):
            new = list(self._entered)  # The next card may be just like this one.
        if deal.touched and deal.path[-1].top == game.entry_top:
            new = [at for at in new if at != deal.pile]  # It stopped where cards appear.
        if new:
            self._begin(frame, new[0], self._land(deal, frame.cells))

    def _begin(self, frame: Frame, at: _Pile, board: list[Chute]) -> None:
        game, (card, marks) = self._game, self._entered[at]
        first = Sighting(frame.tick, *at, game.corner(*at)[0], game.entry_top)
        game.deals.append(Deal(game, len(game.deals), card, marks, board, [first]))

    def _in_entry_row(self, cells: Cells) -> dict[_Pile, tuple[Card, Marks]]:
        """The cards in the row where they appear, by chute and column."""
        game = self._game
        (width, height), slack = game.geometry.chutes.card, game.geometry.slack
        rows = cells[max(game.entry_top, 0) : game.entry_top + height]
        pips, cards = np.flatnonzero(is_pip(rows).any(axis=0)).tolist(), {}
        for at in self._piles if pips else ():
            left = game.corner(*at)[0]
            # A ten may be wider than other cards.
            start, stop = max(left - slack, 0), left + width + slack
            if any(start <= pip < stop for pip in pips) and (
                read := self._read(rows[:, start:stop], start - left)
            ):
                cards[at] = read
        return cards

    def _read(self, tile: Cells, offset: int) -> tuple[Card, Marks] | None:
        marks = tuple(
            (offset + int(column), int(row), int(tile[row, column]) & 0xFF)
            for row, column in np.argwhere(is_pip(tile) | is_rank(tile))
        )
        suit = next(PIPS[code] for _, _, code in marks if code in PIPS)
        ranks = [chr(code) for _, _, code in marks if code not in PIPS]
        # Once the game is on, a card with no rank that we know has a single symbol for ten.
        if not (ranks or self._game.deals):
            return None
        rank = "T" if not ranks or ranks[0] in "10" else ranks[0]
        return parse_cards(rank + suit)[0], marks

    def _track(self, deal: Deal, frame: Frame) -> bool:
        """Note where the card is, if it shows. Returns whether it was seen above its pile."""
        game, found = self._game, []
        across, down, code = next(mark for mark in deal.marks if mark[2] in PIPS)
        pips = np.argwhere(frame.cells & 0xFF == code).tolist()
        corners = {(column - across, row - down) for row, column in pips}
        for chute, column in self._piles:
            left, rest = game.corner(chute, column, len(deal.board[chute][column]))
            found += [
                (rest - top, Sighting(frame.tick, chute, column, left, top))
                for top in range(game.entry_top, rest + 1)
                if (left, top) in corners and game.shows(frame.cells, deal.card, (left, top))
            ]
        if not found:
            return False
        gap, sighting = min(found)  # The next card may be the same, and already in view.
        if sighting[1:] != deal.path[-1][1:]:
            deal.path.append(sighting)
        if gap == 0:
            deal.touched = frame.tick
        return gap > 0

    def _land(self, deal: Deal, cells: Cells) -> list[Chute]:
        """Find where the card stopped: where it was seen last, unless the table says otherwise."""
        outcomes = []
        for chute, column in [deal.pile, *self._piles]:
            place = Place(chute, column, len(deal.board[chute][column]))
            board, row, hand = _landed(deal, place)
            outcomes.append((self._missing(board, cells), board, row, hand, place))
            if not outcomes[-1][0]:
                break
        missing, board, deal.row, deal.hand, deal.place = min(outcomes, key=lambda one: one[0])
        self.misread = self.misread + 1 if missing else 0
        return board

    def _missing(self, board: list[Chute], cells: Cells) -> int:
        """How many of the piles' top cards do not show."""
        return sum(
            not self._game.shows(cells, pile[-1], self._game.corner(chute, column, len(pile) - 1))
            for chute, piles in enumerate(board)
            for column, pile in enumerate(piles)
            if pile
        )


def _landed(deal: Deal, place: Place) -> tuple[list[Chute], list[Card], Category | None]:
    """The board after a card stops, with the row that it filled and the hand that this paid."""
    after = [[list(pile) for pile in piles] for piles in deal.board]
    piles, level = after[place.chute], place.level
    piles[place.column].append(deal.card)
    if min(map(len, piles)) <= level:
        return after, [], None
    row = [pile[level] for pile in piles]
    if hand := paying_hand(row):
        for pile in piles:
            del pile[level]
    return after, row, hand
