"""Draws any view in our art. The monitor test, the name entry and the ledger are drawn here."""

from ropo_dos.games.rodeo import views
from ropo_dos.games.rodeo.model.ledger import NAME_LENGTH, PLACES, UNKNOWN
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import DEALER_NAMES
from ropo_dos.games.rodeo.skins.ours import art, decorations, menu, table, title
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.pc.sprites import mirrored
from ropo_dos.poker.cards import parse_cards
from ropo_dos.ui import large_cards
from ropo_dos.ui.boxes import Box

_TEST_CARDS = parse_cards("AS KH QC JD")
_HINT = "Got scores from 1991? Find them in F2, or drop them on this window."
_ORDINALS = ("FIRST", "SECOND", "THIRD", "FOURTH", "FIFTH", "SIXTH", "SEVENTH")
_LEFT, _WIDTH = 7, 66  # These place the ledger's page.
_RULES = (5, 31, 43, 53)  # Its ruled lines are so far from its edge.


def draw(screen: Screen, theme: Theme, view: views.SceneView, steady: bool) -> None:
    match view:
        case views.MonitorView():
            _monitor_test(screen, theme, view)
        case views.TitleView():
            title.draw(screen, theme, view)
        case views.MenuView():
            menu.draw(screen, theme, view)
        case views.TableView():
            table.draw(screen, theme, view, steady)
        case views.NameView():
            _name_entry(screen, theme, view)
        case views.LedgerView():
            _ledger(screen, theme, view)


def _monitor_test(screen: Screen, theme: Theme, view: views.MonitorView) -> None:
    decorations.heading(screen, theme, "HOW'S YOUR EYESIGHT, PARDNER?")
    screen.box(7, 3, 66, 13, theme.rope)
    felt = theme.text if theme.mono else theme.felt
    screen.fill(8, 4, 64, 11, felt)
    for index, card in enumerate(_TEST_CARDS):
        left = 11 + index * 15 + (index > 1)
        screen.paste(left, 5, large_cards.face(card, theme.mono))
        screen.centre(13, card.face + card.pip, felt, left, large_cards.WIDTH)
    if theme.mono:
        lines = "This here is a mono adapter, so mono is what you get.", "Press {any key}."
    else:
        lines = (
            "See two red cards and two black? Press {any key} for {COLOR}.",
            "All one shade, or hard to read? Press {M} for {MONO}.",
        )
    for row, line in enumerate(lines, 17):
        screen.centre_marked(row, line, theme.text, theme.gold)
    if view.notices:
        decorations.notices(screen, theme, range(20, 24), view.notices)
    elif view.hint:
        screen.centre(21, _HINT, theme.good)


def _name_entry(screen: Screen, theme: Theme, view: views.NameView) -> None:
    score = view.table.score
    cacti = (art.CACTUS, 6, 6), (mirrored(art.CACTUS), 66, 4)
    stars = (art.STAR, 63, -24), (art.STAR, 2, -24)
    decorations.desert(screen, theme, Box(0, 0, COLUMNS, ROWS - 1), 20, *cacti, *stars)
    screen.box(19, 2, 42, 20, theme.paper_faint)
    lines = (
        (4, "█ █ █ ▄▀▀▄ █▄ █ ▀█▀ █▀▀ █▀▀▄", theme.paper_red),
        (5, "█ █ █ █▄▄█ █ ▀█  █  █▀  █  █", theme.paper_red),
        (6, " ▀ ▀  ▀  ▀ ▀  ▀  ▀  ▀▀▀ ▀▀▀ ", theme.paper_red),
        (7, "FOR THE LEDGER OF LEGENDARY PLAYERS", theme.paper),
        (9, "─────── ♠ ♥ ♦ ♣ ───────", theme.paper_faint),
        (11, f"The rider who took {_ORDINALS[view.place]} place", theme.paper),
        (12, f"with {score} point{'s' if score > 1 else ''}", theme.paper),
        (15, "WHAT DO THEY CALL YOU?", theme.paper_red),
    )
    for row, text, ink in lines:
        screen.centre(row, text, ink)
    left = (COLUMNS - NAME_LENGTH) // 2
    screen.put(left - 1, 17, f" {view.name}".ljust(NAME_LENGTH + 2), theme.gold)
    screen.cursor = left + len(view.name), 17
    if view.remembered:
        screen.centre(19, "Somebody else? Just start typing.", theme.paper)
    keys = "{Enter} Sign the ledger     {Esc} Stay a STRANGER"
    screen.centre_marked(ROWS - 1, keys, theme.text, theme.gold)


def _ledger(screen: Screen, theme: Theme, view: views.LedgerView) -> None:
    decorations.heading(screen, theme, "LEDGER OF LEGENDARY PLAYERS")
    screen.fill(_LEFT - 3, 3, _WIDTH + 6, 18, theme.rope, "▒" if theme.mono else "█")
    screen.fill(_LEFT, 4, _WIDTH, 16, theme.paper)
    screen.fill(_LEFT - 1, 4, 1, 16, theme.paper_faint, "║")
    screen.fill(_LEFT + _WIDTH, 4, 1, 16, theme.paper_faint, "║")
    _line(screen, theme, 4, ("", "RIDER", "SCORE", "CHUTES", "DEALER"), theme.paper_red)
    for place in range(PLACES + 1):
        line, cross = ("═", "╪") if place == 0 else ("─", "┴" if place == PLACES else "┼")
        rule = "".join(cross if at in _RULES else line for at in range(_WIDTH))
        screen.put(_LEFT, 5 + 2 * place, rule, theme.paper_faint)
    lines = [
        (name, str(score), chutes, DEALER_NAMES.get(dealer, UNKNOWN))
        for name, score, chutes, dealer in view.table.entries
    ]
    for place in range(PLACES):
        cells = lines[place] if place < len(lines) else ("",) * 4
        ink = theme.highlight if place == view.newest else theme.signature
        _line(screen, theme, 6 + 2 * place, (f"{place + 1}.", *cells), ink)
    if view.notices:
        decorations.notices(screen, theme, range(21, 24), view.notices)
    else:
        ending = "didn't make the book this time." if view.newest is None else "is now legend."
        if view.table.mode is not Mode.CLASSIC:
            ending = f"was a {view.table.mode}, so it stays out of this book. {{F2}} has it."
        text = f"Your score of {{{view.table.score}}} {ending}"
        screen.centre_marked(22, text, theme.text, theme.bright)
    keys = "{P} Play again     {Q}, {E} or {Esc} Ride off"
    screen.centre_marked(ROWS - 1, keys, theme.text, theme.gold)


def _line(screen: Screen, theme: Theme, row: int, cells: tuple[str, ...], ink: int) -> None:
    place, name, score, chutes, dealer = cells
    text = f"{place:>4} │  {name:<{NAME_LENGTH}} │{score:>9}  │{chutes:^9}│  {dealer}"
    screen.put(_LEFT, row, text.ljust(_WIDTH), ink)
    if ink != theme.highlight:
        for at in _RULES:
            screen.put(_LEFT + at, row, "│", theme.paper_faint)
