"""The error that a user can act on, and helpers that word it."""

import contextlib
import os
from collections.abc import Iterator


class RopoError(Exception):
    """Trouble that the user can act on. The message names the file or value, and the cause."""


class FromNewerRelease(RopoError):
    def __init__(self, path: object) -> None:
        super().__init__(f"{path}: from a newer release, so it is left as it is")


@contextlib.contextmanager
def errors_at(where: object) -> Iterator[None]:
    """Put a file's name, or another place, in front of the message of any error in the block."""
    try:
        yield
    except RopoError as error:
        raise RopoError(f"{where}: {error}") from None


def whole_number(text: str, allowed: range, what: str) -> int:
    digits = text.removeprefix("-")
    if digits.isascii() and digits.isdigit() and len(digits) <= 20 and int(text) in allowed:
        return int(text)
    raise RopoError(f"{what} is a number from {allowed[0]} to {allowed[-1]}, not {text[:24]!r}")


def reason(error: OSError) -> str:
    """The system's words for a failure, without Python's decoration."""
    # Windows has longer words of its own for a missing file, which differ from call to call.
    missing = isinstance(error, FileNotFoundError) and error.errno
    words = os.strerror(missing) if missing else error.strerror or str(error)
    return words[:1].lower() + words[1:]
