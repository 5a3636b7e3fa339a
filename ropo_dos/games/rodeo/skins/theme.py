"""The colour design, and beside it the mono design, which uses only what an MDA can show."""

from ropo_dos.pc import colours
from ropo_dos.pc.colours import (
    BLACK,
    BLUE,
    BRIGHT,
    BROWN,
    GREY,
    NORMAL,
    RED,
    REVERSE,
    WHITE,
    YELLOW,
)


class Theme:
    def __init__(self, mono: bool) -> None:
        def pick(in_mono: int, ink: int, paper: int = BLACK) -> int:
            return in_mono if mono else colours.attr(ink, paper)

        self.mono = mono
        self.sky = BLACK if mono else BLUE  # This is a colour, and all the rest are attributes.
        self.text, self.bright = NORMAL, BRIGHT
        self.gold = pick(BRIGHT, YELLOW)
        self.good = pick(BRIGHT, colours.LIGHT_GREEN)
        self.alarm = pick(BRIGHT, colours.LIGHT_RED)
        self.highlight = pick(BRIGHT, YELLOW, RED)
        self.rope = pick(NORMAL, BROWN)
        self.banner = pick(REVERSE, YELLOW, RED)
        self.banner_edge = pick(NORMAL, RED)
        self.plank = pick(REVERSE, WHITE, BROWN)
        self.plank_gold = pick(REVERSE, YELLOW, BROWN)
        self.floor = pick(NORMAL, WHITE, BROWN)
        self.floor_gold = pick(BRIGHT, YELLOW, BROWN)
        self.wall = pick(NORMAL, BLACK, BROWN)
        self.night = pick(NORMAL, GREY, BLUE)
        self.limit = pick(NORMAL, colours.LIGHT_RED, BLUE)
        self.marker = pick(BRIGHT, YELLOW, BLUE)  # It shows where a card would stop.
        self.button = pick(BRIGHT, WHITE, BLUE)
        self.felt = pick(BRIGHT, WHITE, colours.GREEN)
        self.sign_text = pick(BRIGHT, WHITE, RED)
        self.paper = pick(REVERSE, BLACK, GREY)
        self.paper_red = pick(REVERSE, RED, GREY)
        self.paper_faint = pick(REVERSE, BROWN, GREY)
        self.signature = pick(REVERSE, BLUE, GREY)


MONO, COLOUR = Theme(mono=True), Theme(mono=False)
