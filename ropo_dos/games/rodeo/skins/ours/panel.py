"""The left of the table: score, rates or help, the last paid hand and the next card."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

from ropo_dos.games.rodeo.model.rules import RATES
from ropo_dos.games.rodeo.skins.ours.card_faces import CardPainter
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import TableView
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.hands import Category
from ropo_dos.ui.boxes import Box

WIDE, NARROWEST = 20, 15  # A panel that is not wide has shorter words.
_LIST_ROW, _NEWS_ROW = 6, 17
_HELP = (
    "{←}   Move left",
    "{→}   Move right",
    "{↓}   Drop it",
    "{↑}   Jump chute",
    "",
    "{S}   Sound",
    "{P}   Pause",
    "{H}   The rates",
    "{Esc} Quit",
)
_SHORT_NAMES = {
    Category.FIVE_OF_A_KIND: "5 OF A KIND",
    Category.STRAIGHT_FLUSH: "STR. FLUSH",
    Category.FOUR_OF_A_KIND: "4 OF A KIND",
    Category.THREE_OF_A_KIND: "3 OF A KIND",
    Category.PAIR: "JACKS & UP",
}
_wrap = lru_cache(maxsize=8)(textwrap.wrap)  # It is slow, and is asked the same every time.


class Panel(NamedTuple):
    screen: Screen
    theme: Theme
    width: int

    def draw(self, view: TableView) -> None:
        screen, theme = self.screen, self.theme
        self.heading("RODEO POKER")
        self.pair(2, "SCORE", view.score, theme.plank, theme.plank_gold)
        if view.status:  # Such a mode stays out of the ledger, so there is nobody to beat.
            self.line(3, view.status, theme.good)
        else:
            ahead = [entry.score for entry in view.entries if entry.score >= view.score]
            self.pair(3, "TO BEAT", min(ahead, default="NOBODY"), theme.rope, theme.text)
        self.pair(4, "DEALER", view.dealer.name, theme.rope, theme.text)
        self.rule(_LIST_ROW - 1, " HELP " if view.help else " RATES ")
        if view.help:
            lines = _HELP if view.autopause is None else (*_HELP, "{A}   Autopause")
            for row, line in enumerate(lines, _LIST_ROW):
                screen.marked(1, row, line, theme.text, theme.gold)
        else:
            self._rates(view)
        self.rule(_NEWS_ROW - 1, " ☼ COACH ☼ " if view.advice else "")
        self._news(view)
        self.rule(22, " AUTOPAUSE ON " if view.autopause else "")
        if self.width >= WIDE:
            first, second = "{H} Help {S} Sound", "{P} Pause {Esc} Quit"
        else:
            first, second = "{H}elp {S}ound", "{P}ause {Esc} Quit"
        screen.marked(1, 23, f"{first} {'on' if view.sound else 'off'}", theme.text, theme.gold)
        screen.marked(1, 24, second, theme.text, theme.gold)

    def heading(self, text: str) -> None:
        text = f"♠ {text} ♠" if self.width >= WIDE else text
        self.screen.put(0, 0, text.center(self.width), self.theme.banner)
        self.screen.put(0, 1, "▀" * self.width, self.theme.banner_edge)

    def line(self, row: int, text: str, ink: int) -> None:
        self.screen.centre(row, text, ink, 0, self.width + 1)

    def rule(self, row: int, heading: str = "") -> None:
        self.screen.put(0, row, heading.center(self.width, "─"), self.theme.rope)

    def pair(self, row: int, label: str, value: object, plain: int, accent: int) -> None:
        # Beside three or four chutes, the right margin is half of the first wall.
        text = f"{value} " if self.width >= WIDE else str(value)
        margin = " " * (self.width > NARROWEST)
        self.screen.put(0, row, (margin + label).ljust(self.width), plain)
        self.screen.put(self.width - len(text), row, text, accent)

    def _rates(self, view: TableView) -> None:
        theme = self.theme
        for row, (hand, rate) in enumerate(RATES.items(), _LIST_ROW):
            paying = view.paid and view.paid.hand is hand
            inks = (theme.banner, theme.banner) if paying else (theme.text, theme.gold)
            name = long_name(hand) if self.width >= WIDE else short_name(hand)
            self.pair(row, name, rate * view.dealer, *inks)

    def _news(self, view: TableView) -> None:
        """The next card, when it is shown, takes the lower three of the five rows."""
        theme, upcoming = self.theme, view.upcoming
        painter = CardPainter(self.screen, theme.mono, view.four_colours)
        if upcoming:
            middle = self.width // 2
            self.screen.put(middle - 6, _NEWS_ROW + 3, "NEXT ►", theme.gold)
            painter.draw(Box(middle + 1, _NEWS_ROW + 2, 5, 3), upcoming)
        if view.blast:
            text = "KA-BLAM!" if view.blast.victim else "Only dust."
            self.line(_NEWS_ROW + (1 if upcoming else 2), text, theme.alarm)
        elif view.advice:
            self.line(_NEWS_ROW + (not upcoming), view.advice.verb, theme.text)
            self.line(_NEWS_ROW + (not upcoming) + 1, view.advice.aim, theme.good)
        elif view.last_paid:
            payout = view.last_paid
            self.line(_NEWS_ROW, long_name(payout.hand), theme.gold if view.paid else theme.text)
            row = _NEWS_ROW + (1 if upcoming else 3)
            self.line(row, f"+{payout.points}", theme.good if view.paid else theme.text)
            for index, card in enumerate(() if upcoming else payout.cards):
                box = Box(self.width // 2 - 7 + 3 * index, _NEWS_ROW, 3, 3)  # This has its gap.
                painter._replace(slim=True).draw(box, card)
        elif not upcoming:
            lines = _wrap("Line up five cards across a chute to make a poker hand.", self.width - 2)
            for row, line in enumerate(lines, _NEWS_ROW + (5 - len(lines)) // 2):
                self.line(row, line, theme.rope)


def short_name(hand: Category) -> str:
    return _SHORT_NAMES.get(hand, hand.label)


def long_name(hand: Category) -> str:
    return "JACKS OR BETTER" if hand is Category.PAIR else hand.label
