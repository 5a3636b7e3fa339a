"""Finds the edges of a table and of its fields, in lines of text or in records."""

import itertools
import re
from collections.abc import Iterator, Sequence

from ropo_dos.legacy.scores.content import BARE_DATE, DATE, LETTER
from ropo_dos.legacy.scores.layout import Span
from ropo_dos.legacy.scores.surprise import COMMON, RARE

_NUMBER = re.compile(r"(?:(?<!\S)-)?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?", re.ASCII)
_PADDED = re.compile(r"((?: ?[^\0-\x20])+) *")


def extents(scores: Sequence[int | None], named: Sequence[bool]) -> list[range]:
    """Which rows may be the table, if the others are a header or settings.

    It starts and ends where the numbers do, where the names do, or where the order does.
    """

    def longest(breaks: list[int]) -> range:
        runs = [range(*pair) for pair in itertools.pairwise([0, *breaks, len(scores)])]
        return max(runs, key=lambda run: sum(named[at] and scores[at] is not None for at in run))

    if 2 * sum(one is not None for one in scores) < sum(named) or not any(named):
        return []
    valid = longest([at + side for at, one in enumerate(scores) if one is None for side in (0, 1)])
    names = [at for at in valid if named[at] and scores[at] is not None]
    if 2 * len(names) < sum(named):
        return []
    rises = [at for at in valid[1:] if (scores[at] or 0) > (scores[at - 1] or 0)]
    falls = [at for at in valid[1:] if (scores[at] or 0) < (scores[at - 1] or 0)]
    runs = [valid, range(names[0], names[-1] + 1)]
    if len(turns := min(rises, falls, key=len)) <= 2:
        runs.append(longest([valid.start, *turns, valid.stop]))
    starts, stops = {run.start for run in runs}, {run.stop for run in runs}
    return [range(a, b) for a in sorted(starts) for b in sorted(stops, reverse=True) if a < b]


def digit_spans(rows: list[str]) -> Iterator[tuple[Span, float]]:
    """Where numbers line up by their first or last digit in most rows, and what each costs."""
    rows = [DATE.sub(lambda date: "/" * len(date[0]), row) for row in rows]
    found = [[match.span() for match in _NUMBER.finditer(row)] for row in rows]
    groups: dict[tuple[int, int], list[Span]] = {}
    for span, side in itertools.product(itertools.chain(*found), (0, 1)):
        groups.setdefault((side, span[side]), []).append(span)
    common = [group for group in groups.values() if 2 * len(group) >= sum(map(bool, found))]
    spans = {(min(group)[0], max(b for _, b in group)) for group in common}
    for start, end in sorted(spans | _touching_spans(rows, found)):
        cells = [row[start:end] for row in rows if row[start:end].strip(" 0")]
        yield (start + 1, end), 0
        # Two fields may touch. A date or a level can be told from the score, but nothing else.
        for size in (6, 8):
            if cells and all(BARE_DATE.fullmatch(text[-size:]) for text in cells):
                yield (start + 1, end - size), 0
        if len(cells) > 2 and all(text[-2:].isdigit() and text[-1] in "1234" for text in cells):
            # Chance ends a score in 1 to 4 two times in five, which is 1.3 bits for each row.
            yield (start + 1, end - 1), max(RARE + COMMON - 1.3 * len(cells), COMMON)


def _touching_spans(rows: list[str], found: list[list[Span]]) -> set[Span]:
    """A score that touches a name ends where the earliest name starts, or the reverse.

    The numbers of other rows run on past that place if their names start or end with a digit.
    """
    numbers = [(row, *span) for row, spans in zip(rows, found, strict=True) for span in spans]
    ends = {end for row, _, end in numbers if LETTER.match(row, end)}
    starts = {start for row, start, _ in numbers if start and LETTER.match(row, start - 1)}
    spans = set()
    for at in {end - 1 for end in ends} | starts:
        across = [(start, end) for _, start, end in numbers if start <= at < end]
        if len(across) == sum(map(bool, found)):
            first, last = min(across)[0], max(end for _, end in across)
            spans.add((first, at + 1) if at + 1 in ends else (at, last))
    return spans


def name_width(rows: list[str]) -> int:
    """How wide a padded name is, in rows that start with it: up to whatever comes next."""
    found = [match for row in rows if (match := _PADDED.match(row)) and LETTER.search(match[1])]
    ends = sorted(match.end() for match in found if match.string[match.end() :][:1].strip("\0"))
    # One row does not end the field if more of the names run on past that place.
    runs_on = [sum(match.end(1) > end for match in found) for end in ends]
    return next((end for index, end in enumerate(ends) if index + 1 >= runs_on[index]), 1 << 16)
