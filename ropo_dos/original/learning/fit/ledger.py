"""Learns the ledger and the name prompt of one design, and what each of them is drawn over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ropo_dos.games.rodeo.look import items
from ropo_dos.games.rodeo.look.items import Facts, LookItem, Show, Text
from ropo_dos.games.rodeo.look.model import Design
from ropo_dos.games.rodeo.look.painting import NEWEST, OLD, SIGNING, Painter, entry_facts
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.original.learning.fit import ledger_lines
from ropo_dos.original.learning.fit.fields import find_fields, find_new_fields
from ropo_dos.original.learning.fit.layers import fit_cursor, fit_layers
from ropo_dos.original.learning.fit.samples import Sample
from ropo_dos.original.learning.frame import Cells, Frame, bytes_of
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import (
    Mask,
    cells_of,
    differ,
    is_blank,
    rectangle,
    text_of,
)
from ropo_dos.original.learning.observe.following import SeenGame
from ropo_dos.original.learning.observe.ledger_text import row_of
from ropo_dos.pc.screen import COLUMNS, Screen

_LONGEST_SHOWN = 16  # A longer test name may spill out of its field, so its pages are not used.


@dataclass(frozen=True)
class LedgerPage:
    """A frame of the ledger or of the name prompt."""

    game: SeenGame
    frame: Frame
    entries: list[Entry]  # It should show these.
    lines: dict[int, str]  # This gives the kind of each line that is not old, by its place from 0.
    facts: Facts

    @property
    def kinds(self) -> list[str]:
        return [self.lines.get(place, OLD) for place in range(len(self.entries))]

    def table(self, background: str | None) -> Cells | None:
        """The final table, if that is the background, with or without its last message."""
        game = self.game
        if background not in (items.TABLE, items.OVER) or game.ended is None:
            return None
        message = game_frames.game_over(game) if background == items.OVER else None
        return (message or game.film[game.ended]).cells

    def sample(self, background: str | None) -> Sample:
        sample = Sample(self.facts, self.frame.cells, cursor=self.frame.cursor)
        if (table := self.table(background)) is not None:
            sample.beneath, sample.known = table, game_frames.settled(self.game)
        return sample


def _is_usable(game: SeenGame) -> bool:
    """Our ledger has no place for a score of 0, so a game that signed with one is left out."""
    is_readable = game.plan.entries is not None and len(game.plan.name) <= _LONGEST_SHOWN
    return is_readable and bool(game.score or not game.prompts)


def ledger_pages(games: Sequence[SeenGame]) -> list[LedgerPage]:
    pages = []
    for game in filter(_is_usable, games):
        if frame := game.ledger:
            lines = {game.place: NEWEST} if game.prompts else {}
            facts = {**game_frames.end_facts(game), "signed": bool(lines)}
            pages.append(LedgerPage(game, frame, game.signed(game.plan.name), lines, facts))
    return pages


def prompt_pages(games: Sequence[SeenGame]) -> list[LedgerPage]:
    pages = []
    for game in filter(_is_usable, games):
        for name, frame in game.prompts:
            facts = {**game_frames.end_facts(game), "name": name, "place": game.place + 1}
            pages.append(LedgerPage(game, frame, game.signed(name), {game.place: SIGNING}, facts))
    return pages


def _table_background(pages: Sequence[LedgerPage]) -> str | None:
    """Whether the pages are drawn over the table, and whether its last message stays."""

    def kept(background: str) -> float:
        shares = []
        for page in pages:
            table = page.table(background)
            assert table is not None
            # Frames and fills are alike on many pages, so only letters and digits count.
            letters = np.char.isalnum((table & 0xFF).astype(np.uint8).view("S1")) & ~is_blank(table)
            same = letters & ~differ(page.frame.cells, table)
            shares.append(same.sum() / max(letters.sum(), 1))
        return float(np.mean(shares))

    best = max(items.TABLE, items.OVER, key=kept)
    return best if kept(best) > 0.25 else None


@dataclass
class LedgerLearner:
    design: Design
    rows: list[int]  # Each place is on one of these rows of the screen.
    like: Sequence[Text]  # Its fields probably line up with these, from another design.
    today: str

    @property
    def fields(self) -> list[Text]:
        scenes = (self.design.scenes.get(scene, []) for scene in ("entry", "name", "ledger"))
        return [item for scene in scenes for item in scene if isinstance(item, Text)]

    def learn_ledger(self, pages: Sequence[LedgerPage], champions: Sequence[Entry]) -> None:
        if not (pages and self.rows):
            return
        scenes, background = self.design.scenes, _table_background(pages)
        samples = [page.sample(background) for page in pages]
        was_never_empty = all(page.entries for page in pages)
        for page, sample in zip(pages, samples, strict=True):
            for place in range(len(page.entries)):
                sample.known &= ~self._band(place)
            if was_never_empty and len(page.entries) == 1:
                # An unused first line is then taken to be like the second.
                moved = np.roll(sample.cells, self.rows[0] - self.rows[1], axis=0)
                sample.cells = np.where(self._band(0), moved, sample.cells)
                sample.known |= self._band(0)
        fields = find_fields(samples, "score", like=self.like)
        layers = fit_layers(samples, ("signed", "dealer", "chutes"))
        scenes["ledger"] = _over(background, [*layers, *fields])
        theirs = [page for page in pages if champions and page.entries[:1] == list(champions[:1])]
        # The copy's own entries show things that we did not put there, so ours are preferred.
        ours = [page for page in pages if page not in theirs]
        examples = ours if any(OLD in page.kinds for page in ours) else pages
        entry = ledger_lines.fit_lines(self._lines(examples, (OLD, NEWEST)), self.like)
        if _shows_name(entry):
            particulars = ledger_lines.particulars(self._lines(theirs[:1], [OLD]), entry)
            scenes["entry"] = entry + particulars
        else:
            del scenes["ledger"]

    def learn_prompt(self, pages: Sequence[LedgerPage]) -> None:
        if not pages:
            return
        scenes = self.design.scenes
        background = self._ledger_background(pages) or _table_background(pages)
        signing: list[LookItem] = []
        if background == items.LEDGER:
            lines = self._lines(pages, [SIGNING])
            signing = ledger_lines.fit_lines(lines, [*self.fields, *self.like])
            scenes["entry"] = _only(scenes["entry"], (OLD, NEWEST)) + _only(signing, [SIGNING])
        samples = [self._prompt_sample(page, background) for page in pages]
        fields = find_new_fields(samples, ("name", "score", "place"), self.like)
        typed = [item for item in (*fields, *signing) if isinstance(item, Text)]
        if _shows_name(typed):
            layers = fit_layers(samples, ("quit", "chutes", "dealer", "place"))
            cursor = [] if any(text.cursor for text in typed) else fit_cursor(samples, ())
            scenes["name"] = _over(background, [*layers, *fields, *cursor])

    def _prompt_sample(self, page: LedgerPage, background: str | None) -> Sample:
        sample = page.sample(background)
        if background in (items.LEDGER, items.OLD_LEDGER):
            sample.beneath = self._ledger(page, background)
            for row in self.rows:
                for match in ledger_lines.DATE.finditer(text_of(sample.cells[row])):
                    sample.known[row, match.start() : match.end()] = False
        if background == items.LEDGER:
            sample.known &= ~self._band(page.game.place)
        return sample

    def _ledger_background(self, pages: Sequence[LedgerPage]) -> str | None:
        """Whether the name is asked for on the ledger, with or without a line made for it."""
        if "entry" not in self.design.scenes:
            return None

        def wrong(name: str) -> float:
            shares = [differ(page.frame.cells, self._ledger(page, name)).mean() for page in pages]
            return float(np.mean(shares))

        best = min(items.LEDGER, items.OLD_LEDGER, key=wrong)
        if among_rivals := [page for page in pages if len(page.entries) > 1]:
            shown = [sum(bool(row_of(p.frame, e)) for e in p.entries) for p in among_rivals]
            return best if min(shown) > 1 else None
        return best if wrong(best) < 0.06 else None

    def _ledger(self, page: LedgerPage, background: str | None) -> Cells:
        """The ledger as learned so far. Without a background named, it has no entries."""
        first = self.design.scenes["ledger"][0]
        table = page.table(first.show) if isinstance(first, Show) else None
        screen = Screen() if table is None else Screen(bytes_of(table))
        painter, is_old = Painter(screen, self.design, self.today), background == items.OLD_LEDGER
        painter.scene("ledger", {**page.facts, "signed": bool(page.lines) and not is_old})
        if is_old:
            painter.entries(self.rows, page.game.plan.entries or (), {})
        elif background:
            painter.entries(self.rows, page.entries, page.lines)
        return cells_of(screen)

    def _band(self, place: int) -> Mask:
        """The rows that one place of the ledger takes."""
        height = min(below - row for row, below in pairwise(self.rows))
        return rectangle(0, self.rows[place], COLUMNS, height)

    def _lines(self, pages: Sequence[LedgerPage], kinds: Sequence[str]) -> list[Sample]:
        """A sample for each line of these kinds, moved to row 0."""
        lines = []
        for page in pages:
            empty, cursor = self._ledger(page, None), page.frame.cursor
            for place, kind in enumerate(page.kinds):
                if kind in kinds:
                    row = self.rows[place]
                    facts = entry_facts(page.entries[place], place, kind, self.today)
                    cells, beneath = np.roll([page.frame.cells, empty], -row, axis=1)
                    known = np.roll(self._band(place), -row, axis=0)
                    spot = cursor and (cursor[0], cursor[1] - row)
                    lines.append(Sample(facts, cells, known, spot, beneath))
        return lines


def _over(background: str | None, scene: list[LookItem]) -> list[LookItem]:
    return [Show(background), *scene] if background else scene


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
