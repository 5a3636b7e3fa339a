"""The title, from ROPO.SCR. That file has no colours, so they go by class of character."""

import itertools
from functools import cache

from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import TitleView
from ropo_dos.legacy.screens import parse_screen
from ropo_dos.pc import colours
from ropo_dos.pc.colours import BRIGHT, BROWN, GREY, LIGHT_RED, NORMAL, RED, WHITE, YELLOW
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.support.assets import bundled

_BLOCKS = set("█▀▄▌▐")
_CLASSES = {
    **dict.fromkeys("♥♦", LIGHT_RED),
    **dict.fromkeys("♣♠", WHITE),
    **dict.fromkeys("░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌", BROWN),
    **dict.fromkeys("<>«»*☼$", YELLOW),
    **dict.fromkeys("≈~√", colours.LIGHT_GREEN),
}
# Rows of blocks are shaded from top to bottom: a few as lettering, many as a sunset.
_LETTERING = (YELLOW, YELLOW, YELLOW, LIGHT_RED, LIGHT_RED)
_SUNSET = (RED, LIGHT_RED, LIGHT_RED, YELLOW, YELLOW, YELLOW, YELLOW)
_TALLEST_LETTERING = 7


def draw(screen: Screen, theme: Theme, view: TitleView) -> None:
    page = Screen(view.page, view.bright_paper) if view.page else _our_title()
    screen.cells[:] = _coloured(bytes(page), theme.mono).cells
    screen.bright_paper = page.bright_paper
    if not page.text()[-COLUMNS:].strip():
        ink = theme.bright if page.bright_paper else theme.bright | colours.BLINK
        screen.centre(ROWS - 1, "Press any key to saddle up", ink)


@cache
def _our_title() -> Screen:
    return parse_screen(bundled("original_data/ROPO.SCR").read_bytes()).page(0)


@cache
def _coloured(cells: bytes, mono: bool) -> Screen:
    page = Screen(cells)
    if set(cells[1::2]) != {NORMAL}:  # It came with colours of its own.
        if mono:
            page.cells[1::2] = bytes(map(_mono_attribute, cells[1::2]))
        return page
    lines = page.text().split("\n")
    for row, (line, shade) in enumerate(zip(lines, _block_shades(lines), strict=True)):
        plain = WHITE if line.isupper() else GREY
        for column, char in enumerate(line):
            ink = shade if char in _BLOCKS else _CLASSES.get(char, plain)
            if mono:
                ink = BRIGHT if ink in (WHITE, YELLOW) else NORMAL
            page.put(column, row, char, ink)
    return page


def _block_shades(lines: list[str]) -> list[int]:
    shades = []
    for _, band in itertools.groupby(lines, key=_BLOCKS.isdisjoint):
        height = len(list(band))
        ramp = _SUNSET if height > _TALLEST_LETTERING else _LETTERING
        shades += [ramp[row * len(ramp) // height] for row in range(height)]
    return shades


def _mono_attribute(attribute: int) -> int:
    if attribute & 7 == 0 and colours.paper_of(attribute):
        return colours.REVERSE
    return BRIGHT if attribute & 8 else NORMAL
