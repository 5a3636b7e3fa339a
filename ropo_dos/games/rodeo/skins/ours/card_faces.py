"""Draws one small card at any of the table's sizes. White paper needs `Screen.bright_paper`."""

from collections.abc import Iterator
from typing import NamedTuple

from ropo_dos.games.rodeo.model.laid import DEAD, FALLING, LIT, RESTING
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.pc import colours
from ropo_dos.pc.colours import BLACK, BRIGHT, DARK_GREY, GREY, WHITE, YELLOW
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.ui.boxes import Box

_PAPERS = {  # Each state has one in colour and one in mono.
    RESTING: (WHITE, WHITE),
    FALLING: (YELLOW, WHITE),
    DEAD: (DARK_GREY, GREY),
    LIT: (colours.RED, BLACK),
}
_STRIPES = {RESTING: (colours.LIGHT_CYAN, GREY), DEAD: (BLACK, GREY)}
# Each suit has an ink for light paper and one for dark.
_BLACK, _RED = (BLACK, GREY), (colours.RED, colours.LIGHT_RED)
_GREEN, _BLUE = (colours.GREEN, colours.LIGHT_GREEN), (colours.LIGHT_BLUE, colours.LIGHT_CYAN)
FOUR_INKS = {"S": _BLACK, "H": _RED, "C": _GREEN, "D": _BLUE}
_TWO_INKS = {"S": _BLACK, "H": _RED, "C": _BLACK, "D": _RED}


def on_paper(ink: int, paper: int) -> int:
    """An attribute with any of the sixteen papers, for a screen that has blink turned off."""
    return ink | paper << 4


class CardPainter(NamedTuple):
    screen: Screen
    mono: bool
    four_colours: bool
    slim: bool = False  # A card gives up half a column on either side, to stand apart.

    def draw(self, box: Box, card: Card, state: str = RESTING, striped: bool = False) -> None:
        """A card that is too low for a gap above it has another paper in a `striped` row."""
        screen, has_gap = self.screen, box.height > 1
        striped = striped and not has_gap and state in _STRIPES
        paper = (_STRIPES if striped else _PAPERS)[state][self.mono]
        if card == JOKER and not self.mono:
            paper = colours.MAGENTA
        rank_ink, pip_ink = self._inks(card, state)
        top, bottom = box.top + has_gap, box.top + box.height
        edge = on_paper(paper or WHITE, screen.cell(box.left, box.top)[1] >> 4)
        if has_gap and not self.slim:  # The upper half of the first row is the gap.
            screen.put(box.left, box.top, "▄" * box.width, edge)
        for row, line in enumerate(self._lines(card, box.width, bottom - top), top):
            if self.mono and not self.slim:
                line = _in_mono(line, state)
            screen.put(box.left, row, line, on_paper(rank_ink, paper))
            if card != JOKER and card.pip in line:
                screen.put(box.left + line.index(card.pip), row, card.pip, on_paper(pip_ink, paper))
            if self.slim:
                screen.put(box.left, row, "▐", edge)
                if line.endswith(" "):
                    screen.put(box.left + box.width - 1, row, "▌", edge)
            if self.mono and state == FALLING:
                self._point_at(box, row)

    def _inks(self, card: Card, state: str) -> tuple[int, int]:
        """The inks of the rank and of the pip."""
        if state == LIT:
            return WHITE, WHITE if self.mono else YELLOW
        if self.mono:
            return BLACK, BLACK
        if card == JOKER:
            return YELLOW, YELLOW
        dark = state == DEAD
        ink = (FOUR_INKS if self.four_colours else _TWO_INKS)[card.suit][dark]
        # A CGA's club is nearly its spade, so the club's pip is always green.
        return ink, _GREEN[dark] if card.suit == "C" else ink

    def _lines(self, card: Card, width: int, height: int) -> list[str]:
        """The first column is always blank, which keeps the rank off the card's edge."""
        rank, pip = ("JK", "☺") if card == JOKER else (card.face, card.pip)
        if len(rank) + 2 + (height == 1) > width:  # A ten is T where 10 would touch the edge.
            rank = "*" if card == JOKER else str(card)[0]
        if height == 1:
            return [f" {rank}{pip}".ljust(width)]
        # Without colour, a wide card tells the red suits by standing them under the rank.
        indent = 1 if self.mono and card.red else width - 2
        lines, spare = [f" {rank}", " " * indent + pip], [""] * (height - 2)
        lines = lines + spare if width == 3 else [lines[0], *spare, lines[1]]
        return [line.ljust(width) for line in lines]

    def _point_at(self, box: Box, row: int) -> None:
        for column, arrow in (box.left - 1, "►"), (box.left + box.width, "◄"):
            if column < COLUMNS and self.screen.cell(column, row)[0] in " ·░│║":
                self.screen.put(column, row, arrow, BRIGHT)


def cells_of(box: Box, cover: Box | None = None) -> Iterator[tuple[int, int]]:
    """The column and row of each cell of a box that is on the screen and not under the `cover`."""
    for row in range(box.top, min(box.top + box.height, ROWS)):
        for column in range(box.left, min(box.left + box.width, COLUMNS)):
            if not (cover and cover.holds(column, row)):
                yield column, row


def mark_advice(screen: Screen, theme: Theme, box: Box, card: Box | None = None) -> None:
    """The coach's mark is a patch with a star. It leaves alone the cells of a `card` over it."""
    middle = box.left + box.width // 2, box.top + box.height // 2
    on_green = screen.cell(box.left, box.top)[1] >> 4 == colours.GREEN  # A look may have felt.
    ink, patch = theme.button if on_green else theme.felt, "▒" if theme.mono else " "
    for cell in cells_of(box, card):
        screen.put(*cell, "☼" if cell == middle else patch, ink)


def _in_mono(line: str, state: str) -> str:
    """A dead card is shaded, and a lit one is an outline."""
    if state == DEAD:
        return "▒" + line[1:].replace(" ", "░")
    if state == LIT:
        return "▌" + line[1:-1] + line[-1].replace(" ", "▐")
    return line
