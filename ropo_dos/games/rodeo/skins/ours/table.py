"""The playing screen in our art."""

from functools import lru_cache

from ropo_dos.games.rodeo.model.game import Blast, Place
from ropo_dos.games.rodeo.model.laid import FALLING, LIT, RESTING
from ropo_dos.games.rodeo.skins.ours import game_over, scenery, signs
from ropo_dos.games.rodeo.skins.ours.card_faces import CardPainter, mark_advice
from ropo_dos.games.rodeo.skins.ours.layout import FLOOR, TableLayout
from ropo_dos.games.rodeo.skins.ours.panel import Panel
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import Pause, TableView
from ropo_dos.pc import colours
from ropo_dos.pc.colours import BLACK, BLUE, BRIGHT, RED, WHITE, YELLOW, attr
from ropo_dos.pc.screen import SINGLE, Screen
from ropo_dos.poker.cards import JOKER
from ropo_dos.ui.boxes import Box

_BEAT_TICKS = 3  # Two beats make a flash, and three flashes a second is the usual limit for safety.
_STEADY_BLAST = 3  # This stage stands for them all when nothing may flash.
_BLASTS = (  # Each line is one tick, and has its rings from the middle outwards.
    ("☼", "*"),
    ("█", "▓", "*"),
    ("▒", "▓", "▒", "*"),
    ("░", "▒", "░", "∙"),
    (" ", "░", "∙", "·"),
    (" ", " ", "·", "·"),
)


def draw(screen: Screen, theme: Theme, view: TableView, steady: bool) -> None:
    layout = TableLayout(view.chutes, view.rules.rows)
    beat = 0 if steady else view.age // _BEAT_TICKS
    at_rest = view._replace(falling=None, place=Place(0, 0, 0), age=0)
    screen.cells[:] = _background(theme, at_rest, row_is_lit=beat % 2 == 0)
    screen.bright_paper = True  # The cards are white.
    painter = CardPainter(screen, theme.mono, view.four_colours, layout.slim)
    if view.falling and not view.over:
        inside, label = layout.columns(view.place.chute), f"► {view.place.chute + 1} ◄"
        screen.centre(FLOOR, label, theme.floor_gold, inside.start, len(inside))
        painter.draw(layout.box(view.place), view.falling.card, FALLING)
    elif view.blast:
        _blast(painter, layout, view.blast, _STEADY_BLAST if steady else view.age)
    if view.over:
        game_over.last_word(screen, theme, layout, view)
        game_over.draw(screen, theme, layout, view, steady)
    elif view.pause is Pause.ASKED:
        signs.sign(screen, theme, layout, view, "PAUSED", "Hold your horses.")
        signs.ribbon(screen, theme, layout, "PAUSED", "Any key rides on, Esc quits")
    elif view.paid:
        signs.payout(screen, theme, layout, view, view.paid, beat)
        if view.pause is Pause.AUTOPAUSE:
            signs.ribbon(screen, theme, layout, "AUTOPAUSE", "Done admiring it? Press any key")


@lru_cache(maxsize=2)
def _background(theme: Theme, view: TableView, row_is_lit: bool) -> bytes:
    """All that stays as it is while a card falls."""
    screen, layout = Screen(), TableLayout(view.chutes, view.rules.rows)
    backdrop = scenery.backdrop(layout.chutes, layout.rows, theme, view.dealer)
    screen.paste(layout.panel_width, 0, backdrop)
    has_sign = view.over or view.pause or (view.paid and view.paid.hand >= signs.LEAST_FOR_A_SIGN)
    if layout.chutes == 1 and not has_sign:  # A sign would cut the dealer's words in half.
        scenery.speech(screen, theme, view)
    if not view.over:
        Panel(screen, theme, layout.panel_width).draw(view)
    signs.afterglow(screen, theme, layout, view)
    if view.landing:
        _marker(screen, theme, layout.box(view.landing))
    if view.advice:
        mark_advice(screen, theme, layout.box(view.advice.place))
    painter = CardPainter(screen, theme.mono, view.four_colours, layout.slim)
    for card, place, state, _ in view.laid:
        if place.level == layout.rows - 1:  # This card has ended the game.
            state = LIT
        elif state == LIT and not row_is_lit:
            state = RESTING
        painter.draw(layout.box(place), card, state, striped=place.level % 2 == 1)
    return bytes(screen)


def _marker(screen: Screen, theme: Theme, box: Box) -> None:
    if box.height > 1:
        screen.box(*box, theme.marker, SINGLE)
    else:
        screen.put(box.left, box.top, "[" + "]".rjust(box.width - 1), theme.marker)


def _blast(painter: CardPainter, layout: TableLayout, blast: Blast, stage: int) -> None:
    place, screen = blast.place, painter.screen
    box = layout.box(place)
    if stage == 0:
        if blast.victim:
            painter.draw(layout.box(place._replace(level=place.level - 1)), blast.victim, LIT)
        painter.draw(box, JOKER)
    middle = box.left + (box.width - 1) / 2, box.top + box.height - (not blast.victim)
    rings, inks = _BLASTS[stage], (WHITE, YELLOW, colours.LIGHT_RED, YELLOW)
    for y in range(FLOOR):
        for x in layout.columns(place.chute):
            ring = int(((x - middle[0]) ** 2 / 4 + (y - middle[1]) ** 2) ** 0.5)
            if ring < len(rings) and rings[ring] != " ":
                paper = RED if rings[ring] in "▒▓" else BLUE if stage else BLACK
                screen.put(x, y, rings[ring], BRIGHT if painter.mono else attr(inks[ring], paper))
