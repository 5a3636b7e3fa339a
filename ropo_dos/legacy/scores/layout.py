"""A layout says where the names and scores are. Users can type one: see docs/files.md."""

import re
from dataclasses import dataclass

from ropo_dos._base import RopoError
from ropo_dos.legacy.scores.numbers import BINARY, DIGITS

RECORDS, COLUMNS, FIELDS, BLOCKS, WORDS = KINDS = (
    "records",
    "columns",
    "fields",
    "blocks",
    "words",
)
PADDED = "padded"  # with spaces, or ended by a NUL
PREFIXES = {PADDED: 0, "counted": 1, "counted16": 2}  # the bytes of length before a name
SPLITS = {"comma": ",", "tab": "\t", "semicolon": ";", "bar": "|", "line": "\n", "space": " "}
EXAMPLE = "records=36,name=1-32,score=33:int32"

_PLACE = re.compile(r"(-?\d{1,4})(?:-(-?\d{1,4}))?(?::([\w-]+))?")
_SIZED = (RECORDS, FIELDS, BLOCKS)

Span = tuple[int, int]


@dataclass(frozen=True)
class Layout:
    """Spans count from 1 and include both ends. Words may count back from -1."""

    kind: str
    name: Span
    score: Span
    size: int = 0  # bytes in a record, or fields in an entry
    string: str = PADDED
    number: str = DIGITS
    split: str = "comma"
    skip: int = 0  # bytes, or lines, before the first entry
    count: int = 0  # entries to read; 0 for all
    blanks: bool = False  # a blank line is an empty field, and not just an editor's doing

    def __str__(self) -> str:
        parts = [
            f"{self.kind}={self.size}" if self.kind in _SIZED else self.kind,
            f"name={_span(self.name)}" + (f":{self.string}" if self.string != PADDED else ""),
            f"score={_span(self.score)}" + (f":{self.number}" if self.number != DIGITS else ""),
        ]
        parts += ["blanks"] * self.blanks
        extras = (("split", self.split, "comma"), ("skip", self.skip, 0), ("count", self.count, 0))
        return ",".join(
            parts + [f"{key}={value}" for key, value, usual in extras if value != usual]
        )


def parse_layout(text: str) -> Layout:
    try:
        return _parse(dict(part.partition("=")[::2] for part in re.split(r"[,\s]+", text.strip())))
    except ValueError as error:
        raise RopoError(f"layout {text[:60]!r}: {error}. One example is {EXAMPLE}") from None


def _parse(parts: dict[str, str]) -> Layout:
    kind = next(iter(parts))
    if kind not in KINDS:
        raise ValueError(f"it must start with one of {', '.join(KINDS)}")
    if unknown := parts.keys() - {kind, "name", "score", "split", "skip", "count", "blanks"}:
        raise ValueError(f"{min(unknown)!r} is not part of a layout")
    size, skip, count = (_count(key, parts.get(key) or "0") for key in (kind, "skip", "count"))
    name, string = _place("name", parts, PADDED)
    score, number = _place("score", parts, DIGITS)
    split = parts.get("split", "comma")
    forms = ((DIGITS, *BINARY), tuple(PREFIXES)) if kind == RECORDS else ((DIGITS,), (PADDED,))
    for value, allowed in zip((number, string, split), (*forms, tuple(SPLITS)), strict=True):
        if value not in allowed:
            raise ValueError(f"{value!r} is not one of {', '.join(allowed)}")
    if number != DIGITS:
        score = score[0], score[0] + BINARY[number].size - 1
    for first, last in (name, score):
        if 0 in (first, last) or (kind != WORDS and not 0 < first <= last):
            raise ValueError("places count from 1, and run from left to right")
        if kind in _SIZED and last > size:
            raise ValueError(f"place {last} is beyond {kind}={size}")
    return Layout(kind, name, score, size, string, number, split, skip, count, "blanks" in parts)


def _count(key: str, digits: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", digits):
        raise ValueError(f"{key} takes a number")
    return int(digits)


def _place(key: str, parts: dict[str, str], usual: str) -> tuple[Span, str]:
    match = _PLACE.fullmatch(parts.get(key, ""))
    if match is None:
        raise ValueError(f"it needs {key}=PLACE or {key}=FIRST-LAST")
    return (int(match[1]), int(match[2] or match[1])), match[3] or usual


def _span(span: Span) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]}-{span[1]}"
