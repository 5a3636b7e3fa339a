"""The drill: the rules of thumb, and then close Ace-King hands, for no money."""

from fractions import Fraction

from ropo_dos.games.caribstud.lessons import rules_page
from ropo_dos.games.caribstud.lessons.question import BACK, SORT, Question, QuestionLesson
from ropo_dos.games.caribstud.model import advice, odds
from ropo_dos.games.caribstud.model.state import ACE_KING, Decision, State, kind_of
from ropo_dos.games.caribstud.table import sounds
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ENTER, ESC, SPACE, Click
from ropo_dos.pc.program import Choice, Prompt
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.speaker import Speaker
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, rank_hand
from ropo_dos.poker.shoe import Shoe

CLOSE = Fraction(1, 10)  # In a close hand, Bet and Drop differ by at most so many antes.
_RULES = Choice("Rules", "r")


def close_hand(shoe: Shoe) -> tuple[tuple[Card, ...], Card]:
    """The next close Ace-King hand in the shoe, and the dealer's up card."""
    while True:
        *player, up = shoe.deal_from_one_deck(HAND_SIZE + 1)
        if kind_of(rank_hand(player)) == ACE_KING and abs(odds.advantage(player, up)) <= CLOSE:
            return tuple(player), up


class Drill(QuestionLesson):
    keys = SORT, _RULES, BACK

    def __init__(self, state: State, shoe: Shoe, speaker: Speaker) -> None:
        super().__init__(state)
        self._shoe, self._speaker = shoe, speaker
        self.shows_rules = True
        self.asked = self.right = self.streak = 0
        self.judgement: advice.Judgement | None = None
        self.player, self.up = close_hand(shoe)

    @property
    def prompt(self) -> Prompt:
        asking = Choice("Bet", "b"), Choice("Drop", "d")
        answers = (Choice("Next", ENTER),) if self.judgement else asking
        choices = rules_page.CHOICES if self.shows_rules else (*answers, *self.keys)
        return Prompt(choices=choices, back=ESC, mouse=True)

    def press(self, key: str) -> None:
        if self.shows_rules:
            self.shows_rules = key not in (ENTER, SPACE, _RULES.key)
        elif key == _RULES.key:
            self.shows_rules = True
        elif key in ("b", "d") and not self.judgement:
            self._answer(Decision(self.player, self.up, key == "b"))
        elif key in (ENTER, SPACE) and self.judgement:
            (self.player, self.up), self.judgement = close_hand(self._shoe), None
            self._speaker.play(sounds.CHIP)
        else:
            super().press(key)

    def keys_for(self, click: Click) -> list[str]:
        return rules_page.keys_for(click) if self.shows_rules else super().keys_for(click)

    def draw(self, screen: Screen, theme: Theme) -> None:
        if self.shows_rules:
            rules_page.draw(screen, theme)
        else:
            super().draw(screen, theme)

    def view(self) -> Question:
        judgement, right = self.judgement, None
        lines = [
            f"A close call: Ace-King against the {self.up.face}{self.up.pip}.",
            "{B}et or {D}rop? No money rides on it.",
        ]
        if judgement:
            right = not judgement.cost
            best = "bet" if judgement.bet == right else "drop"
            wrong = f"Wrong. This hand is a {best}, and is kept for review."
            verdict = f"Right! This hand is a {best}." if right else wrong
            lines = [verdict, judgement.worth(self._state.ante), judgement.lesson]
        title = f"ACE-KING DRILL   BEST STREAK {{{self._state.best_streak:,}}}"
        figures = ("RIGHT", f"{{{self.right}}} of {self.asked}"), ("STREAK", f"{{{self.streak}}}")
        buttons = [
            Button("Next {◄┘}", ENTER, bool(judgement)),
            Button("{B}et", "b", not judgement),
            Button("{D}rop", "d", not judgement),
            Button("Back", ESC),
        ]
        return Question(title, self.player, self.up, lines, figures, buttons, judgement, right)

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
        self._speaker.play(sounds.REFUSED if self.judgement.cost else sounds.RIGHT)
