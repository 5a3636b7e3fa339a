"""What stands still at the table: the desert, the walls and, beside one chute, the dealer."""

import textwrap
from functools import lru_cache

from ropo_dos.games.rodeo.model.game import Place
from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.skins.ours import art, decorations
from ropo_dos.games.rodeo.skins.ours.layout import FLOOR, TableLayout
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.pc.colours import BLACK, BLUE, GREY, NORMAL, attr
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen, Tile

_LEFT = COLUMNS - 16  # of the dealer


@lru_cache(maxsize=2)
def backdrop(chutes: int, rows: int, theme: Theme, dealer: Dealer) -> Tile:
    """All that is right of the panel."""
    screen, layout = Screen(), TableLayout(chutes, rows)
    left = layout.panel_width
    if chutes == 1:
        desert = decorations.Desert(theme, range(left, COLUMNS), range(FLOOR), 20)
        desert.stand(left + 1, art.CACTUS, 4)
        desert.stand(left + 2, art.MOON, -28)
        desert.draw(screen)
        decorations.portrait(screen, theme, _LEFT + 1, 12, dealer)
        screen.fill(_LEFT, 20, 16, 4, theme.wall, "│")
        screen.put(_LEFT, 20, dealer.name.center(16), theme.plank_gold)
        screen.put(_LEFT, 21, "╤" * 16, theme.wall)
    elif chutes == 2:  # A fence fills what two chutes leave over.
        screen.fill(left, 0, layout.field_width, FLOOR, theme.wall, "│")
    screen.fill(left, FLOOR, layout.field_width, 1, theme.wall, "═")
    screen.fill(left, 0, 1, FLOOR, theme.wall, "║")
    screen.put(left, FLOOR, "╩", theme.wall)
    for index in range(chutes):
        _chute(screen, theme, layout, index)
    if layout.slim and not theme.mono:  # The rates need half of this wall for their margin.
        screen.fill(left, 0, 1, FLOOR, theme.rope, "▐")
    return screen.tile(left, 0, layout.field_width, ROWS)


def _chute(screen: Screen, theme: Theme, layout: TableLayout, index: int) -> None:
    inside, sky = layout.columns(index), BLACK if theme.mono else BLUE
    # Only sky shows through a chute, so that the cards stand out.
    screen.fill(inside.start, 0, len(inside), FLOOR, attr(GREY, sky))
    limit = layout.box(Place(index, 0, layout.rows - 1)).height  # No pile may cross this row.
    screen.put(inside.start, limit, "·" * len(inside), theme.limit)
    for wall in inside.start - 1, inside.stop:
        screen.fill(wall, 0, 1, FLOOR, theme.wall, "║")
        screen.fill(wall, 0, 1, limit, theme.danger, "║")
        screen.put(wall, FLOOR, "╩", theme.wall)
    screen.centre(FLOOR, f" {index + 1} ", theme.floor, inside.start, len(inside))


def speech(screen: Screen, theme: Theme, remark: str) -> None:
    lines = textwrap.wrap(remark, 12)
    edge, top = NORMAL if theme.mono else attr(GREY, BLUE), 9 - len(lines)
    screen.put(_LEFT + 1, top, "▄" * 14, edge)
    for row, line in enumerate(lines, top + 1):
        screen.put(_LEFT + 1, row, line.center(14), theme.paper)
    screen.put(_LEFT + 1, 10, "▀▀▀▀█▀▀▀▀▀▀▀▀▀", edge)
    screen.put(_LEFT + 6, 11, "▀", edge)
