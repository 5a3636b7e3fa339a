"""Turns a gamepad's few buttons into any key, through a bar of choices on the bottom row."""

import string

from ropo_dos.pc.events import BACKSPACE, DOWN, ENTER, SPACE, UP, Event, Key, Suspend
from ropo_dos.pc.program import Choice, Input, Prompt, View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.ui.boxes import style_for
from ropo_dos.ui.controls import Hotkey, PadButton
from ropo_dos.ui.overlay import Cursor

_LETTERS = (
    *(Choice(char, char) for char in string.ascii_uppercase + string.digits + ".'-"),
    Choice("Space", SPACE),
    Choice("Erase", BACKSPACE),
    Choice("Done", ENTER),
)
# While the player steers or types, these buttons have jobs of their own.
_JOBS: dict[tuple[Input, PadButton], Event] = {
    (Input.STEERING, PadButton.START): Suspend(),
    (Input.STEERING, PadButton.A): Key(DOWN),
    (Input.STEERING, PadButton.B): Key(UP),
    (Input.TEXT, PadButton.START): Key(ENTER),
    (Input.TEXT, PadButton.B): Key(BACKSPACE),
}
_LEAP = 6  # Up and Down skip this many letters.
_LATE_TICKS = 18  # For a second after steering, a press may still be meant for the card.


class GamepadBar:
    def __init__(self) -> None:
        self.visible = False  # A gamepad's button shows the bar, and a key hides it.
        self._choices: tuple[Choice, ...] = ()
        self._cursor = Cursor(0)
        self._late_ticks_left = 0

    def tick(self) -> None:
        self._late_ticks_left = max(self._late_ticks_left - 1, 0)

    def press(self, button: PadButton, prompt: Prompt) -> Event | Hotkey | None:
        self.visible = True
        self._follow(prompt)
        if button in (PadButton.BACK, PadButton.START):
            self._late_ticks_left = 0
        elif prompt.steering:
            self._late_ticks_left = _LATE_TICKS
        elif self._late_ticks_left:
            return None
        if button is PadButton.BACK:
            return Hotkey.SETUP
        if (prompt.input, button) in _JOBS:
            return _JOBS[prompt.input, button]
        if button in (PadButton.START, PadButton.A):
            return Key(self._choices[self._cursor.at].key if self._choices else ENTER)
        if button is PadButton.B:
            return Key(prompt.back) if prompt.back else None
        if self._choices and button in (PadButton.LEFT, PadButton.RIGHT):
            self._cursor.move(1 if button is PadButton.RIGHT else -1)
        elif prompt.input is Input.TEXT:
            self._cursor.move(_LEAP if button is PadButton.DOWN else -_LEAP)
        else:
            return Key(button.value)
        return None

    def draw(self, screen: Screen, view: View, prompt: Prompt) -> None:
        self._follow(prompt)
        if not (self.visible and self._choices):
            return
        style, row = style_for(view), ROWS - 1
        labels = [
            f" {choice.label} " if len(choice.label) > 1 or len(self._choices) < 9 else choice.label
            for choice in self._choices
        ]
        screen.fill(0, row, COLUMNS, 1, style.text)
        screen.marked(1, row, "{◄►} Pick", style.text, style.accent)
        screen.marked(COLUMNS - 8, row, "{A} Press", style.text, style.accent)
        column = (COLUMNS - sum(map(len, labels))) // 2
        for index, label in enumerate(labels):
            screen.put(column, row, label, style.bar if index == self._cursor.at else style.accent)
            column += len(label)

    def _follow(self, prompt: Prompt) -> None:
        choices = _LETTERS if prompt.input is Input.TEXT else prompt.choices
        if choices != self._choices:
            self._choices, self._cursor = choices, Cursor(len(choices))
