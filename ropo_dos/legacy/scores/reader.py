"""Tries every plausible layout, weighs the readings, and says how sure the best one is."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ropo_dos._base import RopoError
from ropo_dos.legacy import identify
from ropo_dos.legacy.scores import evidence, guess_fixed, guess_text
from ropo_dos.legacy.scores.content import Content
from ropo_dos.legacy.scores.evidence import CONTROL, Guess
from ropo_dos.legacy.scores.extract import USUAL_ROWS, Misfit, Row, Table, extract
from ropo_dos.legacy.scores.layout import RECORDS, Layout
from ropo_dos.legacy.scores.numbers import DIGITS

# How many points the best reading must lead by: to be shown at all, and to need no warning.
_LIKELY, _SURE = 2.0, 5.0
_STRAINED = -7.0
_MOST_LINES = 400
_MOST_RECORD_BYTES = 4096
_ENOUGH_LETTERS, _ENOUGH_ENTRIES = 20, 4
_CUT_SHORT = "cut short: the file stops inside an entry"
_DOCUMENT = "this is a document or a text screen, not a ledger"


@dataclass(frozen=True)
class Reading:
    rows: tuple[Row, ...]  # best first, without unused entries
    layout: Layout | None
    warnings: tuple[str, ...] = ()


class Unreadable(RopoError):
    """No layout fits. The bytes are worth a bug report."""


class Ambiguous(RopoError):
    def __init__(self, readings: Iterable[Reading]) -> None:
        self.readings = tuple(readings)
        super().__init__(f"ambiguous: {len(self.readings)} readings are equally good")


@dataclass(frozen=True)
class _Weighed:
    points: float
    layout: Layout
    table: Table
    strained: bool  # it cuts through numbers or words


def read_stated(data: bytes, layout: Layout) -> Reading:
    try:
        table = extract(Content(data), layout)
    except Misfit as error:
        raise Unreadable(f"the layout {layout} does not fit: {error}") from None
    if not _used(table):
        raise Unreadable(f"the layout {layout} finds no scores")
    cut = ("it may be cut short inside an entry",) if table.cut else ()
    return Reading(_used(table), layout, cut)


def infer(data: bytes) -> Reading:
    content = Content(data)
    numbers = re.findall(r"[0-9]+", content.text or "")
    if numbers and len(numbers) % USUAL_ROWS == 0 and not "".join(numbers).strip("0"):
        return Reading((), None)
    _refuse_other_files(data, content)
    found = _weigh(content, _text_guesses(content))
    has_lines = "\r\n" in (content.text or "").strip() or (found and len(content.lines) > 1)
    if not has_lines and len(data.rstrip(b"\0 \x1a")) <= _MOST_RECORD_BYTES:
        found += _weigh(content, guess_fixed.record_guesses(content))
    if not found and len(content.filled_lines(0)) > 3 * USUAL_ROWS:
        raise RopoError(_DOCUMENT)
    if not found:
        raise Unreadable("no names and scores found in it: damaged, cut short, or not a ledger")
    return _choose(content, sorted(found, key=lambda one: -one.points))


def _refuse_other_files(data: bytes, content: Content) -> None:
    if cause := identify.not_a_ledger(data):
        raise RopoError(cause)
    if not data.strip(b"\0 \t\r\n\x1a") or (len(data) <= 8 and content.text == ""):
        raise RopoError("the file is empty" + ", apart from blanks" * bool(data))
    lines = content.filled_lines(0)
    if len(lines) > 12 and 5 * sum(any(map(str.isdigit, line)) for line in lines) < len(lines):
        raise RopoError(_DOCUMENT)
    if lines and all(re.match(r"[\w ]+=", line) for line in lines):
        raise RopoError("this is a file of settings, not a ledger")
    if len(lines) > _MOST_LINES or len(re.findall(r"\d+", content.text or "")) > 4 * _MOST_LINES:
        raise RopoError(f"too many entries for a ledger (the limit is {_MOST_LINES} lines)")


def _text_guesses(content: Content) -> Iterator[Guess]:
    sources = guess_fixed.column_guesses, guess_text.field_guesses, guess_text.word_guesses
    for skip in guess_text.heading_lines(content) if content.text else ():
        for source in sources:
            for layout, points in source(content, skip):
                yield Guess(layout, points - 4 * skip)


def _weigh(content: Content, guesses: Iterable[Guess]) -> list[_Weighed]:
    found = []
    for layout, points in guesses:
        with contextlib.suppress(Misfit):
            table = extract(content, layout)
            more = evidence.weigh(table)
            if more is not None and (
                layout.kind != RECORDS or _beats_chance(content, layout, table)
            ):
                found.append(_Weighed(points + more, layout, table, points <= _STRAINED))
    return found


def _beats_chance(content: Content, layout: Layout, table: Table) -> bool:
    """Random bytes hold a few letters here and there, but not many, and no padding."""
    names = [row.name for row in table.rows if row.score]
    if not all(names[:1]) or any(map(CONTROL.search, names)):
        return False
    if content.text is not None and layout.number != DIGITS and len(names) < USUAL_ROWS:
        return False
    letters = evidence.letters_in(names)
    padding = content.raw.count("\0") + content.raw.count(" ")
    many = letters >= max(_ENOUGH_LETTERS, 0.6 * len("".join(names)))
    jumbled = content.text is not None and evidence.is_jumble(content.text)
    return not jumbled and (
        (many and len(names) > 2) or 2 * (padding + letters) >= len(content.raw)
    )


def _choose(content: Content, found: list[_Weighed]) -> Reading:
    best = found[0]
    if _is_cut(content, best):
        raise Unreadable(_CUT_SHORT)
    rows = _used(best.table)
    rivals: dict[tuple[Row, ...], _Weighed] = {}
    for other in found:
        if best.points - other.points < _SURE and not other.table.cut:
            rivals.setdefault(_used(other.table), other)
    equals = [one for one in rivals.values() if best.points - one.points < _LIKELY]
    if len(equals) > 1:
        raise Ambiguous(Reading(_used(one.table), one.layout) for one in equals[:3])
    warnings = [
        f"check the entries: it could also be read as {one.layout}"
        for one in list(rivals.values())[1:2]
    ]
    if best.layout.number != DIGITS and len({row for row in rows if row.score}) < _ENOUGH_ENTRIES:
        warnings.append("check the entries: there are few to work the layout out from")
    if best.strained:
        warnings.append("check the entries: the layout is a poor fit")
    if not all(row.name for row in rows):
        warnings.append("check the entries: some have a score but no name")
    if evidence.score_points([row.score for row in rows if row.score]) < -3:
        warnings.append("check the entries: these numbers may not be the scores")
    if len(best.table.rows) < USUAL_ROWS and len(content.lines) < USUAL_ROWS:
        warnings.append(f"it may be cut short: it has fewer than {USUAL_ROWS} entries")
    elif content.open_ended and best.layout.kind != RECORDS and content.lines[-1][-1] != ",":
        warnings.append("it may be cut short: its last line has no line end")
    return Reading(rows, best.layout, tuple(warnings))


def _is_cut(content: Content, best: _Weighed) -> bool:
    if best.table.cut or not content.filled_lines(0):
        return best.table.cut
    if content.open_ended and len(content.lines) == 1:
        return len(best.table.rows) < USUAL_ROWS
    last, line = best.table.rows[-1], content.filled_lines(0)[-1]
    return bool(last.name) and not last.score and last.name in line and "0" not in line


def _used(table: Table) -> tuple[Row, ...]:
    """Control codes become spaces, so that none can reach a terminal."""
    rows = [
        Row(CONTROL.sub(" ", row.name).replace("\xa0", " ").strip(), row.score)
        for row in table.rows
    ]
    used = [row for row in rows if row.score or any(map(str.isalpha, row.name))]
    return tuple(sorted(used, key=lambda row: -row.score))
