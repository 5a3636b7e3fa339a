"""The SAUCE record, which ends many art files and says how they are meant to be shown."""

from typing import NamedTuple

from ropo_dos.pc.screen import COLUMNS

_RECORD, _COMMENT_LINE = 128, 64
# These are offsets in the record.
_DATA_TYPE, _FILE_TYPE, _WIDTH, _COMMENT_LINES, _FLAGS = 94, 95, 96, 104, 105
_CHARACTERS, _BINARY_TEXT = 1, 5  # These are data types.
_ASCII_AND_ANSI = (0, 1, 2)  # These file types of characters have a width and flags.
_WIDTHS = range(1, 1001)  # 0 means that none is stated, and a greater one is a mistake.


class Sauce(NamedTuple):
    width: int
    bright_paper: bool  # Artists know this as iCE colours.
    binary: bool  # The art is characters and attributes, and not text.


def split_sauce(data: bytes) -> tuple[bytes, Sauce | None]:
    """The art without the record and its comments, and what the record says."""
    art, record = data[:-_RECORD], data[-_RECORD:]
    if len(record) < _RECORD or not record.startswith(b"SAUCE"):
        return data, None
    comments = len(art) - record[_COMMENT_LINES] * _COMMENT_LINE - len(b"COMNT")
    if record[_COMMENT_LINES] and art[max(comments, 0) :].startswith(b"COMNT"):
        art = art[:comments]
    sauce = _read(record)
    ends_in_an_attribute = sauce and sauce.binary and len(art) % 2 == 0
    return art if ends_in_an_attribute else art.removesuffix(b"\x1a"), sauce


def _read(record: bytes) -> Sauce | None:
    binary = record[_DATA_TYPE] == _BINARY_TEXT
    if binary:
        width = 2 * record[_FILE_TYPE]
    elif record[_DATA_TYPE] == _CHARACTERS and record[_FILE_TYPE] in _ASCII_AND_ANSI:
        width = int.from_bytes(record[_WIDTH : _WIDTH + 2], "little")
    else:
        return None
    return Sauce(width if width in _WIDTHS else COLUMNS, bool(record[_FLAGS] & 1), binary)
