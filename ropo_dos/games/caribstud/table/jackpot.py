"""The pop-up for a jackpot. It lies between the two hands, so that it hides no card."""

from ropo_dos.games.caribstud.model.rules import Result
from ropo_dos.games.caribstud.model.wording import describe, dollars
from ropo_dos.games.caribstud.table import theme
from ropo_dos.games.caribstud.table.felt import WORDS_ROW
from ropo_dos.pc.colours import BLINK
from ropo_dos.pc.events import Click
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.ui.dialogs import Dialog

_LIGHTS = 12  # The blinking dollar signs at each end take up this many columns.


class JackpotBanner(Dialog):
    def __init__(self, result: Result) -> None:
        lines = (
            "$ $ $   {PROGRESSIVE JACKPOT WINNER}   $ $ $",
            f"For {describe(result.player)}, the jackpot pays {{{dollars(result.award)}}}!",
        )
        super().__init__("Jackpot", lines)

    def click(self, click: Click) -> None:
        """A click anywhere closes it."""

    def draw(self, screen: Screen, view: View) -> None:
        inks = theme.for_view(view)
        screen.fill(0, WORDS_ROW, COLUMNS, 3, inks.banner)
        for row, line in enumerate((*self.lines, "[ {O}K ]"), WORDS_ROW):
            lights = ("$ " if row % 2 else " $") * (_LIGHTS // 2 - 1)
            ink = inks.banner_gold | (0 if view.steady or row % 2 else BLINK)
            screen.put(1, row, lights, ink)
            screen.put(COLUMNS - _LIGHTS + 1, row, lights[::-1], ink)
            screen.centre_marked(row, line, inks.banner, inks.banner_gold)
