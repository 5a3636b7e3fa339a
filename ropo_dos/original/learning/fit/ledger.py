"""Learns the ledger and the name prompt of one design."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ropo_dos.games.rodeo.look import items
from ropo_dos.games.rodeo.look.items import LookItem, Show, Text
from ropo_dos.games.rodeo.look.model import Design
from ropo_dos.games.rodeo.look.painting import NEWEST, OLD, SIGNING, Painter, entry_facts
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.original.learning.fit import ledger_lines
from ropo_dos.original.learning.fit.fields import find_fields, find_new_fields
from ropo_dos.original.learning.fit.layers import fit_cursor, fit_layers
from ropo_dos.original.learning.fit.ledger_pages import LedgerPage, table_background
from ropo_dos.original.learning.fit.samples import Sample
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe.cells import Mask, cells_of, differ, rectangle, text_of
from ropo_dos.original.learning.observe.ledger_text import row_of
from ropo_dos.pc.screen import COLUMNS, Screen


class LedgerLearner:
    def __init__(self, design: Design, rows: list[int], like: Sequence[Text], today: str) -> None:
        """`like` are the fields of another design, which this one's probably line up with."""
        self._design, self._rows, self._like = design, rows, like
        self._height = min((below - row for row, below in pairwise(rows)), default=1)
        self._today = today

    @property
    def fields(self) -> list[Text]:
        scenes = (self._design.scenes.get(scene, []) for scene in ("entry", "name", "ledger"))
        return [item for scene in scenes for item in scene if isinstance(item, Text)]

    def learn_ledger(self, pages: Sequence[LedgerPage], champions: Sequence[Entry]) -> None:
        if not (pages and self._rows):
            return
        scenes, background = self._design.scenes, table_background(pages)
        samples = [page.sample(background) for page in pages]
        for page, sample in zip(pages, samples, strict=True):
            for place in range(len(page.entries)):
                sample.known &= ~self._band(place)
        if all(page.entries for page in pages):
            self._borrow_second_line(pages, samples)
        fields = find_fields(samples, "score", like=self._like)
        layers = fit_layers(samples, ("signed", "dealer", "chutes"))
        scenes["ledger"] = [*([Show(background)] if background else []), *layers, *fields]
        theirs = [page for page in pages if champions and page.entries[:1] == list(champions[:1])]
        # The copy's own entries show things that we did not put there, so ours teach better.
        ours = [page for page in pages if page not in theirs]
        teachers = ours if any(OLD in page.kinds for page in ours) else pages
        entry = ledger_lines.fit_lines(self._lines(teachers, (OLD, NEWEST)), self._like)
        if _shows_name(entry):
            scenes["entry"] = entry + ledger_lines.particulars(
                self._lines(theirs[:1], [OLD]), entry
            )
        else:
            del scenes["ledger"]

    def _borrow_second_line(self, pages: Sequence[LedgerPage], samples: Sequence[Sample]) -> None:
        """If the ledger was never empty, an unused first line is taken to be like the second."""
        for page, sample in zip(pages, samples, strict=True):
            if len(page.entries) == 1:
                moved = np.roll(sample.cells, self._rows[0] - self._rows[1], axis=0)
                sample.cells = np.where(self._band(0), moved, sample.cells)
                sample.known |= self._band(0)

    def learn_prompt(self, pages: Sequence[LedgerPage]) -> None:
        if not pages:
            return
        scenes = self._design.scenes
        background = self._ledger_background(pages) or table_background(pages)
        signing: list[LookItem] = []
        if background == items.LEDGER:
            lines = self._lines(pages, [SIGNING])
            signing = ledger_lines.fit_lines(lines, [*self.fields, *self._like])
            scenes["entry"] = _only(scenes["entry"], (OLD, NEWEST)) + _only(signing, [SIGNING])
        samples = [self._prompt_sample(page, background) for page in pages]
        fields = find_new_fields(samples, ("name", "score", "place"), self._like)
        typed = [item for item in (*fields, *signing) if isinstance(item, Text)]
        if _shows_name(typed):
            layers = fit_layers(samples, ("quit", "chutes", "dealer", "place"))
            cursor = [] if any(text.cursor for text in typed) else fit_cursor(samples, ())
            scenes["name"] = [
                *([Show(background)] if background else []),
                *layers,
                *fields,
                *cursor,
            ]

    def _prompt_sample(self, page: LedgerPage, background: str | None) -> Sample:
        sample = page.sample(background)
        if background in (items.LEDGER, items.OLD_LEDGER):
            sample.beneath = self._ledger(page, background)
            for row in self._rows:
                for match in ledger_lines.DATE.finditer(text_of(sample.cells[row])):
                    sample.known[row, match.start() : match.end()] = False
        if background == items.LEDGER:
            sample.known &= ~self._band(page.game.place)
        return sample

    def _ledger_background(self, pages: Sequence[LedgerPage]) -> str | None:
        """Whether the name is asked for on the ledger, with or without a line made for it."""
        if "entry" not in self._design.scenes:
            return None
        wrong = {
            name: np.mean(
                [differ(page.frame.cells, self._ledger(page, name)).mean() for page in pages]
            )
            for name in (items.LEDGER, items.OLD_LEDGER)
        }
        best = min(wrong, key=lambda name: wrong[name])
        if among_rivals := [page for page in pages if len(page.entries) > 1]:
            shown = [
                sum(bool(row_of(page.frame, e)) for e in page.entries) for page in among_rivals
            ]
            return best if min(shown) > 1 else None
        return best if wrong[best] < 0.06 else None

    def _ledger(self, page: LedgerPage, background: str | None) -> Cells:
        """The ledger as learned so far. Without a background named, it has no entries."""
        first = self._design.scenes["ledger"][0]
        table = page.table(first.show) if isinstance(first, Show) else None
        screen = Screen() if table is None else Screen(table.astype("<u2").tobytes())
        painter, is_old = Painter(screen, self._design, self._today), background == items.OLD_LEDGER
        painter.scene("ledger", {**page.facts, "signed": bool(page.lines) and not is_old})
        if is_old:
            painter.entries(self._rows, page.game.plan.entries or (), {})
        elif background:
            painter.entries(self._rows, page.entries, page.lines)
        return cells_of(screen)

    def _band(self, place: int) -> Mask:
        return rectangle(0, self._rows[place], COLUMNS, self._height)

    def _lines(self, pages: Sequence[LedgerPage], kinds: Sequence[str]) -> list[Sample]:
        lines = []
        for page in pages:
            empty, cursor = self._ledger(page, None), page.frame.cursor
            for place, kind in enumerate(page.kinds):
                if kind in kinds:
                    row = self._rows[place]
                    lines.append(
                        Sample(
                            entry_facts(page.entries[place], place, kind, self._today),
                            np.roll(page.frame.cells, -row, axis=0),
                            np.roll(self._band(place), -row, axis=0),
                            cursor and (cursor[0], cursor[1] - row),
                            np.roll(empty, -row, axis=0),
                        )
                    )
        return lines


def _shows_name(scene: Sequence[LookItem]) -> bool:
    return any(isinstance(item, Text) and "{name}" in item.text for item in scene)


def _only(scene: Sequence[LookItem], kinds: Sequence[str]) -> list[LookItem]:
    """Limit each item that is for any line to these kinds of line."""
    limited = []
    for item in scene:
        if item.when.keys() & {"line", "name"}:
            limited.append(item)
        else:
            limited += [replace(item, when={**item.when, "line": kind}) for kind in kinds]
    return limited
