"""The SQLite file of finished games. Reading it always checks it."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from ropo_dos._base import RopoError
from ropo_dos.games.rodeo.saves.record import GameRecord, checked_record
from ropo_dos.storage import files

VERSION = 1  # A later one must change the table too, or it may be taken for damage.

_COLUMNS = ", ".join(GameRecord._fields)
_TABLE = """CREATE TABLE games (
    id TEXT NOT NULL UNIQUE, date TEXT NOT NULL, mode TEXT NOT NULL, daily TEXT NOT NULL,
    chutes INTEGER NOT NULL, dealer TEXT NOT NULL, jokers INTEGER NOT NULL,
    score INTEGER NOT NULL, cards INTEGER NOT NULL, hands INTEGER NOT NULL,
    best_hand TEXT NOT NULL, seconds INTEGER NOT NULL,
    rules TEXT NOT NULL, rules_from TEXT NOT NULL, aids TEXT NOT NULL
)"""
# SQLite has no checksums, but its check compares each row with this second copy.
_COPIES = f"CREATE INDEX IF NOT EXISTS copies ON games ({_COLUMNS})"
_INSERT = f"INSERT INTO games VALUES ({', '.join('?' * len(GameRecord._fields))})"
_SIGNS_OF_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
)
_WRITE_FORMAT_AT = 18  # SQLite takes a file for read-only if this byte is above 2.


class DamagedDatabase(RopoError):
    pass


def read(path: Path) -> list[GameRecord]:
    """Oldest first. This creates nothing."""
    if not path.exists():
        return []
    with _opened(path, "cannot read") as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        tables = db.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall()
        ours = tables == [(_TABLE,)]
        if version > VERSION and not (ours and (version ^ VERSION).bit_count() == 1):
            raise RopoError(f"{path}: from a newer release, so it is left as it is")
        sound = ours and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        if version != VERSION or not sound:
            raise DamagedDatabase(f"{path}: damaged")
        rows = db.execute(f"SELECT {_COLUMNS} FROM games ORDER BY rowid").fetchall()
        return [checked_record(row) for row in rows]


def add(path: Path, games: Sequence[GameRecord]) -> None:
    """This makes the file if there is none."""
    with _opened(path, "cannot record the game") as db, db:
        db.execute("BEGIN IMMEDIATE")
        if db.execute("PRAGMA user_version").fetchone() == (0,):
            db.execute(_TABLE)
            db.execute(f"PRAGMA user_version = {VERSION}")
        db.execute(_COPIES)
        db.executemany(_INSERT, games)


@contextlib.contextmanager
def _opened(path: Path, failure: str) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=files.LOCK_SECONDS)) as db:
            yield db
    except (sqlite3.Error, ValueError, MemoryError) as error:
        # An error with no code comes from Python, which could not make a value of the bytes.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _SIGNS_OF_DAMAGE or (code == sqlite3.SQLITE_READONLY and _unknown_format(path)):
            raise DamagedDatabase(f"{path}: damaged") from error
        raise RopoError(f"{path}: {failure}: {error}") from error


def _unknown_format(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(_WRITE_FORMAT_AT)
        return file.read(1) > b"\2"
