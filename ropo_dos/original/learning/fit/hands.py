"""Learns how a paid hand is announced, while it is paid and afterwards."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import Facts, Layer, LookItem
from ropo_dos.original.learning.fit.fields import find_fields
from ropo_dos.original.learning.fit.hand_names import Rate, find_lines, rate_rows, word_unseen_hands
from ropo_dos.original.learning.fit.layers import fit_layers
from ropo_dos.original.learning.fit.samples import Sample, drawn, grouped
from ropo_dos.original.learning.fit.table import TableStudy
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import (
    commonest,
    differ,
    is_blank,
    usual_cells,
)
from ropo_dos.pc.screen import COLUMNS, ROWS


def learn_hands(tables: Sequence[TableStudy]) -> set[str]:
    """Returns the hands that were seen. A hand's name may stay up after the next card appears."""
    seen: set[str] = set()
    for since in (model.PAYING, model.NEXT_CARD, model.LATER):
        fitted = []
        # A score that is not understood would be taken for part of the announcement.
        for table in (table for table in tables if table.has_score or since == model.PAYING):
            samples = _samples(table, since)
            seen |= {str(sample.facts["hand"]) for sample in samples}
            _leave_out_history(samples)
            changed = [s for s in samples if s.changes.any()]
            if 2 * len(changed) > len(samples):
                rates = rate_rows(table)
                marks = _rate_marks(changed, rates)
                wiped = [replace(sample, cells=sample.cells.copy()) for sample in changed]
                points = find_fields(wiped, "points", like=table.fields)
                lines = find_lines(wiped)
                fixed = [*fit_layers(wiped, ()), *marks, *points]
                fitted.append((table, changed, rates, fixed, lines))
        for table, samples, rates, fixed, lines in fitted:
            for line in lines:  # A hand that came up only in the other design has the same words.
                for twin in (twin for each in fitted for twin in each[-1]):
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
            paid = table.design.scenes.setdefault("paid", [])
            paid += [replace(item, when={"since": since, **item.when}) for item in items]
    return seen


def _samples(table: TableStudy, since: str) -> list[Sample]:
    """The manual puts the announcement at the left, so the chutes are not looked at."""
    samples = []
    for game in table.games:
        shots: list[tuple[Facts, list[Frame]]]
        if since == model.PAYING:
            shots = [
                (game_frames.paying_facts(game, n), film)
                for n, film in game_frames.paid_cards(game)
            ]
        else:
            shots = [
                (then, [game.at_rest(deal)])
                for card, deal in enumerate(game.deals)
                if (then := game_frames.table_facts(game, card)).get("since") == since
            ]
        for facts, film in shots:
            blank = Sample(facts, film[0].cells, ~game_frames.chute_area(game))
            blank.cover(table.fields)
            if not table.has_score:
                card = int(facts["cards"])
                start, *around = (game.at_rest(game.deals[at]).cells for at in (0, card - 1, card))
                blank.known &= ~differ(np.array(around), start).any(axis=0)
            blank.beneath = table.predict({**facts, "since": ""})
            # Of the ways in which the left looked, take the one that said most for longest.
            pages: dict[bytes, list[Sample]] = {}
            for frame in film:
                sample = replace(blank, cells=frame.cells)
                pages.setdefault(frame.cells[blank.known].tobytes(), []).append(sample)
            samples.append(max(pages.values(), key=lambda same: len(same) * _words_in(same[0]))[0])
    return samples


def _leave_out_history(samples: Sequence[Sample]) -> None:
    """A row that differs for one and the same hand goes by earlier hands, as a tally does."""
    dissent, votes = np.zeros(ROWS), 0
    # Many samples may follow one payment, and they count as one.
    facts = ("chutes", "dealer", "hands", "score")
    payments = [samples[group[0]] for _, group in grouped(samples, facts)]
    for _, group in grouped(payments, ("hand", "points")):
        pages = np.array([payments[at].cells for at in group])
        known = np.array([payments[at].known for at in group])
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
    marks: dict[int, list[int]] = {}  # by column. A mark that keeps the character has 0 for it.
    overhangs = set()  # how far each mark reaches beyond the name of its hand
    for sample in marking:
        assert sample.beneath is not None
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
            page[rate.row, at] = commonest(seen)
        if overhangs in ({0}, {1}):  # The mark is as wide as the name.
            end = rate.end + min(overhangs)
            page[rate.row, min(marks) : end] = commonest(marks[min(marks)]) & 0xFF00
            page[rate.row, end:] = 0
        items.append(Layer(page.tobytes(), when={"hand": hand, "help": False}))
    return items


def _leftovers(samples: Sequence[Sample], items: list[LookItem]) -> list[LookItem]:
    """Whatever else is particular to a hand is kept as it was seen, for that hand alone."""
    rest = []
    for sample in samples:
        assert sample.beneath is not None
        beneath = drawn(items, sample.facts, sample.beneath)
        rest.append(replace(sample, beneath=beneath))
    return fit_layers(rest, ("hand", "points"), boxes=False)
