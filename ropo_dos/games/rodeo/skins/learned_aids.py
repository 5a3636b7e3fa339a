"""Puts the aids, and a mode's status, on a table that a look has drawn."""

from collections.abc import Sequence
from functools import partial

from ropo_dos.games.rodeo.look.model import Chutes
from ropo_dos.games.rodeo.model.laid import Laid
from ropo_dos.games.rodeo.skins.ours.card_faces import FOUR_INKS, cells_of, mark_advice, on_paper
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import TableView
from ropo_dos.pc import colours
from ropo_dos.pc.colours import BLACK, GREY, WHITE
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.ui.boxes import Box


def draw(
    screen: Screen, theme: Theme, chutes: Chutes, view: TableView, cards: Sequence[Laid]
) -> None:
    box = partial(chutes.box, view.chutes)
    if view.falling:  # A look may show the card partly in a marked place, and there the card wins.
        card = box(view.place, view.falling.lowered)
        if view.landing:
            for cell in cells_of(box(view.landing), card):
                paper = screen.cell(*cell)[1] >> 4
                ink = on_paper(BLACK if paper in (GREY, WHITE) else WHITE, paper)
                screen.put(*cell, "░", theme.text if theme.mono else ink)
        if view.advice:
            mark_advice(screen, theme, box(view.advice.place), card)
    four_colours = view.four_colours and not theme.mono
    if four_colours:
        for laid in cards:
            _recolour(screen, box(laid.place, laid.lowered), laid.card)
    if view.status or view.upcoming or view.advice:
        _tag(screen, theme, chutes, view, four_colours)


def _recolour(screen: Screen, box: Box, card: Card) -> None:
    """Change the rank and the pip of a club or a diamond, and leave the card's border alone."""
    if card.suit not in ("C", "D"):
        return
    for cell in cells_of(box):
        char, attribute = screen.cell(*cell)
        if char.isalnum() or char == card.pip:
            paper = attribute >> 4
            is_light = paper in (GREY, WHITE) or (screen.bright_paper and paper > colours.DARK_GREY)
            screen.put(*cell, char, on_paper(FOUR_INKS[card.suit][not is_light], paper))


def _tag(screen: Screen, theme: Theme, chutes: Chutes, view: TableView, four_colours: bool) -> None:
    """Put one line in the middle of the top row, or of the bottom row if cards reach the top."""
    upcoming, rise = view.upcoming, (view.rules.rows - 1) * chutes.pitch[1]
    reach_top = any(top <= rise for _, top in chutes.corners[view.chutes])
    words, face = f" {view.status} " if view.status else "", ""
    advice = f"☼ {view.advice.verb} {view.advice.aim}".center(29) if view.advice else ""
    if advice and reach_top:
        words += "│" * bool(words) + advice
    elif advice:  # It would make the top line long enough to hide a look's score.
        screen.centre(ROWS - 1, advice, theme.banner)
    if upcoming:
        words += "│ NEXT " if words else " NEXT "
        face = ("☺JK" if upcoming == JOKER else upcoming.face + upcoming.pip).center(5)
    left, row = (COLUMNS - len(words + face)) // 2, ROWS - 1 if reach_top else 0
    screen.put(left, row, words, theme.banner)
    if upcoming:
        left += len(words)
        ink = theme.paper_red if upcoming.red else theme.paper
        screen.put(left, row, face, ink | colours.BLINK * screen.bright_paper)
        if four_colours:
            _recolour(screen, Box(left, row, len(face), 1), upcoming)
