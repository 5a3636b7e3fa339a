"""Fills the game-over panel of a live game, and obeys its keys.

Old demos pressed these keys there to no effect, so they reach the game only as messages.
"""

from datetime import date
from functools import partial

from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.game import Launch
from ropo_dos.engine.session import Copy
from ropo_dos.engine.worker import Steps
from ropo_dos.games.rodeo.live.past_games import PastGames
from ropo_dos.games.rodeo.live.review import Review
from ropo_dos.games.rodeo.messages import LEAVE_TABLE, PLAY_AGAIN, ModeChosen
from ropo_dos.games.rodeo.model.coach import CostlyCard, costliest_cards
from ropo_dos.games.rodeo.model.modes import Daily
from ropo_dos.games.rodeo.par import Par, buckle_for, work_out_par
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.dailies import History, result_text
from ropo_dos.games.rodeo.saves.keeper import Keeper, Standing
from ropo_dos.games.rodeo.saves.record import ALTERED, GameRecord
from ropo_dos.games.rodeo.saves.tallies import keep_tallies
from ropo_dos.games.rodeo.scenes.state import RunState
from ropo_dos.games.rodeo.skins.ours.game_over import key_at
from ropo_dos.games.rodeo.views import Summary
from ropo_dos.pc.events import ENTER, ESC, Click, Event, Key
from ropo_dos.pc.program import Choice

# None of these keys steers or pauses, so a late key from the game sets none of them off.
_AGAIN, _WATCH, _REVIEW, _COPY = _CHOICES = (
    Choice("Play again", "r"),
    Choice("View champion", "v"),
    Choice("Costly cards", "t"),
    Choice("Copy result", "c"),
)
_CHEER = "A NEW BEST!"


class GameOver:
    """It lasts from the end of one game until the player leaves that table."""

    def __init__(self, state: RunState, keeper: Keeper, past: PastGames, launch: Launch) -> None:
        assert state.table
        self._state, self._keeper, self._past, self._launch = state, keeper, past, launch
        self._worker, self._storage = launch.worker, launch.storage
        self._game = state.table.game
        self._daily = keeper.in_hand.journal.daily if keeper.in_hand else ""
        self._par: Par | None = None
        self._costliest: list[CostlyCard] | None = None
        self._asked: str | None = None  # This key waits for the champion's work.
        self.closed = False  # Setting this stops the champion's work.
        self._worker.start(self._work)

    @property
    def summary(self) -> Summary:
        par, standing = self._par, self._keeper.standing
        verdict = _verdict(standing, par.score) if standing and par else ""
        daily = f"DAILY {date.fromisoformat(self._daily):%b %d}".upper() if self._daily else ""
        choices = tuple(each for each in _CHOICES if daily or each is not _COPY)
        return Summary(par.score if par else None, verdict, _CHEER in verdict, daily, choices)

    def saw(self, event: Event) -> None:
        post, start = self._worker.post, self._state.start
        key = event.command if isinstance(event, Key) else None
        if isinstance(event, Click):
            key = key_at(self.summary, event)
        if key in (ENTER, ESC):
            post(LEAVE_TABLE)
        elif key == _AGAIN.key:
            daily = Daily(self._launch.now().date()) if self._daily else None
            if (start.mode, start.daily) != (self._game.mode, daily):  # It may have been resumed.
                post(ModeChosen(self._game.mode, daily))
            post(PLAY_AGAIN)
        elif key:
            self._asked = key
            self.answer()

    def answer(self) -> None:
        """Do what the player has asked for, if all that it takes is ready."""
        par, standing, post = self._par, self._keeper.standing, self._worker.post
        if self._asked == _WATCH.key and par:
            self._past.watch(parse_demo(par.demo, "the champion's game"))
        elif self._asked == _REVIEW.key and self._costliest is not None:
            post(Review(self._costliest, self._state.preferences.aids().four_colours))
        elif self._asked == _COPY.key and self._daily and par and standing:
            self._worker.save(partial(self._copy, standing.record, par.score))
        else:
            return
        self._asked = None

    def _copy(self, record: GameRecord, par: int) -> None:
        games, day = Book(self._storage).games(), date.fromisoformat(record.daily)
        self._worker.post(Copy(result_text(record, par, History(games, day, self._storage).streak)))

    def _work(self) -> Steps[None]:
        for _ in self._ask_the_champion():
            if self.closed or self._worker.stopping:
                return
            yield

    def _ask_the_champion(self) -> Steps[None]:
        self._par = yield from work_out_par(self._game)
        if self._daily:
            keep_tallies({self._daily: self._par.score}, self._storage)
        self._costliest = yield from costliest_cards(self._game)


def _verdict(standing: Standing, par: int) -> str:
    """Only a score that beats an earlier best and wins a buckle is cheered."""
    record, best = standing
    if best is None:
        return "It is not in the records yet."
    if record.repeat:
        return "Practice: only the first try counts."
    if record.practice:
        return "Practice takes no best."
    if record.rules_from == ALTERED:
        return "Altered rules take no best."
    if record.aided:
        return "Aids were on, so it takes no best."
    if not best:
        return "That is your score to beat." if record.score else "Any score will be your best."
    if record.score <= best:
        return f"Your best is {best}."
    return f"{_CHEER if buckle_for(record.score, par) else 'Better.'} The old one was {best}."
