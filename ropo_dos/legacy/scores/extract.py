"""Reads a file by a layout, whether inferred or stated. Nothing here guesses."""

import re
from typing import NamedTuple

from ropo_dos.legacy.scores.content import LETTER, PADDING, WORD, Content
from ropo_dos.legacy.scores.layout import (
    ARRAYS,
    BLOCKS,
    FIELDS,
    PREFIXES,
    RECORDS,
    WORDS,
    Layout,
    Span,
)
from ropo_dos.legacy.scores.numbers import DIGITS, read_number
from ropo_dos.storage.text import CTRL_Z

USUAL_ROWS = 7
UNUSED = (0, -1)  # These are the scores that games give to a row that nobody has won.

_Cells = tuple[list[tuple[str, str]], bool]  # The flag says that the file stops inside an entry.
_ABSURD_NAME = 200
_LEADER = re.compile(r" ?(\.{2,}|_{2,}|-{2,}|·+)$")


class Misfit(Exception):
    """The layout does not fit the file."""


class Row(NamedTuple):
    name: str
    score: int


def extract(content: Content, layout: Layout) -> tuple[list[Row], bool]:
    """The entries, unused ones too, and whether the file stops inside one more."""
    if content.text is None and layout.kind not in (RECORDS, ARRAYS):
        raise Misfit("the file is not text")
    cutters = {RECORDS: _records, ARRAYS: _arrays, FIELDS: _fields, BLOCKS: _fields}
    cells, cut = cutters.get(layout.kind, _lines)(content, layout)
    rows = []
    for index, (field, number) in enumerate(cells[: layout.count or None], 1):
        name = read_name(field, PREFIXES[layout.string])
        if name is None or len(name) > _ABSURD_NAME:
            raise Misfit(f"entry {index} has too long a name")
        # An unused entry may be all spaces, whatever the form of its number.
        score = read_number(number, layout.number) if name or number.strip(" ") else 0
        if score is None:
            raise Misfit(f"entry {index} has no whole number there")
        rows.append(Row(name, score))
    led = [bool(_LEADER.search(name)) for name, _ in rows if LETTER.search(name)]
    if 2 * sum(led) > len(led):  # Dots or dashes lead from most names to their scores.
        rows = [Row(name.rstrip(" ._-·"), score) for name, score in rows]
    return rows, cut and not 0 < layout.count <= len(cells)


def played(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.score not in UNUSED]


def cell(row: str, span: Span) -> str:
    return row[span[0] - 1 : span[1]]


def read_name(field: str, prefix: int) -> str | None:
    """None if the length in front of the name is more than its field holds."""
    if not prefix or not field.strip(" "):
        return field.partition("\0")[0].strip(" \xa0")
    length = int.from_bytes(field[:prefix].encode("cp437", "replace"), "little")
    return field[prefix : prefix + length].strip(" ") if length <= len(field) - prefix else None


def line_spans(line: str, layout: Layout) -> tuple[Span, Span]:
    """The columns of the name and of the score in one line. A missing word gives (1, 0)."""
    if layout.kind != WORDS:
        return layout.name, layout.score
    words = list(WORD[layout.touching].finditer(line))

    def columns(span: Span) -> Span:
        first, last = (place - 1 if place > 0 else len(words) + place for place in span)
        found = 0 <= first <= last < len(words)
        return (words[first].start() + 1, words[last].end()) if found else (1, 0)

    return columns(layout.name), columns(layout.score)


def entries_in(fields: list[str], layout: Layout) -> list[list[str]]:
    """The fields of each entry. Entries at the end may lack some."""
    if layout.kind == BLOCKS:
        count = layout.count or len(fields) // layout.size
        return [fields[index::count][: layout.size] for index in range(count)]
    return [fields[at : at + layout.size] for at in range(0, len(fields), layout.size)]


def _records(content: Content, layout: Layout) -> _Cells:
    body = content.raw[layout.skip :][: layout.size * layout.count or None]
    records = [body[at : at + layout.size] for at in range(0, len(body), layout.size)]
    last = records.pop().rstrip("\r\n") if len(body) % layout.size else ""
    cut = not last.startswith(CTRL_Z) and bool(last.strip(PADDING))
    lost_from = max(len(last), layout.name[1] if len(last) >= layout.name[0] else 0)
    text = content.text is not None and layout.number == DIGITS and len(records) + 1 >= USUAL_ROWS
    if cut and text and not any(record[lost_from:].strip() for record in records):
        records, cut = [*records, last], False  # An editor has only trimmed its spaces.
    return [(cell(record, layout.name), cell(record, layout.score)) for record in records], cut


def _arrays(content: Content, layout: Layout) -> _Cells:
    def array(span: Span) -> list[str]:
        start, size = layout.skip + span[0] - 1, span[1] - span[0] + 1
        if start + size * layout.size > len(content.raw):
            raise Misfit("the file ends before the arrays do")
        return [content.raw[start + size * index :][:size] for index in range(layout.size)]

    return list(zip(array(layout.name), array(layout.score), strict=True)), False


def _lines(content: Content, layout: Layout) -> _Cells:
    lines = content.filled_lines[layout.skip :]
    widths = {len(line) for line in lines[:-1]}
    fixed = len(widths) == 1 and (len(lines) > 3 or "   " in lines[0])
    cut = content.open_ended and fixed and len(lines[-1]) < min(widths)
    placed = [(line, *line_spans(line, layout)) for line in lines[: len(lines) - cut]]
    return [(cell(line, name), cell(line, score)) for line, name, score in placed], cut


def _fields(content: Content, layout: Layout) -> _Cells:
    fields = content.fields(layout.split, layout.skip, layout.blanks)[layout.lead :]
    entries = entries_in(fields, layout)
    if layout.kind == BLOCKS and not layout.count and any(fields[len(entries) * layout.size :]):
        raise Misfit("there are more fields than the blocks hold")
    # Unused entries at the end may have lost their blank names.
    cut = any(len(entry) < layout.size and set(entry) - {"", "0"} for entry in entries)
    cut |= content.open_ended and content.lines[-1].count('"') % 2 == 1
    whole = [entry for entry in entries if len(entry) == layout.size]
    return [(entry[layout.name[0] - 1], entry[layout.score[0] - 1]) for entry in whole], cut
