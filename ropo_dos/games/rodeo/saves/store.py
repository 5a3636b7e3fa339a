"""Connects a running game to its folder and the settings. The worker does the saving."""

from ropo_dos.engine.session import Toast
from ropo_dos.engine.worker import Worker
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.messages import LedgerChanged
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves.folder import GameFolder, Ledgers
from ropo_dos.games.rodeo.saves.journal import Journal
from ropo_dos.games.rodeo.saves.reading import DAT, NEW, remember_layouts
from ropo_dos.games.rodeo.start import REGISTERED, RodeoStart
from ropo_dos.legacy import identify
from ropo_dos.pc.events import Notice
from ropo_dos.support.errors import RopoError


class FolderStore:
    """A score that cannot be saved stays on the ledger for this run, and is tried again.

    Its game's journal keeps it from being added twice, wherever a kill may fall.
    """

    def __init__(self, folder: GameFolder, worker: Worker) -> None:
        self._folder, self._worker = folder, worker
        # Only the worker's saves touch these two during play.
        self._unsaved: list[Entry] = []
        self._journals: list[Journal | None] = []

    def load(self, layout: str | None = None) -> RodeoStart:
        """Trouble with a file becomes a notice, and play goes on."""
        folder, settings = self._folder, self._folder.settings
        start = RodeoStart(settings[options.EDITION] == REGISTERED)
        try:
            start.hint = folder.prepare()
            ledgers = folder.read(layout)
            remember_layouts(ledgers.files, settings)
            start.entries, notices = ledgers.entries, _notices(ledgers)
        except RopoError as error:
            notices = [f"{error}."]
        try:
            start.title = folder.title()
        except RopoError as error:
            notices.append(f"{error}. Using our own title.")
        prefix = str(folder.path / "_")[:-1]  # The screen has no room for the folder's path.
        for text in notices:
            self._worker.post(Notice(text.replace(prefix, ""), in_full=text))
        return start

    def add(self, entry: Entry, journal: Journal | None = None) -> None:
        def job() -> None:
            self._unsaved.append(entry)
            self._journals.append(journal)
            self._save()

        self._worker.save(job)

    def reload(self) -> None:
        self._worker.save(self._post_ledger)

    def close(self) -> None:
        """Try once more for any score that could not be saved. The worker is idle by now."""
        if self._unsaved:
            self._save()
        if self._unsaved:
            lost = ledger.listed(self._unsaved)
            self._worker.post(Toast(f"These scores could not be saved: {lost}"))

    def _is_due(self, index: int, copies: int) -> bool:
        journal = self._journals[index]
        return journal is None or journal.is_due(self._unsaved[index], copies)

    def _save(self) -> None:
        try:
            notes = self._folder.add(self._unsaved, self._is_due)
        except RopoError as error:
            self._worker.post(Notice(f"Score not saved ({ledger.listed(self._unsaved)}). {error}."))
            return
        for journal in filter(None, self._journals):
            journal.counted()
        self._unsaved, self._journals = [], []
        for text in notes:
            self._worker.post(Notice(text))
        self._post_ledger()

    def _post_ledger(self) -> None:
        """Show the game what the files hold now, which may include another copy's scores."""
        try:
            entries = ledger.best(self._folder.read().entries + self._unsaved)
            self._worker.post(LedgerChanged(entries))
        except RopoError as error:
            self._worker.post(Notice(f"{error}."))


def _notices(ledgers: Ledgers) -> list[str]:
    notices = []
    for file in ledgers.files:
        if file.error or not file.sure:
            unsure = f"{file.label}: we are unsure how to read it, so its scores are not shown"
            notices.append(f"{file.error or unsure}.")
            if file.choices:
                notices[-1] += " Drop it on this window or run `ropo ledger` to see them."
            if file is ledgers.dat:
                notices[-1] += f" It is left alone, and new scores go to {NEW}."
            continue
        notices += [f"{file.label}: {warning}." for warning in file.warnings]
        if any(entry.score for entry in file.skipped):
            notices.append(f"{file.label}: scores outside 1 to {ledger.SCORES[-1]:,} are left out.")
        if file.release:
            notices.append(f"{file.label} {identify.release_note(DAT)}.")
    return notices
