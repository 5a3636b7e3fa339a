"""Layouts worth trying on rows that line up: columns of text, or binary records."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from ropo_dos.legacy.scores.content import CTRL_Z, Content
from ropo_dos.legacy.scores.evidence import CONTROL, TOP_SCORE, Guess
from ropo_dos.legacy.scores.extract import PADDING, USUAL_ROWS
from ropo_dos.legacy.scores.grid import Grid, places
from ropo_dos.legacy.scores.layout import COLUMNS, RECORDS, Layout, Span
from ropo_dos.legacy.scores.numbers import BINARY, DIGITS, stored_score

WIDEST = 160
_SIZES = range(5, 129)
_SMALLEST_UNPROVEN = 14
_HEADERS = (0, 1, 2, 4)
_SECTOR = 128
_NOWHERE = (0, 0)
_PRINTABLE = re.compile("[ -~]{2}")
_WORDY = re.compile("[A-Za-z ][A-Za-zéñ ]")
_WORD_START = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9][A-Za-z0-9.]")


def column_guesses(content: Content, skip: int) -> Iterator[Guess]:
    lines = content.filled_lines(skip)
    if content.open_ended and len(lines) > 2 and len(lines[-1]) < min(map(len, lines[:-1])):
        lines.pop()  # perhaps cut short
    if max(map(len, lines), default=0) > WIDEST:
        return
    # Lines of fixed width are all one length, unless an editor has trimmed them.
    ragged = len(set(map(len, lines))) > 1
    doubt = ragged * (7 if any(line.endswith(" ") for line in lines) else 3)
    shape = Layout(COLUMNS, _NOWHERE, _NOWHERE, skip=skip)
    for layout, points in _guesses(Grid(lines, binary=False), shape):
        yield Guess(layout, points - doubt)


def record_guesses(content: Content) -> Iterator[Guess]:
    """A size that does not fill the file is tried too, to tell a file that is cut short."""
    for skip in _HEADERS:
        header = int.from_bytes(content.raw[:skip].encode("cp437", "replace"), "little")
        if skip and not 0 < header <= 10:  # a header is a count of entries
            continue
        body = content.raw[skip:]
        for size in _likely_sizes(body):
            for count in _counts(body, size) or [0]:
                records = [r for r in content.records(size, skip, count) if len(r) == size]
                binary = any(map(CONTROL.search, records)) or content.text is None
                shape = Layout(RECORDS, _NOWHERE, _NOWHERE, size, skip=skip, count=count)
                odd = 4 * bool(skip) + 0.5 * bool(count) + 6 * (size < 12) + 6 * (len(records) > 20)
                odd -= 4 * (USUAL_ROWS * size in (len(body), *_marked_ends(body)))
                for layout, points in _guesses(Grid(records, binary), shape):
                    yield Guess(layout, points - odd)


def _likely_sizes(body: str) -> list[int]:
    """Those that give the usual count, and those at which the starts of words recur."""
    ends = [len(body), *_marked_ends(body)]
    starts = {match.start() for match in _WORD_START.finditer(body, 0, min(ends))}
    echoes = {size: sum(at + size in starts for at in starts) for size in _SIZES}
    most = max(echoes.values())
    sizes = [
        size for size in sorted(_SIZES, key=echoes.__getitem__)[-4:] if 2 * echoes[size] > most
    ]
    usual = [end // USUAL_ROWS for end in ends if end % USUAL_ROWS == 0]
    if most < 2:  # the file may be padded, or an editor may have added a line end or trimmed spaces
        shortest = len(body) - _SECTOR if len(body) % _SECTOR == 0 else len(body)
        usual += range(shortest // USUAL_ROWS, len(body) // USUAL_ROWS + 2)
    sizes = [
        size for size in sizes + usual if size >= _SMALLEST_UNPROVEN or echoes.get(size, 0) > 2
    ]
    return [size for size in dict.fromkeys(sizes) if size in _SIZES]


def _marked_ends(body: str) -> list[int]:
    """A Ctrl-Z in the last sector may end the file, or be a byte of a number."""
    last_sector = range(max(len(body) - _SECTOR, 1), len(body))
    return [at for at in last_sector if body[at] == CTRL_Z != body[at - 1]][:4]


def _counts(body: str, size: int) -> list[int]:
    """0 if whole records fill the file, and each count that stale bytes could follow."""
    rest = body[len(body) - len(body) % size :]
    ends = {end for end in _marked_ends(body) if end % size == 0}
    if any(not body[end:].strip(PADDING) for end in ends):
        return [end // size for end in ends]
    usual = USUAL_ROWS * size
    if len(body) % _SECTOR == 0 and 0 < len(body) - usual < _SECTOR and body[usual:].strip(PADDING):
        ends.add(usual)
    return [0] * (not rest.strip(PADDING) or rest.startswith(CTRL_Z)) + [
        end // size for end in ends
    ]


def _guesses(grid: Grid, shape: Layout) -> Iterator[Guess]:
    if not grid.rows:
        return
    for score, points in grid.written_scores():
        # In binary data, a lone digit is more likely a byte of something else.
        points += 6 * (shape.kind == RECORDS and (score[1] > score[0] or not grid.binary))
        for name, string, more in grid.used(score, DIGITS).names(score, False):
            layout = replace(shape, name=name, score=score, string=string, number=DIGITS)
            yield Guess(layout, points + more)
    for score, number, values in _binary_scores(grid) if shape.kind == RECORDS else ():
        used = grid.used(score, number)
        if 4 * sum(not text.strip(" ") for text in grid.cells(score)) > len(grid.rows):
            continue  # padding, in rows that hold names
        for name, string, points in used.names(score, BINARY[number].is_real) if used.rows else ():
            if BINARY[number].is_real:
                points += _real_points(values)
            elif _could_be_integers(used, score, name, values):
                points += _integer_points(used, score, name, values)
            else:
                continue
            yield Guess(
                replace(shape, name=name, score=score, string=string, number=number), points
            )


def _binary_scores(grid: Grid) -> Iterator[tuple[Span, str, list[int]]]:
    for number, form in BINARY.items():
        for first in range(1, grid.width - form.size + 2):
            span, values = (first, first + form.size - 1), []
            for text in grid.cells(span) if grid.dates.isdisjoint(places(span)) else ():
                value = stored_score(text, number)
                if value is None:
                    break
                values.append(value)
            else:
                used = [value for value in values if value]
                if used and 2 * sum(0 < value <= TOP_SCORE for value in used) > len(used):
                    yield span, number, used


def _real_points(values: list[int]) -> float:
    """Bytes seldom make whole reals by chance, apart from huge ones and powers of 2."""
    if max(values) >= 1 << 23:
        return -20
    if all(value.bit_count() == 1 for value in values):
        return 0
    return 7 + min(len(values), 3)


def _could_be_integers(grid: Grid, score: Span, name: Span, values: list[int]) -> bool:
    """Any two bytes make an integer. Unless they are in order, they must not look like text."""
    if len(set(values)) > 5 and values == sorted(values, reverse=True):
        return True
    texts = sum(bool(_PRINTABLE.match(text)) for text in grid.cells(score))
    wordy = sum(bool(_WORDY.match(text)) for text in grid.cells(score))
    padded = sum(text[-1] in " \0" or "\0" in text for text in grid.cells(name))
    roomy = 2 * padded >= len(grid.rows) or not texts
    counted = max(grid.columns[name[0] - 1]) < " "
    return wordy <= max(len(values) // 4, 1) and texts < max(len(values), 2) and (roomy or counted)


def _integer_points(grid: Grid, score: Span, name: Span, values: list[int]) -> float:
    """Any bytes make an integer, so look for signs of being a byte or two off."""
    first, count = score[0] - 1, len(values)
    lows = [value & 0xFF for value in values]
    cells = [text for text in grid.cells(score) if text.strip(" \0")]
    points = 0.0
    if max(values) > 0xFF:  # a true low byte takes any value
        if set(lows) <= {0, 0x20} or (len(set(lows)) == 1 and len(set(values)) > 1):
            points -= 14
        elif max(lows) <= 31:
            points -= min(count * math.log2(128 / (max(lows) + 1)), 14)
    plain = [text for text in cells if text.isascii() and not CONTROL.search(text.strip("\0"))]
    if len(plain) == len(cells):
        points -= 2 * count
    points -= 3 * sum(bool(_WORDY.match(text)) for text in cells)
    if all(text.endswith(" ") for text in cells):
        points -= 6
    if first and first - 1 not in places(name) and _is_noise(grid, first - 1):
        points -= min(4 + 2 * count, 14)
    after = grid.columns[score[1]] if score[1] < grid.width else ""
    if score[1] - first == 2 and score[1] not in places(name) and "\0" in after:
        points -= 7 * bool(after.strip("\0") and CONTROL.match(max(after)))  # a high word follows
    if score[1] - first == 4 and {value >> 16 for value in values} <= {1, 2, 3, 4}:
        points -= 2  # more likely a level in the high word
    if any(set(places(span)) & set(places(score)) for span in grid.numbers if span[1] > span[0]):
        points -= 6
    return points


def _is_noise(grid: Grid, at: int) -> bool:
    """Whether a byte varies as a low byte does, and belongs to no field that we know."""
    column = grid.columns[at]
    if at in grid.dates | grid.dealers or any(at in places(span) for span in grid.numbers):
        return False
    if len(column) > 1 and len(set(column)) == 1:
        return False
    return any(char != " " and ord(char) > 12 for char in column)
