"""The console: whether there is one, and output made safe for any file's name or argument."""

import contextlib
import errno
import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from ropo_dos.support.console import printable

# These are the control codes but for tab and line feed, and the marks that reverse text.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class _Filtered:
    """A text stream that shows a control code as `?`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with _closed_pipes():
            return self._stream.write(_CONTROLS.sub("?", text))

    def flush(self) -> None:
        with _closed_pipes():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextlib.contextmanager
def safe_output() -> Iterator[None]:
    """Print UTF-8 with no control codes. A failure to print is raised before the block is left."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if not sys.stdout:
        yield
        return
    with contextlib.redirect_stdout(_Filtered(sys.stdout)):
        try:
            yield
        finally:
            _flush()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and print its own report of the failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


@contextlib.contextmanager
def _closed_pipes() -> Iterator[None]:
    """Windows reports a write to a closed pipe as an invalid argument."""
    try:
        yield
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


def ask(question: str) -> str | None:
    """The answer in lower case, or None if there is nobody to ask."""
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        return None
    try:
        return input(f"{printable(question)} ").strip().lower()
    except EOFError:
        return None


def no_console() -> bool:
    """This is so under pythonw, or from a desktop icon whose output goes to a log or nowhere."""
    try:
        descriptor = sys.stderr.fileno()
        status = os.fstat(descriptor)
    except (AttributeError, OSError):
        return sys.stderr is None
    if sys.platform == "win32":
        # There a console and `nul` are both devices with no inode, and only a console has a size.
        with contextlib.suppress(OSError, ValueError):
            os.get_terminal_size(descriptor)
            return False
        return stat.S_ISCHR(status.st_mode)
    return stat.S_ISSOCK(status.st_mode) or os.path.samestat(status, Path(os.devnull).stat())
