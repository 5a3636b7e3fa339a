"""Reads a file by a layout, whether inferred or stated."""

import re
from typing import NamedTuple

from ropo_dos.legacy.scores.content import CTRL_Z, WORD, Content
from ropo_dos.legacy.scores.layout import BLOCKS, COLUMNS, PREFIXES, RECORDS, WORDS, Layout, Span
from ropo_dos.legacy.scores.numbers import DIGITS, read_number, stored_score

USUAL_ROWS = 7
PADDING = " \0\r\n" + CTRL_Z

_ABSURD_NAME = 200
_LEADER = re.compile(r" ?(\.{2,}|_{2,}|-{2,}|·+)$")


class Misfit(Exception):
    """The layout does not fit the file."""


class Row(NamedTuple):
    name: str
    score: int


class Table(NamedTuple):
    rows: list[Row]  # unused entries too
    cut: bool = False  # the file stops inside an entry


def extract(content: Content, layout: Layout) -> Table:
    if layout.kind == RECORDS:
        return _records(content, layout)
    if content.text is None:
        raise Misfit("the file is not text")
    if layout.kind in (COLUMNS, WORDS):
        return _lines(content, layout)
    return _fields(content, layout)


def cell(row: str, span: Span) -> str:
    return row[span[0] - 1 : span[1]]


def _rows(cells: list[tuple[str, str]], layout: Layout) -> list[Row]:
    rows = []
    for index, (name, number) in enumerate(cells[: layout.count or None], 1):
        name = _name(name, PREFIXES[layout.string])
        if len(name) > _ABSURD_NAME:
            raise Misfit(f"entry {index} has too long a name")
        score = (read_number if name else stored_score)(number, layout.number)
        if score is None:
            raise Misfit(f"entry {index} has no whole number there")
        rows.append(Row(name, score))
    led = sum(bool(_LEADER.search(row.name)) for row in rows)
    if 2 * led > sum(bool(row.name) for row in rows):
        return [Row(row.name.rstrip(" ._-·"), row.score) for row in rows]
    return rows


def _name(field: str, prefix: int) -> str:
    if not prefix or not field.strip(" "):
        return field.partition("\0")[0].strip(" \xa0")
    length = int.from_bytes(field[:prefix].encode("cp437", "replace"), "little")
    if length > len(field) - prefix:
        raise Misfit("a name's length is more than its field holds")
    return field[prefix : prefix + length].strip(" ")


def _records(content: Content, layout: Layout) -> Table:
    records = content.records(layout.size, layout.skip, layout.count)
    cut = False
    if records and len(records[-1]) < layout.size:
        last = records.pop()
        if last.strip(PADDING) and not last.startswith(CTRL_Z):
            cut = content.text is None or not _only_trimmed(records, last.rstrip("\r\n"), layout)
            records += [] if cut else [last.rstrip("\r\n")]
        else:
            cut = len(records) < USUAL_ROWS and not last.startswith((CTRL_Z, "\r", "\n"))
    cells = [(cell(record, layout.name), cell(record, layout.score)) for record in records]
    return Table(_rows(cells, layout), cut)


def _only_trimmed(others: list[str], last: str, layout: Layout) -> bool:
    """Whether a short last record has lost no more than the spaces that an editor trims."""
    lost_from = max(len(last), layout.name[1] if len(last) >= layout.name[0] else 0)
    blank = not any(row[lost_from:].strip() for row in others)
    return blank and len(others) + 1 >= USUAL_ROWS and layout.number == DIGITS


def _lines(content: Content, layout: Layout) -> Table:
    lines = content.filled_lines(layout.skip)
    cut = False
    if content.open_ended and lines:
        widths = {len(line) for line in lines[:-1]}
        short = len(widths) == 1 and len(lines) > 2 and len(lines[-1]) < min(widths)
        full = {len(lines[-1])} == widths
        cut = short or (not full and _stops_early(content, len(lines)))
        lines = lines[: len(lines) - cut]
    if layout.kind == COLUMNS:
        cells = [(cell(line, layout.name), cell(line, layout.score)) for line in lines]
    else:
        cells = [(_words(line, layout.name), _words(line, layout.score)) for line in lines]
    return Table(_rows(cells, layout), cut)


def _stops_early(content: Content, entries: int) -> bool:
    """DOS programs end every line. A file with LF alone has been through an editor."""
    text = content.text or ""
    by_dos = "\r" in text or "\n" not in text
    return content.open_ended and by_dos and entries < USUAL_ROWS


def _words(line: str, span: Span) -> str:
    words = list(WORD.finditer(line))
    first, last = (place - 1 if place > 0 else len(words) + place for place in span)
    return line[words[first].start() : words[last].end()] if 0 <= first <= last < len(words) else ""


def _fields(content: Content, layout: Layout) -> Table:
    fields = content.fields(layout.split, layout.skip, layout.blanks)
    if layout.kind == BLOCKS:
        count = layout.count or len(fields) // layout.size
        if any(fields[count * layout.size :]):
            raise Misfit("there are more fields than the blocks hold")
        entries = [fields[index::count][: layout.size] for index in range(count)]
    else:
        # Unused entries at the end may have lost their blank names.
        end = len(fields)
        while end and fields[end - 1] in ("", "0"):
            end -= 1
        entries = [fields[at : at + layout.size] for at in range(0, end, layout.size)]
    whole = [entry for entry in entries if len(entry) == layout.size]
    cut = any(len(entry) < layout.size and set(entry) - {"", "0"} for entry in entries)
    if not cut and _stops_early(content, len(fields) // layout.size):
        cut = not (content.text or "").endswith(('"', ",", " "))
    cut |= (content.text or "").count('"') % 2 == 1 and content.open_ended
    cells = [(entry[layout.name[0] - 1], entry[layout.score[0] - 1]) for entry in whole]
    unused = [Row("", 0)] * (0 if cut else len(fields) // layout.size - len(whole))
    return Table(_rows(cells, layout) + unused, cut)
