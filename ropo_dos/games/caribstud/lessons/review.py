"""The review: the hands that the player got wrong, newest first."""

from ropo_dos.games.caribstud.lessons.lesson import Lesson
from ropo_dos.games.caribstud.model import advice
from ropo_dos.games.caribstud.model.state import State
from ropo_dos.games.caribstud.model.wording import describe
from ropo_dos.games.caribstud.table import bars, felt
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP, Click
from ropo_dos.pc.program import Choice, Prompt
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.hands import rank_hand

_STEPS = {LEFT: -1, UP: -1, RIGHT: 1, DOWN: 1, ENTER: 1, SPACE: 1}
_KEYS = Choice("Sort", "g"), Choice("Back to the table", ESC)
_CHOICES = (
    Choice("Next", RIGHT),
    Choice("Previous", LEFT),
    Choice("Forget", "f"),
    Choice("Back", ESC),
)


class Review(Lesson):
    """It is open only while there is a mistake to show."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._at = 0

    @property
    def finished(self) -> bool:
        return not self._state.mistakes

    @property
    def prompt(self) -> Prompt:
        return Prompt(choices=_CHOICES, back=ESC, mouse=True)

    def press(self, key: str) -> None:
        mistakes = self._state.mistakes
        if key == "f":
            del mistakes[self._at]
        elif key == "g":
            self._state.sort = not self._state.sort
        self._at = max(min(self._at + _STEPS.get(key, 0), len(mistakes) - 1), 0)

    def keys_for(self, click: Click) -> list[str]:
        return bars.keys_under(click, self._buttons(), _KEYS)

    def draw(self, screen: Screen, theme: Theme) -> None:
        state = self._state
        mistake = state.mistakes[self._at]
        judgement = advice.judge(mistake)
        bars.draw_title(screen, theme, "YOUR MISTAKES")
        felt.draw_question(screen, theme, mistake.player, mistake.up, state.sort)
        did, better = ("bet", "Dropping") if mistake.bet else ("dropped", "Betting")
        hand = describe(rank_hand(mistake.player))
        lines = [
            (f"You {did} {hand}. {better} was better.", theme.bright),
            (judgement.worth, theme.text),
            (judgement.lesson, theme.hint),
        ]
        felt.draw_words(screen, theme, lines)
        figures = (
            ("MISTAKE", f"{{{self._at + 1}}} of {len(state.mistakes)}"),
            ("ANTES LOST", f"{{{float(judgement.cost):.4f}}}"),
        )
        bars.draw_panel(screen, theme, figures, self._buttons())
        bars.draw_keys(screen, theme, _KEYS, ["g"] * state.sort)

    def _buttons(self) -> list[Button]:
        return [
            Button("{←} Prev", LEFT, self._at > 0),
            Button("Next {→}", RIGHT, self._at < len(self._state.mistakes) - 1),
            Button("{F}orget", "f"),
            Button("Back", ESC),
        ]
