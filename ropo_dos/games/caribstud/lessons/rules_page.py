"""The screen that opens the drill: every rule of thumb, with an example."""

from ropo_dos.games.caribstud.model.advice import Thumb, rule_of_thumb
from ropo_dos.games.caribstud.table import bars
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ENTER
from ropo_dos.pc.program import Choice
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.poker.cards import parse_cards
from ropo_dos.poker.hands import rank_hand

CHOICES = Choice("Drill me", ENTER), bars.BACK

# Each has two lines of words, and an example whose last card is the up card.
RULES = {
    Thumb.PAIR: ("With a pair or better,", "always {bet}.", "4S 4D JH 8C 2S KD"),
    Thumb.JUNK: ("With less than Ace-King,", "always {drop}.", "AS QD JH 8C 3S 2D"),
    Thumb.FACE: (
        "Against an Ace or King, {bet}",
        "only with a Queen or Jack.",
        "AS KD JH 5C 3S KH",
    ),
    Thumb.MATCH: ("Against a lower card, {bet} if", "you hold the same rank.", "AS KD 9H 5C 3S 9D"),
    Thumb.QUEEN: (
        "With a Queen, {bet} if your",
        "fourth card beats the up card.",
        "AS KD QH 9C 3S 5H",
    ),
    Thumb.NO_MATCH: ("With no match and no Queen,", "{drop}.", "AS KD JH 8C 3S 9D"),
}
_HEADINGS = {1: "Most hands are easy", 9: "With Ace-King, take the first that fits"}
_ROWS = 3, 6, 11, 14, 17, 20
_WORDS, _HAND, _UP = 17, 49, 71  # These are columns.


def draw(screen: Screen, theme: Theme) -> None:
    bars.draw_title(screen, theme, "THE RULES OF THUMB")
    screen.fill(0, 1, COLUMNS, bars.PANEL_ROW, theme.panel)
    for row, heading in _HEADINGS.items():
        screen.put(1, row, f"── {heading} ".ljust(COLUMNS - 2, "─"), theme.panel)
        screen.put(_HAND - 1, row, " You hold ", theme.panel)
        screen.put(_UP - 3, row, " Up card ", theme.panel)
    for row, (rule, (*words, example)) in zip(_ROWS, RULES.items(), strict=True):
        screen.put(2, row, rule.title, theme.panel_gold)
        for offset, line in enumerate(words):
            screen.marked(_WORDS, row + offset, line, theme.panel_bright, theme.panel_gold)
        *hand, up = cards = parse_cards(example)
        for column, card in zip((*range(_HAND, _UP - 2, 4), _UP), cards, strict=True):
            ink = theme.button_key if card.red else theme.button
            screen.put(column, row, f"{card.face}{card.pip} ", ink)
            screen.put(column, row + 1, f"  {card.pip}", ink)
        bets = rule_of_thumb(rank_hand(hand), up.rank)[1]
        ink = theme.panel_curve if bets else theme.panel_gold
        screen.put(_UP + 4, row, "BET" if bets else "DROP", ink)
    note = "The {up card} is the one that the dealer shows. Count your own from the highest."
    screen.centre_marked(bars.KEYS_ROW - 1, note, theme.text, theme.gold)
    bars.draw_keys(screen, theme, CHOICES)
