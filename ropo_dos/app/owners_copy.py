"""The desktop's ways in for the player's 1991 copy: a drop, or the file browser in F2."""

from functools import partial
from pathlib import Path

from ropo_dos.app.drops import DropHandler, Outcome
from ropo_dos.app.file_browser import FileBrowser
from ropo_dos.app.learning_dialogs import LearningDialogs
from ropo_dos.games.rodeo.saves import reading
from ropo_dos.games.rodeo.saves.folder import Ledgers
from ropo_dos.storage import files
from ropo_dos.support.errors import RopoError
from ropo_dos.support.system import user_path
from ropo_dos.ui.dialogs import NO, Dialog, Item, text_dialog
from ropo_dos.ui.home_menu import HomeItem

_TITLE = "YOUR 1991 COPY"
_ADVICE = "Pick its ZIP, folder or recording, to import, learn, check or export."
_WANTED = (".ZIP", ".REC", reading.DAT, reading.NEW, reading.EXE, reading.SCR)
_USES = (
    "Import  shows its scores, and can add them to your ledger.",
    "Learn   makes this game look, sound and move like it. That takes",
    "        DOSBox and four minutes, or less from a recording.",
    "Check   compares the look that you have learned with it.",
    "Export  writes your ledger for DOSBox, to a new file in this folder.",
)


class OwnersCopy(DropHandler):
    _browser: FileBrowser | None = None  # The next one opens where this one was left.

    def home_items(self) -> list[HomeItem]:
        note = "Find it on the disk, to import, learn, check or export"
        browse = partial(self._worker.before_input, self._browse)
        return [HomeItem("y", "Your 1991 copy", note, browse, closes=False)]

    def _browse(self) -> None:
        folder = (self._browser and self._browser.folder) or self._launch.arguments.folder
        self._browser = FileBrowser(_TITLE, _ADVICE, _WANTED, self._worker, self._picked)
        try:
            self._browser.open(Path(folder or "").resolve())
        except OSError:  # The working folder has been deleted.
            self._browser.open(user_path("~"))
        self._worker.post(self._browser)

    def _picked(self, path: Path) -> None:
        items = (
            self._button("{I}mport", partial(self._open, path)),
            *self._learning(path),
            self._button("{E}xport", partial(self._export, path)),
            Item("{B}ack"),
        )
        self._worker.post(text_dialog(_TITLE, [str(path), "", *_USES], items))

    def _open(self, path: Path) -> Outcome:
        from ropo_dos.original.learning.recording_file import is_recording  # It loads numpy.

        if not is_recording(path):
            return super()._open(path)
        lines = [f"{path.name} is a recording of `ropo learn`.", "Learn its look, or check yours?"]
        return text_dialog(_TITLE, lines, [NO, *self._learning(path)])

    def _learning_offer(self, path: Path) -> tuple[str, list[Item]]:
        offer = "Or learn its look, sound and pace? That takes four minutes."
        return offer, self._learning(path)[:1]

    def _learning(self, path: Path) -> list[Item]:
        return LearningDialogs(self._launch, self._started, path).buttons()

    def _export(self, path: Path) -> Dialog:
        from ropo_dos.app.exporting import ONLY_IMPORTED, export_ledger

        try:
            with files.errors(path, "cannot write"):
                file = files.unused_name(path if path.is_dir() else path.parent, "EXPORT{}.DAT")
            lines = export_ledger(file, self._folder.look, self._launch.storage, self._ledgers)
            lines += [] if self._launch.arguments.folder else [ONLY_IMPORTED]
        except RopoError as error:
            lines = [f"{error}."]
        return text_dialog("EXPORT SCORES", lines)

    def _ledgers(self) -> Ledgers:
        ledgers = self._folder.read()
        for file in ledgers.files:
            if file.error or not file.sure:
                cause = file.error or f"{file.label}: the reading is unsure"
                raise RopoError(f"{cause}, so nothing was written")
        return ledgers
