"""The file that a game in progress is written to, so that it outlives the process.

It is the game's demo, with notes among the lines as comments. A lock says that a running copy has
it. It is deleted only when the game is in the records and the ledger is owed nothing.

A file that has become read-only goes on as a spare copy in the data folder itself. The spare is
read in its place, and stays for as long as it does, so that its game is not counted again.
"""

import contextlib
import json
import os
import re
from collections import deque
from pathlib import Path
from typing import Any

from ropo_dos.engine.demo import MAX_BYTES
from ropo_dos.engine.game import Launch
from ropo_dos.engine.session import Toast
from ropo_dos.games.rodeo.messages import read_entry
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import RopoError, reason

VERSION = 2  # Version 1 began its game with the menu's keys, where this has `set begin`.
_NOTE = re.compile(r"^# (\w+) (.*)\n", re.MULTILINE)
_DAILY = re.compile(rb'^# daily "([0-9-]+)"$', re.MULTILINE)
_TICK = re.compile(r"^(?:# tick )?(\d+)\b", re.MULTILINE)


class Damaged(RopoError):
    pass


def unfinished(storage: Storage) -> list[Path]:
    """Newest first. Finished games are elsewhere, so their number costs nothing here."""
    folder, names = storage.data_folder() / "unfinished", set[str]()
    for place in (folder, folder.parent):
        with contextlib.suppress(OSError):
            names.update(path.name for path in place.glob("*.ride"))
    return [folder / name for name in sorted(names, reverse=True)]


def unfinished_dailies(storage: Storage) -> list[str]:
    """Their dates. Another running copy may be playing one, so this takes no lock."""
    days = []
    for path in unfinished(storage):
        for file in (path, path.parent.parent / path.name):
            with contextlib.suppress(RopoError):
                days += _DAILY.findall(files.read_limited(file, MAX_BYTES, "a saved game"))
    return [day.decode() for day in days]


def bring(theirs: Path, storage: Storage) -> bool:
    """Copy a saved game in from elsewhere, unless it has come as far here, or gone another way."""
    ours, data = storage.data_folder() / "unfinished" / theirs.name, theirs.read_bytes()
    with contextlib.suppress(TimeoutError), storage.locked(ours.with_suffix(".lock"), seconds=0):
        here = ours.read_bytes() if ours.exists() else b""
        if data != here and data.startswith(here):
            files.save(ours, data)
            return True
    return False


class Journal:
    """`write` and `note` only queue their lines. All that touches the disk is for the worker."""

    def __init__(self, path: Path, launch: Launch) -> None:
        self.path = path
        self._spare = path.parent.parent / path.name
        self.file = path  # This is whichever of those two is in use.
        self.trouble = ""  # This says why the latest flush failed, if it did.
        self.notes: dict[str, Any] = {}
        self._demo_lines: list[str] = []
        self._tick = 0
        self._worker, self._storage = launch.worker, launch.storage
        self._queued: deque[str] = deque()
        self._saved = bytearray()  # The file is known to hold this.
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

    def demo(self, more_ticks: int = 0) -> str:
        return "".join(self._demo_lines) + f"{self._tick + more_ticks} end\n"

    def write(self, lines: str, tick: int = 0) -> None:
        self._tick = max(self._tick, tick)
        self._demo_lines.append(lines)
        self._queued.append(lines)

    def note(self, name: str, value: object) -> None:
        self.notes[name] = value
        self._queued.append(f"# {name} {json.dumps(value)}\n")

    def reached(self, tick: int) -> None:
        self._tick = tick
        self.note("tick", tick)

    def flush(self, to_disk: bool = True) -> None:
        """Lines that cannot be written stay queued, and go with the next."""
        lines = self._queued.copy()
        if self._gone or not (lines or self.trouble or (to_disk and self._only_cached)):
            return
        data = "".join(lines).encode()
        try:
            self._append(data, to_disk)
        except OSError as error:
            if not self.trouble:
                text = f"{self.path.parent}: this game is not being saved: {reason(error)}."
                self._worker.post(Toast(text))
            self.trouble = f"{self.path.parent}: {reason(error)}"
            return
        self._saved += data
        self.trouble, self._only_cached = "", not to_disk
        for _ in lines:
            self._queued.popleft()

    def _append(self, data: bytes, to_disk: bool) -> None:
        if self._saved:
            try:
                with self.file.open("r+b") as file:
                    if file.seek(0, os.SEEK_END) != len(self._saved):
                        file.truncate(file.seek(len(self._saved)))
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
        files.save(self.file, bytes(self._saved) + data)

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
        self._saved = bytearray(data[: data.rfind(b"\n") + 1])
        try:
            self._read(self._saved.decode())
        except (ValueError, RecursionError) as error:
            raise Damaged(f"{self.file}: not a saved game") from error
        return True

    def _read(self, text: str) -> None:
        self.notes = {name: json.loads(value) for name, value in _NOTE.findall(text)}
        version = self.notes.get("journal")
        if isinstance(version, int) and version > VERSION:
            raise RopoError(f"{self.path}: from a newer release, so it is left as it is")
        if version not in (1, VERSION):
            raise ValueError(version)
        self._demo_lines = [_NOTE.sub("", text)]
        self._tick = max(map(int, _TICK.findall(text)), default=0)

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
        """The entry that was on its way to the ledger."""
        if "signing" not in self.notes:
            return None
        try:
            name, score, chutes, dealer = self.notes["signing"]["entry"]
            int(self.notes["signing"]["copies"])
            return read_entry(str(name), str(score), f"{chutes} {dealer}")
        except (LookupError, TypeError, ValueError) as error:
            raise Damaged(f"{self.path}: not a saved game") from error

    def is_due(self, entry: Entry, copies: int) -> bool:
        """If the ledger has gained such an entry since the first try, that try got through."""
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
        """The ledger is owed nothing now."""
        self.note("counted", True)
        self._tidy()

    def recorded(self) -> None:
        self._recorded, self._demo_lines = True, []
        self._tidy()

    def _tidy(self) -> None:
        """A file that does not know of its entry in the ledger must go, or it would add another."""
        self.flush()
        if "counted" in self.notes and (self._recorded or (self.trouble and self._signed_unmarked)):
            self.discard()
