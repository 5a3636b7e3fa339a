"""What the drill and the review share: each shows one hand against the dealer's up card."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from ropo_dos.games.caribstud.lessons.lesson import Lesson
from ropo_dos.games.caribstud.model import sorting
from ropo_dos.games.caribstud.model.advice import Judgement
from ropo_dos.games.caribstud.model.state import State
from ropo_dos.games.caribstud.table import bars, felt
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ESC, Click
from ropo_dos.pc.program import Choice
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, rank_hand
from ropo_dos.ui import large_cards

BACK = Choice("Back to the table", ESC)
SORT = Choice("Sort", "g")


class Question(NamedTuple):
    """All that the screen shows."""

    title: str
    player: tuple[Card, ...]
    up: Card
    lines: Sequence[str]
    figures: Sequence[tuple[str, str]]
    buttons: Sequence[bars.Button]
    judgement: Judgement | None  # There is one once the player has chosen.
    right: bool | None = None  # This colours the first line.


class QuestionLesson(Lesson):
    keys: Sequence[Choice] = SORT, BACK  # These are on the last line.

    def __init__(self, state: State) -> None:
        self._state = state

    @abstractmethod
    def view(self) -> Question: ...

    def press(self, key: str) -> None:
        if key == "g":
            self._state.sort = not self._state.sort

    def keys_for(self, click: Click) -> list[str]:
        return bars.keys_under(click, self.view().buttons, self.keys)

    def draw(self, screen: Screen, theme: Theme) -> None:
        view, sort = self.view(), self._state.sort
        bars.draw_title(screen, theme, view.title)
        felt.draw_felt(screen, theme)
        felt.draw_kind(screen, theme, felt.PLAYER_ROW, rank_hand(view.player))
        marked = sorting.deciding(view.player, view.up, view.judgement) if sort else None
        for place, card in enumerate(sorting.in_order(view.player) if sort else view.player):
            felt.draw_face(screen, theme, place, card, marked)
        felt.draw_face(screen, theme, HAND_SIZE, view.up, None)
        for column, row in felt.PLACES[HAND_SIZE + 1 :]:
            screen.paste(column, row, large_cards.back(theme.mono))
        first = {None: theme.bright, True: theme.good, False: theme.bad}[view.right]
        felt.draw_words(
            screen, theme, zip(view.lines, (first, theme.text, theme.hint), strict=False)
        )
        bars.draw_panel(screen, theme, view.figures, view.buttons)
        bars.draw_keys(screen, theme, self.keys, ["g"] if sort else [])
