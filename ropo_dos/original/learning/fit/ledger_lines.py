"""Learns how one line of the ledger is drawn. Each line is a sample of its own, moved to row 0."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ropo_dos.games.rodeo.look.items import CLEAR, LookItem, Text, written_date
from ropo_dos.games.rodeo.look.painting import OLD
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.original.learning.fit.fields import find_fields
from ropo_dos.original.learning.fit.layers import fill_gaps, fit_layers
from ropo_dos.original.learning.fit.samples import Sample, drawn
from ropo_dos.original.learning.observe.cells import differ, text_of
from ropo_dos.pc.screen import COLUMNS

DATE = re.compile(r"\d{1,4}([-/.])(\d{1,2}|[A-Za-z]{3})\1\d{1,4}")
_DATE_FORMS = [
    joint.join(order)
    for year in ("YY", "YYYY")
    for order in (("MM", "DD", year), ("DD", "MM", year), (year, "MM", "DD"))
    for joint in "-/."
]


def fit_lines(lines: Sequence[Sample], like: Sequence[Text]) -> list[LookItem]:
    dates = _take_dates(lines)
    colour_by = ("line", "place")
    fields = [
        text
        for fact in ("name", "score", "place")
        for text in find_fields(lines, fact, colour_by, like)
    ]
    for sample in lines:  # A highlight must go on under a shorter value than any that it had.
        covered = ~sample.known & sample.known.any(axis=1, keepdims=True)
        fill_gaps(sample.cells, covered, CLEAR)
        sample.known = sample.known | covered & (sample.cells != CLEAR)
    layers = fit_layers(lines, ("line", "dealer", "chutes", "place"), boxes=False)
    return [*layers, *fields, *dates]


def _take_dates(lines: Sequence[Sample]) -> list[Text]:
    """Our ledger keeps no dates, so they are wiped, and only a new line gets today's."""
    dates = {}
    for sample in lines:
        kind, today = sample.facts["line"], str(sample.facts["today"])
        for row in _rows(sample):
            for match in DATE.finditer(text_of(sample.cells[row])):
                ink = int(sample.cells[row, match.start()]) >> 8
                sample.cells[row, match.start() : match.end()] = ink << 8 | 0x20
                forms = [form for form in _DATE_FORMS if written_date(today, form) == match[0]]
                if forms and kind != OLD:
                    spot = match.start(), row
                    dates[kind] = Text("{today}", spot, ink, date=forms[0], when={"line": kind})
    return list(dates.values())


def particulars(lines: Sequence[Sample], items: list[LookItem]) -> list[LookItem]:
    """What else the lines of the copy's own entries show, such as their dates."""
    texts: list[LookItem] = []
    for sample in lines:
        when = {"name": ledger.fit_name(str(sample.facts["name"])), "score": sample.facts["score"]}
        # A ledger of ours may have the entry without its dealer, so that is kept here too.
        ours = drawn(items, {**sample.facts, **when, "chutes": 0, "dealer": ""}, sample.beneath)
        for row in _rows(sample):
            cells = sample.cells[row]
            inks = np.where(differ(cells, ours[row]), (cells >> 8).astype(int), -1)
            starts = [0, *(np.flatnonzero(np.diff(inks)) + 1).tolist(), COLUMNS]
            texts += [
                Text(text_of(cells[start:end]), (start, row), int(inks[start]), when=when)
                for start, end in pairwise(starts)
                if inks[start] >= 0
            ]
    return texts


def _rows(sample: Sample) -> list[int]:
    return [int(row) for row in np.flatnonzero(sample.known.any(axis=1))]
