"""One game: cards fall, stop, pay and pile up. Nothing here draws or sounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS, Mode, stampede_pace
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, LANDED, RATES, Dealer, Rules, paying_hand
from ropo_dos.pc.events import DOWN, LEFT, RIGHT, UP
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.poker.hands import Category
from ropo_dos.poker.shoe import Shoe

WAIT_AFTER_JOKER = 6  # So many ticks pass before the next card.

Chute = list[list[Card]]  # It has a pile for each column, and a pile is listed from the floor up.


class Happening(StrEnum):
    """The value is the name of its tune. SINK has none, and PAY has one for each hand."""

    DEAL = "deal"
    STEP = "step"
    SLIDE = "sideways"
    JUMP = "jump"
    SINK = "sink"  # A dropped card is sliding down.
    LANDING = "landing"
    DEAD_ROW = "dead row"  # A landing has filled a row that does not pay.
    PAY = "pay"
    BLAST = "joker"
    OVER = "over"


class Place(NamedTuple):
    chute: int
    column: int
    level: int  # The floor is level 0.


class Payout(NamedTuple):
    hand: Category
    points: int
    place: Place  # The card that filled the row stopped here.
    cards: tuple[Card, ...]
    card_number: int  # So many cards had been dealt.


class Blast(NamedTuple):
    place: Place  # The joker stopped here.
    victim: Card | None


@dataclass(eq=False)
class Game:
    """The first card appears at once. Each move returns what happened, if anything did."""

    rules: Rules
    chute_count: int
    dealer: Dealer
    jokers: bool
    shoe: Shoe
    mode: Mode = Mode.CLASSIC
    columns: Sequence[int] = ()  # The shoe's first cards enter in these, if any column may be used.

    def __post_init__(self) -> None:
        self.chutes = [[list[Card]() for _ in range(CHUTE_WIDTH)] for _ in range(self.chute_count)]
        self.score = 0
        self.payouts: list[Payout] = []
        self.over = False
        self.dealt = 0
        self.entered = Place(-1, 0, 0)  # The latest card appeared here.
        self.place = self.entered  # The latest card is here, or stopped here.
        self.stops: list[Place] = []  # Each card stopped at one of these.
        self.falling: Card | None = None
        self.abandoned: Card | None = None  # This card was falling when the player quit.
        self.sliding: list[int] = []  # A dropped card has one of these levels at each coming tick.
        self.aftermath: Payout | Blast | None = None  # It is shown until the next card.
        self.countdown = 0  # The next step, or the next card, comes in so many ticks.
        self.drawn_before = self.shoe.drawn  # Earlier games took so many cards from the shoe.
        self._deal()

    def again(self) -> "Game":
        """A new game with the same cards and terms."""
        return replace(self, shoe=self.shoe.rewound(self.drawn_before))

    @property
    def status(self) -> str:
        """How far a mode other than the classic one has come, in at most 15 characters."""
        if self.mode is Mode.ROUNDUP:
            left = ROUNDUP_CARDS - self.dealt
            return f"{left} CARD{'' if left == 1 else 'S'} TO GO"
        if self.mode is Mode.STAMPEDE:
            first = self.rules.pace(self.dealer)
            return f"STAMPEDE x{float(first / stampede_pace(first, self.dealt)):.2f}"
        return ""

    @property
    def pace(self) -> int:
        """The ticks that the falling card spends in its present row."""
        fallen = self.rules.rows - 1 - self.place.level
        return self.ticks_to_fall(fallen + 1) - self.ticks_to_fall(fallen)

    def ticks_to_fall(self, rows: int) -> int:
        """The ticks that the latest card takes over its first rows."""
        first = self.rules.pace(self.dealer)
        if self.mode is not Mode.STAMPEDE:
            return first * rows
        # Rows of different lengths make up a pace that is not a whole number of ticks.
        return round(stampede_pace(first, self.dealt) * rows)

    @property
    def best_hand(self) -> Category | None:
        return max((payout.hand for payout in self.payouts), default=None)

    @property
    def out_of_cards(self) -> bool:
        return self.mode is Mode.ROUNDUP and self.dealt == ROUNDUP_CARDS

    @property
    def completed(self) -> bool:
        """Whether it is over because every card of a roundup has found a place."""
        is_last_placed = len(self.stops) == self.dealt and self.place.level < self.rules.rows - 1
        return self.over and self.out_of_cards and is_last_placed

    def tick(self) -> Happening | None:
        if self.over:
            return None
        if self.sliding:
            self.place = self.place._replace(level=self.sliding.pop(0))
            return Happening.SINK if self.sliding else self._stop()
        self.countdown -= 1
        if self.countdown:
            return None
        if self.falling is None:
            return self.quit() if self.out_of_cards else self._deal()
        below = self.place._replace(level=self.place.level - 1)
        stepped = self._move(below, Happening.STEP)
        self.countdown = self.pace
        return stepped or self._stop()

    def steer(self, key: str) -> Happening | None:
        """Any key but an arrow does nothing."""
        chute, column, level = self.place
        if key in (LEFT, RIGHT):
            column += -1 if key == LEFT else 1
            return self._move(Place(chute, column, level), Happening.SLIDE)
        if key == UP:
            return self._move(Place((chute + 1) % self.chute_count, column, level), Happening.JUMP)
        return self.drop() if key == DOWN else None

    def drop(self) -> Happening | None:
        if self.falling is None or self.sliding:
            return None
        level = self.place.level
        distance = level - len(self._pile(self.place))
        ticks = round(self.rules.slide * distance / (self.rules.rows - 1))
        self.sliding = [level - distance * tick // ticks for tick in range(1, ticks + 1)]
        return Happening.SINK if self.sliding else self._stop()

    def _stop(self) -> Happening:
        assert self.falling
        card, self.falling = self.falling, None
        pile = self._pile(self.place)
        self.place = self.place._replace(level=len(pile))
        self.stops.append(self.place)
        if card == JOKER:
            self.aftermath = Blast(self.place, pile.pop() if pile else None)
            self.countdown = WAIT_AFTER_JOKER
            return Happening.BLAST
        pile.append(card)
        if len(pile) == self.rules.rows:
            return self.quit()
        self.countdown = self.rules.after_stop
        judged = self._judge_row()
        return self.quit() if self.out_of_cards and judged is not Happening.PAY else judged

    def quit(self) -> Happening:
        self.abandoned = self.abandoned or self.falling
        self.over, self.falling, self.aftermath = True, None, None
        return Happening.OVER

    def _deal(self) -> Happening:
        self.falling = self.shoe.draw(self.jokers)
        last = self.place if self.rules.rotation == LANDED else self.entered
        chute = (last.chute + 1) % self.chute_count
        self.place = self.entered = Place(chute, self._entry_column() - 1, self.rules.rows - 1)
        self.dealt += 1
        self.aftermath = None
        self.countdown = self.pace
        return Happening.DEAL

    def _entry_column(self) -> int:
        if isinstance(self.rules.column, int):
            return self.rules.column
        if self.shoe.drawn <= len(self.columns):
            return self.columns[self.shoe.drawn - 1]
        return self.shoe.side_draw(CHUTE_WIDTH) + 1

    def _pile(self, place: Place) -> list[Card]:
        return self.chutes[place.chute][place.column]

    def _move(self, to: Place, happening: Happening) -> Happening | None:
        free = 0 <= to.column < CHUTE_WIDTH and to.level >= len(self._pile(to))
        if self.falling is None or self.sliding or not free or to == self.place:
            return None
        self.place = to
        return happening

    def _judge_row(self) -> Happening:
        chute, level = self.chutes[self.place.chute], self.place.level
        row = tuple(pile[level] for pile in chute if len(pile) > level)
        if len(row) < CHUTE_WIDTH:
            return Happening.LANDING
        hand = paying_hand(row)
        if hand is None:
            return Happening.DEAD_ROW
        for pile in chute:
            del pile[level]
        points = RATES[hand] * self.dealer
        self.aftermath = payout = Payout(hand, points, self.place, row, self.dealt)
        self.payouts.append(payout)
        self.score += payout.points
        self.countdown = self.rules.after_pay
        return Happening.PAY
