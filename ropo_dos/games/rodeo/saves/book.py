"""The records of finished games: an SQLite file and a folder of demos, in the data folder."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from ropo_dos._base import RopoError, reason, say
from ropo_dos.games.rodeo.saves.rebuilding import note_of, surviving_games
from ropo_dos.games.rodeo.saves.record import GameRecord, bests
from ropo_dos.storage import files
from ropo_dos.storage.folders import data_folder


class Book:
    """Its methods import `database` themselves, since no start needs SQLite."""

    def __init__(self, warn: Callable[[str], None] = say) -> None:
        self.path = data_folder() / "records.db"
        self.demos = data_folder() / "demos"
        self._warn = warn

    def demo_path(self, name: str) -> Path:
        return self.demos / f"{name}.demo"

    def games(self) -> list[GameRecord]:
        """Newest first. This writes nothing, unless the records are damaged."""
        from ropo_dos.games.rodeo.saves import database

        with contextlib.suppress(database.DamagedDatabase):
            return database.read(self.path)[::-1]
        try:
            with self._locked("cannot rebuild it"):
                return self._mended()[::-1]
        except RopoError as error:
            self._warn(f"{error}. It is damaged, and these are the games that can be found.")
            return surviving_games(self.path.read_bytes(), self.demos)[::-1]

    def add(self, game: GameRecord, demo: str) -> int:
        """Adding a game again changes nothing. Returns the best of the others in its contest."""
        from ropo_dos.games.rodeo.saves import database

        with self._locked("cannot record the game"):
            games = self._mended()
            others = [each for each in games if each.id != game.id]
            if len(others) == len(games):
                self.demos.mkdir(exist_ok=True)
                files.save(self.demo_path(game.id), (demo + note_of(game)).encode())
                try:
                    database.add(self.path, [game])
                except database.DamagedDatabase:  # Some damage shows only in writing.
                    self._replace([*games, game])
        return next((best.score for best in bests(others) if best.contest == game.contest), 0)

    def as_json(self, game: GameRecord) -> dict[str, object]:
        return {
            **game._asdict(),
            "daily": game.daily or None,
            "best_hand": game.best_hand or None,
            "aids": game.visible_aids,
            "practice": game.practice,
            "standard": game.standard,
            "demo": str(self.demo_path(game.id)),
        }

    def _mended(self) -> list[GameRecord]:
        """The games, oldest first, from a file that is sound afterwards."""
        from ropo_dos.games.rodeo.saves import database

        try:
            return database.read(self.path)
        except database.DamagedDatabase:
            games = surviving_games(self.path.read_bytes(), self.demos)
        self._replace(games)
        return games

    def _replace(self, games: list[GameRecord]) -> None:
        """The damaged file stays until the new one is whole, so a kill only means another try."""
        from ropo_dos.games.rodeo.saves import database

        target = files.replaceable(self.path)
        new = target.with_name(f".{target.name}.tmp")
        new.unlink(missing_ok=True)
        database.add(new, games)
        kept = files.unused_name(self.path.parent, self.path.name + ".kept-{}")
        files.save(kept, self.path.read_bytes())
        new.replace(target)
        count = f"{len(games):,} game{'' if len(games) == 1 else 's'}"
        self._warn(f"The damaged records are kept as {kept}, and were rebuilt with {count}.")

    @contextlib.contextmanager
    def _locked(self, failure: str) -> Iterator[None]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with files.locked(self.path.with_suffix(".lock")):
                yield
        except OSError as error:
            raise RopoError(f"{self.path}: {failure}: {reason(error)}") from error
