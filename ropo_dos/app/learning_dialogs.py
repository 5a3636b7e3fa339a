"""`ropo learn` and its check as dialogs."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ropo_dos.engine.game import Launch, Started
from ropo_dos.games.rodeo.look.choice import LEARNED
from ropo_dos.storage import files
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.dialogs import Dialog, Item, text_dialog

if TYPE_CHECKING:  # A plain start does without these.
    from ropo_dos.app.learning import Learning
    from ropo_dos.original.learning.verify.report import LookReport

_TITLE, _BAR_WIDTH = "LEARN THE ORIGINAL", 50


class LearningDialogs:
    """Learns or checks on a thread of the worker, while a dialog shows how far it has come."""

    def __init__(self, launch: Launch, started: Started, path: Path) -> None:
        self._launch, self._worker = launch, launch.worker
        self._reload, self._path = started.reload, path
        self._stop = threading.Event()
        self._shown = "", 0  # The last bar said this, and had so much of it filled.

    def buttons(self) -> list[Item]:
        learn, check = partial(self._begin, self._learn), partial(self._begin, self._check)
        return [Item("{L}earn", learn), Item("{C}heck", check)]

    def _begin(self, work: "Callable[[Learning], list[str]]") -> Dialog:
        def job() -> None:
            from ropo_dos.app.learning import Learning

            try:
                with files.errors(self._path, "cannot read it"):
                    lines = work(Learning(self._path, None, self._progress, self._stop))
            except RopoError as error:
                lines = str(error).splitlines()
            self._worker.post(text_dialog(_TITLE, lines))

        self._worker.start(job)
        return self._bar("Starting", 0)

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

    def _learn(self, learning: "Learning") -> list[str]:
        report, lines = learning.learn(self._launch.settings)
        if not report.confirmed:
            return lines
        self._launch.arguments.look_folder = None
        self._reload()
        applies = "Its rules apply from the next game, and F1 switches back to our look."
        return _verdict(report, applies, *lines[1:])

    def _check(self, learning: "Learning") -> list[str]:
        report = learning.check(self._launch.arguments.look_folder or LEARNED)
        return [f"{self._path}: {report.failure}."] if report.failure else _verdict(report)


def _verdict(report: "LookReport", *more: str) -> list[str]:
    from ropo_dos.original.learning.verify.verdict import Outcome

    wrong, differing = report.subjects(Outcome.FAILS), report.subjects(Outcome.DIFFERS)
    if report.confirmed:
        lines = ["In fresh games, every card and score was the same as your copy's."]
    else:
        lines = [f"The check did not confirm {wrong or 'the look'}."]
    if differing:
        lines.append(f"Not the same: {differing}.")
    elif report.confirmed:
        lines.append("So was all that was compared.")
    where = f"The report is in {report.folder}" if report.folder.is_dir() else ""
    return [*lines, "", *more, where]
