"""The review: the hands that the player got wrong, newest first."""

from ropo_dos.games.caribstud.lessons.question import Question, QuestionLesson
from ropo_dos.games.caribstud.model import advice
from ropo_dos.games.caribstud.model.state import State
from ropo_dos.games.caribstud.model.wording import describe, small_sum
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP
from ropo_dos.pc.program import Choice, Prompt
from ropo_dos.poker.hands import rank_hand
from ropo_dos.ui.overlay import Cursor

_STEPS = {LEFT: -1, UP: -1, RIGHT: 1, DOWN: 1, ENTER: 1, SPACE: 1}
_CHOICES = (
    Choice("Next", RIGHT),
    Choice("Previous", LEFT),
    Choice("Forget", "f"),
    Choice("Back", ESC),
)


class Review(QuestionLesson):
    """It is open only while there is a mistake to show."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._cursor = Cursor(len(state.mistakes), wraps=False)

    @property
    def finished(self) -> bool:
        return not self._state.mistakes

    @property
    def prompt(self) -> Prompt:
        return Prompt(choices=_CHOICES, back=ESC, mouse=True)

    def press(self, key: str) -> None:
        super().press(key)
        if key == "f":
            del self._state.mistakes[self._cursor.at]
            self._cursor.length -= 1
        self._cursor.move(_STEPS.get(key, 0))

    def view(self) -> Question:
        at, count = self._cursor.at, self._cursor.length
        mistake = self._state.mistakes[at]
        judgement, hand = advice.judge(mistake), describe(rank_hand(mistake.player))
        did, better = ("bet", "Dropping") if mistake.bet else ("dropped", "Betting")
        ante = self._state.ante
        lines = f"You {did} {hand}. {better} was better.", judgement.worth(ante), judgement.lesson
        figures = (
            ("MISTAKE", f"{{{at + 1}}} of {count}"),
            ("AVERAGE COST", f"{{{small_sum(judgement.cost * ante)}}}"),
        )
        buttons = [
            Button("{←} Prev", LEFT, at > 0),
            Button("Next {→}", RIGHT, at < count - 1),
            Button("{F}orget", "f"),
            Button("Back", ESC),
        ]
        return Question(
            "YOUR MISTAKES", mistake.player, mistake.up, lines, figures, buttons, judgement
        )
