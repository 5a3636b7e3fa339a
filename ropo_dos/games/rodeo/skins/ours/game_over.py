"""The one panel that ends a game in any skin, and the celebration of a finished roundup."""

import textwrap

from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS
from ropo_dos.games.rodeo.par import Buckle, buckle_for
from ropo_dos.games.rodeo.skins.ours import scenery, signs
from ropo_dos.games.rodeo.skins.ours.card_faces import on_paper
from ropo_dos.games.rodeo.skins.ours.layout import TableLayout
from ropo_dos.games.rodeo.skins.ours.panel import WIDE, Panel, long_name
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import CHEER_TICKS, Summary, TableView
from ropo_dos.pc.colours import BLACK, BROWN, GREY, WHITE, YELLOW
from ropo_dos.pc.events import ENTER, Click
from ropo_dos.pc.screen import ROWS, Screen

_GO_ON_ROW = ROWS - 2  # The summary's other keys are on the rows above it.
_BEAT_TICKS = 4
_METALS = {  # Each has an ink and a paper in colour, and a paper in mono.
    Buckle.BRONZE: (YELLOW, BROWN, GREY),
    Buckle.SILVER: (BLACK, GREY, GREY),
    Buckle.GOLD: (BLACK, YELLOW, WHITE),
}


def draw(screen: Screen, theme: Theme, layout: TableLayout, view: TableView, steady: bool) -> None:
    panel, summary = Panel(screen, theme, layout.panel_width), view.summary
    screen.fill(0, 0, panel.width, ROWS, theme.text)
    screen.cursor, screen.bright_paper = None, True
    panel.heading(f"ALL {ROUNDUP_CARDS} CARDS!" if view.completed else "GAME OVER")
    panel.pair(2, "SCORE", view.score, theme.plank, theme.plank_gold)
    row = 9 if summary else 3
    panel.rule(row, f" {(summary and summary.daily) or view.mode.upper()} ")
    facts = ("CARDS", view.dealt), ("TIME", view.time), ("HANDS", view.hands)
    for at, (label, value) in enumerate(facts, row + 1):
        panel.pair(at, label, value, theme.rope, theme.text)
    if view.best_hand is not None:
        panel.line(row + 4, long_name(view.best_hand), theme.gold)
    panel.rule(row + 5)
    if summary:
        _summary(panel, view.score, summary)
    if view.completed and view.age < CHEER_TICKS:
        beat = 0 if steady else view.age // _BEAT_TICKS
        signs.cheer(screen, theme, layout, view, beat)


def last_word(screen: Screen, theme: Theme, layout: TableLayout, view: TableView) -> None:
    said = f'{view.dealer.name.title()}: "{scenery.remark(view)}"'
    signs.ribbon(screen, theme, layout, "WELL RIDDEN" if view.completed else "GAME OVER", said)


def key_at(summary: Summary, click: Click) -> str | None:
    keys = [choice.key for choice in summary.choices]
    index = click.row - _GO_ON_ROW + len(keys)
    if click.column >= WIDE or index < 0:
        return None
    return keys[index] if index < len(keys) else ENTER


def _summary(panel: Panel, score: int, summary: Summary) -> None:
    screen, theme, par = panel.screen, panel.theme, summary.par
    panel.pair(3, "PAR", "..." if par is None else par, theme.bright, theme.bright)
    if par is not None:
        won = buckle_for(score, par)
        _buckle(panel, won)
        if following := next((each for each in Buckle if each > (won or 0)), None):
            goal = f"{following.name.title()} at {following.points(par)}"
        else:
            goal = "You beat him!" if score > par else "Top hand!"
        panel.line(8, goal, theme.text)
    lines = textwrap.wrap(summary.verdict, panel.width - 1)
    for row, line in enumerate(lines, 15 + (len(lines) == 1)):
        panel.line(row, line, theme.good if summary.is_best else theme.text)
    top, left = _GO_ON_ROW - len(summary.choices), panel.width // 2 - 7
    panel.rule(top - 1)
    keys = [f"{{{key.upper()}}} {label}" for label, key in summary.choices]
    for row, line in enumerate([*keys, "{Enter} or {Esc}", "to mosey on"], top):
        screen.marked(left, row, line, theme.text, theme.gold)


def _buckle(panel: Panel, won: Buckle | None) -> None:
    """A belt runs across the panel, with the buckle on it or else with empty holes."""
    screen, theme, left = panel.screen, panel.theme, (panel.width - 12) // 2
    screen.fill(0, 5, panel.width, 2, theme.rope, "▒")
    if not won:
        screen.put(left, 5, " NO BUCKLE  ", theme.text)
        screen.put(left, 6, " THIS TIME  ", theme.text)
        return
    ink, metal, mono_metal = _METALS[won]
    ink, metal = (BLACK, mono_metal) if theme.mono else (ink, metal)
    screen.put(left + 1, 4, "▄▄██████▄▄", metal)
    screen.put(left, 5, f"♦{won.name:^10}♦", on_paper(ink, metal))
    screen.put(left, 6, f"♦{'BUCKLE':^10}♦", on_paper(ink, metal))
    screen.put(left + 1, 7, "▀▀██████▀▀", metal)
