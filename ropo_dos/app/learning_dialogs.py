"""`ropo learn` as dialogs, for a copy of the original that was dropped on the window."""

import threading
from pathlib import Path

from ropo_dos.engine.game import Launch, Started
from ropo_dos.games.rodeo.saves.reading import EXE
from ropo_dos.legacy import sources
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.dialogs import Dialog, Item, text_dialog

OFFER = "Or learn its look, sound and pace? That takes four minutes."
_TITLE, _BAR_WIDTH = "LEARN THE ORIGINAL", 50


def holds_program(path: Path) -> bool:
    try:
        if not sources.is_container(path):
            return path.name.upper() == EXE
        with sources.game_files(path, (EXE,)):
            return True
    except RopoError:
        return False


class DropLesson:
    """Learns on a thread of the worker, while a dialog shows how far it has come."""

    def __init__(self, launch: Launch, started: Started, path: Path) -> None:
        self._settings, self._worker = launch.settings, launch.worker
        self._arguments = launch.arguments
        self._reload, self._path = started.reload, path
        self._stop = threading.Event()
        self._shown = "", 0
        self.button = Item("{L}earn", self._begin)

    def _begin(self) -> Dialog:
        self._worker.start(self._learn)
        return self._bar("Starting DOSBox", 0)

    def _bar(self, doing: str, filled: int) -> Dialog:
        lines = [f"{doing}...", "", ("█" * filled).ljust(_BAR_WIDTH, "░")]
        return text_dialog(_TITLE, lines, [Item("{S}top", self._cancel)], progress=True)

    def _cancel(self) -> Dialog:
        self._stop.set()
        return text_dialog(_TITLE, ["Stopping..."], (), progress=True)

    def _progress(self, doing: str, share: float) -> None:
        if self._worker.stopping:
            self._stop.set()
        state = doing, round(share * _BAR_WIDTH)
        if state != self._shown and not self._stop.is_set():
            self._shown = state
            self._worker.post(self._bar(*state))

    def _learn(self) -> None:
        from ropo_dos.app.learning import Learning  # A plain start does without these.
        from ropo_dos.original.learning.verify.verdict import Outcome

        try:
            learning = Learning(self._path, None, self._progress, self._stop)
            report, lines = learning.learn(self._settings)
        except RopoError as error:
            self._worker.post(text_dialog(_TITLE, str(error).splitlines()))
            return
        if report.confirmed:
            self._arguments.look_folder = None
            self._reload()
            differing = ", ".join(report.subjects(Outcome.DIFFERS))
            lines = [
                "In fresh games, every card and score was the same as your copy's.",
                f"Not the same: {differing}." if differing else "So was all that was compared.",
                "",
                "Its rules apply from the next game, and F1 switches back to our look.",
                *lines[1:],
                f"The report is in {report.folder}",
            ]
        self._worker.post(text_dialog(_TITLE, lines))
