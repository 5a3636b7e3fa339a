"""The one writer for the files that a user asks for, such as pictures, sound and demos.

An output appears whole or not at all. It replaces only an empty file or one of its own kind, and
never an input or another output. A pipe or a device is simply written to.
"""

import contextlib
import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ropo_dos.storage import files
from ropo_dos.support.errors import RopoError

_HEAD_BYTES = 4096
_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


class FileKind(NamedTuple):
    """The kind of file that an output is, and so may replace."""

    name: str  # It completes the words "this is not".
    recognises: Callable[[bytes], bool]  # It is given the first 4096 bytes of a file.


NEW_FILE = FileKind("empty", lambda head: False)  # Such an output replaces nothing.


def check(
    outputs: Iterable[tuple[Path | None, FileKind]], inputs: Iterable[Path | None] = ()
) -> None:
    """Refuse a command's outputs before any of them is written. A path of None is passed over."""
    read = [path for path in inputs if path]
    written: list[Path] = []
    for path, kind in outputs:
        with files.errors(path, "cannot write"):
            if path is None or _is_stream(path):
                continue
            if any(_same_file(path, other) for other in read):
                raise RopoError(f"{path}: that is the input, so it is not written over")
            if any(_same_file(path, other) for other in written) or _is_stdout(path):
                raise RopoError(f"{path}: two outputs cannot go to one file")
            _check_content(path, kind)
            files.replaceable(path).parent.stat()  # This raises if the folder is missing.
        written.append(path)


def write(path: Path, kind: FileKind, data: bytes, inputs: Iterable[Path | None] = ()) -> None:
    with writing(path, kind, inputs) as file:
        file.write(data)


@contextlib.contextmanager
def writing(path: Path, kind: FileKind, inputs: Iterable[Path | None] = ()) -> Iterator[BinaryIO]:
    """Write in pieces. The file takes its place only if the block ends without an error."""
    check([(path, kind)], inputs)
    temporary = f".ropo-{os.urandom(6).hex()}.tmp"
    with (
        files.errors(path, "cannot write"),
        path.open("ab") if _is_stream(path) else files.replacing(path, temporary) as file,
    ):
        yield file


def begin(path: Path, kind: FileKind, start: bytes) -> BinaryIO:
    """Write the start of a file that will grow. Until it is closed, nobody else can begin it."""
    check([(path, kind)])
    with files.errors(path, "cannot write"):
        if _is_stream(path):
            stream = path.open("ab", buffering=0)
            stream.write(start)
            return stream
        # Windows needs no claim on the old file, since it refuses to replace one that is open.
        with contextlib.nullcontext() if sys.platform == "win32" else _claim(path):
            write(path, kind, start)
            return _claim(path)


def _claim(path: Path) -> BinaryIO:
    """Open a file with a lock on it, which the system frees if we are killed."""
    file = path.open("ab", buffering=0)
    if not (_try_lock(file) and os.path.samestat(os.fstat(file.fileno()), path.stat())):
        file.close()
        raise RopoError(f"{path}: another running game is writing to it")
    return file


def _try_lock(file: BinaryIO) -> bool:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return error.errno != errno.EWOULDBLOCK  # Some network drives have no locks at all.
    return True


def _check_content(path: Path, kind: FileKind) -> None:
    with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        if head and not kind.recognises(head):
            raise RopoError(
                f"{path}: this is not {kind.name}, so it is not written over. Give another name."
            )


def _is_stream(path: Path) -> bool:
    """Whether this is a pipe, a device, or a file that the shell has opened for us."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    return bool(_DESCRIPTOR.fullmatch(str(path))) or not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _is_stdout(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False
