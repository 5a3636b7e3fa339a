"""What a platform must supply before anything can be stored. `disk` is the desktop's.

Files themselves are read and written through `pathlib`, which works in a browser's Python too.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

from ropo_dos.support.errors import RopoError

LOCK_SECONDS = 10.0


class DamagedDatabase(RopoError):
    def __str__(self) -> str:
        return "the database is damaged"


class Sql(Protocol):
    def __call__(self, statement: str, values: Sequence[object] = (), /) -> list[Any]:
        """Run one statement of SQLite, and return its rows."""


class Storage(Protocol):
    def data_folder(self) -> Path: ...

    def config_folder(self) -> Path: ...

    def locked(self, path: Path, seconds: float = LOCK_SECONDS) -> AbstractContextManager[None]:
        """Hold a lock against other running copies, and make its folder if that is missing.

        A kill frees the lock. TimeoutError means that another copy kept it for all those seconds.
        """

    def database(self, path: Path) -> AbstractContextManager[Sql]:
        """Open or make an SQLite file, and commit at the end. Raises DamagedDatabase or OSError."""
