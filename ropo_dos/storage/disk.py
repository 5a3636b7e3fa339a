"""The desktop's storage. This module itself keeps the `Storage` protocol.

Each library is imported where it is used, since most commands need few of them or none.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from ropo_dos.storage.protocol import LOCK_SECONDS, DamagedDatabase, Sql

_APP = "ropo-dos"
_SIGNS_OF_DAMAGE = ("CORRUPT", "NOTADB", "ERROR", "CONSTRAINT", "TOOBIG")
_WRITE_FORMAT_AT = 18  # SQLite takes a file for read-only if this byte is above 2.


def data_folder() -> Path:
    import platformdirs

    return platformdirs.user_data_path(_APP, appauthor=False)


def config_folder() -> Path:
    import platformdirs

    return platformdirs.user_config_path(_APP, appauthor=False, roaming=True)


def cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path(_APP, appauthor=False)


@contextlib.contextmanager
def locked(path: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    import filelock

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(path, thread_local=False).acquire(seconds, poll_interval=0.01):
            yield
    except filelock.Timeout as error:
        raise TimeoutError("another running copy is using it") from error


@contextlib.contextmanager
def database(path: Path) -> Iterator[Sql]:
    import sqlite3

    try:
        with contextlib.closing(sqlite3.connect(path, timeout=LOCK_SECONDS)) as db, db:
            yield lambda statement, values=(): db.execute(statement, values).fetchall()
    except (sqlite3.Error, UnicodeError, MemoryError) as error:
        # An error with no name comes from Python, which could not make a value of the bytes.
        kind = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").rpartition("SQLITE_")[2]
        if kind.startswith(_SIGNS_OF_DAMAGE) or (kind == "READONLY" and _unknown_format(path)):
            raise DamagedDatabase from error
        raise OSError(str(error)) from error


def _unknown_format(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(_WRITE_FORMAT_AT)
        return file.read(1) > b"\2"
