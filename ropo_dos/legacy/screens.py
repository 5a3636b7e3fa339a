"""Reads the screen files of the period: text, raw pages, BSAVE and ANSI."""

import math
import re
import struct
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ropo_dos.legacy import identify
from ropo_dos.legacy.sauce import split_sauce
from ropo_dos.legacy.sources import MEMBER_LIMIT, Member
from ropo_dos.pc import colours, cp437
from ropo_dos.pc.screen import COLUMNS, PAGE_BYTES, ROW_BYTES, ROWS, Screen
from ropo_dos.storage.outputs import FileKind
from ropo_dos.storage.text import has_utf16_mark, text_before_ctrl_z, unicode_text
from ropo_dos.support.errors import RopoError, errors_at

_RAW = "raw characters and attributes"
_VIDEO_PAGE = 4096
_BSAVE_HEADER = 7
_BLANK = bytes(Screen())
_FILLERS = " ░▒▓█".encode("cp437")
_PICTURES = {code: cp437.GLYPHS[code] for code in (*range(0x20), 0x7F)}


class Pages(NamedTuple):
    kind: str
    total: int
    page: Callable[[int], Screen]  # This draws a page, counted from 0, when it is asked for.
    raw: bool = False  # A file of only cells cannot say whether blinking was turned off.
    note: str | None = None  # The user should know this about how it is shown.


def _is_raw_page(data: bytes) -> bool:
    try:
        return (
            len(data) == PAGE_BYTES
            and not identify.kind_of(data)
            and not _may_be_text(data)
            and parse_screen(data).kind == _RAW
        )
    except RopoError:
        return False


def _may_be_text(data: bytes) -> bool:
    """Any 4000 bytes can be shown as a page, so it is text that has to be ruled out."""
    if has_utf16_mark(data):
        return True
    for order in ("utf-16-le", "utf-16-be"):
        text = data.decode(order, "replace").rstrip("\0").replace("\x1b", "")
        if text and ("\n" in text or text.isascii()) and "".join(text.split()).isprintable():
            return True
    body = data.rstrip(b"\0\x1a")
    has_controls = len(re.findall(rb"[\0-\x07\x0e-\x19\x1c-\x1f]", body)) > len(body) // 100
    return bool(body) and not (has_controls or _has_blank_areas(data))


def _has_blank_areas(data: bytes) -> bool:
    """Whether it is mostly blank or shaded, with attributes that come in long runs."""
    char, attribute = (Counter(data[at::2]).most_common(1)[0][0] for at in (0, 1))
    changes = sum(one != other for one, other in pairwise(data[1::2]))
    return char in _FILLERS and attribute not in (char, ord("\n")) and changes < len(data) // 8


PAGE_FILE = FileKind(f"a raw page of {PAGE_BYTES} bytes", _is_raw_page)


def read_screen(member: Member) -> Pages:
    data = member.read(MEMBER_LIMIT, "a screen")
    with errors_at(member.label):
        return parse_screen(data)


def parse_screen(data: bytes) -> Pages:
    if not data:
        raise RopoError("the file is empty")
    if len(data) >= _BSAVE_HEADER and data[:2] == b"\xfd\0" and data[2] >= 0xA0:
        spare = len(data) - _BSAVE_HEADER - int.from_bytes(data[5:7], "little")
        if len(data) != PAGE_BYTES or spare in (0, 1):  # A raw page may start with any bytes.
            return _bsave(data)
    kind = identify.kind_of(data)
    if kind and len(data) != PAGE_BYTES:
        raise RopoError(f"this is {kind}, not a text screen")
    art, sauce = split_sauce(data)
    if sauce is None:
        return _art(art, COLUMNS)
    pages = _binary(art, sauce.width) if sauce.binary else _art(art, sauce.width)

    def page(index: int) -> Screen:
        return Screen(bytes(pages.page(index)), sauce.bright_paper)

    note = f"the art is {sauce.width} columns wide, and only the first {COLUMNS} fit the screen"
    return Pages(pages.kind, pages.total, page, note=note if sauce.width > COLUMNS else None)


def _binary(data: bytes, width: int) -> Pages:
    """Characters and attributes in rows of any width."""
    if not data:
        raise RopoError("the file is blank")
    rows = (data[at : at + 2 * min(width, COLUMNS)] for at in range(0, len(data), 2 * width))
    return _raw(b"".join(row + _BLANK[len(row) : ROW_BYTES] for row in rows), _RAW, PAGE_BYTES)


def _art(data: bytes, width: int) -> Pages:
    """A raw page, or text or ANSI that wraps at the width."""
    text = _text(data)
    whole = len(data) % PAGE_BYTES == 0 or len(data) % _VIDEO_PAGE == 0
    rows = len(data) % ROW_BYTES == 0 and len(data) < PAGE_BYTES
    if data and (whole or rows) and (not (text and text.strip(" ")) or _has_attributes(data)):
        if len(data) % PAGE_BYTES and len(data) > 8 * _VIDEO_PAGE and not _has_attributes(data):
            raise RopoError("binary data that does not look like characters and attributes")
        return _raw(data, _RAW)
    if text is None:
        raise RopoError(
            f"not text, and {len(data)} bytes are not whole rows of characters and attributes: "
            "cut short, or not a screen"
        )
    if "\x1b[" in text:
        from ropo_dos.legacy.ansi import ansi_pages  # pyte is slow to import.

        pages = ansi_pages(text, width)
        return Pages("ANSI", len(pages), pages.__getitem__)
    return _plain(text, width)


def _text(data: bytes) -> str | None:
    """The text up to Ctrl-Z, or None for binary data."""
    body = data.partition(b"\x1a")[0]
    ends_early = len(data) - len(body) > max(len(body), 512) and b"\n" not in body[-2:]
    if ends_early and not (has_utf16_mark(data) and unicode_text(data)):
        return None  # That is a stray byte in binary data, and not the end of a text.
    text = text_before_ctrl_z(data)
    # Art may use a few control codes as pictures. Many of them mean that the data is binary.
    strange = len(re.findall("[\0\x07\x08\x0b\x0e\x12-\x17\x1c\x1d]", text))
    return text if strange <= len(text) // (8 if "\x1b[" in text[:200] else 50) else None


def _has_attributes(data: bytes) -> bool:
    """Whether every second byte looks like an attribute, and not like more of the same text."""
    chars, attributes = data[::2], data[1::2]
    if data.count(b"\r\n") * 2 * ROW_BYTES >= len(data) or data.count(b"\x1b[") > 2:
        return False
    shared = Counter(attributes) & Counter(chars)
    return not has_utf16_mark(data) and (shared.total() < len(chars) * 0.6 or not any(data))


def _raw(data: bytes, kind: str, stride: int | None = None) -> Pages:
    stride = stride or (PAGE_BYTES if len(data) % _VIDEO_PAGE else _VIDEO_PAGE)

    def page(index: int) -> Screen:
        cells = data[index * stride :][:PAGE_BYTES]
        return Screen(cells + _BLANK[len(cells) :])

    return Pages(kind, max((len(data) + stride - ROW_BYTES) // stride, 1), page, raw=True)


def _bsave(data: bytes) -> Pages:
    segment, offset, stated = struct.unpack_from("<3H", data, 1)
    body = data[_BSAVE_HEADER:]
    start = (segment * 16 + offset) % 0x8000
    if not 0xB000 <= segment < 0xC000 or (len(body) >= 16_000 and not _is_text_memory(body)):
        raise RopoError("this is a graphics BSAVE, not a text screen")
    start %= _VIDEO_PAGE
    # Each page of video memory ends in 96 bytes that are never shown, so they may be missing.
    unseen = max((start + stated - 1) % _VIDEO_PAGE + 1 - PAGE_BYTES, 0)
    if len(body) < stated - unseen or not body:
        raise RopoError(f"the BSAVE is cut short: {len(body)} of {stated} bytes")
    if body[stated : stated + _BSAVE_HEADER] == data[:_BSAVE_HEADER]:
        body = body[:stated]  # BASICA repeats the header after the data.
    cells = _without_padding((_BLANK + _BLANK)[:start] + body, start + stated)
    return _raw(cells, f"BSAVE of {segment:04X}", _VIDEO_PAGE)


def _without_padding(cells: bytes, stated: int) -> bytes:
    """What follows the stated length is padding, or more cells if the header understates it."""
    end = stated + stated % 2  # Many programs give the last offset for the length.
    rest = cells[end:]
    is_filler = not rest.strip(b"\0\x1a")
    if is_filler or (_text(rest) is not None and not _has_attributes(rest)):
        return cells[:end]
    part_of_a_row = len(cells) % _VIDEO_PAGE % ROW_BYTES
    return cells[: max(len(cells) - part_of_a_row, end)]


def _is_text_memory(body: bytes) -> bool:
    """A 16 KB dump may be text or graphics. Only text has its spaces in every second byte."""
    return body[::2].count(0x20) > len(body) // 16 > body[1::2].count(0x20)


def _plain(text: str, width: int) -> Pages:
    rows = []
    for line in re.split(r"\r\n|\r|\n", text):
        line = line.expandtabs().translate(_PICTURES).rstrip(" ")
        rows += [line[at : at + width] for at in range(0, len(line) or 1, width)]
    while rows and not rows[-1]:
        rows.pop()
    if not rows:
        raise RopoError("the file is blank")

    def page(index: int) -> Screen:
        screen = Screen()
        for row, line in enumerate(rows[index * ROWS :][:ROWS]):
            screen.put(0, row, cp437.fit(line), colours.NORMAL)
        return screen

    return Pages("code page 437 text", math.ceil(len(rows) / ROWS), page)
