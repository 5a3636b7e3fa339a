"""Named values that set up a program: the headers of a demo."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from ropo_dos._base import RopoError


class Header(NamedTuple):
    name: str
    text: str  # all that follows the name
    where: str = ""  # file and line, for errors

    @property
    def value(self) -> str:
        """The text without its comment."""
        return self.text.partition("#")[0].strip()


@contextlib.contextmanager
def blaming(where: str) -> Iterator[None]:
    """Put a place in front of any error's message."""
    try:
        yield
    except RopoError as error:
        raise RopoError(f"{where}: {error}") from None


def whole_number(text: str, allowed: range, what: str) -> int:
    digits = text.removeprefix("-")
    if digits.isascii() and digits.isdigit() and len(digits) <= 20 and int(text) in allowed:
        return int(text)
    raise RopoError(f"{what} is a number from {allowed[0]} to {allowed[-1]}, not {text[:24]!r}")
