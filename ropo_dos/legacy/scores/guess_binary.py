"""Guesses at records and arrays: for each column of names, every place that could be the score."""

import functools
import math
import re
from collections.abc import Iterator
from itertools import compress, product

from ropo_dos.legacy.scores import grid
from ropo_dos.legacy.scores.content import DATE, LETTER, PADDING, Content, end_mark
from ropo_dos.legacy.scores.extract import UNUSED, USUAL_ROWS, Misfit, Row, extract, read_name
from ropo_dos.legacy.scores.layout import ARRAYS, PREFIXES, RECORDS, Layout
from ropo_dos.legacy.scores.name_columns import NameColumn, name_columns
from ropo_dos.legacy.scores.numbers import COUNTED, DIGITS, SIGNED, SIZES, read_number
from ropo_dos.legacy.scores.surprise import COMMON, RARE, TOP_SCORE, UNUSUAL, Guess, table_bits

_ROPO_DAT = 252
_INTEGERS = ("int32", "int16", SIGNED)
_STRINGS = {prefix: string for string, prefix in PREFIXES.items()}
_NEAR = 160  # An array of scores is looked for within this many bytes of the names.
# Two bytes may be part of a word, but hardly if they stand alone between padding and a NUL.
_ALONE = re.compile(r"(?<=  |\0\0)[!-~]{2}\0")
_TEXT = re.compile(r"(?a)[\w .'>-]{2}|(?<= ) \0|(?<=[A-Za-z]{2})[a-z>]|(?<=[A-Z]\w)[A-Z\d]")

# A layout, its cost, the rows of the name column that it takes, and where each row's score is.
_Cut = tuple[Layout, float, range, range]


def guesses(content: Content) -> Iterator[Guess]:
    raw = content.raw
    for column in name_columns(raw):
        for layout, bits, run, places in (*_record_cuts(raw, column), *_array_cuts(raw, column)):
            try:
                rows, _ = extract(content, layout)
            except Misfit:
                continue
            used = {at: s for at, (_, s) in zip(places, rows, strict=False) if s not in UNUSED}
            whole = [_is_whole(raw, layout, column, *pair) for pair in zip(run, rows, strict=False)]
            torn = whole.count(False)
            strain = _strain(raw, layout, used) + UNUSUAL * torn * (2 * torn >= len(used))
            if strain > 2 * RARE:
                continue
            if len(used) > 2:  # A number next to the table that continues its order is a score.
                ends = (places.start - places.step, places[-1] + places.step)
                before, after = (_score(raw, at, layout.width, layout.number) or 0 for at in ends)
                strain += UNUSUAL * (rows[0].score <= before < 8 * rows[0].score)
                strain += UNUSUAL * (rows[-1].score >= after > rows[-1].score / 8)
            poor_fit = max(strain, bits) >= UNUSUAL or (column.starts.step < 8 and len(used) < 5)
            bits += strain + table_bits(rows) - sum(compress(column.earned[run.start :], whole))
            # A ROPO.DAT of 252 bytes has seven entries, and half of all games keep 5, 7 or 10.
            bits -= UNUSUAL * (len(raw) == _ROPO_DAT and len(rows) == USUAL_ROWS)
            bits -= len(rows) in (5, USUAL_ROWS, 10)
            outside = [part for part in _outside(raw, layout, len(rows)) if part]
            for part in outside:  # It is odder if it holds much, or is as long as some entries.
                bits += UNUSUAL + math.log2(1 + len(part) - part.count("\0"))
                bits += UNUSUAL * (len(part) % column.starts.step == 0)
            left_out = bool(re.search("[A-Za-z0-9]{3}", "\0".join(outside)))
            yield Guess(bits, layout, rows, poor_fit, left_out, whole_file=not outside)


def _is_whole(raw: str, layout: Layout, column: NameColumn, index: int, row: Row) -> bool:
    """A name is torn if the text goes on at either end, unless another field accounts for it."""
    at = column.starts[index]
    follows = layout.score[1] % layout.size + 1 == layout.name[0]
    if layout.kind == ARRAYS:  # Here it follows the scores, or a name that fills its field.
        follows = at + 1 == layout.name[0] or raw[at - 2] not in " \0"
    joined = LETTER.match(raw[at - 1 : at]) or raw[at - 1 : at + 1].isdigit()
    follows &= not re.fullmatch("[A-Z][a-z]{3}", raw[at - 1 : at + 3])  # Its capital was cut off.
    if row.name and joined and not column.prefix and not follows:
        return False
    # The row's name has lost any dots that filled its field, so the field is read again.
    kept = read_name(raw[at : at + layout.name[1] - layout.name[0] + 1], column.prefix) or ""
    lost = len(column.names[index].rstrip(". _-")) - len(kept)
    return lost <= layout.width * (layout.name[1] % layout.size + 1 == layout.score[0])


def _outside(raw: str, layout: Layout, rows: int) -> list[str]:
    """The bytes before, between and after the entries, up to a Ctrl-Z that ends the file."""
    spans = [(layout.skip, layout.skip + rows * layout.size)]
    if layout.kind == ARRAYS:
        spans = sorted((a - 1, a - 1 + rows * (b - a + 1)) for a, b in (layout.name, layout.score))
    edges = [0, *(edge for span in spans for edge in span), end_mark(raw, spans[-1][1])]
    *parts, tail = (raw[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    return parts if len(raw) % 128 == 0 and not tail.strip(PADDING) else [*parts, tail]


@functools.lru_cache(maxsize=1 << 16)
def _score(raw: str, at: int, size: int, form: str) -> int | None:
    if not 0 <= at <= len(raw) - size:
        return None
    score = read_number(raw[at : at + size], form) if raw[at : at + size].strip(" ") else 0
    return None if score is None or abs(score) > 10 * TOP_SCORE else score


def _record_cuts(raw: str, column: NameColumn) -> Iterator[_Cut]:
    starts, step, named = column.starts, column.starts.step, [m == "n" for m in column.marks]
    # Each window reaches a record's length to either side of a name.
    first = max(named.index(True) - 2, 0)
    windows = [("\0" * step + raw)[at : at + 2 * step] for at in starts[first : first + 20]]
    options = [(a - 1, b - a + 1, DIGITS, bits) for (a, b), bits in grid.digit_spans(windows)]
    for at in range(2 * step):
        cells = [window[at : at + 8] for window in windows]
        if lengths := [ord(cell[0]) for cell in cells if re.match(r"[\1-\x0b] *\d", cell)]:
            options.append((at, 1 + max(lengths), COUNTED, -COMMON * len(lengths) / len(cells)))
        if at == 2 * step - 2 or any(cell.strip(" \0") for cell in cells):
            options += [(at, size, form, 0) for form, size in SIZES.items()]
    # Bytes seldom make dates, digits or whole reals by chance, so those are not also integers.
    claimed = {at for row in windows for date in DATE.finditer(row) for at in range(*date.span())}
    for at, size, form, bits in sorted(options, key=lambda option: option[2] in _INTEGERS):
        places = range(starts.start + at - step, starts.stop + at - step, step)
        scores = [_score(raw, place, size, form) for place in places]
        # Zeros read the same in every form, and -1 is the only reason to take 16 bits as signed.
        wanted = -1 in scores if form == SIGNED else any(scores) or size == 2 or form not in SIZES
        for run in grid.extents(scores, named) if wanted else ():
            found = {score for score in scores[run.start : run.stop] if score}
            taken = form in _INTEGERS and not claimed.isdisjoint(range(at, at + size))
            sure = any(9 < s < 1 << 23 and s.bit_count() > 1 for s in found) or form not in SIZES
            if form not in _INTEGERS and found and sure and len(run) >= max(0.85 * sum(named), 3):
                claimed.update(range(at, at + size))
            cost = bits + (UNUSUAL + COMMON * len(found)) * taken
            for layout in _placed(len(raw), column, run, at - step, size, form):
                yield layout, cost, run, places[run.start : run.stop]


def _placed(
    length: int, column: NameColumn, run: range, offset: int, size: int, form: str
) -> Iterator[Layout]:
    """A record starts with the file, or so as to end with it, or with its name or score."""
    first, step = column.starts[run.start], column.starts.step
    longest = column.prefix + max(len(column.names[index]) for index in run)
    earliest = max(first + (offset + size if offset > 0 else longest) - step, 0)
    latest, flush = min(first, first + offset), length - len(run) * step
    for skip in {s for s in (0, flush) if earliest <= s <= latest} or {min(latest, flush)}:
        name, score = first - skip + 1, first + offset - skip + 1
        end = min(name + column.width - 1, score - 1 if offset > 0 else step)
        if skip >= 0 and score + size - 1 <= step and name < end and not -size < offset <= 0:
            spans = (name, end), (score, score + size - 1)
            count = 0 if skip == flush else len(run)
            yield Layout(
                RECORDS, *spans, step, _STRINGS[column.prefix], form, skip=skip, count=count
            )


def _array_cuts(raw: str, column: NameColumn) -> Iterator[_Cut]:
    """The names start with their longest run, or earlier if the best players gave none."""
    starts, step, marks = column.starts, column.starts.step, column.marks
    lead = marks.find(max(re.findall("n(?: ?n)*", marks), key=len))
    for first in {lead, max(lead - 1, 0), 0}:
        start, most = starts[first], min(len(starts) - first, (len(raw) - starts[first]) // step)
        ends = [run.end() + more for run in re.finditer("n+", marks[first:]) for more in (-1, 0, 1)]
        ends = ends[-6:] + [5, USUAL_ROWS, 10, most] + [len(raw) // (step + n) for n in (2, 4, 6)]
        for count, (form, size) in product({n for n in ends if 2 < n <= most}, SIZES.items()):
            room, end = count * size, start + count * step
            beside = (start - room, end, 0, len(raw) - room)
            for at in (*range(max(start - _NEAR, 0), start - room + 1), *range(end, end + _NEAR)):
                places = range(at, at + room, size)
                if at + room > len(raw) or not (at in beside or _score(raw, at, size, form)):
                    continue
                scores = [s for p in places if (s := _score(raw, p, size, form)) is not None]
                # Away from the names and from the file's ends, only order shows an array.
                in_order = sorted(scores) in (scores, scores[::-1]) and len(set(scores)) > 2
                adjoins = at in beside and (size < 4 or any(scores))
                if len(scores) == count and (in_order or adjoins):
                    spans = (start + 1, start + step), (at + 1, at + size)
                    layout = Layout(ARRAYS, *spans, count, _STRINGS[column.prefix], form)
                    yield layout, COMMON + (form == SIGNED), range(first, first + count), places


def _strain(raw: str, layout: Layout, used: dict[int, int]) -> float:
    """What it costs that the scores' bytes look like parts of other fields."""
    scores = set(used.values())
    if not scores or layout.number not in SIZES:  # Digits may be only the end of a number.
        return RARE * sum(raw[at - 1 : at + 1].isdigit() for at in used if at)
    if layout.number not in _INTEGERS:  # Any large real is whole, and so is a lone exponent.
        return RARE * (max(scores) >= 1 << 23 or all(s.bit_count() == 1 for s in scores))

    def beside(offset: int) -> list[int]:
        """The values of a neighbouring byte of the record, in order, with 0 for a space."""
        inside = layout.kind == RECORDS and 0 < layout.score[0] + offset <= layout.size
        column = "".join(raw[at + offset] for at in used) if inside else " "
        return sorted(column.replace(" ", "\0").encode("cp437", "replace"))

    is_text = raw.rstrip("\r\n\x1a").isprintable()  # Few binary files are, by chance.
    texts = sum(bool(_TEXT.match(raw, at) and not _ALONE.match(raw, at)) for at in used)
    bits = UNUSUAL * texts * (2 * texts > len(used)) + RARE * (1 + 2 * (len(used) < 5)) * is_text
    for place in range(layout.width - 1):  # A byte below the highest takes any of 256 values.
        lows = [score >> 8 * place & 255 for score in used.values() if score >> 8 * place > 255]
        only_padding = set(lows) <= {0, ord(" ")}
        spread = 2 if only_padding else max(lows) + 1
        share = 1 if only_padding else len(scores) / len(used)
        bits += max(len(lows) * share * math.log2(256 / spread) - COMMON, 0)
    low, lower, high = beside(-1), beside(-2), beside(2)
    if low[-1] > 31 and (len(set(low)) > 2 or len(scores) < 3):
        # The byte before varies as a low byte does. After padding, it can be nothing else.
        bits += min(UNUSUAL + len(scores), RARE) if lower[(len(lower) - 1) // 2] < 32 else 1
    if layout.width == 2:  # A high word may follow, or this may be the high word of a real.
        bits += (UNUSUAL if 0 in high else 1) * (0 < high[-1] < 32) + COMMON * (max(scores) > 32767)
        bits += UNUSUAL * (len(scores) > 2 and min(scores) > max(0.85 * max(scores), 16000))
    return bits
