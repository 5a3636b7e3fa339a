"""Where in a record a binary score could be, and how far each place can be believed."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from ropo_dos.legacy.scores.evidence import CONTROL, TOP_SCORE, Guess
from ropo_dos.legacy.scores.grid import Grid, places
from ropo_dos.legacy.scores.layout import Layout, Span
from ropo_dos.legacy.scores.numbers import BINARY, stored_score

_PRINTABLE = re.compile("[ -~]{2}")
_WORDY = re.compile("[A-Za-z ][A-Za-zéñ ]")


def binary_guesses(grid: Grid, shape: Layout) -> Iterator[Guess]:
    for score, number, values in _binary_scores(grid):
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
