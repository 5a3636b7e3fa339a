"""Learns how a paid hand is announced, while it is paid and afterwards."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import mode

import numpy as np

from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import Layer, LookItem
from ropo_dos.original.learning.fit.fields import find_fields
from ropo_dos.original.learning.fit.hand_names import Rate, find_lines, rate_rows, word_unseen_hands
from ropo_dos.original.learning.fit.layers import fit_layers
from ropo_dos.original.learning.fit.samples import Sample, drawn, grouped, only_when, stacked
from ropo_dos.original.learning.fit.table import TableStudy
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import differ, group_by, is_blank, usual_cells
from ropo_dos.pc.screen import COLUMNS, ROWS


def learn_hands(tables: Sequence[TableStudy]) -> set[str]:
    """Returns the hands that were seen. A hand's name may stay up after the next card appears."""
    seen: set[str] = set()
    for since in (model.PAYING, model.NEXT_CARD, model.LATER):
        fitted = []
        # A score that is not understood would be taken for part of the announcement.
        for table in (table for table in tables if table.score_fields or since == model.PAYING):
            samples = _samples(table, since)
            seen |= {str(sample.facts["hand"]) for sample in samples}
            _leave_out_history(samples)
            changed = [s for s in samples if s.changes.any()]
            if 2 * len(changed) > len(samples):
                rates = rate_rows(table)
                marks = _rate_marks(changed, rates)
                # The names are wiped from copies, since the leftovers need the pages whole.
                wiped = [replace(sample, cells=sample.cells.copy()) for sample in changed]
                points = find_fields(wiped, "points", like=table.fields)
                lines = find_lines(wiped)
                fixed = [*fit_layers(wiped, ()), *marks, *points]
                fitted.append((table, changed, rates, fixed, lines))
        all_lines = [line for *_, lines in fitted for line in lines]
        for table, samples, rates, fixed, lines in fitted:
            # A hand that came up only in the other design has the same words.
            for line, twin in product(lines, all_lines):
                if twin.style.at == line.style.at:
                    line.words = twin.words | line.words
            word_unseen_hands(lines, rates)
            texts = [
                replace(line.style, text=words, when={"hand": hand})
                for line in lines
                for hand, words in line.words.items()
                if words
            ]
            items = [*fixed, *texts]
            items += _leftovers(samples, items)
            table.design.scenes.setdefault("paid", []).extend(only_when({"since": since}, items))
    return seen


def _samples(table: TableStudy, since: str) -> list[Sample]:
    """The manual puts the announcement at the left, so the chutes are not looked at."""
    samples = []
    for deal in table.deals:
        if since == model.PAYING and deal.payment:
            facts, film = game_frames.paying_facts(deal), deal.payment
        else:
            facts, film = game_frames.table_facts(deal), [deal.at_rest]
        if facts.get("since") != since:
            continue
        first = Sample(facts, film[0].cells, ~game_frames.chute_area(deal.game))
        first.cover(table.fields)
        if not table.score_fields:  # Whatever has changed since the first card may be the score.
            around = np.array([deal.at_rest.cells, deal.following.at_rest.cells])
            first.known &= ~differ(around, deal.game.deals[0].at_rest.cells).any(axis=0)
        first.beneath = table.predict({**facts, "since": ""})
        # Of the ways in which the left looked, take the one that said most for longest.
        shots = [replace(first, cells=frame.cells) for frame in film]
        pages = group_by(shots, lambda shot: shot.cells[shot.known].tobytes())
        samples.append(max(pages, key=lambda same: len(same) * _words_in(same[0]))[0])
    return samples


def _leave_out_history(samples: Sequence[Sample]) -> None:
    """A row that differs for one and the same hand goes by earlier hands, as a tally does."""
    dissent, votes = np.zeros(ROWS), 0
    # Many samples may follow one payment, and they count as one.
    facts = ("chutes", "dealer", "hands", "score")
    payments = [group[0] for _, group in grouped(samples, facts)]
    for _, group in grouped(payments, ("hand", "points")):
        pages, known = stacked(group)
        dissent += (differ(pages, usual_cells(pages, known)) & known).any(axis=2).sum(axis=0)
        votes += len(group) - 1
    for sample in samples:
        sample.known = sample.known & (dissent <= 0.1 * votes)[:, None]


def _words_in(sample: Sample) -> int:
    return int((sample.changes & ~is_blank(sample.cells)).sum())


def _rate_marks(samples: Sequence[Sample], rates: dict[str, Rate]) -> list[LookItem]:
    """Some programs announce a hand by marking its row of the rates."""
    rows = [rate.row for rate in rates.values()]

    def marks_its_row(sample: Sample) -> bool:
        marked = [row for row in rows if sample.changes[row].any()]
        return marked == [rates[str(sample.facts["hand"])].row]

    marking = [sample for sample in samples if rates and marks_its_row(sample)]
    if 2 * len(marking) <= len(samples):
        return []
    marks: dict[int, list[int]] = {}  # These go by column. A character of 0 is left as it is.
    overhangs = set()  # Each mark reaches so far beyond the name of its hand.
    for sample in marking:
        rate = rates[str(sample.facts["hand"])]
        cells, beneath = sample.cells[rate.row], sample.beneath[rate.row]
        mark = np.where(cells & 0xFF == beneath & 0xFF, cells & 0xFF00, cells)
        columns = np.flatnonzero((cells != beneath) & sample.known[rate.row]).tolist()
        overhangs.add(int(np.flatnonzero(sample.changes[rate.row])[-1]) + 1 - rate.end)
        for column in columns:
            marks.setdefault(column, []).append(int(mark[column]))
    for sample in samples:
        sample.known = sample.known.copy()
        sample.known[rows] = False
    items: list[LookItem] = []
    for hand, rate in rates.items():
        page = np.zeros((ROWS, COLUMNS), "<u2")
        for at, seen in marks.items():
            page[rate.row, at] = mode(seen)
        if overhangs in ({0}, {1}):  # The mark is as wide as the name.
            end = rate.end + min(overhangs)
            page[rate.row, min(marks) : end] = mode(marks[min(marks)]) & 0xFF00
            page[rate.row, end:] = 0
        items.append(Layer(page.tobytes(), when={"hand": hand, "help": False}))
    return items


def _leftovers(samples: Sequence[Sample], items: list[LookItem]) -> list[LookItem]:
    """Whatever else is particular to a hand is kept as it was seen, for that hand alone."""
    rest = [replace(each, beneath=drawn(items, each.facts, each.beneath)) for each in samples]
    return fit_layers(rest, ("hand", "points"), boxes=False)
