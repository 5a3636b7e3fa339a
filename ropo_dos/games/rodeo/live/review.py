"""The screen that shows a game's costliest cards beside the champion's choices."""

import textwrap
from collections.abc import Sequence

from ropo_dos.games.rodeo.model.coach import CostlyCard, Placing
from ropo_dos.games.rodeo.model.laid import FALLING
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.games.rodeo.skins.ours.card_faces import CardPainter
from ropo_dos.games.rodeo.skins.ours.decorations import blank_page
from ropo_dos.games.rodeo.skins.theme import COLOUR, MONO, Theme
from ropo_dos.pc.events import ARROWS, DOWN, ENTER, ESC, RIGHT, SPACE, Click
from ropo_dos.pc.program import Choice, Input, Prompt, View
from ropo_dos.pc.screen import ROWS, SINGLE, Screen
from ropo_dos.ui.boxes import Box
from ropo_dos.ui.overlay import Cursor, Overlay

_LIST_WIDTH, _LIST_TOP, _ENTRY_HEIGHT = 21, 2, 5
_CHUTE_LEFTS, _CHUTE_COLUMNS = (23, 52), 28
_CEILING, _FLOOR = 3, 21
_CARD_WIDTH = 4
_NOTE = "The costs are his reckoning from the table as it stood. He never sees the shoe."


class Review(Overlay):
    def __init__(self, cards: Sequence[CostlyCard], four_colours: bool = False) -> None:
        """`cards` are what `coach.costliest_cards` returns."""
        super().__init__()
        self._cards, self._four_colours = cards, four_colours
        self._cursor = Cursor(max(len(cards), 1))

    @property
    def prompt(self) -> Prompt:
        choices = Choice("Next card", SPACE), Choice("Back", ESC)
        return Prompt(Input.COMMANDS, choices, back=ESC, mouse=True)

    def press(self, key: str) -> None:
        if key in (*ARROWS, SPACE):
            self._cursor.move(1 if key in (DOWN, RIGHT, SPACE) else -1)
        self.finished = key in (ESC, ENTER)

    def click(self, click: Click) -> None:
        for index in range(len(self._cards)):
            if _entry(index).holds(click.column, click.row):
                self._cursor.at = index
        self.finished = click.row == ROWS - 1 or not self._cards

    def draw(self, screen: Screen, view: View) -> None:
        theme = MONO if view.mono else COLOUR
        blank_page(screen, theme, "♠ YOUR COSTLIEST CARDS ♠")
        screen.bright_paper = True
        keys = "{↑↓} Another card   " * (len(self._cards) > 1) + "{Esc} Back"
        screen.centre_marked(ROWS - 1, keys, theme.text, theme.gold)
        if not self._cards:
            screen.centre(11, "The champion finds no card to fault, pardner.", theme.gold)
            return
        painter = CardPainter(screen, view.mono, self._four_colours)
        for index, card in enumerate(self._cards):
            _draw_entry(painter, theme, _entry(index), card, index == self._cursor.at)
        for row, line in enumerate(textwrap.wrap(_NOTE, _LIST_WIDTH - 2), _entry(3).top + 1):
            screen.put(1, row, line, theme.rope)
        card = self._cards[self._cursor.at]
        sides = ("YOU PLAYED", card.played), ("THE CHAMPION PLAYS", card.advised)
        for left, (title, placing) in zip(_CHUTE_LEFTS, sides, strict=True):
            screen.centre(_CEILING - 1, title, theme.gold, left, _CHUTE_COLUMNS)
            _draw_chute(painter, theme, left, card, placing)


def _entry(index: int) -> Box:
    return Box(0, _LIST_TOP + index * _ENTRY_HEIGHT, _LIST_WIDTH, _ENTRY_HEIGHT)


def _draw_entry(painter: CardPainter, theme: Theme, box: Box, card: CostlyCard, on: bool) -> None:
    screen = painter.screen
    if on:
        screen.box(*box, theme.gold, SINGLE)
        screen.put(box.width - 1, box.top + 2, "►", theme.gold)
    painter.draw(Box(2, box.top + 1, 5, 3), card.card)
    screen.put(8, box.top + 2, f"Card {card.number:,}", theme.bright if on else theme.text)
    screen.put(8, box.top + 3, f"Cost {card.cost:,}", theme.alarm if on else theme.text)


def _draw_chute(
    painter: CardPainter, theme: Theme, left: int, card: CostlyCard, placing: Placing
) -> None:
    """The chute as it was, with the card in its place. A tall pile is shown around that place."""
    screen, place, inside = painter.screen, placing.place, _CHUTE_COLUMNS - 2
    screen.fill(left, _CEILING, _CHUTE_COLUMNS, _FLOOR - _CEILING, theme.wall, "║")
    screen.fill(left + 1, _CEILING, inside, _FLOOR - _CEILING, theme.limit)
    screen.put(left, _FLOOR, f" CHUTE {place.chute + 1} ".center(_CHUTE_COLUMNS, "═"), theme.floor)
    chutes = card.played.place.chute, card.advised.place.chute
    tallest = max(
        (laid.place.level + 1 for laid in card.table if laid.place.chute in chutes), default=0
    )
    height = 3 if tallest < (_FLOOR - _CEILING) // 3 else 2
    rows = (_FLOOR - _CEILING) // height
    lowest = max(place.level + 1 - rows, 0)
    cards = [laid[:3] for laid in card.table if laid.place.chute == place.chute]
    for face, at, state in (*cards, (card.card, place, FALLING)):
        if 0 <= at.level - lowest < rows:
            top = _FLOOR - (at.level - lowest + 1) * height
            column = left + 2 + at.column * (inside // CHUTE_WIDTH)
            painter.draw(Box(column, top, _CARD_WIDTH, height), face, state)
    purpose = f"{placing.verb} {{{placing.aim}}}"
    screen.centre_marked(_FLOOR + 1, purpose, theme.text, theme.good, left, _CHUTE_COLUMNS)
