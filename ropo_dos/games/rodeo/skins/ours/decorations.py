"""The heading, the portraits, the desert and the notices, which several scenes draw."""

import textwrap
from collections.abc import Sequence

from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.skins.ours import art
from ropo_dos.games.rodeo.skins.ours.card_faces import on_paper
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.pc.colours import BLACK, BLUE, BROWN, DARK_GREY, GREY, LIGHT_RED, WHITE, attr
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.pc.sprites import INKS, Canvas

# In mono, the distant red of the mesa becomes a shade, and bright green and red become plain.
_MONO_INKS = {**INKS, "r": DARK_GREY, "G": GREY, "R": GREY}


def heading(screen: Screen, theme: Theme, text: str) -> None:
    """Draw a banner in the middle of the top three rows."""
    left, width = 20, 40
    screen.put(left, 0, "▄" * width, theme.banner_edge)
    screen.put(left - 3, 1, "░▒▓" + " " * width + "▓▒░", theme.banner_edge)
    screen.put(left, 1, text.center(width), theme.banner)
    screen.put(left, 2, "▀" * width, theme.banner_edge)


def portrait(screen: Screen, theme: Theme, column: int, row: int, dealer: Dealer) -> None:
    """Draw a dealer, eight rows high, against the night sky."""
    canvas = Canvas()
    canvas.stamp(column, 2 * row, (art.MONO_PORTRAITS if theme.mono else art.PORTRAITS)[dealer])
    canvas.show(screen, theme.mono, 0 if theme.mono else BLUE)
    if dealer is Dealer.GRANDMA:
        _spectacles(screen, theme, column + 2, row + 3)


def _spectacles(screen: Screen, theme: Theme, left: int, row: int) -> None:
    """The face is a bright colour, so this turns blink off to use it as paper."""
    if theme.mono:
        screen.put(left, row, art.SPECTACLES, theme.paper)
        return
    screen.bright_paper = True
    for column, char in enumerate(art.SPECTACLES, left):
        ink, paper = BLUE if char == "•" else BLACK, LIGHT_RED if char == "─" else WHITE
        screen.put(column, row, char, on_paper(ink, paper))


class Desert:
    """A starry night over sand, for sprites to stand in."""

    def __init__(self, theme: Theme, columns: range, rows: range, horizon: int) -> None:
        self._theme, self._columns, self._rows, self._horizon = theme, columns, rows, horizon
        self._canvas = Canvas()
        if not theme.mono:
            depth = 2 * (rows.stop - horizon)
            self._canvas.fill(columns.start, 2 * horizon, len(columns), depth, BROWN)

    def stand(self, column: int, sprite: tuple[str, ...], sunk: int = 0) -> None:
        """Put a sprite with its foot `sunk` dots below the horizon."""
        inks = _MONO_INKS if self._theme.mono else INKS
        self._canvas.stamp(column, 2 * self._horizon + sunk - len(sprite), sprite, inks)

    def draw(self, screen: Screen) -> None:
        mono = self._theme.mono
        sky = 0 if mono else BLUE
        for row in self._rows:
            if row >= self._horizon:
                screen.put(self._columns.start, row, "░" * len(self._columns), self._theme.text)
                continue
            screen.put(self._columns.start, row, " " * len(self._columns), attr(GREY, sky))
            for column in self._columns:
                star = (column * column * 7 + row * row * 13 + column * row * 3 + column) % 61
                if star < 2 and row < self._horizon - 2:
                    screen.put(column, row, "·∙"[star], attr((GREY, WHITE)[star], sky))
        self._canvas.show(screen, mono, sky)


def notices(screen: Screen, theme: Theme, rows: range, texts: Sequence[str]) -> None:
    """The latest messages that fit, since those are the ones not seen yet."""
    lines = [line for text in texts for line in textwrap.wrap(text, COLUMNS - 2)[: len(rows)]]
    for row, line in zip(rows, lines[-len(rows) :], strict=False):
        screen.put(0, row, line.center(COLUMNS), theme.alarm)
