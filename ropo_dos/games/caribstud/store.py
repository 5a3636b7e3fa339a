"""The save file. One running copy holds its lock from start to finish."""

import contextlib
from pathlib import Path

from ropo_dos.engine.worker import Worker
from ropo_dos.games.caribstud.model.state import State
from ropo_dos.games.caribstud.saves import from_json, is_newer, to_json
from ropo_dos.pc.events import Notice
from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.storage.text import unicode_text
from ropo_dos.support.errors import RopoError, errors_at, reason

NAME = "CARIBSTD.SAV"

_LOCK = ".CARIBSTD.LCK"
_LOCK_SECONDS = 0.5
_LIMIT = 16 << 20  # This is far above our own saves, since a newer release's must be recognised.


def check_folder(folder: Path | None, storage: Storage) -> None:
    with contextlib.ExitStack() as stack, contextlib.suppress(OSError):
        _lock(folder or storage.data_folder(), storage, stack)


def bring(theirs: Path, storage: Storage) -> str:
    """Take a save from elsewhere. Returns the name under which ours is kept, if there was one."""
    folder, data = storage.data_folder(), files.read_limited(theirs, _LIMIT, "a save")
    with errors_at(theirs):
        from_json(unicode_text(data) or "")
    with contextlib.ExitStack() as stack:
        _lock(folder, storage, stack)
        ours = files.find_file(folder, NAME)
        kept = files.set_aside(ours).name if ours else ""
        files.save(folder / NAME, data)
    return kept


def _lock(folder: Path, storage: Storage, stack: contextlib.ExitStack) -> None:
    if folder.exists() and not folder.is_dir():
        raise RopoError(f"{folder}: not a folder")
    try:
        stack.enter_context(storage.locked(folder / _LOCK, _LOCK_SECONDS))
    except TimeoutError:
        raise RopoError(
            f"{folder / NAME}: CaribStud is already running with it. "
            "Close that copy, or start caribstud with another --dir."
        ) from None


class FileStore:
    def __init__(self, folder: Path, worker: Worker) -> None:
        self._path = folder / NAME
        self._worker = worker
        self._refusal = ""  # This says why nothing is written in this run, if that is so.
        self._failing = False

    def lock(self, storage: Storage, stack: contextlib.ExitStack) -> None:
        """Hold the lock until the stack closes."""
        try:
            _lock(self._path.parent, storage, stack)
        except OSError as error:
            self._refuse(f"{self._path.parent}: {reason(error)}")

    def load(self) -> State:
        """If there is no save that can be used, the player starts afresh."""
        try:
            if found := files.find_file(self._path.parent, NAME):
                self._path = found
                return self._read()
        except OSError as error:
            self._refuse(f"{self._path}: {reason(error)}")
        return State()

    def save(self, state: State, last: bool = False) -> None:
        """The player is told of the first failure in a row and of the last, not at every key."""

        def job() -> None:
            told, self._failing = self._failing and not last, False
            try:
                self.write(state)
            except RopoError as error:
                self._failing = True
                if not told:
                    raise RopoError(f"{error}.") from error

        if not self._refusal:
            self._worker.save(job)

    def write(self, state: State) -> None:
        if self._refusal:
            raise RopoError(self._refusal)
        with files.errors(self._path, "not saved"):
            files.save(self._path, to_json(state, indent=1).encode() + b"\n")

    def _refuse(self, why: str) -> None:
        self._refusal = why
        self._worker.post(Notice(f"{why}. It is left as it is, and nothing will be saved."))

    def _read(self) -> State:
        try:
            text = unicode_text(files.read_limited(self._path, _LIMIT, "a save")) or ""
            if not is_newer(text):
                with errors_at(self._path):
                    return from_json(text)
            self._refuse(f"{self._path}: it is from a newer release")
            with contextlib.suppress(RopoError):
                return from_json(text, even_if_newer=True)
        except files.CannotRead as error:
            self._refuse(str(error))
        except RopoError as error:
            self._worker.post(Notice(f"{error}."))
            if not self._refusal:
                kept = files.set_aside(self._path).name
                self._worker.post(Notice(f"It is kept as {kept}, and you start afresh."))
        return State()
