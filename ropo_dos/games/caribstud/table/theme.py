"""The colour design, and beside it the mono design, which uses only what an MDA can show."""

from ropo_dos.pc import colours
from ropo_dos.pc.colours import BLUE, BRIGHT, GREEN, NORMAL, REVERSE, YELLOW, attr


class Theme:
    def __init__(self, mono: bool) -> None:
        self.mono = mono
        self.text, self.bright, self.button = NORMAL, BRIGHT, REVERSE
        self.bar = REVERSE if mono else attr(colours.LIGHT_CYAN, BLUE)
        self.bar_gold = REVERSE if mono else attr(YELLOW, BLUE)
        self.felt = NORMAL if mono else attr(colours.BLACK, GREEN)
        self.felt_bright = BRIGHT if mono else attr(colours.WHITE, GREEN)
        self.felt_mark = NORMAL if mono else attr(colours.LIGHT_GREEN, GREEN)
        self.gold = BRIGHT if mono else attr(YELLOW)
        self.good = BRIGHT if mono else attr(colours.LIGHT_GREEN)
        self.bad = BRIGHT if mono else attr(colours.LIGHT_RED)
        self.hint = NORMAL if mono else attr(colours.LIGHT_CYAN)
        self.felt_gold = BRIGHT if mono else attr(YELLOW, GREEN)
        self.panel = NORMAL if mono else attr(colours.LIGHT_CYAN, BLUE)
        self.panel_bright = BRIGHT if mono else attr(colours.WHITE, BLUE)
        self.panel_gold = BRIGHT if mono else attr(YELLOW, BLUE)
        self.panel_curve = BRIGHT if mono else attr(colours.LIGHT_GREEN, BLUE)
        self.shadow = None if mono else attr(colours.BLACK, BLUE)
        self.idle = NORMAL if mono else attr(colours.LIGHT_BLUE, BLUE)
        self.banner = REVERSE if mono else attr(colours.WHITE, colours.RED)
        self.banner_gold = REVERSE if mono else attr(YELLOW, colours.RED)
        self.curve = NORMAL if mono else attr(GREEN)
        self.on_curve = REVERSE if mono else attr(YELLOW, GREEN)
        self.grid = NORMAL if mono else attr(colours.RED)
        self.button_key = REVERSE if mono else attr(colours.RED, colours.GREY)
