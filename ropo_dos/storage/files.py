"""Reading with a limit, and saving so that no failure or kill can tear a file."""

import contextlib
import errno
import itertools
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ropo_dos.support.errors import RopoError, reason


class CannotRead(RopoError):
    """The file's bytes are out of reach. It may well be sound, so it must be left as it is."""


def too_large(name: object, limit: int, kind: str) -> RopoError:
    size = f"{limit >> 20} MiB" if limit >= 1 << 20 else f"{limit >> 10} KiB"
    return RopoError(f"{name}: too large for {kind} (the limit is {size})")


def read_limited(path: Path, limit: int, kind: str) -> bytes:
    """Read a file, or refuse at once one that is too large to be `kind` ("a ledger")."""
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):  # Opening a pipe could wait for ever.
            what = "a folder" if stat.S_ISDIR(mode) else "a device or pipe"
            raise CannotRead(f"{path}: this is {what}, not {kind}")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise CannotRead(f"{path}: {reason(error)}") from error
    if len(data) > limit:
        raise too_large(path, limit, kind)
    return data


def is_read_only(path: Path) -> bool:
    """The file's own mark counts even for a user, such as root, who could ignore it."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def links_into_dos_folder(path: Path) -> bool:
    """Whether this is a link to a file beside a DOS program, which may depend on that file."""
    try:
        beside = Path(os.path.realpath(path)).parent.iterdir() if path.is_symlink() else ()
        return any(file.suffix.upper() == ".EXE" for file in beside)
    except OSError:
        return False


def replaceable(path: Path) -> Path:
    """The file that a write to this path would replace. Raises OSError if it must stay as it is."""
    if links_into_dos_folder(path):
        raise PermissionError(errno.EPERM, f"the file {path.name} is a link into a DOS folder")
    _refuse_read_only(path)
    return Path(os.path.realpath(path))  # Any other link keeps pointing at the new file.


def _refuse_read_only(path: Path) -> None:
    if is_read_only(path):
        raise PermissionError(errno.EACCES, f"the file {path.name} is read-only")


def save(path: Path, data: bytes) -> None:
    """Replace one of our own files, while holding its lock.

    The temporary name is fixed, so that the next save removes a file that a kill left behind.
    """
    with replacing(path, f".{path.name}.tmp") as file:
        file.write(data)


@contextlib.contextmanager
def replacing(path: Path, temporary_name: str) -> Iterator[BinaryIO]:
    """Write a temporary file, flush it to disk, and put it in the file's place."""
    path = replaceable(path)
    temporary = path.with_name(temporary_name)
    try:
        temporary.unlink(missing_ok=True)  # A kill may have left it, or it may be a link.
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            temporary.chmod(stat.S_IMODE(path.stat().st_mode))
        temporary.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise
    with contextlib.suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def unused_name(folder: Path, pattern: str, *companions: str) -> Path:
    """The name in `pattern` with the first number from 1 that is free in its companions too."""
    taken = {path.name.upper() for path in folder.iterdir()}

    def is_free(number: int) -> bool:
        return all(each.format(number).upper() not in taken for each in (pattern, *companions))

    return folder / pattern.format(next(filter(is_free, itertools.count(1))))


def set_aside(path: Path) -> Path:
    """Rename a file that we cannot use, so that it is kept. Returns its new path."""
    _refuse_read_only(path)
    return path.rename(unused_name(path.parent, path.name + ".kept-{}"))


def find_file(folder: Path, name: str) -> Path | None:
    """The file of that name in any letter case, exact upper case first."""
    try:
        matches = [path for path in folder.iterdir() if path.name.upper() == name.upper()]
    except (FileNotFoundError, NotADirectoryError):
        return None
    return min(matches, key=lambda path: (not path.name.isupper(), path.name), default=None)


@contextlib.contextmanager
def errors(path: object, failure: str = "") -> Iterator[None]:
    """Turn the system's error into ours, as in "PATH: cannot save: no space left on device"."""
    try:
        yield
    except OSError as error:
        where = f"{path}: {failure}" if failure else path
        raise RopoError(f"{where}: {reason(error)}") from error
