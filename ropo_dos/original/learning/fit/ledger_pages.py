"""The frames of the ledger and the name prompt, and what each of them is drawn over."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ropo_dos.games.rodeo.look import items
from ropo_dos.games.rodeo.look.items import Facts
from ropo_dos.games.rodeo.look.painting import NEWEST, OLD, SIGNING
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.original.learning.fit.samples import Sample
from ropo_dos.original.learning.frame import Cells, Frame
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import differ, is_blank
from ropo_dos.original.learning.observe.following import SeenGame

_LONGEST_SHOWN = 16  # A longer test name may spill out of its field, so its pages are not used.


@dataclass(frozen=True)
class LedgerPage:
    game: SeenGame
    frame: Frame
    entries: list[Entry]  # those that it should show
    lines: dict[int, str]  # the kind of each line that is not old, by its place from 0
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


def _usable(games: Sequence[SeenGame]) -> list[SeenGame]:
    """Our ledger has no place for a score of 0, so a game that signed with one is left out."""
    return [
        game
        for game in games
        if game.plan.entries is not None
        and len(game.plan.name) <= _LONGEST_SHOWN
        and (game.score or not game.prompts)
    ]


def ledger_pages(games: Sequence[SeenGame]) -> list[LedgerPage]:
    pages = []
    for game in _usable(games):
        if frame := game.ledger:
            lines = {game.place: NEWEST} if game.prompts else {}
            facts = {**game_frames.end_facts(game), "signed": bool(lines)}
            pages.append(LedgerPage(game, frame, game.signed(game.plan.name), lines, facts))
    return pages


def prompt_pages(games: Sequence[SeenGame]) -> list[LedgerPage]:
    pages = []
    for game in _usable(games):
        for name, frame in game.prompts:
            facts = {**game_frames.end_facts(game), "name": name, "place": game.place + 1}
            pages.append(LedgerPage(game, frame, game.signed(name), {game.place: SIGNING}, facts))
    return pages


def table_background(pages: Sequence[LedgerPage]) -> str | None:
    """Whether the pages are drawn over the table, and whether its last message stays."""

    def kept(page: LedgerPage, background: str) -> float:
        # Frames and fills are alike on many pages, so only letters and digits count.
        table = page.table(background)
        assert table is not None
        letters = np.char.isalnum((table & 0xFF).astype(np.uint8).view("S1")) & ~is_blank(table)
        return float((letters & ~differ(page.frame.cells, table)).sum() / max(letters.sum(), 1))

    shares = {
        background: np.mean([kept(page, background) for page in pages])
        for background in (items.TABLE, items.OVER)
    }
    best = max(shares, key=lambda background: shares[background])
    return best if shares[best] > 0.25 else None
