"""Draws any view in our art. The monitor test, the name entry and the ledger are drawn here."""

from ropo_dos.games.rodeo.model.ledger import NAME_LENGTH, PLACES, UNKNOWN, Entry
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import DEALER_NAMES
from ropo_dos.games.rodeo.skins.ours import art, decorations, menu, table, title
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import (
    LedgerView,
    MenuView,
    MonitorView,
    NameView,
    SceneView,
    TableView,
    TitleView,
)
from ropo_dos.pc.colours import GREEN, WHITE, attr
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.pc.sprites import mirrored
from ropo_dos.poker.cards import parse_cards
from ropo_dos.ui import large_cards

_TEST_CARDS = parse_cards("AS KH QC JD")
_HINT = "Got scores from 1991? Find them in F2, or drop them on this window."
_ORDINALS = ("FIRST", "SECOND", "THIRD", "FOURTH", "FIFTH", "SIXTH", "SEVENTH")
_LEFT, _WIDTH = 7, 66  # of the ledger's page
_RULES = (5, 31, 43, 53)  # the ruled lines, from the page's edge


def draw(screen: Screen, theme: Theme, view: SceneView, steady: bool) -> None:
    match view:
        case MonitorView():
            _monitor_test(screen, theme, view)
        case TitleView():
            title.draw(screen, theme, view)
        case MenuView():
            menu.draw(screen, theme, view)
        case TableView():
            table.draw(screen, theme, view, steady)
        case NameView():
            _name_entry(screen, theme, view)
        case LedgerView():
            _ledger(screen, theme, view)


def _monitor_test(screen: Screen, theme: Theme, view: MonitorView) -> None:
    decorations.heading(screen, theme, "HOW'S YOUR EYESIGHT, PARDNER?")
    screen.box(7, 3, 66, 13, theme.rope)
    felt = theme.text if theme.mono else attr(WHITE, GREEN)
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


def _name_entry(screen: Screen, theme: Theme, view: NameView) -> None:
    score = view.table.score
    desert = decorations.Desert(theme, range(COLUMNS), range(ROWS - 1), 20)
    desert.stand(6, art.CACTUS, 6)
    desert.stand(66, mirrored(art.CACTUS), 4)
    desert.stand(63, art.STAR, -24)
    desert.stand(2, art.STAR, -24)
    desert.draw(screen)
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


def _ledger(screen: Screen, theme: Theme, view: LedgerView) -> None:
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
    entries, mode = view.table.entries, view.table.mode
    for place in range(PLACES):
        cells = _cells(entries[place]) if place < len(entries) else ("",) * 4
        ink = theme.chosen if place == view.newest else theme.signature
        _line(screen, theme, 6 + 2 * place, (f"{place + 1}.", *cells), ink)
    if view.notices:
        decorations.notices(screen, theme, range(21, 24), view.notices)
    else:
        ending = "didn't make the book this time." if view.newest is None else "is now legend."
        if mode is not Mode.CLASSIC:
            ending = f"was a {mode}, so it stays out of this book. {{F2}} has it."
        text = f"Your score of {{{view.table.score}}} {ending}"
        screen.centre_marked(22, text, theme.text, theme.bright)
    keys = "{P} Play again     {Q}, {E} or {Esc} Ride off"
    screen.centre_marked(ROWS - 1, keys, theme.text, theme.gold)


def _line(screen: Screen, theme: Theme, row: int, cells: tuple[str, ...], ink: int) -> None:
    place, name, score, chutes, dealer = cells
    text = f"{place:>4} │  {name:<{NAME_LENGTH}} │{score:>9}  │{chutes:^9}│  {dealer}"
    screen.put(_LEFT, row, text.ljust(_WIDTH), ink)
    if ink != theme.chosen:
        for at in _RULES:
            screen.put(_LEFT + at, row, "│", theme.paper_faint)


def _cells(entry: Entry) -> tuple[str, ...]:
    return entry.name, str(entry.score), entry.chutes, DEALER_NAMES.get(entry.dealer, UNKNOWN)
