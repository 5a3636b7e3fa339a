"""The records of finished games: an SQLite file and a folder of demos, in the data folder."""

import contextlib
import heapq
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from ropo_dos.games.rodeo.saves import database
from ropo_dos.games.rodeo.saves.rebuilding import note_of, surviving_games
from ropo_dos.games.rodeo.saves.record import GameRecord, bests
from ropo_dos.games.rodeo.saves.wording import counted
from ropo_dos.storage import files
from ropo_dos.storage.protocol import DamagedDatabase, Storage
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError

_ID = re.compile(r"[\w-]+")


class Book:
    def __init__(self, storage: Storage, warn: Callable[[str], None] = say) -> None:
        self.path = storage.data_folder() / "records.db"
        self.demos = storage.data_folder() / "demos"
        self._storage, self._warn = storage, warn

    def demo_path(self, name: str) -> Path:
        return self.demos / f"{name}.demo"

    def games(self) -> list[GameRecord]:
        """Newest first. This writes nothing, unless the records are damaged."""
        with contextlib.suppress(DamagedDatabase):
            return database.read(self.path, self._storage)[::-1]
        try:
            with self._locked("cannot rebuild it"):
                return self._mended()[::-1]
        except RopoError as error:
            self._warn(f"{error}. It is damaged, and these are the games that can be found.")
            return self._survivors()[::-1]

    def add(self, game: GameRecord, demo: str) -> int:
        """Adding a game again changes nothing. Returns the best of the others in its contest."""
        with self._locked("cannot record the game"):
            games = self._mended()
            others = [each for each in games if each.id != game.id]
            if len(others) == len(games):
                self.demos.mkdir(exist_ok=True)
                files.save(self.demo_path(game.id), (demo + note_of(game)).encode())
                try:
                    database.add(self.path, [game], self._storage)
                except DamagedDatabase:  # Some damage shows only in writing.
                    self._rebuild([*games, game])
        return next((best.score for best in bests(others) if best.contest == game.contest), 0)

    def merge(self, other: "Book") -> int:
        """Add the other's games that are not here, each in its place by date. Returns how many."""
        with self._locked("cannot add the games"):
            games = self._mended()
            known = {game.id for game in games}
            # An id is the name of a file, so it must not lead to another folder.
            new = [g for g in other.games()[::-1] if g.id not in known and _ID.fullmatch(g.id)]
            self.demos.mkdir(exist_ok=True)
            for game in new:
                if other.demo_path(game.id).is_file():
                    files.save(self.demo_path(game.id), other.demo_path(game.id).read_bytes())
            if new:
                merged = heapq.merge(games, new, key=lambda g: datetime.fromisoformat(g.date))
                self._write_beside(list(merged)).replace(files.replaceable(self.path))
        return len(new)

    def _mended(self) -> list[GameRecord]:
        """The games, oldest first. A damaged file is rebuilt, so hold the lock."""
        try:
            return database.read(self.path, self._storage)
        except DamagedDatabase:
            games = self._survivors()
        self._rebuild(games)
        return games

    def _survivors(self) -> list[GameRecord]:
        return surviving_games(self.path.read_bytes(), self.demos, self._storage)

    def _write_beside(self, games: list[GameRecord]) -> Path:
        """Write these games to a temporary file beside ours, and return its path."""
        target = files.replaceable(self.path)
        new = target.with_name(f".{target.name}.tmp")
        new.unlink(missing_ok=True)
        database.add(new, games, self._storage)
        return new

    def _rebuild(self, games: list[GameRecord]) -> None:
        """The damaged file stays until the new one is whole, so a kill only means another try."""
        new = self._write_beside(games)
        kept = files.unused_name(self.path.parent, self.path.name + ".kept-{}")
        files.save(kept, self.path.read_bytes())
        count = counted(len(games), "game")
        new.replace(files.replaceable(self.path))
        self._warn(f"The damaged records are kept as {kept}, and were rebuilt with {count}.")

    @contextlib.contextmanager
    def _locked(self, failure: str) -> Iterator[None]:
        with files.errors(self.path, failure), self._storage.locked(self.path.with_suffix(".lock")):
            yield
