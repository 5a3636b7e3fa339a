"""The drill: close Ace-King hands, one after another, for no money."""

from fractions import Fraction

from ropo_dos.games.caribstud.lessons.lesson import Lesson
from ropo_dos.games.caribstud.model import advice
from ropo_dos.games.caribstud.model.state import ACE_KING, Decision, State, kind_of
from ropo_dos.games.caribstud.table import bars, felt, sounds
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ENTER, ESC, SPACE, Click
from ropo_dos.pc.program import Choice, Prompt
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.speaker import Speaker
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, rank_hand
from ropo_dos.poker.shoe import Shoe

CLOSE = Fraction(1, 10)  # the most, in antes, by which Bet and Drop differ in a close hand

_BACK = Choice("Back to the table", ESC)
_KEYS = Choice("Sort", "g"), _BACK


def close_hand(shoe: Shoe) -> tuple[tuple[Card, ...], Card]:
    """The next close Ace-King hand in the shoe, and the dealer's up card."""
    while True:
        *player, up = shoe.deal_from_one_deck(HAND_SIZE + 1)
        if kind_of(rank_hand(player)) == ACE_KING and abs(advice.advantage(player, up)) <= CLOSE:
            return tuple(player), up


class Drill(Lesson):
    def __init__(self, state: State, shoe: Shoe, speaker: Speaker) -> None:
        self._state, self._shoe, self._speaker = state, shoe, speaker
        self.asked = self.right = self.streak = 0
        self.judgement: advice.Judgement | None = None
        self.player, self.up = close_hand(shoe)

    @property
    def prompt(self) -> Prompt:
        asking = Choice("Bet", "b"), Choice("Drop", "d")
        choices = (Choice("Next", ENTER),) if self.judgement else asking
        return Prompt(choices=(*choices, _BACK), back=ESC, mouse=True)

    def press(self, key: str) -> None:
        if key in ("b", "d") and not self.judgement:
            self._answer(Decision(self.player, self.up, key == "b"))
        elif key in (ENTER, SPACE) and self.judgement:
            (self.player, self.up), self.judgement = close_hand(self._shoe), None
            self._speaker.play(sounds.CHIP)
        elif key == "g":
            self._state.sort = not self._state.sort

    def keys_for(self, click: Click) -> list[str]:
        return bars.keys_under(click, self._buttons(), _KEYS)

    def draw(self, screen: Screen, theme: Theme) -> None:
        state, judgement = self._state, self.judgement
        bars.draw_title(screen, theme, f"ACE-KING DRILL   BEST STREAK {{{state.best_streak:,}}}")
        felt.draw_question(screen, theme, self.player, self.up, state.sort)
        lines = [
            (f"A close call: Ace-King against the {self.up.face}{self.up.pip}.", theme.bright),
            ("{B}et or {D}rop? No money rides on it.", theme.text),
        ]
        if judgement:
            chosen, other = ("bet", "drop") if judgement.bet else ("drop", "bet")
            first = f"Right! This hand is a {chosen}.", theme.good
            if judgement.cost:
                first = f"Wrong. This hand is a {other}, and is kept for review.", theme.bad
            lines = [first, (judgement.worth, theme.text), (judgement.lesson, theme.hint)]
        felt.draw_words(screen, theme, lines)
        figures = ("RIGHT", f"{{{self.right}}} of {self.asked}"), ("STREAK", f"{{{self.streak}}}")
        bars.draw_panel(screen, theme, figures, self._buttons())
        bars.draw_keys(screen, theme, _KEYS, ["g"] * state.sort)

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

    def _buttons(self) -> list[Button]:
        return [
            Button("Next {◄┘}", ENTER, bool(self.judgement)),
            Button("{B}et", "b", not self.judgement),
            Button("{D}rop", "d", not self.judgement),
            Button("Back", ESC),
        ]
