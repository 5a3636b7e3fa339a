"""Draws the felt and the cards on it, for the table and the lessons alike."""

from collections.abc import Collection, Sequence

from ropo_dos.games.caribstud.model import sorting
from ropo_dos.games.caribstud.model.advice import Judgement
from ropo_dos.games.caribstud.model.state import kind_of
from ropo_dos.games.caribstud.table import art
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.colours import BLACK, GREEN, GREY, WHITE
from ropo_dos.pc.screen import COLUMNS, Screen, Tile
from ropo_dos.pc.sprites import INKS, Canvas
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, Ranking, rank_hand
from ropo_dos.ui import large_cards

DEALER_ROW, WORDS_ROW, PLAYER_ROW = 1, 10, 13
SIDE = 15  # This is the width of the margin.
_CARD_STEP = 13

# The column and row of each card: the player's five, and then the dealer's.
PLACES = [
    (SIDE + index * _CARD_STEP, row)
    for row in (PLAYER_ROW, DEALER_ROW)
    for index in range(HAND_SIZE)
]


def draw_felt(screen: Screen, theme: Theme) -> None:
    for row, name in ((DEALER_ROW, "DEALER"), (PLAYER_ROW, "PLAYER")):
        screen.fill(0, row, COLUMNS, large_cards.HEIGHT + 1, theme.felt)
        screen.centre(row + 1, name, theme.felt_bright, 0, SIDE)
    stamp(screen, theme, 2, 2 * DEALER_ROW + 6, art.PALM)


def stamp(screen: Screen, theme: Theme, x: int, y: int, sprite: tuple[str, ...]) -> None:
    canvas = Canvas()
    canvas.stamp(x, y, sprite, art.MONO_INKS if theme.mono else INKS)
    canvas.show(screen, theme.mono, BLACK if theme.mono else GREEN)


def draw_kind(screen: Screen, theme: Theme, row: int, hand: Ranking) -> None:
    screen.centre(row + 2, kind_of(hand), theme.felt, 0, SIDE)


def draw_face(
    screen: Screen, theme: Theme, place: int, card: Card, marked: Collection[Card] | None
) -> None:
    """If cards are being marked, one that counts is underlined and any other is dimmed."""
    (column, row), name = PLACES[place], card.face + card.pip
    face, ink = large_cards.face(card, theme.mono), theme.felt_bright
    if marked is not None and card in marked:
        name, ink = f" {name} ".center(large_cards.WIDTH - 2, "═"), theme.felt_gold
    elif marked is not None:
        face, ink = _dimmed(face), theme.felt
    screen.paste(column, row, face)
    screen.centre(row + large_cards.HEIGHT, name, ink, column, large_cards.WIDTH)


def draw_question(
    screen: Screen, theme: Theme, hand: Sequence[Card], up: Card, sort: bool, why: Judgement | None
) -> None:
    """One hand against the up card, for a lesson. `why` judges the choice once it is made."""
    draw_felt(screen, theme)
    draw_kind(screen, theme, PLAYER_ROW, rank_hand(hand))
    marked = sorting.deciding(hand, up, why) if sort else None
    for place, card in enumerate(sorting.in_order(hand) if sort else hand):
        draw_face(screen, theme, place, card, marked)
    draw_face(screen, theme, HAND_SIZE, up, None)
    for column, row in PLACES[HAND_SIZE + 1 :]:
        screen.paste(column, row, large_cards.back(theme.mono))


def draw_words(screen: Screen, theme: Theme, lines: Sequence[str], *inks: int) -> None:
    """Up to three lines between the hands. Any `inks` replace those of the first lines."""
    inks += (theme.bright, theme.text, theme.hint)[len(inks) :]
    for row, (text, ink) in enumerate(zip(lines, inks, strict=False), WORDS_ROW):
        screen.centre_marked(row, text, ink, theme.gold)


def _dimmed(tile: Tile) -> Tile:
    rows = [bytearray(row) for row in tile]
    for row in rows:
        row[1::2] = (ink - WHITE + GREY if ink & 15 == WHITE else ink for ink in row[1::2])
    return tuple(map(bytes, rows))
