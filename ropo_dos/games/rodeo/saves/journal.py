"""The file that a game in progress is written to, so that it outlives the process.

It is the game's demo, with notes among the lines as comments. A lock says that a running copy has
it. It is deleted only when the game is in the records and its score is settled.

If the file becomes read-only, writing goes on in a spare copy in the data folder itself. The spare
is read in its place, and is deleted only after it, so that the game is not counted again.
"""

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Any

from ropo_dos.engine.demo import MAX_BYTES
from ropo_dos.engine.game import Launch
from ropo_dos.engine.session import Toast
from ropo_dos.games.rodeo.demos import resumed
from ropo_dos.games.rodeo.messages import entry_from_json
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.program import Resumed
from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import FromNewerRelease, RopoError, reason

VERSION = 2  # Version 1 began its game with the menu's keys, where this has `set begin`.
_NOTE = re.compile(r"^# (\w+) (.*)\n", re.MULTILINE)
_DAILY = re.compile(rb'^# daily "([0-9-]+)"$', re.MULTILINE)
_TICK = re.compile(r"^(?:# tick )?(\d{1,20})\b", re.MULTILINE)


class Damaged(RopoError):
    """The file is no saved game, so it may be set aside."""


def unfinished(storage: Storage) -> list[Path]:
    """Newest first. Finished games are elsewhere, so their number costs nothing here."""
    folder, names = storage.data_folder() / "unfinished", set[str]()
    for place in (folder, folder.parent):
        with contextlib.suppress(OSError):
            names.update(path.name for path in place.glob("*.ride"))
    return [folder / name for name in sorted(names, reverse=True)]


def unfinished_dailies(storage: Storage) -> list[str]:
    """The dates of those dailies. Another running copy may be playing one, so no lock is taken."""
    days = []
    for path in unfinished(storage):
        for file in (path, path.parent.parent / path.name):
            with contextlib.suppress(RopoError):
                days += _DAILY.findall(files.read_limited(file, MAX_BYTES, "a saved game"))
    return [day.decode() for day in days]


def bring(theirs: Path, storage: Storage) -> bool:
    """Copy a saved game in from elsewhere, if it is new here or carries on where ours stops."""
    ours, data = storage.data_folder() / "unfinished" / theirs.name, theirs.read_bytes()
    with contextlib.suppress(TimeoutError), storage.locked(ours.with_suffix(".lock"), seconds=0):
        here = ours.read_bytes() if ours.exists() else b""
        if data != here and data.startswith(here):
            files.save(ours, data)
            return True
    return False


class Journal:
    """`write` and `note` only add to the text in memory. Only the worker writes the file."""

    def __init__(self, path: Path, launch: Launch) -> None:
        self.path = path
        self._spare = path.parent.parent / path.name
        self.file = path  # This is whichever of those two is in use.
        self.trouble = ""  # This says why the latest flush failed, if it did.
        self.notes: dict[str, Any] = {}
        self._worker, self._storage = launch.worker, launch.storage
        self._text = bytearray()
        self._saved = 0  # The file is known to hold so many bytes of that text.
        self._lock, self._locked = contextlib.ExitStack(), False
        self._signed_unmarked = False  # The ledger may have an entry that the file does not note.
        self._only_cached = False  # The system has lines that the disk may not.
        self._recorded = self._gone = False

    @classmethod
    def begin(cls, opening: str, notes: dict[str, Any], launch: Launch) -> "Journal":
        name = f"{launch.now():%Y%m%d-%H%M%S}-{os.urandom(3).hex()}.ride"
        journal = cls(launch.storage.data_folder() / "unfinished" / name, launch)
        for key, value in {"journal": VERSION, **notes}.items():
            journal.note(key, value)
        journal.write(opening)
        return journal

    @property
    def never_saved(self) -> bool:
        """Whether every try to write the file has failed."""
        return bool(self.trouble and not self._saved)

    @property
    def daily(self) -> str:
        """The game's date, if it is a daily."""
        return str(self.notes.get("daily", ""))

    @property
    def aids(self) -> list[str]:
        return [aid for aid in str(self.notes.get("aids", "")).split(", ") if aid]

    def demo(self, more_ticks: int = 0) -> str:
        """The game so far, without the notes."""
        text = self._text.decode()
        end = max(map(int, _TICK.findall(text)), default=0) + more_ticks
        return _NOTE.sub("", text) + f"{end} end\n"

    def replayed(self) -> Resumed:
        try:
            return resumed(self.demo())
        except RopoError as error:
            raise Damaged(f"{self.path}: {error}") from error

    def write(self, lines: str) -> None:
        self._text += lines.encode()

    def note(self, name: str, value: object) -> None:
        self.notes[name] = value
        self.write(f"# {name} {json.dumps(value)}\n")

    def flush(self, to_disk: bool = True) -> None:
        """Lines that cannot be written now go with the next ones."""
        data = self._text[self._saved :]
        if self._gone or not (data or self.trouble or (to_disk and self._only_cached)):
            return
        try:
            self._append(data, to_disk)
        except OSError as error:
            if not self.trouble:
                text = f"{self.path.parent}: this game is not being saved: {reason(error)}."
                self._worker.post(Toast(text))
            self.trouble = f"{self.path.parent}: {reason(error)}"
            return
        self._saved += len(data)
        self.trouble, self._only_cached = "", not to_disk

    def _append(self, data: bytearray, to_disk: bool) -> None:
        if self._saved:
            try:
                with self.file.open("r+b") as file:
                    if file.seek(0, os.SEEK_END) != self._saved:
                        file.truncate(file.seek(self._saved))
                    file.write(data)
                    file.flush()
                    if to_disk:
                        os.fsync(file.fileno())
                return
            except PermissionError:
                self.file = self._spare
            except FileNotFoundError:
                pass  # It has been deleted, so it is written anew.
        self.file.parent.mkdir(parents=True, exist_ok=True)
        if not self._locked:
            self._take_lock()
        files.save(self.file, bytes(self._text[: self._saved] + data))

    def claim(self) -> bool:
        """Lock and read the file. False means that another copy has it, or has finished it."""
        try:
            self._take_lock()
            self.file = self._spare if self._spare.exists() else self.path
            if not self.file.exists():
                self.discard()
                return False
        except TimeoutError:
            return False
        except OSError as error:
            raise RopoError(f"{self.path}: {reason(error)}") from error
        # A power cut may leave half a line, or zeros in place of the last ones.
        data = files.read_limited(self.file, MAX_BYTES, "a saved game").partition(b"\0")[0]
        self._text = bytearray(data[: data.rfind(b"\n") + 1])
        self._saved = len(self._text)
        try:
            self._read_notes()
        except (ValueError, RecursionError) as error:
            raise Damaged(f"{self.file}: not a saved game") from error
        return True

    def _read_notes(self) -> None:
        self.notes = {name: json.loads(value) for name, value in _NOTE.findall(self._text.decode())}
        version = self.notes.get("journal")
        if isinstance(version, int) and version > VERSION:
            raise FromNewerRelease(self.path)
        if version not in (1, VERSION):
            raise ValueError(version)

    def release(self) -> None:
        self._lock.close()
        self._locked = False

    def discard(self) -> None:
        self._gone, self.trouble = True, ""
        with contextlib.suppress(OSError):
            self.path.unlink(missing_ok=True)
            self._spare.unlink(missing_ok=True)
        self.release()
        for path in (self.path, self._spare):
            with contextlib.suppress(OSError):
                path.with_suffix(".lock").unlink(missing_ok=True)

    def _take_lock(self) -> None:
        def take(path: Path) -> None:
            self._lock.enter_context(self._storage.locked(path.with_suffix(".lock"), seconds=0))

        try:
            take(self.path)
        except PermissionError:
            take(self._spare)
        self._locked = True

    @property
    def signature(self) -> Entry | None:
        """The entry that an earlier run began to add to the ledger."""
        if "signing" not in self.notes:
            return None
        try:
            int(self.notes["signing"]["copies"])
            return entry_from_json(self.notes["signing"]["entry"])
        except (LookupError, TypeError, ValueError) as error:
            raise Damaged(f"{self.path}: not a saved game") from error

    def is_due(self, entry: Entry, copies: int) -> bool:
        """Whether to add the entry to a ledger that has so many `copies` of it already.

        The first try notes that number. If the ledger has more later, that try got through.
        """
        if "signing" not in self.notes:
            self.note("signing", {"entry": entry, "copies": copies})
        if copies > int(self.notes["signing"]["copies"]):
            return False
        self.flush()
        self._signed_unmarked = bool(self.trouble)
        undeletable = self._saved and any(map(files.is_read_only, (self.path, self.path.parent)))
        if self.trouble and undeletable:
            raise RopoError(f"{self.trouble}, so the game waits there to be counted")
        return True

    def counted(self) -> None:
        """The score is in the ledger now, or has no place there."""
        self.note("counted", True)
        self._tidy()

    def recorded(self) -> None:
        """The game and its demo are in the records now."""
        self._recorded = True
        self._tidy()

    def _tidy(self) -> None:
        """Delete the file when all is done, or if it could not note an entry and may repeat it."""
        self.flush()
        if "counted" in self.notes and (self._recorded or (self.trouble and self._signed_unmarked)):
            self.discard()
