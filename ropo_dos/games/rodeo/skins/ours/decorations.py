"""The heading, the portraits, the desert and the notices, which several scenes draw."""

import textwrap
from collections.abc import Sequence

from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.skins.ours import art
from ropo_dos.games.rodeo.skins.ours.card_faces import on_paper
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.pc.colours import BLACK, BLUE, BROWN, DARK_GREY, GREY, LIGHT_RED, WHITE, attr
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.pc.sprites import INKS, Canvas
from ropo_dos.ui.boxes import Box

# In mono, the distant red of the mesa becomes a shade, and bright green and red become plain.
_MONO_INKS = {**INKS, "r": DARK_GREY, "G": GREY, "R": GREY}


def heading(screen: Screen, theme: Theme, text: str) -> None:
    """Draw a banner in the middle of the top three rows."""
    left, width = 20, 40
    screen.put(left, 0, "▄" * width, theme.banner_edge)
    screen.put(left - 3, 1, "░▒▓" + " " * width + "▓▒░", theme.banner_edge)
    screen.put(left, 1, text.center(width), theme.banner)
    screen.put(left, 2, "▀" * width, theme.banner_edge)


def blank_page(screen: Screen, theme: Theme, title: str) -> None:
    """Cover the game with an empty page that has a banner along its top."""
    screen.fill(0, 0, COLUMNS, ROWS, theme.text)
    screen.cursor = None
    screen.put(0, 0, title.center(COLUMNS), theme.banner)
    screen.put(0, 1, "▀" * COLUMNS, theme.banner_edge)


def portrait(screen: Screen, theme: Theme, column: int, row: int, dealer: Dealer) -> None:
    """Draw a dealer, eight rows high, against the night sky."""
    canvas = Canvas()
    canvas.stamp(column, 2 * row, (art.MONO_PORTRAITS if theme.mono else art.PORTRAITS)[dealer])
    canvas.show(screen, theme.mono, theme.sky)
    if dealer is Dealer.GRANDMA:
        screen.bright_paper |= not theme.mono  # Her face is a bright colour, and is used as paper.
        for at, char in enumerate(art.SPECTACLES, column + 2):
            ink = on_paper(BLUE if char == "•" else BLACK, LIGHT_RED if char == "─" else WHITE)
            screen.put(at, row + 3, char, theme.paper if theme.mono else ink)


def desert(
    screen: Screen, theme: Theme, box: Box, horizon: int, *standing: tuple[art.Sprite, int, int]
) -> None:
    """Draw a starry night over sand.

    Each sprite that stands in it has a column, and the dots by which its foot is below the horizon.
    """
    left, top, width, height = box
    screen.fill(*box, theme.night)
    for row in range(top, horizon - 2):
        for column in range(left, left + width):
            star = (column * column * 7 + row * row * 13 + column * row * 3 + column) % 61
            if star < 2:
                screen.put(column, row, "·∙"[star], attr((GREY, WHITE)[star], theme.sky))
    canvas, depth = Canvas(), top + height - horizon
    if theme.mono:
        screen.fill(left, horizon, width, depth, theme.text, "░")
    else:
        canvas.fill(left, 2 * horizon, width, 2 * depth, BROWN)
    inks = _MONO_INKS if theme.mono else INKS
    for sprite, column, sunk in standing:
        canvas.stamp(column, 2 * horizon + sunk - len(sprite), sprite, inks)
    canvas.show(screen, theme.mono, theme.sky)


def notices(screen: Screen, theme: Theme, rows: range, texts: Sequence[str]) -> None:
    """Draw the latest messages that fit, since those are the ones not seen yet."""
    lines = [line for text in texts for line in textwrap.wrap(text, COLUMNS - 2)[: len(rows)]]
    for row, line in zip(rows, lines[-len(rows) :], strict=False):
        screen.put(0, row, line.center(COLUMNS), theme.alarm)
