"""Writes messages to the console safely."""

import contextlib
import sys


def say(text: str) -> None:
    """Tell the user something that is not a result. No control code reaches the terminal."""
    if sys.stderr:
        with contextlib.suppress(OSError):
            print("\n".join(map(printable, text.split("\n"))), file=sys.stderr)


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)
