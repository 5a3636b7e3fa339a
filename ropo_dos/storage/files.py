"""Reading with a limit, and saving so that no failure or kill can tear a file."""

import contextlib
import itertools
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ropo_dos._base import RopoError, reason

LOCK_SECONDS = 10.0


def too_large(name: object, limit: int, kind: str) -> RopoError:
    size = f"{limit >> 20} MiB" if limit >= 1 << 20 else f"{limit >> 10} KiB"
    return RopoError(f"{name}: too large for {kind} (the limit is {size})")


def read_limited(path: Path, limit: int, kind: str) -> bytes:
    """Read a file, or refuse at once one that is too large to be `kind` ("a ledger")."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # opening a pipe could wait for ever
            what = "a folder" if stat.S_ISDIR(mode) else "a device or pipe"
            raise RopoError(f"{path}: this is {what}, not {kind}")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise RopoError(f"{path}: {reason(error)}") from error
    if len(data) > limit:
        raise too_large(path, limit, kind)
    return data


@contextlib.contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Open an output file that the user asked for."""
    try:
        with path.open("wb") as file:
            yield file
    except OSError as error:
        raise RopoError(f"{path}: cannot write: {reason(error)}") from error


def save(path: Path, data: bytes) -> None:
    """Write a temporary file, flush it to disk, and put it in the file's place.

    Hold the file's lock while calling this: the temporary name is fixed, so kills leave no litter.
    """
    path = Path(os.path.realpath(path))  # a link keeps pointing at the saved file
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            temporary.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
        temporary.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def unused_name(folder: Path, pattern: str) -> Path:
    """The first free name that a number from 1 gives in `pattern`, in any letter case."""
    taken = {path.name.upper() for path in folder.iterdir()}
    names = (pattern.format(number) for number in itertools.count(1))
    return folder / next(name for name in names if name.upper() not in taken)


def set_aside(path: Path) -> Path:
    """Rename a file that we cannot use, so that it is kept. Returns its new path."""
    return path.rename(unused_name(path.parent, path.name + ".kept-{}"))


@contextlib.contextmanager
def locked(path: Path, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    """Hold a lock file. The system frees it if we are killed. Raises TimeoutError."""
    import filelock  # slow to import, and most runs start without a save

    lock = filelock.FileLock(path)
    try:
        lock.acquire(timeout=seconds, poll_interval=0.01)
    except filelock.Timeout as error:
        raise TimeoutError("another running copy is using it") from error
    try:
        yield
    finally:
        lock.release()
