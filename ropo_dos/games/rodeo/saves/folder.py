"""The game folder: which file holds the scores, and how one is added without harming any."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ropo_dos.engine.game import Launch
from ropo_dos.games.rodeo.look.choice import LEARNED
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves import matching, reading, undo
from ropo_dos.games.rodeo.saves.reading import DAT, EXE, NEW, SCR, LedgerFile
from ropo_dos.legacy import screens, sources
from ropo_dos.pc.screen import Screen
from ropo_dos.storage import files
from ropo_dos.storage.settings import Settings
from ropo_dos.support.assets import bundled
from ropo_dos.support.errors import RopoError

_LOCK = ".ROPO.LCK"
_CHAMPIONS_PLACED = ".champions-placed"  # With this mark, a deleted ledger stays deleted.


def champions() -> list[Entry]:
    """The players whom we invented."""
    return ledger.decode(bundled(f"original_data/{DAT}").read_bytes()) or []


def real(entries: Sequence[Entry], limits: matching.Limits) -> list[Entry]:
    """The entries without our champions, even where the original has cut their names or scores."""
    invented = champions()
    return [entry for entry in entries if not any(limits.same(entry, one) for one in invented)]


@dataclass
class Ledgers:
    """A folder's two score files at one moment."""

    dat: LedgerFile | None
    new: LedgerFile | None
    target: Path  # This file takes the saves.
    dos_folder: bool  # The original may be using this folder.

    @property
    def files(self) -> list[LedgerFile]:
        return [file for file in (self.dat, self.new) if file]

    @property
    def entries(self) -> list[Entry]:
        return ledger.best(reading.usable_in(self.files))

    @property
    def written(self) -> LedgerFile | None:
        """The target as it was read, if it exists."""
        return self.new if self.target.name.upper() == NEW else self.dat

    @property
    def own(self) -> list[Entry]:
        """The target's entries."""
        return self.written.usable if self.written else []

    @property
    def fixed(self) -> list[Entry]:
        """The entries of a ROPO.DAT that is not the target."""
        return self.dat.usable if self.dat and self.dat is not self.written else []

    def extended(self, own: Sequence[Entry], more: Sequence[Entry]) -> list[Entry]:
        """What the target must hold in place of `own`, for the ledger to gain `more`."""
        return ledger.best(matching.extended(self.fixed, own, more, reading.limits_of(self.files)))


class GameFolder:
    def __init__(self, path: Path | None, settings: Settings, look: str = LEARNED) -> None:
        """`look` names the look whose layout is tried first on a foreign file."""
        self.path = path or settings.storage.data_folder()
        self.settings, self.look = settings, look
        self._default = path is None

    @classmethod
    def of(cls, launch: Launch) -> "GameFolder":
        arguments = launch.arguments
        return cls(arguments.folder, launch.settings, arguments.look_folder or LEARNED)

    def prepare(self) -> bool:
        """Make a missing folder and place the champions, once. Returns whether it did."""
        with files.errors(self.path, "cannot make the game folder"):
            if (self.path / _CHAMPIONS_PLACED).exists() if self._default else self.path.exists():
                return False
            with self.settings.storage.locked(self.path / _LOCK):
                if not any(files.find_file(self.path, name) for name in (DAT, NEW, EXE)):
                    files.save(self.path / DAT, ledger.encode(champions()))
                if self._default:
                    (self.path / _CHAMPIONS_PLACED).touch()
        return True

    def read(self, layout: str | None = None) -> Ledgers:
        with files.errors(self.path, "cannot read the game folder"):
            dat, new, exe = (files.find_file(self.path, name) for name in (DAT, NEW, EXE))
        read = partial(reading.read_ledger, settings=self.settings, look=self.look)
        old = read(sources.loose_file(dat), layout=layout) if dat else None
        added = read(sources.loose_file(new)) if new else None
        if added and not added.out_of_reach and added.layout != reading.OUR_FORMAT:
            added = LedgerFile(added.label, added.data, error=f"{new}: damaged, so it is not read")
        dos_folder = bool(exe or (old and not old.ours))
        protected = dat and (files.is_read_only(dat) or files.links_into_dos_folder(dat))
        target = new or (self.path / NEW if dos_folder or protected else dat or self.path / DAT)
        return Ledgers(old, added, target, dos_folder)

    def title(self) -> Screen | None:
        with files.errors(self.path, "cannot read the game folder"):
            path = files.find_file(self.path, SCR)
        return screens.read_screen(sources.loose_file(path)).page(0) if path else None

    def add(
        self, entries: Sequence[Entry], is_due: Callable[[int, int], bool] = lambda *_: True
    ) -> list[str]:
        """Add to whatever the file holds by now. Returns what the player should be told.

        Under the lock, `is_due` is given each entry's index and how many like it there are already.
        """
        with self.changing() as ledgers:
            held = [entry for file in ledgers.files for entry in file.usable]
            due: list[Entry] = []
            for index, entry in enumerate(entries):
                if is_due(index, [*held, *due].count(entry)):
                    due.append(entry)
            self._note_played(ledgers)
            return self.write(ledgers, ledgers.extended(ledgers.own, due))

    def _note_played(self, ledgers: Ledgers) -> None:
        """Keep the last import's note current, since an undo may bring back what a save drops."""
        with contextlib.suppress(RopoError, OSError):  # The new score matters more.
            last = undo.last_import(self.path)
            if last and last.file == ledgers.target.name and ledgers.own not in ([], last.seen):
                last.caught_up(ledgers.own, champions()).save(self.path)

    @contextlib.contextmanager
    def changing(self) -> Iterator[Ledgers]:
        """Take the folder's lock and read its files again, since another copy may have saved."""
        with (
            files.errors(self.path, "cannot save"),
            self.settings.storage.locked(self.path / _LOCK),
        ):
            yield self.read()

    def write(self, ledgers: Ledgers, entries: Sequence[Entry]) -> list[str]:
        """Call this only inside `changing`. Returns what the player should be told."""
        notes, written = [], ledgers.written
        if written and written.out_of_reach:
            raise RopoError(f"{written.error}, so it is left as it is")
        if written and not written.ours:
            notes.append(f"The damaged {NEW} is kept as {files.set_aside(ledgers.target).name}.")
        if written and written.name_changes:
            notes.append(f"Names changed to fit the ledger: {', '.join(written.name_changes)}.")
        files.save(ledgers.target, ledger.encode(entries))
        return notes
