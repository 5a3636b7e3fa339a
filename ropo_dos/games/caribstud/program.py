"""CaribStud as a program for the PC."""

import hashlib
import textwrap
from dataclasses import replace

from ropo_dos.games.caribstud.lessons.drill import Drill
from ropo_dos.games.caribstud.lessons.review import Review
from ropo_dos.games.caribstud.saves import Start
from ropo_dos.games.caribstud.table import drawing, menu
from ropo_dos.games.caribstud.table.table import Table
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, UP, Click, Close, Event, Key, Notice
from ropo_dos.pc.program import Choice, Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.shoe import Shoe
from ropo_dos.ui.dialogs import Dialog, Item
from ropo_dos.ui.overlay import Overlay

_MENU = Choice("Menu", "m")
_BETWEEN_HANDS = Prompt(
    choices=(Choice("Deal", ENTER), Choice("Less", LEFT), Choice("More", RIGHT), _MENU), mouse=True
)
_IN_A_HAND = Prompt(choices=(Choice("Bet", "b"), Choice("Drop", "d"), _MENU), mouse=True)
_ANTE_STEPS = {LEFT: -1, DOWN: -1, RIGHT: 1, UP: 1}


class CaribStud:
    def __init__(self, seed: int, start: Start) -> None:
        self.table = Table(start.state, Shoe(seed, start.deck))
        self.speaker = self.table.speaker
        self.dialog: Dialog | None = None
        self.lesson: Overlay | None = None
        self._drill_shoe, self._trial_shoe = _side_shoe(seed, "drill"), _side_shoe(seed, "trial")
        self._notice_lines: list[str] = []

    @property
    def finished(self) -> bool:
        return self.table.left

    @property
    def prompt(self) -> Prompt:
        prompt = _IN_A_HAND if self.table.state.hand else _BETWEEN_HANDS
        prompt = self.lesson.prompt if self.lesson else prompt
        timed = prompt.timed or bool(self.table.motion)
        return replace(self.dialog.prompt if self.dialog else prompt, timed=timed)

    def tick(self) -> bool:
        return self.lesson.tick() if self.lesson else self.table.tick()

    def handle(self, event: Event) -> None:
        if isinstance(event, Key | Click):
            self.table.finish_motion()
            self.table.remark = ""
        match event:
            case Key() | Click() if self.dialog:
                self.dialog = self.dialog.after(event)
            case Key() if event.command == "s":
                self.table.switch_sound()
            case Key() | Click() if self.lesson:
                self.lesson.handle(event)
                self.lesson = None if self.lesson.finished else self.lesson
            case Key():
                self._press(event.command)
            case Click():
                for key in drawing.keys_for(event, self.table.state):
                    self._press(key)
            case Close():
                self.table.leave()
            case Notice():
                self._notice_lines = [*self._notice_lines, *textwrap.wrap(event.shown, 68)][:16]
                self.dialog = Dialog("Your Saved Game", self._notice_lines)

    def draw(self, screen: Screen, view: View) -> None:
        if self.lesson:
            self.lesson.draw(screen, view)
        else:
            drawing.draw(screen, Theme(view.mono), self.table)
        if self.dialog:
            self.dialog.draw(screen, view)

    def summary(self) -> dict[str, object]:
        """As `caribstud replay --json` prints it."""
        state, hand = self.table.state, self.table.state.hand
        shown = hand and {"player": list(map(str, hand.player)), "up": str(hand.dealer[0])}
        return {
            "bankroll": state.bankroll,
            "jackpot": state.jackpot,
            "ante": state.ante,
            "winnings": state.winnings,
            "hands_dealt": state.dealt,
            "open_hand": shown,
        }

    def _press(self, key: str) -> None:
        table, state = self.table, self.table.state
        if key == ENTER and not state.hand:
            if state.bankroll < state.needed:
                self.dialog = menu.short_of_chips(table)
            else:
                table.deal()
        elif key in ("b", "d") and state.hand:
            result = table.decide(state.hand, bet=key == "b")
            self.dialog = menu.JackpotBanner(result) if result.award else None
        elif key in _ANTE_STEPS:
            table.change_ante(_ANTE_STEPS[key])
        elif key == "m":
            self.dialog = menu.main_menu(table, self._teaching())
        elif key in ("t", "h"):
            table.switch_trainer()
        elif key == ESC:
            table.leave()
        else:
            self.dialog = next((i.action() for i in self._teaching() if i.key == key), None)

    def _teaching(self) -> list[Item]:
        """These are in the menu, and their keys work at the table too."""
        table, state = self.table, self.table.state
        return [
            Item(f"Turn {{Q}}uiz {'off' if state.quiz else 'on'}", table.switch_quiz),
            Item(f"Turn Sortin{{g}} {'off' if state.sort else 'on'}", table.switch_sorting),
            Item("Ace-{K}ing Drill", self._open_drill),
            Item("Re{v}iew Mistakes", self._open_review),
            Item("Tr{y} the Strategies", self._open_trial),
        ]

    def _open_drill(self) -> None:
        self.lesson = Drill(self.table.state, self._drill_shoe, self.speaker)

    def _open_review(self) -> Dialog | None:
        if not self.table.state.mistakes:
            return menu.no_mistakes()
        self.lesson = Review(self.table.state)
        return None

    def _open_trial(self) -> None:
        from ropo_dos.games.caribstud.lessons.trial_screen import TrialScreen  # It loads numpy.

        self.lesson = TrialScreen(self._trial_shoe, self.table.state.ante)


def _side_shoe(seed: int, purpose: str) -> Shoe:
    """A shoe that follows from the seed, but neither takes nor reveals the table's cards."""
    return Shoe(int.from_bytes(hashlib.sha256(f"{purpose} {seed}".encode()).digest()))
