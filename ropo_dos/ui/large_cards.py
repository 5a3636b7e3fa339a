"""Large playing cards, drawn in half-block dots."""

from functools import cache

from ropo_dos.pc.colours import BLACK, BLUE, BROWN, CYAN, GREEN, GREY, RED, WHITE, attr
from ropo_dos.pc.screen import Screen, Tile
from ropo_dos.pc.sprites import Canvas, art
from ropo_dos.poker.cards import KING, QUEEN, Card

WIDTH, HEIGHT = 12, 8
_DOTS = 2 * HEIGHT

_RANKS = {
    "A": ".##. #..# #### #..# #..#",
    "2": "###. ...# .##. #... ####",
    "3": "###. ...# .##. ...# ###.",
    "4": "#..# #..# #### ...# ...#",
    "5": "#### #... ###. ...# ###.",
    "6": ".##. #... ###. #..# .##.",
    "7": "#### ...# ..#. .#.. .#..",
    "8": ".##. #..# .##. #..# .##.",
    "9": ".##. #..# .### ...# .##.",
    "10": "#..##. #.#..# #.#..# #.#..# #..##.",
    "J": "..## ...# ...# #..# .##.",
    "Q": ".##.. #..#. #..#. #.##. .####",
    "K": "#..# #.#. ##.. #.#. #..#",
}
_PIPS = {
    "H": ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    "D": "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
    "S": "...#... ..###.. .#####. ####### ####### ...#... ..###..",
    "C": "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###..",
}
_CROWNS = {KING: "#.#.# ##### #####", QUEEN: "#.#.# .###."}


@cache
def face(card: Card, mono: bool) -> Tile:
    canvas = _blank(WIDTH)
    ink = {"#": RED if card.red and not mono else BLACK}
    canvas.stamp(1, 2, art(_RANKS[card.face]), ink)
    canvas.stamp(4, 8, art(_PIPS[card.suit]), ink)
    canvas.stamp(6, 2, art(_CROWNS.get(card.rank, "")), {"#": BLACK if mono else BROWN})
    return _on_felt(canvas, WIDTH, mono)


@cache
def emblem(sprite: tuple[str, ...], red: bool, mono: bool) -> Tile:
    """A card with a picture in its middle."""
    canvas = _blank(WIDTH)
    x, y = (WIDTH - len(sprite[0])) // 2, (_DOTS + 1 - len(sprite)) // 2
    canvas.stamp(x, y, sprite, {"#": RED if red and not mono else BLACK})
    return _on_felt(canvas, WIDTH, mono)


@cache
def back(mono: bool, width: int = WIDTH) -> Tile:
    """The back of a card, which is narrower while the card is being turned over."""
    canvas = _blank(width)
    dark, light = (BLACK, GREY) if mono else (BLUE, CYAN)
    for x in range(1, width - 1):
        for y in range(2, _DOTS - 1):
            from_centre = abs(2 * x - width + 1) + abs(2 * y - _DOTS)
            canvas.fill(x, y, 1, 1, light if from_centre % 8 == 5 else dark)
    return _on_felt(canvas, width, mono)


def _blank(width: int) -> Canvas:
    """A white card with rounded corners. The top row of dots is left for the felt."""
    canvas = Canvas()
    canvas.fill(1, 1, width - 2, _DOTS - 1, WHITE)
    canvas.fill(0, 2, width, _DOTS - 3, WHITE)
    return canvas


def _on_felt(canvas: Canvas, width: int, mono: bool) -> Tile:
    screen, felt = Screen(), BLACK if mono else GREEN
    screen.fill(0, 0, width, HEIGHT, attr(GREY, felt))
    canvas.show(screen, mono, felt)
    return screen.tile(0, 0, width, HEIGHT)
