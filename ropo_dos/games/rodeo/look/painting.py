"""Draws a look's scenes from plain facts and cards, for the game and for the learner alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ropo_dos.games.rodeo.look.items import Facts, draw_items
from ropo_dos.games.rodeo.look.model import Chutes, Design
from ropo_dos.games.rodeo.model.laid import RESTING, Laid
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import DEALER_NAMES
from ropo_dos.pc.screen import ROW_BYTES, ROWS, Screen, Tile
from ropo_dos.poker.cards import JOKER

OLD, NEWEST, SIGNING = ("old", "newest", "signing")  # A ledger has these kinds of line.


def entry_facts(entry: Entry, place: int, line: str, today: str) -> Facts:
    return {
        "place": place + 1,
        "line": line,
        "name": entry.name,
        "score": entry.score,
        "chutes": int(entry.chutes) if entry.chutes.isdigit() else 0,
        "dealer": DEALER_NAMES.get(entry.dealer, ""),
        "today": "" if line == OLD else today,  # Our ledger keeps no dates.
    }


def ledger_facts(entries: Sequence[Entry], score: int) -> Facts:
    """What the table may show of the ledger."""
    champion, record = entries[0][:2] if entries else ("", 0)
    return {"champion": champion, "record": record, "best": max(record, score)}


@lru_cache(maxsize=512)
def _opaque_runs(face: Tile) -> list[tuple[int, int, bytes]]:
    """Each run of cells that are not clear, after its row and its offset in bytes."""
    return [
        (row, run.start(), run[1])
        for row, line in enumerate(face)
        for run in re.finditer(rb"(?s)\0\0|((?:(?!\0\0)..)+)", line)
        if run[1]
    ]


@dataclass
class Painter:
    screen: Screen
    design: Design
    today: str = ""

    def scene(self, name: str, facts: Facts, down: int = 0) -> None:
        draw_items(self.screen, self.design.scenes.get(name, []), facts, down)

    def table(self, chutes: Chutes, facts: Facts, cards: Sequence[Laid]) -> None:
        self.scene("table", facts)
        faces = self.design.faces
        for card, place, state, lowered in cards:
            left, top = chutes.corner(int(facts["chutes"]), *place)
            if card == JOKER:
                self._joker(left, top + lowered, *chutes.card)
            else:
                self._face(left, top + lowered, faces.get(state, faces[RESTING])[card])
        self.scene("paid", facts)

    def entries(self, rows: Sequence[int], entries: Sequence[Entry], lines: dict[int, str]) -> None:
        """`lines` gives the kind of each line that is not old, by its place from 0."""
        for place, (entry, row) in enumerate(zip(entries, rows, strict=False)):
            self.scene("entry", entry_facts(entry, place, lines.get(place, OLD), self.today), row)

    def _face(self, left: int, top: int, face: Tile) -> None:
        for row, column, run in _opaque_runs(face):
            if top + row < ROWS:
                start = (top + row) * ROW_BYTES + 2 * left + column
                self.screen.cells[start : start + len(run)] = run

    def _joker(self, left: int, top: int, width: int, height: int) -> None:
        """The original deals jokers only with its password, so this one is ours."""
        ink = 0x0F if self.design.mono else 0x5E  # In colour it is yellow on magenta.
        self.screen.fill(left, top, width, height, ink)
        if height == 1:
            self.screen.put(left, top, "☺JK"[-width:].center(width), ink)
        else:
            self.screen.put(left, top, "JK"[:width], ink)
            self.screen.put(left + width // 2, top + height // 2, "☺", ink)
