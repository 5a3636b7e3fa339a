"""Draws a look's scenes from plain facts and cards, for the game and for the learner alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ropo_dos.games.rodeo.look.items import Facts, Spot, Value, draw_items
from ropo_dos.games.rodeo.look.model import Chutes, Design
from ropo_dos.games.rodeo.model.laid import RESTING, Laid
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import DEALER_NAMES
from ropo_dos.pc.screen import ROW_BYTES, ROWS, Screen, Tile
from ropo_dos.poker.cards import JOKER

OLD, NEWEST, SIGNING = ("old", "newest", "signing")  # the kinds of line in a ledger


def entry_facts(entry: Entry, place: int, line: str, today: str) -> Facts:
    chutes = int(entry.chutes) if entry.chutes.isdigit() else 0
    played: dict[str, Value] = {"chutes": chutes, "dealer": DEALER_NAMES.get(entry.dealer, "")}
    played["today"] = "" if line == OLD else today  # Our ledger keeps no dates.
    return {"place": place + 1, "line": line, "name": entry.name, "score": entry.score, **played}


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

    def scene(self, name: str, facts: Facts) -> None:
        draw_items(self.screen, self.design.scenes.get(name, []), facts)

    def table(self, chutes: Chutes, facts: Facts, cards: Sequence[Laid]) -> None:
        self.scene("table", facts)
        for card, place, state, lowered in cards:
            left, top = chutes.corner(int(facts["chutes"]), place.chute, place.column, place.level)
            if card == JOKER:
                self._joker((left, top + lowered), chutes.card)
            else:
                faces = self.design.faces
                self._face((left, top + lowered), faces.get(state, faces[RESTING])[card])
        self.scene("paid", facts)

    def entries(self, rows: Sequence[int], entries: Sequence[Entry], lines: dict[int, str]) -> None:
        """`lines` gives the kind of each line that is not old, by its place from 0."""
        for place, (entry, row) in enumerate(zip(entries, rows, strict=False)):
            facts = entry_facts(entry, place, lines.get(place, OLD), self.today)
            draw_items(self.screen, self.design.scenes.get("entry", []), facts, row)

    def _face(self, corner: Spot, face: Tile) -> None:
        cells, (left, top) = self.screen.cells, corner
        for row, column, run in _opaque_runs(face):
            if top + row < ROWS:
                start = (top + row) * ROW_BYTES + 2 * left + column
                cells[start : start + len(run)] = run

    def _joker(self, corner: Spot, size: tuple[int, int]) -> None:
        """The original deals jokers only with its password, so this one is ours."""
        (left, top), (width, height) = corner, size
        ink = 0x0F if self.design.mono else 0x5E
        self.screen.fill(left, top, width, height, ink)
        if height == 1:
            self.screen.put(left, top, "☺JK"[-width:].center(width), ink)
        else:
            self.screen.put(left, top, "JK"[:width], ink)
            self.screen.put(left + width // 2, top + height // 2, "☺", ink)
