"""The review: the hands that the player got wrong, newest first."""

from ropo_dos.games.caribstud.model import advice
from ropo_dos.games.caribstud.model.state import State
from ropo_dos.games.caribstud.model.wording import describe, small_sum
from ropo_dos.games.caribstud.table import bars, felt
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP, Click
from ropo_dos.pc.program import Choice, Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.hands import rank_hand
from ropo_dos.ui.overlay import Cursor, Overlay

_STEPS = {LEFT: -1, UP: -1, RIGHT: 1, DOWN: 1, ENTER: 1, SPACE: 1}
_CHOICES = Choice("Next", RIGHT), Choice("Previous", LEFT), Choice("Forget", "f")
_KEYS = bars.SORT, bars.BACK


class Review(Overlay):
    """It is open only while there is a mistake to show."""

    prompt = Prompt(choices=(*_CHOICES, Choice("Back", ESC)), back=ESC, mouse=True)

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state, self._cursor = state, Cursor(len(state.mistakes), wraps=False)

    def press(self, key: str) -> None:
        if key == "g":
            self._state.sort = not self._state.sort
        elif key == "f":
            del self._state.mistakes[self._cursor.at]
            self._cursor.length -= 1
        self._cursor.move(_STEPS.get(key, 0))
        self.finished = key == ESC or not self._state.mistakes

    def click(self, click: Click) -> None:
        self.press(bars.key_at(click, _KEYS, self._buttons()))

    def draw(self, screen: Screen, view: View) -> None:
        theme, state, at = Theme(view.mono), self._state, self._cursor.at
        mistake = state.mistakes[at]
        judgement, hand = advice.judge(mistake), describe(rank_hand(mistake.player))
        did, better = ("bet", "Dropping") if mistake.bet else ("dropped", "Betting")
        verdict = f"You {did} {hand}. {better} was better."
        figures = (
            ("MISTAKE", f"{{{at + 1}}} of {len(state.mistakes)}"),
            ("AVERAGE COST", f"{{{small_sum(judgement.cost * state.ante)}}}"),
        )
        bars.draw_title(screen, theme, "YOUR MISTAKES")
        felt.draw_question(screen, theme, mistake.player, mistake.up, state.sort, judgement)
        felt.draw_words(screen, theme, [verdict, judgement.worth(state.ante), judgement.lesson])
        bars.draw_panel(screen, theme, figures, self._buttons())
        bars.draw_keys(screen, theme, _KEYS, g=state.sort)

    def _buttons(self) -> list[Button]:
        return [
            Button("{←} Prev", LEFT, self._cursor.at > 0),
            Button("Next {→}", RIGHT, self._cursor.at < self._cursor.length - 1),
            Button("{F}orget", "f"),
            Button("Back", ESC),
        ]
