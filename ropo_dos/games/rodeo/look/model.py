"""All that a look holds. docs/looks.md describes each part as it is written in `look.toml`."""

from dataclasses import dataclass, field
from pathlib import Path

from ropo_dos.games.rodeo.look.items import LookItem, Spot
from ropo_dos.games.rodeo.look.score_file import ScoreFile
from ropo_dos.games.rodeo.model.game import Place
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.pc.screen import COLUMNS, Tile
from ropo_dos.poker.cards import DECK, Card
from ropo_dos.ui.boxes import Box

VERSION = 1
FILE_NAME = "look.toml"

# The first four lists are whole scenes. The next three go over the table's cards. `entry` is one
# line of the ledger.
SCENES = ("monitor", "title", "menu", "table", "paid", "paused", "over", "entry", "name", "ledger")
# These letters say how a paid row is shown at each tick until the next card.
# It is plain, lit, blank with the cards above still in place, or gone with those cards settled.
ROW_PLAIN, ROW_LIT, ROW_BLANK, ROW_GONE = ROW_LETTERS = ("o", "*", ".", "-")
# The fact `since` says how long ago the last hand was paid.
PAYING, NEXT_CARD, LATER = ("paying", "next card", "later")

Faces = dict[Card, Tile]


@dataclass(frozen=True)
class Chutes:
    """Where the cards go."""

    card: tuple[int, int]  # This is its width and height.
    pitch: tuple[int, int]  # This is the step from one card to the next, across and up.
    rows: int
    fall: int  # A falling card moves by so many text rows at a time.
    # For each number of chutes, this has the top left cell of each one's first card on the floor.
    corners: dict[int, list[Spot]]
    paid_row: str = ROW_PLAIN
    scored_after: int = 0  # The score rises after so many letters of `paid_row`.

    def corner(self, chutes: int, chute: int, column: int, level: int) -> Spot:
        left, top = self.corners[chutes][chute]
        return left + column * self.pitch[0], top - level * self.pitch[1]

    def box(self, chutes: int, place: Place, lowered: int = 0) -> Box:
        left, top = self.corner(chutes, *place)
        return Box(left, top + lowered, *self.card)


@dataclass
class Design:
    """The colour half of a look, or the mono half."""

    mono: bool
    scenes: dict[str, list[LookItem]] = field(default_factory=dict)
    faces: dict[str, Faces] = field(default_factory=dict)  # A state that is missing uses RESTING.
    bright_paper: list[str] = field(default_factory=list)  # Blink is off in these scenes.


@dataclass
class Look:
    colour: Design = field(default_factory=lambda: Design(mono=False))
    mono: Design = field(default_factory=lambda: Design(mono=True))
    chutes: Chutes | None = None
    ledger_rows: list[int] = field(default_factory=list)  # Each place has a row of the screen.
    tunes: dict[str, str] = field(default_factory=dict)  # Each is under its cue.
    rules: Rules | None = None  # They are played wherever the look is chosen.
    score_file: ScoreFile | None = None
    files: list[Path] = field(default_factory=list, compare=False)  # It was read from these.
    today: str = ""  # This is not saved. A live game sets it, for a ledger that shows dates.

    def design(self, mono: bool) -> Design:
        return self.mono if mono else self.colour


def sheet_corners(size: tuple[int, int]) -> dict[Card, Spot]:
    """Where each face is on a page of faces: a suit to a line, or as many cards as fit."""
    width, height = size
    across = min(COLUMNS // width, len(DECK) // 4)
    return {card: (at % across * width, at // across * height) for at, card in enumerate(DECK)}
