"""The SQLite file of finished games. Reading it always checks it."""

from collections.abc import Sequence
from pathlib import Path

from ropo_dos.games.rodeo.saves.record import GameRecord, checked_record
from ropo_dos.storage import files
from ropo_dos.storage.protocol import DamagedDatabase, Storage
from ropo_dos.support.errors import FromNewerRelease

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


def read(path: Path, storage: Storage) -> list[GameRecord]:
    """Oldest first. This creates nothing."""
    if not path.exists():
        return []
    with files.errors(path, "cannot read"), storage.database(path) as sql:
        [(version,)] = sql("PRAGMA user_version")
        ours = sql("SELECT sql FROM sqlite_master WHERE type = 'table'") == [(_TABLE,)]
        # If our own table has a version that is one bit away from ours, that is damage.
        if version > VERSION and not (ours and (version ^ VERSION).bit_count() == 1):
            raise FromNewerRelease(path)
        if not (ours and version == VERSION and sql("PRAGMA integrity_check(1)") == [("ok",)]):
            raise DamagedDatabase
        rows = sql(f"SELECT {_COLUMNS} FROM games ORDER BY rowid")
    try:
        return [checked_record(row) for row in rows]
    except ValueError as error:
        raise DamagedDatabase from error


def add(path: Path, games: Sequence[GameRecord], storage: Storage) -> None:
    """This makes the file if there is none."""
    with files.errors(path, "cannot record the game"), storage.database(path) as sql:
        sql("BEGIN IMMEDIATE")
        if sql("PRAGMA user_version") == [(0,)]:
            sql(_TABLE)
            sql(f"PRAGMA user_version = {VERSION}")
        sql(_COPIES)
        for game in games:
            sql(_INSERT, game)
