"""What stands around the cards: the desert, the walls, and the dealer with something to say."""

import textwrap
from functools import lru_cache

from ropo_dos.games.rodeo.model.game import Place
from ropo_dos.games.rodeo.model.rules import RATES, Dealer
from ropo_dos.games.rodeo.skins.ours import art, decorations
from ropo_dos.games.rodeo.skins.ours.layout import FLOOR, TableLayout
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import TableView
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen, Tile
from ropo_dos.ui.boxes import Box

_LEFT = COLUMNS - 16  # The dealer stands here, beside a single chute.
# A dealer speaks at rest, of a small hand, of a big one, of a joker, of a nearly full chute, at
# game over and at the end of a roundup, in that order.
_REMARKS = {
    Dealer.GRANDMA: (
        "No hurry, dearie.",
        "Every little bit helps.",
        "Well, bless my bonnet!",
        "Not in the parlor!",
        "Mind the top, dear.",
        "There, there. Have some pie.",
        "I'm so proud, dearie!",
    ),
    Dealer.LUKE: (
        "Keep 'em movin', pal.",
        "That'll buy the beans.",
        "Now that's ridin'!",
        "Fire in the hole!",
        "Gettin' mighty full.",
        "Throwed! Dust yourself off.",
        "Not one stray. Fine work!",
    ),
    Dealer.BUCK: (
        "Try and keep up.",
        "Chicken feed.",
        "You got a card up there?",
        "Who brung dynamite?",
        "I smell buzzards.",
        "Next!",
        "Well, I'll be. You can ride.",
    ),
}


@lru_cache(maxsize=2)
def backdrop(chutes: int, rows: int, theme: Theme, dealer: Dealer) -> Tile:
    """All that is right of the panel."""
    screen, layout = Screen(), TableLayout(chutes, rows)
    left = layout.panel_width
    if chutes == 1:
        cactus, moon = (art.CACTUS, left + 1, 4), (art.MOON, left + 2, -28)
        decorations.desert(screen, theme, Box(left, 0, layout.field_width, FLOOR), 20, cactus, moon)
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
    inside = layout.columns(index)
    # Only sky shows through a chute, so that the cards stand out.
    screen.fill(inside.start, 0, len(inside), FLOOR, theme.night)
    limit = layout.box(Place(index, 0, layout.rows - 1)).height  # No pile may cross this row.
    screen.put(inside.start, limit, "·" * len(inside), theme.limit)
    for wall in inside.start - 1, inside.stop:
        screen.fill(wall, 0, 1, FLOOR, theme.wall, "║")
        screen.fill(wall, 0, 1, limit, theme.highlight, "║")
        screen.put(wall, FLOOR, "╩", theme.wall)
    screen.centre(FLOOR, f" {index + 1} ", theme.floor, inside.start, len(inside))


def remark(view: TableView) -> str:
    """A word about a paid hand lasts through the next card, since a sign may hide it at first."""
    rest, small, big, joker, nearly_full, end, praise = _REMARKS[view.dealer]
    if view.over:
        return praise if view.completed else end
    if view.blast:
        return joker
    if view.last_paid and view.dealt - view.last_paid.card_number <= 1:
        return big if RATES[view.last_paid.hand] > 3 else small
    return nearly_full if view.tallest >= view.rules.rows - 2 else rest


def speech(screen: Screen, theme: Theme, view: TableView) -> None:
    lines = textwrap.wrap(remark(view), 12)
    top = 9 - len(lines)
    screen.put(_LEFT + 1, top, "▄" * 14, theme.night)
    for row, line in enumerate(lines, top + 1):
        screen.put(_LEFT + 1, row, line.center(14), theme.paper)
    screen.put(_LEFT + 1, 10, "▀▀▀▀█▀▀▀▀▀▀▀▀▀", theme.night)
    screen.put(_LEFT + 6, 11, "▀", theme.night)
