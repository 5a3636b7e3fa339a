"""Chooses the least surprising reading of a score file, and says how sure that choice is."""

import contextlib
import re
from collections import Counter
from dataclasses import dataclass, replace

from ropo_dos.legacy import identify
from ropo_dos.legacy.scores import guess_binary, guess_text
from ropo_dos.legacy.scores.content import CONTROL, DATE, LABEL, LETTER, Content
from ropo_dos.legacy.scores.extract import USUAL_ROWS, Misfit, Row, cell, extract, played
from ropo_dos.legacy.scores.layout import ARRAYS, COLUMNS, PREFIXES, RECORDS, Layout
from ropo_dos.legacy.scores.numbers import DIGITS, SIZES
from ropo_dos.legacy.scores.surprise import RARE, UNUSUAL, Guess, name_bits, order_bits, size_bits
from ropo_dos.support.errors import RopoError

# The best reading must lead by odds of 4 to 1 to be shown, and of 32 to 1 to need no warning.
_LIKELY, _SURE = 2.0, 5.0
_MOST_LINES, _MOST_NUMBERS, _MOST_RECORD_BYTES = 400, 4000, 6 << 10
_NAME = re.compile("[A-Za-z][a-z]|(?![HKMP]{2})[A-Z]{2}")  # H, K, M and P are arrow keys' codes.
_DIGIT, _TEXT = re.compile(r"\d"), re.compile(r"[ -~]{3,}|[A-Za-z]{2}|\s")
_JUNK = re.compile("[\0-\x1f\x7f\u2200-\u25ff]")  # These are control, maths and box signs.
_FIELD = re.compile(f"(?i)   |{DATE.pattern}")  # A gap or a date is the sign of another field.
_NOT_BLANK = "no scores were found, but the file holds more than names"


@dataclass(frozen=True)
class Reading:
    rows: tuple[Row, ...]  # The best comes first, and unused entries are left out.
    layout: Layout | None  # This is None if nobody has played, since none can then be told.
    warnings: tuple[str, ...] = ()
    rivals: "tuple[Reading, ...]" = ()  # The warnings name these runners-up, in this order.
    sure: bool = True  # An unsure reading is a guess, and its warnings say why.


class Unreadable(RopoError):
    """No layout fits. The bytes are worth a bug report."""


class Ambiguous(RopoError):
    def __init__(self, readings: list[Reading]) -> None:
        self.readings = tuple(readings)
        super().__init__(f"ambiguous: {len(self.readings)} readings are equally good")


def read_stated(data: bytes, layout: Layout) -> Reading:
    content = Content(data)
    try:
        rows, cut = extract(content, layout)
    except Misfit as error:
        raise Unreadable(f"the layout {layout} does not fit: {error}") from None
    if not any(row.name or row.score for row in rows) and (not rows or LETTER.search(content.raw)):
        raise Unreadable(f"the layout {layout} finds no scores")
    warnings = ("what follows the last whole entry was left out",) if cut else ()
    return Reading(_shown(rows), layout, warnings)


def infer(data: bytes) -> Reading:
    content = Content(data)
    _refuse_other_files(data, content)
    found = _guesses(content)
    if not found:  # A file of little but padding and zeros is a ledger that nobody has played.
        held = re.sub(r'[\0-\x20\xa0",.*_0-]', "", content.text or content.raw)
        if 10 * len(held) > len(data) or len(set(data)) > 24 or re.search(r"\w{3}", held):
            raise Unreadable("no names and scores found in it: an unknown layout, or not a ledger")
        return _inferred((), None, [_NOT_BLANK] if len(set(data)) > 6 else [], ())
    best, entries = found[0], _shown(found[0].rows)
    close = [guess for guess in found if guess.bits - best.bits < _SURE]
    if any(_is_cut(content, guess) for guess in (close if best.left_out else [best])):
        raise Unreadable("cut short: the file stops inside an entry")
    rivals = _rivals(best, close)
    offered = tuple(rivals[:2])
    doubts = [f"it could also be read as {one.layout}" for one in offered] + _doubts(content, best)
    if not doubts and _has_other_scores(best, found):
        doubts = ["with so few entries, another number may be the score"]
    return _inferred(entries, best.layout if entries else None, doubts, offered)


def _rivals(best: Guess, close: list[Guess]) -> list[Reading]:
    """The close guesses with other entries. Raises Ambiguous if one is as good as the best."""
    entries = Counter(_shown(best.rows))
    rivals: dict[tuple[Row, ...], Reading] = {}
    equals = [Reading(_shown(best.rows), best.layout)]
    for guess in close:
        rows = Counter(shown := _shown(guess.rows))
        # A guess that only leaves out some named entries is not a rival.
        part = rows <= entries and rows and all(LETTER.search(name) for name, _ in entries - rows)
        if not part and rows != entries and shown not in rivals:
            rivals[shown] = Reading(shown, guess.layout)
            if guess.bits - best.bits < _LIKELY and not (rows < entries or entries < rows):
                equals.append(rivals[shown])
    if len(equals) > 1:
        raise Ambiguous(equals[:3])
    return list(rivals.values())


def _has_other_scores(best: Guess, found: list[Guess]) -> bool:
    """Where order proves little, only size tells the score from a count, and must lead by more."""
    rows = played(best.rows)
    if not rows or order_bits([row.score for row in rows]) >= UNUSUAL:
        return False
    near = (played(guess.rows) for guess in found if guess.bits - best.bits < RARE)
    names = [row.name for row in rows]
    return any(one != rows and [row.name for row in one] == names for one in near)


def _inferred(
    rows: tuple[Row, ...], layout: Layout | None, doubts: list[str], rivals: tuple[Reading, ...]
) -> Reading:
    warnings = tuple(f"check the entries: {doubt}" for doubt in doubts)
    return Reading(rows, layout, warnings, rivals, sure=not doubts)


def _refuse_other_files(data: bytes, content: Content) -> None:
    if cause := identify.not_a_ledger(data):
        raise RopoError(cause)
    if len(data) <= 8 and not (content.text or data.strip(b"\0\x1a")).strip():
        raise RopoError("the file is empty, apart from blanks" if data else "the file is empty")
    lines = content.filled_lines
    # Few of a document's lines have a number: under one in five, or one in two if they are long.
    share = 2 if len(data) > 40 * len(lines) else 5
    prose = len(set(lines)) > 12 and share * len([*filter(_DIGIT.search, lines)]) < len(lines)
    if prose or data.startswith((b"\xfd\0\xb8", b"\xfd\0\xb0")):  # These begin a saved screen.
        raise RopoError("this is a document or a text screen, not a ledger")
    if lines and all(re.match(r"[\w ]+=", line) for line in lines):
        raise RopoError("every line has the form NAME=VALUE: this is settings, not a ledger")
    if len(lines) > _MOST_LINES or len(re.findall(r"\d+", content.text or "")) > _MOST_NUMBERS:
        limit = f"{_MOST_LINES} lines" if len(lines) > _MOST_LINES else f"{_MOST_NUMBERS} numbers"
        raise RopoError(f"too many entries for a ledger (the limit is {limit})")


def _guesses(content: Content) -> list[Guess]:
    """Best first. Text and binary guesses have different scales, so only one kind competes."""

    def cost(guess: Guess) -> Guess:  # Each different name makes a blank ledger less likely.
        unplayed = not played(guess.rows) and _holds_numbers(content)
        return guess._replace(bits=guess.bits + unplayed * UNUSUAL * len(set(guess.rows)))

    if re.fullmatch(r"[^\d\0-\x1f]{,60}   \d[ -~]{,11}", content.raw):
        return []  # One padded line with no line end may have lost some of its digits.
    text = [*map(cost, guess_text.guesses(content))] if content.filled_lines else []
    text.sort(key=lambda guess: guess.bits)
    has_lines = "\r\n" in (content.text or "").strip() or (text and len(content.lines) > 2)
    if has_lines or len(content.raw.rstrip("\0 \x1a")) > _MOST_RECORD_BYTES:
        return text
    binary = [cost(one) for one in guess_binary.guesses(content) if _beats_chance(content, one)]
    binary.sort(key=lambda guess: guess.bits)
    lined_up = binary and len(binary[0].rows) > 2 and not (binary[0].poor_fit or binary[0].left_out)
    return binary if binary and (lined_up or not text or text[0].poor_fit) else text


def _holds_numbers(content: Content) -> bool:
    """Whether there is a large number or varied bytes, which an unplayed ledger does not have."""
    held = DATE.sub("", content.text or content.raw)
    return bool(re.search(r"[1-9]\d\d", held)) or len(set(_TEXT.sub("", held))) > 5


def _beats_chance(content: Content, guess: Guess) -> bool:
    """Random bytes have little padding, and their best guess earns less than 30 bits."""
    letters = sum(max(len(LETTER.findall(name)) - name_bits(name), -1) for name, _ in guess.rows)
    padded = 5 * (content.raw.count("\0") + content.raw.count(" ")) >= len(content.raw)
    return guess.bits < UNUSUAL if padded else guess.bits < -30 and letters > RARE


def _is_cut(content: Content, guess: Guess) -> bool:
    """The evidence is a short table that fits well, and the start of one more entry after it."""
    layout, rows = guess.layout, len(guess.rows)
    last = content.lines[-1] if content.open_ended else ""
    if layout.kind == RECORDS:
        next_name = content.raw[rows * layout.size + layout.name[0] - 1 :][:4]
        last = next_name if guess.bits < -2 * RARE else ""
    if rows < USUAL_ROWS and not (layout.skip or guess.poor_fit) and _NAME.search(last):
        with contextlib.suppress(Misfit):
            by_write = last.startswith('"') and "\r" in content.raw  # WRITE # ends every line.
            return by_write or extract(content, replace(layout, count=0)) == (guess.rows, True)
    return False


def _doubts(content: Content, best: Guess) -> list[str]:
    rows, layout = played(best.rows), best.layout
    scores = [row.score for row in rows]
    order, size = (order_bits(scores), size_bits(scores)) if rows else (RARE, 0)
    width = layout.size if layout.kind == RECORDS else len(content.raw.partition("\r")[0]) + 2
    labels = sum(bool(LABEL.match(row.name)) for row in rows)
    unended = content.open_ended and not layout.count and content.lines[-1][-1] not in '",'
    fillers = {row.name for row in best.rows if row not in rows and row.name}
    numbered = len(rows) > 1 and all(re.match(r"\d+ ", row.name) for row in rows)
    doubts = {
        "the layout is a poor fit": best.poor_fit or 2 * labels > len(rows),
        "a ROPO.DAT has more entries": width == 36 and len(best.rows) < USUAL_ROWS,
        "a ROPO.DAT has only seven entries": len(best.rows) > USUAL_ROWS,
        "part of the file was left out": not best.whole_file,
        _NOT_BLANK: not rows and (_holds_numbers(content) or _has_players(best.rows)),
        "a name that fills unused rows has a score": rows and rows[-1].name in fillers,
        "the scores may start a byte later": _is_a_byte_early(content, best),
        "a name may start earlier": _starts_late(content, best),
        "the names may be longer": _stop_early(content, best),
        "a name holds bytes that are not text": any(_JUNK.search(row.name) for row in rows),
        "a name may hold another field": numbered or any(_FIELD.search(row.name) for row in rows),
        "digits may belong to a name": layout.touching or _digits_touch(content, rows),
        "the scores do not line up": layout.number == DIGITS and _is_ragged(content, best),
        "too few scores are in order to be sure": layout.number in SIZES and order < UNUSUAL,
        "these numbers may not be the scores": size >= _SURE + min(order / 2, UNUSUAL),
        "the last line has no line end": unended and layout.kind not in (RECORDS, ARRAYS),
    }
    return [doubt for doubt, holds in doubts.items() if holds]


def _has_players(rows: list[Row]) -> bool:
    """In a new ledger, either all names are one filler or each is different."""
    times = Counter(name for name, _ in rows)
    return 1 < len(times) < len(rows)


def _digits_touch(content: Content, rows: list[Row]) -> bool:
    """Whether a digit adjoins every name. `2502Pac` may be 2502 for Pac, or 250 for 2Pac."""
    names = {row.name for row in rows if row.name}
    if len(names) > 4 and any(re.match(r"\d+ ", name) for name in names):
        return False  # Many names start in one column, and one there has kept its own number.
    held = f"{content.raw}\n{content.text or ''}"
    for pattern in (r"\d( ?){}", r"{}( ?)\d"):
        gaps = [re.findall(pattern.format(re.escape(name)), held) for name in names]
        if all(gaps) and any("" in found for found in gaps):  # 21 Jump leaves a gap, and 2Pac none.
            return True
    return False


def _is_ragged(content: Content, guess: Guess) -> bool:
    """Scores that line up at neither end may have taken in the digits of a name like 21 Jump."""
    cells = [cell(line, guess.layout.score) for line in _lines_of(content, guess)]
    spans = [found.span() for text in cells if (found := re.search(r"[1-9][\d,]*|0\b", text))]
    return len({start for start, _ in spans}) > 1 and len({end for _, end in spans}) > 1


def _starts_late(content: Content, guess: Guess) -> bool:
    """A rank or a level stands before every name. What stands before only some is part of them.

    Words that are not labels may be the real names, followed by the stale ends of older ones.
    """
    start, score_end = guess.layout.name[0], guess.layout.score[1]
    free = score_end if score_end < start else 0
    lines = zip(_lines_of(content, guess), guess.rows, strict=False)
    before = [line[free : start - 1] for line, row in lines if played([row])]
    endings = {(bool(_DIGIT.search(text[-2:])), text[-1:].isalpha()) for text in before}
    has_words = any(_NAME.search(LABEL.sub("", text)) for text in before)
    return has_words or len(endings) > 1


def _stop_early(content: Content, guess: Guess) -> bool:
    """If the text goes on after most counted names, their length may really be a level.

    The end of the name before may be left there too, but not after the first name.
    """
    prefix = PREFIXES[guess.layout.string]
    lines = zip(_lines_of(content, guess), guess.rows, strict=False)
    rests = [cell(line, guess.layout.name)[prefix + len(n) :] for line, (n, _) in lines if n]
    goes_on = [bool(re.match(r" ?\w", rest)) for rest in rests]
    return prefix > 0 and 2 * sum(goes_on) > len(goes_on) and goes_on[0]


def _lines_of(content: Content, guess: Guess) -> list[str]:
    """The line or record of each row, if the layout gives its fields fixed places in one."""
    layout = guess.layout
    if layout.kind == RECORDS:
        return re.findall(f"(?s).{{{layout.size}}}", content.raw[layout.skip :])[: len(guess.rows)]
    return content.filled_lines[layout.skip :][: len(guess.rows)] if layout.kind == COLUMNS else []


def _is_a_byte_early(content: Content, guess: Guess) -> bool:
    """A 16-bit score before a lone zero byte may be a stale byte and then a small score."""
    layout, count = guess.layout, len(played(guess.rows))
    if (layout.kind, layout.number) != (RECORDS, "int16") or not count:
        return False
    after = [
        content.raw[layout.skip + layout.score[1] + at :: layout.size][:count] for at in (0, 1)
    ]
    return set(after[0]) == {"\0"} and bool(after[1]) and "\0" not in after[1]


def _shown(rows: list[Row]) -> tuple[Row, ...]:
    """Control codes become spaces, so that none can reach a terminal."""
    clean = [Row(CONTROL.sub(" ", n).replace("\xa0", " ").strip(), s) for n, s in played(rows)]
    return tuple(sorted(clean, key=lambda row: -row.score))
