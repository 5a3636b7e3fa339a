"""A layout says where the names and scores are. docs/developers/formats.md has its syntax."""

import re
from dataclasses import dataclass

from ropo_dos.legacy.scores.numbers import DIGITS, FORMS, SIZES
from ropo_dos.support.errors import RopoError

KINDS = ("records", "arrays", "columns", "fields", "blocks", "words")
RECORDS, ARRAYS, COLUMNS, FIELDS, BLOCKS, WORDS = KINDS
PADDED = "padded"  # Such a name is padded with spaces, or ended by a NUL.
PREFIXES = {PADDED: 0, "counted": 1, "counted16": 2}  # So many bytes give a name's length.
SPLITS = {"comma": ",", "tab": "\t", "semicolon": ";", "bar": "|", "line": "\n", "space": " "}
EXAMPLE = "records=36,name=1-32,score=33:int32"

_PLACE = re.compile(r"(-?\d{1,5})(?:-(-?\d{1,5}))?(?::([\w-]+))?")
_SIZED = (RECORDS, ARRAYS, FIELDS, BLOCKS)
_COUNTS, _FLAGS = ("skip", "lead", "count"), ("blanks", "touching")

Span = tuple[int, int]


@dataclass(frozen=True)
class Layout:
    """Spans count from 1 and include both ends. Words may count back from -1."""

    kind: str
    name: Span
    score: Span
    size: int = 0  # This counts a record's bytes, an array's entries or an entry's fields.
    string: str = PADDED
    number: str = DIGITS
    split: str = "comma"
    skip: int = 0  # So many bytes, or lines, come before the first entry.
    lead: int = 0  # So many fields come between the skipped lines and the first entry.
    count: int = 0  # So many entries are read, or all of them if this is 0.
    blanks: bool = False  # A blank line is an empty field, and not just an editor's doing.
    touching: bool = False  # Digits at either end of a line are a word of their own.

    @property
    def width(self) -> int:
        return self.score[1] - self.score[0] + 1

    def __str__(self) -> str:
        name, score = (f"{a}" if a == b else f"{a}-{b}" for a, b in (self.name, self.score))
        parts = [f"{self.kind}={self.size}" if self.kind in _SIZED else self.kind]
        parts.append(f"name={name}:{self.string}".removesuffix(f":{PADDED}"))
        parts.append(f"score={score}:{self.number}".removesuffix(f":{DIGITS}"))
        parts += [flag for flag in _FLAGS if getattr(self, flag)]
        if self.split != "comma":
            parts.append(f"split={self.split}")
        parts += [f"{key}={getattr(self, key)}" for key in _COUNTS if getattr(self, key)]
        return ",".join(parts)


def parse_layout(text: str) -> Layout:
    try:
        return _parse(dict(part.partition("=")[::2] for part in re.split(r"[,\s]+", text.strip())))
    except ValueError as error:
        raise RopoError(f"layout {text[:60]!r}: {error}. One example is {EXAMPLE}") from None


def _parse(parts: dict[str, str]) -> Layout:
    kind = next(iter(parts))
    if kind not in KINDS:
        raise ValueError(f"it must start with one of {', '.join(KINDS)}")
    if unknown := parts.keys() - {kind, "name", "score", "split", *_COUNTS, *_FLAGS}:
        raise ValueError(f"{min(unknown)!r} is not part of a layout")
    if bad := [k for k in (kind, *_COUNTS) if not re.fullmatch("[0-9]{0,5}", parts.get(k, ""))]:
        raise ValueError(f"{bad[0]} takes a number")
    size, skip, lead, count = (int(parts.get(key) or 0) for key in (kind, *_COUNTS))
    name, string = _place("name", parts, PADDED)
    score, number = _place("score", parts, DIGITS)
    split = parts.get("split", "comma")
    forms = (FORMS, tuple(PREFIXES)) if kind in (RECORDS, ARRAYS) else ((DIGITS,), (PADDED,))
    for value, allowed in zip((number, string, split), (*forms, tuple(SPLITS)), strict=True):
        if value not in allowed:
            raise ValueError(f"{value!r} is not one of {', '.join(allowed)}")
    if number in SIZES:
        score = score[0], score[0] + SIZES[number] - 1
    for first, last in (name, score):
        if 0 in (first, last) or (kind != WORDS and not 0 < first <= last):
            raise ValueError("places count from 1, and run from left to right")
        if kind in _SIZED and size < (1 if kind == ARRAYS else last):
            raise ValueError(f"place {last} is beyond {kind}={size}")
    flags = (flag in parts for flag in _FLAGS)
    return Layout(kind, name, score, size, string, number, split, skip, lead, count, *flags)


def _place(key: str, parts: dict[str, str], usual: str) -> tuple[Span, str]:
    match = _PLACE.fullmatch(parts.get(key, ""))
    if match is None:
        raise ValueError(f"it needs {key}=PLACE or {key}=FIRST-LAST")
    return (int(match[1]), int(match[2] or match[1])), match[3] or usual
