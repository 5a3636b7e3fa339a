"""The records on the screen, and watching a game from them. The worker reads the files."""

from collections.abc import Sequence
from functools import partial

from ropo_dos.engine.demo import read_demo
from ropo_dos.engine.game import Launch
from ropo_dos.engine.session import Toast
from ropo_dos.engine.watching import Watcher
from ropo_dos.games.rodeo.demos import playback_of
from ropo_dos.games.rodeo.saves import wording
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.record import GameRecord, bests
from ropo_dos.games.rodeo.scenes.state import Preferences, RunState
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.overlay import Overlay
from ropo_dos.ui.scrolling import Page, ScrollingPages


class PastGames:
    def __init__(self, state: RunState, launch: Launch) -> None:
        self._state, self._worker = state, launch.worker
        self._warnings: list[str] = []  # They wait for the overlay, whose opening clears toasts.
        self._book = Book(launch.storage, self._warnings.append)

    def show_records(self) -> None:
        self._worker.save(self._open_records)  # This comes after the latest game's own save.

    def watch_latest(self) -> None:
        self._worker.save(self._open_latest)

    def _open_records(self) -> None:
        games = self._book.games()
        sheets = self._sheet("GAMES", games), self._sheet("BESTS", bests(games))
        self._show(ScrollingPages(*sheets))

    def _sheet(self, title: str, games: Sequence[GameRecord]) -> Page:
        if not games:
            return Page(title, ["", "Nothing here yet. Go and ride!".center(76)], wording.HEADING)

        def watch(index: int) -> None:
            self._worker.save(partial(self._open_demo, games[index]))

        lines = [wording.line(game) for game in games]
        return Page(title, lines, wording.HEADING, watch, "Watch", wording.LEGEND)

    def _open_latest(self) -> None:
        if not (games := self._book.games()):
            raise RopoError("No game has been finished yet.")
        self._open_demo(games[0])

    def _open_demo(self, game: GameRecord) -> None:
        demo = read_demo(self._book.demo_path(game.id))
        preferences = Preferences(self._state.preferences.look, mono=self._state.mono)
        watcher = Watcher(partial(playback_of, demo, preferences))
        watcher.speaker.on = self._state.speaker.on
        self._show(watcher)

    def _show(self, overlay: Overlay) -> None:
        self._worker.post(overlay)
        while self._warnings:
            self._worker.post(Toast(self._warnings.pop(0)))
