"""The drill: the rules of thumb, and then close Ace-King hands, for no money."""

from fractions import Fraction

from ropo_dos.games.caribstud.lessons import rules_page
from ropo_dos.games.caribstud.model import advice, odds
from ropo_dos.games.caribstud.model.state import ACE_KING, Decision, State, kind_of
from ropo_dos.games.caribstud.table import bars, felt, sounds
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ENTER, ESC, SPACE, Click
from ropo_dos.pc.program import Choice, Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.speaker import Speaker
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, rank_hand
from ropo_dos.poker.shoe import Shoe
from ropo_dos.ui.overlay import Overlay

CLOSE = Fraction(1, 10)  # In a close hand, Bet and Drop differ by at most so many antes.
_RULES = Choice("Rules", "r")
_KEYS = bars.SORT, _RULES, bars.BACK


def close_hand(shoe: Shoe) -> tuple[tuple[Card, ...], Card]:
    """The next close Ace-King hand in the shoe, and the dealer's up card."""
    while True:
        *player, up = shoe.deal_from_one_deck(HAND_SIZE + 1)
        if kind_of(rank_hand(player)) == ACE_KING and abs(odds.advantage(player, up)) <= CLOSE:
            return tuple(player), up


class Drill(Overlay):
    def __init__(self, state: State, shoe: Shoe, speaker: Speaker) -> None:
        super().__init__()
        self._state, self._shoe, self.speaker = state, shoe, speaker
        self.shows_rules = True
        self.asked = self.right = self.streak = 0
        self.judgement: advice.Judgement | None = None
        self.player, self.up = close_hand(shoe)

    @property
    def prompt(self) -> Prompt:
        asking = Choice("Bet", "b"), Choice("Drop", "d")
        answers = (Choice("Next", ENTER),) if self.judgement else asking
        choices = rules_page.CHOICES if self.shows_rules else (*answers, *_KEYS)
        return Prompt(choices=choices, back=ESC, mouse=True)

    def press(self, key: str) -> None:
        self.finished = key == ESC
        if self.shows_rules:
            self.shows_rules = key not in (ENTER, SPACE, _RULES.key)
        elif key == _RULES.key:
            self.shows_rules = True
        elif key in ("b", "d") and not self.judgement:
            self._answer(Decision(self.player, self.up, key == "b"))
        elif key in (ENTER, SPACE) and self.judgement:
            (self.player, self.up), self.judgement = close_hand(self._shoe), None
            self.speaker.play(sounds.CHIP)
        elif key == "g":
            self._state.sort = not self._state.sort

    def click(self, click: Click) -> None:
        if not self.shows_rules:
            self.press(bars.key_at(click, _KEYS, self._buttons()))
        elif click.row == bars.KEYS_ROW:
            self.press(bars.key_at(click, rules_page.CHOICES))
        else:
            self.press(ENTER)

    def draw(self, screen: Screen, view: View) -> None:
        theme, state = Theme(view.mono), self._state
        if self.shows_rules:
            rules_page.draw(screen, theme)
            return
        bars.draw_title(screen, theme, f"ACE-KING DRILL   BEST STREAK {{{state.best_streak:,}}}")
        felt.draw_question(screen, theme, self.player, self.up, state.sort, self.judgement)
        self._draw_words(screen, theme)
        figures = ("RIGHT", f"{{{self.right}}} of {self.asked}"), ("STREAK", f"{{{self.streak}}}")
        bars.draw_panel(screen, theme, figures, self._buttons())
        bars.draw_keys(screen, theme, _KEYS, g=state.sort)

    def _draw_words(self, screen: Screen, theme: Theme) -> None:
        judgement = self.judgement
        if not judgement:
            question = f"A close call: Ace-King against the {self.up.face}{self.up.pip}."
            felt.draw_words(screen, theme, [question, "{B}et or {D}rop? No money rides on it."])
            return
        right = not judgement.cost
        best = f"This hand is a {'bet' if judgement.bet == right else 'drop'}"
        verdict = f"Right! {best}." if right else f"Wrong. {best}, and is kept for review."
        lines = verdict, judgement.worth(self._state.ante), judgement.lesson
        felt.draw_words(screen, theme, lines, theme.good if right else theme.bad)

    def _buttons(self) -> list[Button]:
        return [
            Button("Next {◄┘}", ENTER, bool(self.judgement)),
            Button("{B}et", "b", not self.judgement),
            Button("{D}rop", "d", not self.judgement),
            Button("Back", ESC),
        ]

    def _answer(self, decision: Decision) -> None:
        self.judgement = advice.judge(decision)
        self.asked += 1
        if self.judgement.cost:
            self.streak = 0
            self._state.keep_mistake(decision)
        else:
            self.right += 1
            self.streak += 1
            self._state.best_streak = max(self._state.best_streak, self.streak)
        self.speaker.play(sounds.REFUSED if self.judgement.cost else sounds.RIGHT)
