"""All of a player's data as one ZIP, and adding such a ZIP to the data that is here.

The ZIP holds the data folder as it is, with the settings and a mark that gives its version.
"""

import contextlib
import io
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ropo_dos.engine.demo import MAX_BYTES
from ropo_dos.games.caribstud import store as caribstud
from ropo_dos.games.rodeo.chosen import install_look
from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.choice import learned_folder
from ropo_dos.games.rodeo.saves import importing, journal, reading
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.facts import Facts
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.legacy import sources
from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.storage.settings import Settings
from ropo_dos.support.errors import RopoError

MARK, _VERSION = "BACKUP.TXT", b"ropo-backup 1"
_ADVICE = b"Drop this ZIP on Rodeo Poker, in a browser or on a desktop, or give it to ropo import."
_MOST_BYTES = 256 << 20
_PLAIN_NAME = re.compile(r"\w[\w. -]{0,99}")  # No such name leads out of its folder.


class Outcome(NamedTuple):
    lines: list[str]
    differing: list[str]  # These things are here already, and the backup has others.


def packed(storage: Storage) -> bytes:
    import zipfile  # It is slow to import, and a plain start never needs it.

    folder, data = storage.data_folder(), io.BytesIO()
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    paths["settings.toml"] = Settings(storage).path
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MARK, b"%s\n%s\n" % (_VERSION, _ADVICE))
        for name, path in sorted(paths.items()):
            if path.is_file() and path.suffix.lower() not in (".lock", ".lck"):
                archive.writestr(name, path.read_bytes())
    return data.getvalue()


def is_backup(path: Path) -> bool:
    with contextlib.suppress(RopoError):
        if sources.is_container(path):
            with sources.game_files(path, (MARK,)) as members:
                mark = sources.pick(members, MARK)
                return bool(mark and mark.read(1024, "a mark").startswith(b"ropo-backup "))
    return False


def restore(path: Path, folder: GameFolder, replace: bool = False) -> Outcome:
    """Games and scores join ours. Of anything else ours stays, unless `replace` is given.

    Restoring again changes nothing, so a restore that was cut short can simply be repeated.
    """
    with files.errors(path, "cannot bring it back"), tempfile.TemporaryDirectory() as temporary:
        there = Path(temporary)
        _unpack(path, MARK, there)
        if (there / MARK).read_bytes().splitlines()[0] != _VERSION:
            raise RopoError(f"{path}: from a newer release, so nothing is taken from it")
        folder.prepare()
        parts = _Parts(there, folder, replace)
        for part in (parts.games, parts.ledger, parts.title, parts.caribstud, parts.appearance):
            try:
                part()
            except RopoError as error:
                parts.lines.append(f"{error}.".replace(temporary, str(path)))
    return Outcome(parts.lines or ["Nothing in it needed adding."], parts.differing)


def adopt_look(path: Path, settings: Settings) -> str:
    """Copy a look's folder or ZIP in, and choose it. Returns what `install_look` does."""
    from ropo_dos.games.rodeo.look.loading import load_look

    data = settings.storage.data_folder()
    with files.errors(path, "cannot take the look"):
        data.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=data) as temporary:
            copy = Path(temporary, "look")
            _unpack(path, model.FILE_NAME.upper(), copy)
            load_look(copy)
            return install_look(copy, settings)


def _unpack(path: Path, wanted: str, target: Path) -> None:
    total = 0
    with sources.game_files(path, (wanted,)) as members:
        for member in members:
            if all(map(_PLAIN_NAME.fullmatch, member.parts)):
                data = member.read(MAX_BYTES, "one of our files")
                if (total := total + len(data)) > _MOST_BYTES:
                    raise files.too_large(path, _MOST_BYTES, "a backup or a look")
                file = target.joinpath(*member.parts)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)


class _InFolder:
    """The platform's storage, with another folder for the player's."""

    def __init__(self, folder: Path, storage: Storage) -> None:
        self._folder, self.locked, self.database = folder, storage.locked, storage.database

    def data_folder(self) -> Path:
        return self._folder

    config_folder = data_folder


class _Parts:
    """Each public method brings one part of an unpacked backup in, and tells what it did."""

    def __init__(self, there: Path, folder: GameFolder, replace: bool) -> None:
        self.lines, self.differing = list[str](), list[str]()
        self._there, self._folder, self._replace = there, folder, replace
        self._ours, self._tell = folder.settings.storage, self.lines.append
        self._theirs = _InFolder(there, self._ours)

    def games(self) -> None:
        book = Book(self._ours, self._tell)
        finished = {game.id for game in book.games()}
        waiting = [path for path in journal.unfinished(self._theirs) if path.stem not in finished]
        if rides := sum(journal.bring(path, self._ours) for path in waiting if path.is_file()):
            self._tell(f"Unfinished games, which the next start will offer: {rides:,}")
        if count := book.merge(Book(self._theirs, self._tell)):
            self._tell(f"Games added to your records: {count:,}")
        for path in self._there.glob("*.json"):
            facts, more = Facts(path.name, self._ours), Facts(path.name, self._theirs).read()
            if more.keys() - (known := facts.read()).keys():
                facts.update(more | known)

    def ledger(self) -> None:
        if any((self._there / name).exists() for name in (reading.DAT, reading.NEW)):
            source = reading.read_source(self._there, self._folder.settings)
            for file in source.ledgers:
                if file.error:
                    raise RopoError(file.error)
            report = importing.import_scores(self._folder, source.ledgers)
            if report.added:
                self._tell(f"Scores added to your ledger: {len(report.added)}")
                self.lines.extend(x for x in report.lines if x.startswith("Pushed"))

    def title(self) -> None:
        theirs = self._there / reading.SCR
        if self._takes("title screen", theirs, files.find_file(self._folder.path, reading.SCR)):
            importing.adopt_title(self._folder, theirs.read_bytes())
            self._tell("The next start has its title screen.")

    def caribstud(self) -> None:
        theirs, here = self._there / caribstud.NAME, self._ours.data_folder()
        if self._takes("CaribStud bankroll", theirs, files.find_file(here, caribstud.NAME)):
            kept = caribstud.bring(theirs, self._ours)
            self._tell("CaribStud has its bankroll." + (f" Yours is kept as {kept}." * bool(kept)))

    def appearance(self) -> None:
        """Taking a look chooses it, so the settings come after, and say whether it was chosen."""
        settings, is_new = self._folder.settings, self._folder.settings.is_new
        look, ours = learned_folder(self._theirs), learned_folder(self._ours)
        theirs = Settings(self._theirs, settings.options)
        if self._takes("look", look / model.FILE_NAME, ours / model.FILE_NAME):
            adopt_look(look, settings)
            self._tell("Its look is installed.")
        changes = {
            option: theirs[option]
            for option in settings.options
            if theirs[option] != settings[option] and not option.key.startswith("window.")
        }
        if changes and not theirs.is_new and self._may_take("settings", not is_new):
            for option, value in changes.items():
                settings.use(option, value)
            settings.save({option.key: value for option, value in changes.items()})
            self._tell("Its settings are in use.")

    def _takes(self, what: str, theirs: Path, ours: Path | None) -> bool:
        mine = ours.read_bytes() if ours and ours.is_file() else None
        differs = theirs.is_file() and theirs.read_bytes() != mine
        return differs and self._may_take(what, mine is not None)

    def _may_take(self, what: str, have_one: bool) -> bool:
        if have_one and not self._replace:
            self.differing.append(what)
        return self._replace or not have_one


def question(differing: Sequence[str]) -> str:
    return f"It differs from yours in: {', '.join(differing)}. Use the backup's instead?"
