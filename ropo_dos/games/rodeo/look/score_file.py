"""The true layout of the original's ROPO.DAT, which can be written as well as read.

A file is a head, one or more blocks, and a tail. A block has a record for each of the seven
places. Most files have one block; one that keeps all names before all scores has two.
"""

import math
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from ropo_dos.games.rodeo.look.items import Byte
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import PLACES, SCORES, UNKNOWN, Entry, fit_name
from ropo_dos.legacy.scores.numbers import BINARY, DIGITS, written
from ropo_dos.pc import cp437

HOLDINGS = ("name", "name length", "score", "dealer", "chutes", "place", "other")
NAME, NAME_LENGTH, SCORE, DEALER, CHUTES, PLACE, OTHER = HOLDINGS
# This says what the values of a part stand for, in order.
MEANINGS = {DEALER: "GLB", CHUTES: "1234", PLACE: "1234567", OTHER: "?"}
# A binary form holds every whole number up to these. The others hold any score of ours.
_HIGHEST = {"int16": 0xFFFF, "mbf-single": 1 << 24, "ieee-single": 1 << 24}

_Pieces = tuple[bytes, ...]  # These are the bytes of one entry, for each part of each block.


@dataclass(frozen=True)
class Part:
    holds: Annotated[str, HOLDINGS]
    width: Byte = 0  # A name or digits have this width. At 0 they take the room that they need.
    fill: Byte = 0x20  # This byte pads them.
    right: bool = False  # The padding comes first.
    form: str = DIGITS  # A score is stored in this form.
    values: tuple[bytes, ...] = ()  # Only the holdings in MEANINGS have these.

    def write(self, entry: Entry, place: int) -> bytes:
        if self.holds in MEANINGS:
            meant = {DEALER: entry.dealer, CHUTES: entry.chutes, PLACE: str(place + 1)}
            return self.values[max(MEANINGS[self.holds].find(meant.get(self.holds, "?")), 0)]
        if self.holds == NAME_LENGTH:
            return bytes([len(entry.name)])
        if self.form != DIGITS:
            return pack_number(entry.score, self.form)
        text = cp437.encode(entry.name if self.holds == NAME else str(entry.score))
        return (text.rjust if self.right else text.ljust)(self.width, bytes([self.fill]))

    @property
    def size(self) -> int:
        """In bytes, or 0 if that varies."""
        if self.holds in MEANINGS:
            return len(self.values[0]) if len(set(map(len, self.values))) == 1 else 0
        if self.holds == NAME_LENGTH:
            return 1
        return self.width if self.form == DIGITS else BINARY[self.form].size


@dataclass(frozen=True)
class Block:
    parts: tuple[Part, ...]
    unused: bytes = b""  # A place that nobody holds has this record, or is left out if it is empty.

    def unused_at(self, place: int) -> bytes:
        """`unused` is the record of the second place, and may have that place's number in it."""
        record, at = self.unused, 0
        for part in self.parts:
            if part.holds == PLACE and record[at : at + part.size] == part.values[1]:
                record = record[:at] + part.values[place] + record[at + part.size :]
            at += part.size
        return record

    def pattern(self) -> re.Pattern[bytes]:
        """Matches one record, with a group for each part."""
        fixed = all(part.size for part in self.parts)
        groups = [b".{%d}" % part.size if fixed else _free_pattern(part) for part in self.parts]
        return re.compile(b"".join(b"(%s)" % group for group in groups), re.DOTALL)


@dataclass(frozen=True)
class ScoreFile:
    blocks: tuple[Block, ...]
    longest_name: Annotated[int, range(1, 256)]
    highest_score: Annotated[int, SCORES]
    worst_first: bool = False
    head: bytes = b""
    tail: bytes = b""
    # The copy's own file. Its entries are written back as they were, with their dates and the like.
    original: bytes = b""

    @property
    def parts(self) -> list[Part]:
        return [part for block in self.blocks for part in block.parts]

    def holds(self, what: str) -> bool:
        return any(part.holds == what for part in self.parts)

    def misfit(self) -> str | None:
        """Says which limit is more than its part can hold, if one is."""
        for part in self.parts:
            if part.holds == NAME and 0 < part.width < self.longest_name:
                return f"longest_name is {self.longest_name}, but a name has {part.width} bytes"
            digits = part.form == DIGITS and part.width
            most = 10**part.width - 1 if digits else _HIGHEST.get(part.form, self.highest_score)
            if part.holds == SCORE and most < self.highest_score:
                return f"highest_score is {self.highest_score}, but a score holds at most {most}"
        return None

    def fitted(self, entry: Entry) -> Entry:
        """The entry as this file can hold it."""
        name = entry.name[: self.longest_name].rstrip()
        if not all(part.size for part in self.parts):
            name = re.sub(r'[",]', " ", name).strip()  # These would end a field of free length.
        return entry._replace(name=name, score=min(entry.score, self.highest_score))

    def write(self, entries: Sequence[Entry]) -> bytes:
        by_place = [iter(pieces) for pieces in self._pieces(entries)]
        data = self.head
        for block in self.blocks:
            records = [b"".join(next(pieces) for _ in block.parts) for pieces in by_place]
            records += map(block.unused_at, range(len(entries), PLACES))
            data += b"".join(reversed(records) if self.worst_first else records)
        return data + self.tail

    def _pieces(self, entries: Sequence[Entry]) -> Iterator[_Pieces]:
        """An entry that came from the copy's own file keeps its bytes, apart from its place."""
        originals = self._records(self.original) or []
        for place, entry in enumerate(entries):
            fitted, kept = self.fitted(entry), None
            wanted = {(fit_name(one.name), one.score) for one in (entry, fitted)}
            for at, (old, _) in enumerate(originals):
                is_same = (fit_name(old.name), old.score) in wanted
                if is_same and ledger.could_be_one_game(old, entry):
                    _, kept = originals.pop(at)
                    break
            yield tuple(
                kept[at] if kept and part.holds != PLACE else part.write(fitted, place)
                for at, part in enumerate(self.parts)
            )

    def read(self, data: bytes) -> list[Entry] | None:
        """The entries that have a score, or None if the file is not in this layout."""
        records = self._records(data)
        scores = [entry.score for entry, _ in records or []]
        if records is None or scores != sorted(scores, reverse=True):
            return None
        used = [(entry, raw) for entry, raw in records if entry.score]
        # Another game's file may parse by chance, so what never varied in the copy's must match.
        models = [raw for entry, raw in self._records(self.original) or [] if entry.score]
        for at, part in enumerate(self.parts):
            fixed = part.holds == OTHER and {raw[at] for raw in models} == {*part.values}
            if fixed and any(raw[at] not in part.values for _, raw in used):
                return None
        return [entry for entry, _ in used]

    def _records(self, data: bytes) -> list[tuple[Entry, _Pieces]] | None:
        at, by_block = len(self.head), []
        for block in self.blocks:
            pattern, records = block.pattern(), list[_Pieces]()
            while len(records) < PLACES and (match := pattern.match(data, at)):
                records.append(match.groups())
                at = match.end()
            if len(records) < PLACES and block.unused:
                return None
            by_block.append(records[::-1] if self.worst_first else records)
        if len(data[at:].rstrip(b"\x1a")) > len(self.tail) or not all(by_block):
            return None
        found = []
        for of_one_place in zip(*by_block, strict=False):
            pieces = sum(of_one_place, ())
            if (entry := _entry(self.parts, pieces)) is None:
                return None
            found.append((entry, pieces))
        return found


def _free_pattern(part: Part) -> bytes:
    if part.holds == OTHER:  # Its numbers may be a date, which differs from entry to entry.
        return re.sub(rb"[0-9]+", rb"[0-9]+", re.escape(part.values[0]))
    if part.holds in (NAME, SCORE) and part.size:
        return b".{%d}" % part.size
    return {NAME: rb"[^\r\n]*?", SCORE: rb"[0-9]+"}.get(part.holds, rb"\w*")


def _entry(parts: Sequence[Part], pieces: _Pieces) -> Entry | None:
    by_holding = {part.holds: (part, piece) for part, piece in zip(parts, pieces, strict=True)}
    part, raw = by_holding[SCORE]
    if not raw.strip(b" "):
        score: int | None = 0
    else:
        score = written(raw.decode("cp437")) if part.form == DIGITS else BINARY[part.form].read(raw)
    part, name = by_holding[NAME]
    length = by_holding[NAME_LENGTH][1][0] if NAME_LENGTH in by_holding else len(name)
    if score is None or score < 0 or (score and length > len(name)):
        return None
    name = name[:length].split(b"\0")[0].rstrip(bytes([part.fill]))
    if score and re.search(rb"[\0-\x1f]", name):
        return None
    played = dict.fromkeys((CHUTES, DEALER), UNKNOWN)
    for holding in played.keys() & by_holding.keys():
        part, raw = by_holding[holding]
        if raw in part.values:
            played[holding] = MEANINGS[holding][part.values.index(raw)]
    return Entry(cp437.decode(name).strip(), score, played[CHUTES], played[DEALER])


def pack_number(value: int, form: str) -> bytes:
    """A score above 0 in one of the binary forms that `numbers` reads."""
    size = BINARY[form].size
    if form.startswith("int"):
        return (value % (1 << 8 * size)).to_bytes(size, "little")
    if form.startswith("ieee"):
        return struct.pack("<f" if size == 4 else "<d", value)
    fraction, exponent = math.frexp(value)  # The top bit is always 1, so the sign takes its place.
    mantissa = int((fraction - 0.5) * (1 << 8 * (size - 1))).to_bytes(size - 1, "little")
    biased = bytes([exponent + 128])
    return biased + mantissa if form == "real48" else mantissa + biased
