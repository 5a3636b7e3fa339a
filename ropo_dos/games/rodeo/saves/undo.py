"""The note that an import leaves, so that it can be taken back. Use it under the folder's lock."""

import contextlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ropo_dos.games.rodeo.messages import entry_from_json
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.storage import files
from ropo_dos.support.errors import FromNewerRelease, RopoError

NAME, VERSION = ".ROPO.UNDO", 1
_LIMIT = 64 << 10


@dataclass(frozen=True)
class LastImport:
    file: str  # It changed the ledger of this name.
    without: list[Entry]  # That file would hold these if there had been no import.
    seen: list[Entry]  # It held these when this note was written.

    def caught_up(self, entries: Sequence[Entry], invented: Sequence[Entry]) -> "LastImport":
        """The note for a file that holds these by now. Whatever is new in it has been played.

        Any score that was played, however low, takes the place of an invented champion.
        """
        played = Counter(entries) - (Counter(self.seen) | Counter(self.without))
        everyone = [*self.without, *played.elements()]
        while len(everyone) > ledger.PLACES and (spare := [e for e in everyone if e in invented]):
            everyone.remove(spare[-1])
        return LastImport(self.file, ledger.best(everyone), list(entries))

    def save(self, folder: Path) -> None:
        files.save(folder / NAME, json.dumps({"version": VERSION, **vars(self)}).encode())


@contextlib.contextmanager
def replacing(folder: Path, note: LastImport) -> Iterator[None]:
    """Save the note before its import is saved. If that then fails, the earlier note stays."""
    path = folder / NAME
    earlier = path.read_bytes() if path.exists() else None
    note.save(folder)
    try:
        yield
    except (RopoError, OSError):
        with contextlib.suppress(OSError):
            path.unlink()
            if earlier:
                files.save(path, earlier)
        raise


def last_import(folder: Path) -> LastImport | None:
    path = folder / NAME
    if not path.exists():
        return None
    try:
        note = json.loads(files.read_limited(path, _LIMIT, "a note of an import"))
        if note["version"] > VERSION:
            raise FromNewerRelease(path)
        without, seen = (list(map(entry_from_json, note[key])) for key in ("without", "seen"))
        return LastImport(str(note["file"]), without, seen)
    except (LookupError, TypeError, ValueError, RecursionError):
        raise RopoError(f"{path}: damaged. The ledger's backups are beside it.") from None
