"""The drill: close Ace-King hands, one after another, for no money."""

from fractions import Fraction

from ropo_dos.games.caribstud.lessons.question import BACK, Question, QuestionLesson
from ropo_dos.games.caribstud.model import advice
from ropo_dos.games.caribstud.model.state import ACE_KING, Decision, State, kind_of
from ropo_dos.games.caribstud.table import sounds
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.pc.events import ENTER, ESC, SPACE
from ropo_dos.pc.program import Choice, Prompt
from ropo_dos.pc.speaker import Speaker
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, rank_hand
from ropo_dos.poker.shoe import Shoe

CLOSE = Fraction(1, 10)  # In a close hand, Bet and Drop differ by at most so many antes.


def close_hand(shoe: Shoe) -> tuple[tuple[Card, ...], Card]:
    """The next close Ace-King hand in the shoe, and the dealer's up card."""
    while True:
        *player, up = shoe.deal_from_one_deck(HAND_SIZE + 1)
        if kind_of(rank_hand(player)) == ACE_KING and abs(advice.advantage(player, up)) <= CLOSE:
            return tuple(player), up


class Drill(QuestionLesson):
    def __init__(self, state: State, shoe: Shoe, speaker: Speaker) -> None:
        super().__init__(state)
        self._shoe, self._speaker = shoe, speaker
        self.asked = self.right = self.streak = 0
        self.judgement: advice.Judgement | None = None
        self.player, self.up = close_hand(shoe)

    @property
    def prompt(self) -> Prompt:
        asking = Choice("Bet", "b"), Choice("Drop", "d")
        choices = (Choice("Next", ENTER),) if self.judgement else asking
        return Prompt(choices=(*choices, BACK), back=ESC, mouse=True)

    def press(self, key: str) -> None:
        if key in ("b", "d") and not self.judgement:
            self._answer(Decision(self.player, self.up, key == "b"))
        elif key in (ENTER, SPACE) and self.judgement:
            (self.player, self.up), self.judgement = close_hand(self._shoe), None
            self._speaker.play(sounds.CHIP)
        else:
            super().press(key)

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
            lines = [verdict, judgement.worth, judgement.lesson]
        title = f"ACE-KING DRILL   BEST STREAK {{{self._state.best_streak:,}}}"
        figures = ("RIGHT", f"{{{self.right}}} of {self.asked}"), ("STREAK", f"{{{self.streak}}}")
        buttons = [
            Button("Next {◄┘}", ENTER, bool(judgement)),
            Button("{B}et", "b", not judgement),
            Button("{D}rop", "d", not judgement),
            Button("Back", ESC),
        ]
        return Question(title, self.player, self.up, lines, figures, buttons, right)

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
