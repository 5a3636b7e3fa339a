"""F2's ways to look back: the ledger, the records, the calendar, and watching a game again."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from ropo_dos.engine.demo import Demo, read_demo
from ropo_dos.engine.game import Launch
from ropo_dos.engine.session import Toast
from ropo_dos.engine.watching import Watcher
from ropo_dos.engine.worker import Steps
from ropo_dos.games.rodeo.demos import playback_of
from ropo_dos.games.rodeo.live.calendar import Calendar
from ropo_dos.games.rodeo.model.ledger import NAME_LENGTH, PLACES, UNKNOWN
from ropo_dos.games.rodeo.model.rules import DEALER_NAMES
from ropo_dos.games.rodeo.saves import wording
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.dailies import History
from ropo_dos.games.rodeo.saves.record import GameRecord, bests
from ropo_dos.games.rodeo.saves.tallies import Tallies
from ropo_dos.games.rodeo.scenes.state import RunState
from ropo_dos.ui.dialogs import Dialog
from ropo_dos.ui.home_menu import HomeItem
from ropo_dos.ui.overlay import Overlay
from ropo_dos.ui.scrolling import Page, ScrollingPages

_COUNTED = Toast("The hands of your earlier games are counted now.", logged=False)
_LONGEST_BAR = 42
_LEDGER_LINE = f"{{:>2}}  {{:<{NAME_LENGTH}}} {{:>10}}  {{:^6}}  {{:<7}}"


class PastGames:
    def __init__(self, state: RunState, launch: Launch) -> None:
        self._state, self._worker = state, launch.worker
        self._warnings: list[str] = []  # They wait for the overlay, whose opening clears toasts.
        self._now, self._storage = launch.now, launch.storage
        self._book = Book(launch.storage, self._warnings.append)

    def home_items(self) -> list[HomeItem]:
        """The worker reads the records, and does so only after it has saved the latest game."""
        jobs = self._open_records, self._open_calendar, self._open_latest
        records, calendar, latest = (partial(self._worker.save, job) for job in jobs)
        ledger = self._open_ledger
        return [
            HomeItem("l", "Ledger", "The seven best scores in the classic game", ledger, False),
            HomeItem("r", "Records", "Your games, bests and hands", records, False),
            HomeItem("d", "Daily calendar", "Your dailies and streak", calendar, False),
            HomeItem("w", "Watch", "Your last game again", latest, False),
        ]

    def _open_ledger(self) -> None:
        entries, line = self._state.start.entries, _LEDGER_LINE.format
        heading = line("", "RIDER", "SCORE", "CHUTES", "DEALER")
        lines = [heading, "─" * len(heading)]
        for place, (name, score, chutes, dealer) in enumerate(entries, 1):
            lines.append(line(place, name, f"{score:,}", chutes, DEALER_NAMES.get(dealer, UNKNOWN)))
        lines += [f"{place + 1:>2}" for place in range(len(entries), PLACES)]
        self._worker.post(Dialog("LEDGER OF LEGENDARY PLAYERS", lines, verbatim=True))

    def _open_records(self) -> None:
        games = self._book.games()
        sheets = self._sheet("GAMES", games), self._sheet("BESTS", bests(games))
        tallies = self._tallies()
        lines = _chart(tallies.lifetime(games))
        footnote = f"Over a lifetime of {wording.counted(len(games), 'game')}"
        hands = Page("HANDS", lines, wording.HANDS_HEADING, footnote=footnote)
        self._show(ScrollingPages(*sheets, hands))

        def count_earlier_games() -> Steps[None]:
            yield from tallies.work_out(games)
            before, lines[:] = list(lines), _chart(tallies.lifetime(games))
            if lines != before:
                self._worker.post(_COUNTED)

        self._worker.start(count_earlier_games)

    def _open_calendar(self) -> None:
        history = History(self._book.games(), self._now().date(), self._storage)
        tallies = self._tallies()
        self._show(Calendar(history, tallies, self._watch, self._worker.post))
        self._worker.start(partial(tallies.work_out, days=history.days))

    def _tallies(self) -> Tallies:
        return Tallies(self._storage, lambda: self._worker.stopping)

    def _watch(self, game: GameRecord) -> None:
        self._worker.save(partial(self._open_demo, game))

    def _sheet(self, title: str, games: Sequence[GameRecord]) -> Page:
        if not games:
            return Page(title, ["", "Nothing here yet. Go and ride!".center(76)], wording.HEADING)

        def watch(index: int) -> None:
            self._watch(games[index])

        lines = [wording.line(game) for game in games]
        return Page(title, lines, wording.HEADING, watch, "Watch", wording.LEGEND)

    def _open_latest(self) -> None:
        if games := self._book.games():
            self._open_demo(games[0])
        else:
            self._worker.post(Toast("No game has been finished yet.", logged=False))

    def _open_demo(self, game: GameRecord) -> None:
        self.watch(read_demo(self._book.demo_path(game.id)))

    def watch(self, demo: Demo) -> None:
        preferences = self._state.preferences._replace(mono=self._state.mono)
        watcher = Watcher(partial(playback_of, demo, preferences))
        watcher.speaker.on = self._state.speaker.on
        self._show(watcher)

    def _show(self, overlay: Overlay) -> None:
        self._worker.post(overlay)
        while self._warnings:
            self._worker.post(Toast(self._warnings.pop(0)))


def _chart(counts: Mapping[str, int]) -> list[str]:
    """Each kind of hand has a bar, and a blank line parts it from the next."""
    most, lines = max(*counts.values(), 1), []
    for name, count in counts.items():
        bar = "▓" * math.ceil(_LONGEST_BAR * count / most)
        lines += [f"{wording.hand_line(name, count)}  {bar}", ""]
    return lines[:-1]
