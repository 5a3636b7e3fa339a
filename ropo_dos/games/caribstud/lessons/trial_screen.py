"""The screen on which strategies are tried: one is charted, and all seven are listed."""

import textwrap

from ropo_dos.games.caribstud.lessons import chart
from ropo_dos.games.caribstud.model.rules import ANTES, BET_ANTES
from ropo_dos.games.caribstud.model.strategies import STRATEGIES
from ropo_dos.games.caribstud.model.trial import NAMES, STAKE, Trial
from ropo_dos.games.caribstud.model.wording import cents, dollars
from ropo_dos.games.caribstud.table import bars
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ENTER, ESC, Click
from ropo_dos.pc.program import Choice, Prompt, View
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.poker.shoe import Shoe
from ropo_dos.ui.overlay import VERTICAL_STEPS, Cursor, Overlay, following

_LENGTHS = (1_000, 5_000, 20_000, 100_000)
_NUMBERS = [str(number) for number in range(1, len(NAMES) + 1)]
_HEAD_ROW = chart.TOP + chart.HEIGHT + 1
_LIST_WIDTH = 50
_CHOICES = (
    Choice("New cards", ENTER),
    Choice("Hands", "h"),
    Choice("Ante", "a"),
    Choice("Jackpot", "j"),
    Choice("Back", ESC),
)


class TrialScreen(Overlay):
    def __init__(self, shoe: Shoe, ante: int) -> None:
        super().__init__()
        self.trial = Trial(shoe, _LENGTHS[1], ante)
        self._cursor = Cursor(len(NAMES))

    @property
    def prompt(self) -> Prompt:
        return Prompt(choices=_CHOICES, back=ESC, mouse=True, timed=self.trial.running)

    def tick(self) -> bool:
        running = self.trial.running
        self.trial.step()
        return running

    def press(self, key: str) -> None:
        trial = self.trial
        self.finished = key == ESC
        self._cursor.move(VERTICAL_STEPS.get(key, 0))
        if key in _NUMBERS:
            self._cursor.at = _NUMBERS.index(key)
        elif key == ENTER:
            trial.restart(trial.hands)
        elif key == "h":
            trial.restart(following(_LENGTHS, trial.hands))
        elif key == "a":
            trial.ante = following(ANTES, trial.ante)
        elif key == "j":
            trial.jackpot = not trial.jackpot

    def click(self, click: Click) -> None:
        index = click.row - _HEAD_ROW - 1
        if 0 <= index < len(NAMES) and click.column < _LIST_WIDTH:
            self._cursor.at = index
        self.press(bars.key_at(click, self._keys()))

    def draw(self, screen: Screen, view: View) -> None:
        theme, trial, name = Theme(view.mono), self.trial, NAMES[self._cursor.at]
        title, method, _ = STRATEGIES[name]
        played = f"{{{trial.played:,}}} HANDS OF PLAY MONEY"
        bars.draw_title(screen, theme, f"{{{title.upper()}}} OVER {played}")
        bankroll = trial.bankroll(name)
        chart.draw_chart(screen, theme, bankroll, trial.hands, trial.expected(name, trial.hands))
        screen.fill(0, _HEAD_ROW, COLUMNS, bars.KEYS_ROW - _HEAD_ROW, theme.panel)
        self._list(screen, theme)
        about = textwrap.wrap(method, COLUMNS - _LIST_WIDTH - 4)
        for row, line in enumerate(about, _HEAD_ROW + 1):
            screen.put(_LIST_WIDTH + 3, row, line, theme.panel_bright)
        luck = round(bankroll[-1] - trial.expected(name, trial.played))
        note = f"Luck: {{{dollars(luck, True)}}}. "
        if (short := bankroll < trial.ante * (1 + BET_ANTES)).any():
            note += f"The chips ran out after hand {{{short.argmax():,}}}; the rest is on credit."
        else:
            note += f"The bankroll's low point is {{{dollars(int(bankroll.min()))}}}."
        screen.centre_marked(bars.KEYS_ROW - 1, note, theme.panel, theme.panel_gold)
        bars.draw_keys(screen, theme, self._keys())

    def _list(self, screen: Screen, theme: Theme) -> None:
        screen.put(0, _HEAD_ROW, "↑↓  Strategy   Per 100 hands", theme.panel_gold)
        screen.put(29, _HEAD_ROW, "■ Bankroll", theme.panel_curve)
        screen.put(40, _HEAD_ROW, "∙ Expected", theme.panel_gold)
        screen.put(_LIST_WIDTH + 3, _HEAD_ROW, "How it plays", theme.panel_gold)
        screen.fill(_LIST_WIDTH + 1, _HEAD_ROW, 1, len(NAMES) + 1, theme.panel, "│")
        trial = self.trial
        for index, (name, (title, _, _)) in enumerate(STRATEGIES.items()):
            now = dollars(int(trial.bankroll(name)[-1]))
            mean = dollars(round(trial.expected(name, trial.played)))
            rate = cents(trial.expected(name, 100) - STAKE, True)
            line = f" {index + 1}  {title:15}{rate:>9}{now:>11}{mean:>11} "
            ink = theme.button if index == self._cursor.at else theme.panel
            screen.put(0, _HEAD_ROW + 1 + index, line, ink)

    def _keys(self) -> list[Choice]:
        values = {
            "h": f" {self.trial.hands:,}",
            "a": f" ${self.trial.ante}",
            "j": " in" if self.trial.jackpot else " out",
        }
        return [Choice(label + values.get(key, ""), key) for label, key in _CHOICES]
