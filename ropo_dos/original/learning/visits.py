"""One visit to the copy: start it, play a game to a plan, and keep all that it showed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ropo_dos.games.rodeo.ledger import PLACES, Entry
from ropo_dos.games.rodeo.rules import RATES, Dealer
from ropo_dos.games.rodeo.saves.reading import DAT
from ropo_dos.original.learning import navigation
from ropo_dos.original.learning.following import Deal, Follower, Sighting
from ropo_dos.original.learning.navigation import Ending
from ropo_dos.original.learning.player import choose_column
from ropo_dos.original.learning.survey import Site
from ropo_dos.original.probe.machine import USUAL_CYCLES, Frame, Machine, RunFailed
from ropo_dos.pc.events import DOWN, ESC, LEFT, RIGHT, SPACE, UP
from ropo_dos.pc.screen import ROWS
from ropo_dos.poker.hands import Category
from ropo_dos.storage.files import find_file

_LONGEST_WAIT = 270  # ticks for the next card, beyond those of a whole fall
_TIMED_TICKS, _TIMED_STEPS = 70, 4
# One card at a time, these keys are pressed as it appears: help on and off, sound off and on.
_SWITCHES = (("h",), ("h", "s"), ("s",), ("p",))


@dataclass(frozen=True)
class Route:
    """What the first runs found out about getting to the table."""

    opening: list[Frame]
    enter: bool  # Answers at the menu need Enter.


@dataclass(frozen=True)
class Plan:
    chutes: int
    dealer: Dealer
    mono: bool = False
    file: bytes | None = None  # the ROPO.DAT to start with, if any
    entries: tuple[Entry, ...] | None = ()  # what is in that file, or None if that is not known
    timed: bool = False  # The first card falls untouched.
    switches: bool = True  # Help, sound and pause are tried.
    play_ticks: int = 0  # how long to play for hands
    wish: Category = Category.FLUSH  # the hand to try hardest for
    least_score: int = 0  # Play goes on for up to twice as long to reach this.
    topple: bool = False  # The game ends by filling a chute, and not by Esc.
    name: str = "Dusty"
    cycles: int = USUAL_CYCLES

    @property
    def listens(self) -> bool:
        return self.timed or bool(self.play_ticks)


class PausedFrames(NamedTuple):
    before: Frame
    during: Frame
    after: Frame
    deal: int  # which card was falling


@dataclass
class Visit:
    plan: Plan
    film: list[Frame] = field(default_factory=list)
    opening: list[Frame] = field(default_factory=list)
    menus: list[Frame] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    follower: Follower | None = None
    timed_until: int = 0  # the last tick at which the first card was still untouched
    pressed: dict[int, tuple[str, ...]] = field(default_factory=dict)  # switches, by the card
    halted: tuple[int, Frame] | None = None  # the card and the help, if that stops the game
    pause: PausedFrames | None = None
    ended: int | None = None  # the last tick before the game was over
    toppled: bool = False
    ending: Ending = field(default_factory=Ending)
    file_after: bytes | None = None
    trouble: str = ""  # why the visit was cut short

    @property
    def score(self) -> int:
        return sum(RATES[deal.hand] for deal in self.deals if deal.hand) * self.plan.dealer

    @property
    def place(self) -> int:
        """Where its score stands in the ledger that it began with, from 0."""
        return sum(entry.score >= self.score for entry in self.plan.entries or ())

    def entry(self, name: str) -> Entry:
        return Entry(name, self.score, str(self.plan.chutes), self.plan.dealer.name[0])

    def signed(self, name: str) -> list[Entry]:
        """The ledger with this name in it, if the copy asked for one."""
        entries = list(self.plan.entries or ())
        if self.ending.prompts:
            entries.insert(self.place, self.entry(name))
        return entries[:PLACES]

    def switched(self, key: str, card: int) -> bool:
        """Whether a switch is not as it was at the start, when this card appears."""
        return sum(keys.count(key) for at, keys in self.pressed.items() if at < card) % 2 == 1

    def at_rest(self, deal: Deal) -> Frame:
        """The table as a card appears. The very first frame may still be half drawn."""
        moved = deal.path[1].tick if len(deal.path) > 1 else len(self.film)
        return self.film[deal.appeared + (moved > deal.appeared + 1)]


class Visitor:
    def __init__(
        self, machine: Machine, visit: Visit, site: Site, late: Callable[[], bool]
    ) -> None:
        """`late` says whether learning is behind time, so that play should be cut short."""
        self._machine, self._visit, self._plan, self._late = machine, visit, visit.plan, late
        self._site, self._follower = site, Follower(site, visit.plan.chutes)
        visit.film, visit.deals, visit.follower = machine.film, self._follower.deals, self._follower
        self._seen = 0

    def run(self, route: Route) -> None:
        machine, visit, plan = self._machine, self._visit, self._plan
        navigation.pass_opening(machine, plan.mono, route.opening, visit.opening)
        machine.listening = plan.listens
        visit.menus = navigation.answer_menu(machine, plan.chutes, plan.dealer, route.enter)
        self._seen = visit.menus[-1].tick
        self._await_card(0)
        if plan.timed:
            self._time_fall()
        if plan.cycles != USUAL_CYCLES:
            return
        self._play()
        self._finish()
        visit.ending = navigation.pass_ending(machine, plan.name, visit.score > 0)
        if saved := find_file(machine.folder, DAT):
            visit.file_after = saved.read_bytes()

    @property
    def _deal(self) -> Deal:
        return self._follower.deals[-1]

    def _step(self, key: str | None = None) -> None:
        self._machine.step(key)
        for frame in self._machine.film[self._seen + 1 :]:
            self._follower.see(frame)
        self._seen = self._machine.frame.tick

    def _await_card(self, count: int) -> None:
        """Wait until more than `count` cards have appeared."""
        for _ in range(ROWS * self._site.step_ticks + _LONGEST_WAIT):
            if len(self._follower.deals) > count:
                return
            self._step()
        raise RunFailed("the next card did not appear")

    def _time_fall(self) -> None:
        deal, self._machine.exact = self._deal, True
        for _ in range(ROWS * self._site.step_ticks):
            ticks = deal.path[-1].tick - deal.appeared
            if deal.touched or (ticks >= _TIMED_TICKS and len(deal.path) > _TIMED_STEPS):
                break
            self._step()
        self._machine.exact, self._visit.timed_until = False, self._machine.frame.tick

    def _play(self) -> None:
        plan, visit, start = self._plan, self._visit, self._machine.frame.tick
        switches = dict(enumerate(_SWITCHES if plan.switches else (), plan.chutes - 1 + plan.timed))
        while True:
            count, deal = len(visit.deals), self._deal
            trying = count - 1 <= max(switches, default=-1)
            ticks = self._machine.frame.tick - start
            budget = plan.play_ticks * (2 if visit.score < plan.least_score else not self._late())
            tallest = max(len(pile) for piles in deal.board for pile in piles)
            if not trying and (ticks >= budget or tallest >= self._site.chutes.rows - 2):
                return
            if self._follower.misread > 2:
                raise RunFailed("the cards on the table are not where the manual's rules put them")
            self._await_silence(deal)
            for key in switches.get(count - 1, ()):
                self._switch(key, count - 1)
            paid = {each.hand for each in visit.deals}
            wishes = {
                hand: 0.5 if hand in paid else 3 if hand is plan.wish else 1 for hand in RATES
            }
            start_at = deal.path[-1].chute, deal.path[-1].column
            self._steer(deal, choose_column(deal.board, deal.card, start_at, wishes, not trying))
            self._drop(deal)
            self._await_card(count)

    def _switch(self, key: str, card: int) -> None:
        if key == "h" and self._visit.halted:
            return  # The help is off again already.
        self._visit.pressed[card] = (*self._visit.pressed.get(card, ()), key)
        self._step(key)
        if key == "h" and not self._visit.switched(key, card):
            self._resume_from_help(card)
        if key == "p":
            before = self._machine.frame
            navigation.await_change(self._machine, self._site.step_ticks + 4)
            during = navigation.settle(self._machine, self._site.step_ticks + 2)
            self._step(SPACE)
            navigation.await_change(self._machine, self._site.step_ticks + 4)
            self._step()
            self._visit.pause = PausedFrames(before, during, self._machine.frame, card)

    def _resume_from_help(self, card: int) -> None:
        """The help may halt the game. Then it is put away at once."""
        deal = self._deal
        moves = len(deal.path)
        for _ in range(2 * self._site.step_ticks + 4):
            self._step()
            # The card may take one step before the key is read.
            if len(deal.path) > moves + 1 or deal is not self._deal:
                return
        self._visit.pressed[card] += ("h",)
        self._visit.halted = card, self._machine.frame
        self._step("h")
        navigation.await_change(self._machine, self._site.step_ticks + 4)

    def _await_silence(self, deal: Deal) -> None:
        """A program may throw away the keys that are pressed while it announces a card."""
        for _ in range(self._site.step_ticks):
            if not self._machine.frame.divisor or len(deal.path) > 1:
                return
            self._step()

    def _steer(self, deal: Deal, target: tuple[int, int]) -> None:
        """Press one key at a time, and give up if the way is blocked or the card has stopped."""
        while (at := deal.path[-1])[1:3] != target:
            if deal is not self._deal or (deal.touched and len(deal.path) > 1):
                return
            self._step(UP if at.chute != target[0] else LEFT if target[1] < at.column else RIGHT)
            for _ in range(self._site.step_ticks + 4):
                self._step()
                if _moved(at, deal.path[-1]) or deal.touched:
                    break
            if not _moved(at, deal.path[-1]):
                return

    def _drop(self, deal: Deal) -> None:
        """A card that is about to stop is left alone, or the next one might get the key."""
        at = deal.path[-1]
        rest = self._follower.corner(at.chute, at.column, len(deal.board[at.chute][at.column]))[1]
        if deal is self._deal and at.top < rest:
            self._step(DOWN)
            deal.dropped = self._machine.frame.tick + 1

    def _finish(self) -> None:
        visit, target = self._visit, (0, self._site.column)
        while self._plan.topple and not self._late():
            count, deal = len(visit.deals), self._deal
            self._await_silence(deal)
            self._steer(deal, target)
            at = deal.path[-1]
            if len(deal.board[at.chute][at.column]) >= self._site.chutes.rows - 1:
                self._step()
                visit.ended, visit.toppled = self._machine.frame.tick, True
                navigation.await_change(self._machine, self._site.step_ticks * 4)
                return
            self._drop(deal)
            self._await_card(count)
        self._await_silence(self._deal)
        self._step(ESC)
        visit.ended = self._machine.frame.tick
        self._step()  # The card may take one more step before the key is read.


def _moved(before: Sighting, after: Sighting) -> bool:
    return before[1:3] != after[1:3]
