"""The colour design, and beside it the mono design, which uses only what an MDA can show."""

from ropo_dos.pc import colours
from ropo_dos.pc.colours import BRIGHT, BROWN, GREY, NORMAL, RED, REVERSE, WHITE, YELLOW, attr


class Theme:
    def __init__(self, mono: bool) -> None:
        self.mono = mono
        self.text, self.bright = NORMAL, BRIGHT
        self.gold = BRIGHT if mono else attr(YELLOW)
        self.good = BRIGHT if mono else attr(colours.LIGHT_GREEN)
        self.alarm = BRIGHT if mono else attr(colours.LIGHT_RED)
        self.rope = NORMAL if mono else attr(BROWN)
        self.banner = REVERSE if mono else attr(YELLOW, RED)
        self.banner_edge = NORMAL if mono else attr(RED)
        self.plank = REVERSE if mono else attr(WHITE, BROWN)
        self.plank_gold = REVERSE if mono else attr(YELLOW, BROWN)
        self.floor = NORMAL if mono else attr(WHITE, BROWN)
        self.floor_gold = BRIGHT if mono else attr(YELLOW, BROWN)
        self.wall = NORMAL if mono else attr(colours.BLACK, BROWN)
        self.danger = BRIGHT if mono else attr(YELLOW, RED)
        self.limit = NORMAL if mono else attr(colours.LIGHT_RED, colours.BLUE)
        self.marker = BRIGHT if mono else attr(YELLOW, colours.BLUE)  # where a card would stop
        self.coach = BRIGHT if mono else attr(WHITE, colours.GREEN)  # the champion's choice
        self.button = BRIGHT if mono else attr(WHITE, colours.BLUE)
        self.felt = BRIGHT if mono else attr(WHITE, colours.GREEN)
        self.sign_frame = BRIGHT if mono else attr(YELLOW, RED)
        self.sign_text = BRIGHT if mono else attr(WHITE, RED)
        self.paper = REVERSE if mono else attr(colours.BLACK, GREY)
        self.paper_red = REVERSE if mono else attr(RED, GREY)
        self.paper_faint = REVERSE if mono else attr(BROWN, GREY)
        self.signature = REVERSE if mono else attr(colours.BLUE, GREY)
        self.chosen = BRIGHT if mono else attr(YELLOW, RED)  # the newest line of the ledger


MONO, COLOUR = Theme(mono=True), Theme(mono=False)
