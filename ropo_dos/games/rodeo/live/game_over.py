"""Fills the game-over panel of a live game, and obeys its keys.

Old demos pressed these keys there to no effect, so they reach the game only as messages.
"""

from collections.abc import Generator
from datetime import date
from functools import partial

from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.game import Launch
from ropo_dos.engine.session import Copy
from ropo_dos.games.rodeo.live.past_games import PastGames
from ropo_dos.games.rodeo.live.review import Review
from ropo_dos.games.rodeo.messages import LEAVE_TABLE, PLAY_AGAIN, ModeChosen
from ropo_dos.games.rodeo.model.coach import CostlyCard, costliest_cards
from ropo_dos.games.rodeo.model.game import Game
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


class GameOver:
    """It lasts from the end of one game until the player leaves that table."""

    def __init__(self, state: RunState, keeper: Keeper, past: PastGames, launch: Launch) -> None:
        assert state.table
        self._state, self._keeper, self._past, self._launch = state, keeper, past, launch
        self._game, self._daily = state.table.game, keeper.daily
        self._par: Par | None = None
        self._costliest: list[CostlyCard] | None = None
        self._asked: str | None = None  # This key waits for the champion's work.
        self._closed = False
        launch.worker.start(self._work)

    @property
    def summary(self) -> Summary:
        par, standing = self._par, self._keeper.standing
        has_buckle = bool(par and buckle_for(self._game.score, par.score))
        verdict, is_best = _verdict(standing, has_buckle) if standing and par else ("", False)
        daily = f"DAILY {date.fromisoformat(self._daily):%b %d}".upper() if self._daily else ""
        choices = tuple(each for each in _CHOICES if daily or each is not _COPY)
        return Summary(par.score if par else None, verdict, is_best, daily, choices)

    def close(self) -> None:
        self._closed = True

    def saw(self, event: Event) -> None:
        post, start = self._launch.worker.post, self._state.start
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
        par, standing, post = self._par, self._keeper.standing, self._launch.worker.post
        if self._asked == _WATCH.key and par:
            self._past.watch(parse_demo(par.demo, "the champion's game"))
        elif self._asked == _REVIEW.key and self._costliest is not None:
            post(Review(self._costliest, self._state.preferences.aids().four_colours))
        elif self._asked == _COPY.key and self._daily and par and standing:
            self._launch.worker.save(partial(self._copy, standing.record, par.score))
        else:
            return
        self._asked = None

    def _copy(self, record: GameRecord, par: int) -> None:
        storage, buckle = self._launch.storage, buckle_for(record.score, par)
        streak = History(Book(storage).games(), date.fromisoformat(record.daily), storage).streak
        self._launch.worker.post(
            Copy(result_text(record, par, buckle.name if buckle else "", streak))
        )

    def _work(self) -> Generator[None, None, None]:
        for _ in self._ask_the_champion(self._game):
            if self._closed or self._launch.worker.stopping:
                return
            yield

    def _ask_the_champion(self, game: Game) -> Generator[None, None, None]:
        self._par = yield from work_out_par(game)
        if self._daily:
            keep_tallies({self._daily: self._par.score}, self._launch.storage)
        self._costliest = yield from costliest_cards(game)


def _verdict(standing: Standing, has_buckle: bool) -> tuple[str, bool]:
    """The words, and whether they cheer. A first score has beaten nothing, so it gets no cheer."""
    record, best = standing.record, standing.best_before
    if best is None:
        return "It is not in the records yet.", False
    if record.repeat:
        return "Practice: only the first try counts.", False
    if record.practice:
        return "Practice takes no best.", False
    if record.rules_from == ALTERED:
        return "Altered rules take no best.", False
    if not record.standard:
        return "Aids were on, so it takes no best.", False
    if not best:
        return (
            "That is your score to beat." if record.score else "Any score will be your best.",
            False,
        )
    if record.score <= best:
        return f"Your best is {best}.", False
    return f"{'A NEW BEST!' if has_buckle else 'Better.'} The old one was {best}.", has_buckle
