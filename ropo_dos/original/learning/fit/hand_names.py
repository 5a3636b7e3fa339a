"""Finds the lines that name a paid hand, and words them for the hands that never came."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

import numpy as np

from ropo_dos.games.rodeo.look.items import LEFT, Facts, Text
from ropo_dos.games.rodeo.model.rules import RATES, hand_name
from ropo_dos.original.learning.fit.fields import alignments
from ropo_dos.original.learning.fit.samples import Sample, grouped
from ropo_dos.original.learning.fit.table import TableStudy
from ropo_dos.original.learning.observe.cells import group_by, is_blank, seen_as, shaded, text_of
from ropo_dos.pc.screen import ROWS

HANDS = [hand_name(hand) for hand in RATES]


@dataclass
class Line:
    """A row of the announcement whose words depend on the hand."""

    style: Text
    words: dict[str, str]  # Each is under the name of its hand.


@dataclass(frozen=True)
class Rate:
    row: int
    label: str
    end: int  # This is the column after the label.


def rate_rows(table: TableStudy) -> dict[str, Rate]:
    """Where the table lists each hand's rate, and what it calls the hand there."""
    facts: Facts = {"chutes": 1, "dealer": "GRANDMA", "help": False, "sound": True, "score": 0}
    left = table.predict(facts)[:, : table.chutes.corners[1][0][0]]
    rates, row = {}, 0
    for hand, rate in RATES.items():
        for at in range(row, ROWS):
            line = text_of(left[at])
            if numbers := list(re.finditer(rf"(?<![0-9]){rate}(?![0-9])", line)):
                rest = line[: numbers[-1].start()] + "  " + line[numbers[-1].end() :]
                labels = re.findall(r"[A-Za-z0-9](?:[.'+/-]? ?[A-Za-z0-9+])*", rest)
                label = max(labels, key=len, default="")
                rates[hand_name(hand)], row = Rate(at, label, line.find(label) + len(label)), at + 1
                break
    return rates if len(rates) == len(RATES) else {}


def find_lines(samples: Sequence[Sample]) -> list[Line]:
    """Find the rows that differ from hand to hand, and wipe their words from the samples."""
    lines = []
    usual = [  # This has the commonest page of each hand.
        max(group_by(group, lambda each: each.cells[each.changes].tobytes()), key=len)[0]
        for _, group in grouped(samples, ("hand", "points"))
    ]
    seen, first = seen_as(np.array([sample.cells for sample in usual])), usual[0]
    varies = (seen != seen[0]).any(axis=0) & np.all([sample.known for sample in usual], axis=0)
    writing = [each.changes & ~shaded(each.cells, each.beneath) for each in usual]
    varies &= np.any(writing, axis=0)
    for row in np.flatnonzero(varies.any(axis=1)).tolist():
        columns = np.flatnonzero(varies[row]).tolist()
        left, right = columns[0], columns[-1] + 1
        # All the names may happen to start or end alike, so go on to the end of the word.
        text = text_of(first.cells[row])
        while left and text[left - 1].isalpha() and first.changes[row, left - 1]:
            left -= 1
        while text[right : right + 1].isalpha() and first.changes[row, right]:
            right += 1
        edges = seen[:, row, [left, right - 1]]
        blanks = edges[is_blank(edges)].tolist()
        span, ground = slice(left, right), mode(blanks) if blanks else None
        if line := _line(usual, row, span, ground):
            lines.append(line)
            for sample in samples:
                sample.cells[row, span] = ground or sample.beneath[row, span]
    return lines


def _line(samples: Sequence[Sample], row: int, span: slice, ground: int | None) -> Line | None:
    """`ground` is the blank cell that the words are written on, if there is one."""
    words, spans = {}, []
    inks: dict[bool, list[int]] = {False: [], True: []}  # The inks of digits are under True.
    for sample in samples:
        cells = sample.cells[row, span]
        written = np.flatnonzero(sample.changes[row, span] & (seen_as(cells) != ground)).tolist()
        text = ""
        if written:
            cells = cells[written[0] : written[-1] + 1]
            text = text_of(cells)
            spans.append((span.start + written[0], len(text)))
            for char, cell in zip(text, cells.tolist(), strict=True):
                if char != " ":
                    inks[char.isdigit()].append(cell >> 8)
        words[str(sample.facts["hand"])] = _with_placeholder(text, sample.facts)
    if not any(inks.values()):
        return None
    align, anchor = next(alignments(spans), (LEFT, mode(start for start, _ in spans)))
    ink = mode(inks[False] or inks[True])
    number_ink = mode(inks[True] or [ink])
    style = Text("", (anchor, row), ink, align, None if number_ink == ink else number_ink)
    return Line(style, words)


def _with_placeholder(text: str, facts: Facts) -> str:
    """A number that is followed by OF or PAIR is part of a name, as in 3 OF A KIND."""
    points = rf"(?<![0-9]){facts['points']}(?![0-9]|\s*(OF|PAIR))"
    worded, found = re.subn(points, "{points}", text, count=1, flags=re.I)
    return worded if found else text.replace(str(facts["dealer"]), "{dealer}", 1)


def word_unseen_hands(lines: Sequence[Line], rates: dict[str, Rate]) -> None:
    """Name each unseen hand in the way that explains most of the names that were seen."""
    if not lines:
        return
    labels = {hand: rate.label for hand, rate in rates.items()}
    manual = {hand: hand for hand in HANDS}
    schemes = [
        {hand: case(name) for hand, name in names.items()}
        for names in (labels, manual)
        for case in (str, str.upper, str.title, lambda name: name.title().replace("Of A", "of a"))
        if names
    ]
    seen = [hand for hand in HANDS if all(hand in line.words for line in lines)]

    def pieces(name: str, hand: str) -> list[tuple[Line, str]]:
        """The lines that hold a seen hand's name, with their part of it."""
        for parts in ([name], _halves(name)):
            for first in range(len(lines) - len(parts) + 1):
                pairs = list(zip(lines[first:], parts, strict=False))
                if all(part in line.words[hand] for line, part in pairs):
                    return pairs
        return []

    scheme = max(schemes, key=lambda names: sum(bool(pieces(names[hand], hand)) for hand in seen))
    # The best model is a name that fills the most lines, and then the longest one.
    model = max(seen, key=lambda hand: (len(pieces(scheme[hand], hand)), len(scheme[hand])))
    held = pieces(scheme[model], model) or [(lines[0], lines[0].words[model])]
    for hand in HANDS:
        parts = _halves(scheme[hand]) if len(held) > 1 else [scheme[hand]]
        for line in lines:
            words = line.words[model]
            for (holder, old), new in zip(held, parts, strict=True):
                words = words.replace(old, new) if holder is line else words
            line.words.setdefault(hand, words)


def _halves(name: str) -> list[str]:
    spaces = [at for at, char in enumerate(name) if char == " "]
    at = min(spaces, key=lambda at: abs(2 * at - len(name)), default=len(name))
    return [name[:at], name[at + 1 :]]
