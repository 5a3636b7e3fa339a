"""Weighs a reading. Points are roughly bits: each one doubles the odds that it is right."""

import math
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ropo_dos.legacy.scores import vocabulary
from ropo_dos.legacy.scores.extract import USUAL_ROWS, Table
from ropo_dos.legacy.scores.layout import Layout

TOP_SCORE = 99_999_999
LONGEST_NAME = 48
CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")
_SEVERAL_FIELDS = re.compile(r'.*\S  +\S.*|[",].*|.*[,;|\t] *\d+.*|\d+[,;|].*|.*[,;|]')
# Places where no name would change from one kind of character to another.
_JUMBLE = re.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])|[^\w .,'!-]")
_WITH_EXTRA = re.compile(
    rf"(\d\d\d|\d+ |({vocabulary.DEALER.pattern}) ).*|.* ({vocabulary.DEALER.pattern})"
)


class Guess(NamedTuple):
    layout: Layout
    points: float = 0.0  # for how well it suits the bytes around the fields


def weigh(table: Table) -> float | None:
    """None for a table that cannot be a ledger."""
    used = [row for row in table.rows if row.score]
    names = [row.name for row in used if row.name]
    scores = [row.score for row in used]
    if not _could_be_names(names, len(used)) or not _could_be_scores(scores):
        return None
    nameless = len(used) - len(names)
    unscored = sum(not row.score and any(map(str.isalpha, row.name)) for row in table.rows)
    shape = 4 * (len(table.rows) == USUAL_ROWS) - 3 * table.cut - 6 * nameless - 3 * unscored
    shape -= 2 * (len(used) - len(set(used)))  # as stale bytes repeat
    return shape + 3 * min(len(set(used)), 10) + _name_points(names) + score_points(scores)


def is_jumble(text: str) -> bool:
    return len(_JUMBLE.findall(text)) > max(0.33 * len(text), 3)


def letters_in(names: Sequence[str]) -> int:
    return sum(char.isascii() and char.isalpha() for name in names for char in name)


def _could_be_names(names: list[str], entries: int) -> bool:
    text = "".join(names)
    odd = sum(not (char.isalnum() or char in " .,'-!&\"") for char in text)
    lettered = sum(any(map(str.isalpha, name)) for name in names)
    return (
        2 * lettered >= max(entries, 1)
        and max(map(len, names)) <= LONGEST_NAME
        and odd <= len(text) / 4
        and not is_jumble(" ".join(names))
    )


def _could_be_scores(scores: list[int]) -> bool:
    ranks = len(scores) > 2 and scores == list(range(1, len(scores) + 1))
    return not ranks and 2 * sum(0 < score <= TOP_SCORE for score in scores) >= len(scores)


def _name_points(names: list[str]) -> float:
    def most(test: re.Pattern[str]) -> bool:
        return 2 * sum(bool(test.fullmatch(name)) for name in names) > len(names)

    def every(test: re.Pattern[str]) -> bool:
        return all(test.fullmatch(name) for name in names)

    return (
        -6 * every(vocabulary.DEALER)
        - 8 * every(vocabulary.HAND)
        - 5 * max(sum(bool(vocabulary.DEALER.fullmatch(name)) for name in names) - 1, 0)
        - 8 * sum(any(date.search(name) for date in vocabulary.DATES) for name in names)
        - 10 * (len(names) > 2 and every(_WITH_EXTRA))
        - 8 * (max(map(len, names)) == 1)
        - 8 * most(_SEVERAL_FIELDS)
        - 3 * sum(not any(map(str.isalpha, name)) for name in names)
        - 2 * sum(len(CONTROL.findall(name)) for name in names)
        - 1 * (len(names) > 2 and len(set(names)) == 1)
    )


def score_points(scores: list[int]) -> float:
    """Scores are usually in order, spread widely, and too large to be a level or a day."""
    top, low, several = max(scores), min(scores), len(scores) > 1
    orders = math.lgamma(len(scores) + 1) - sum(
        math.lgamma(n + 1) for n in Counter(scores).values()
    )
    order = min(orders / math.log(2), 12) / (2 if top <= 31 else 1)
    if scores != sorted(scores, reverse=True):
        order = min(order, 2) if scores == sorted(scores) else 0  # dates rise too
    written = [f"{score:06}" for score in scores]
    dates = any(all(map(form.fullmatch, written)) for form in vocabulary.BARE_DATES)
    return (
        order
        - (11 if top <= 4 else 8 if top <= 12 else 5 if top <= 31 else 1 if top <= 99 else 0)
        - 6 * (several and sorted(scores) == list(range(1, len(scores) + 1)))
        - min(len(scores), 5) * (several and low > 0.9 * top)
        - 5 * ((low >= 1980 and top <= 2030) or (low >= 80 and top <= 99))
        - 12 * (dates and len(scores) > 2)
        - 2 * (statistics.median(scores) > 65_535)
        - 3 * sum(not 0 < score <= TOP_SCORE for score in scores)
    )
