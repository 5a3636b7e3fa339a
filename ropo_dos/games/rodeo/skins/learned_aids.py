"""Puts the aids, and a mode's status, on a table that a look has drawn."""

from collections.abc import Sequence

from ropo_dos.games.rodeo.look.model import Chutes
from ropo_dos.games.rodeo.model.game import Place
from ropo_dos.games.rodeo.model.laid import Laid
from ropo_dos.games.rodeo.skins.ours.card_faces import FOUR_INKS, mark_advice
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import TableView
from ropo_dos.pc import colours
from ropo_dos.pc.colours import BLACK, GREY, NORMAL, WHITE
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.poker.cards import JOKER, Card
from ropo_dos.ui.boxes import Box


def draw(
    screen: Screen, theme: Theme, chutes: Chutes, view: TableView, cards: Sequence[Laid]
) -> None:
    def box(place: Place, lowered: int = 0) -> Box:
        left, top = chutes.corner(view.chutes, place.chute, place.column, place.level)
        return Box(left, top + lowered, *chutes.card)

    four_colours = view.four_colours and not theme.mono
    if view.landing and view.falling:
        _mark(screen, theme, box(view.landing), box(view.place, view.falling.lowered))
    if view.advice and view.falling:
        mark_advice(screen, theme, box(view.advice.place), box(view.place, view.falling.lowered))
    if four_colours:
        for laid in cards:
            _recolour(screen, box(laid.place, laid.lowered), laid.card)
    if view.status or view.upcoming or view.advice:
        _tag(screen, theme, chutes, view, four_colours)


def _cells(box: Box) -> list[tuple[int, int]]:
    columns = range(box.left, min(box.left + box.width, COLUMNS))
    return [(x, y) for y in range(box.top, min(box.top + box.height, ROWS)) for x in columns]


def _mark(screen: Screen, theme: Theme, landing: Box, falling: Box) -> None:
    """A look may show the card partly in its landing place, and there the card wins."""
    for column, row in _cells(landing):
        if not falling.holds(column, row):
            paper = screen.cell(column, row)[1] & 0xF0
            ink = BLACK if paper >> 4 in (GREY, WHITE) else WHITE
            screen.put(column, row, "░", NORMAL if theme.mono else paper | ink)


def _recolour(screen: Screen, box: Box, card: Card) -> None:
    """Change the rank and the pip of a club or a diamond, and leave the card's border alone."""
    if card.suit not in ("C", "D"):
        return
    for column, row in _cells(box):
        char, attribute = screen.cell(column, row)
        if char.isalnum() or char == card.pip:
            light = colours.paper_of(attribute) == GREY or (
                screen.bright_paper and attribute >> 4 > 8
            )
            screen.put(column, row, char, attribute & 0xF0 | FOUR_INKS[card.suit][not light])


def _tag(screen: Screen, theme: Theme, chutes: Chutes, view: TableView, four_colours: bool) -> None:
    """One line, in the middle of the top row, or of the bottom row if cards reach the top."""
    count, top_level, upcoming = view.chutes, view.rules.rows - 1, view.upcoming
    reach_top = any(chutes.corner(count, chute, 0, top_level)[1] <= 0 for chute in range(count))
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
