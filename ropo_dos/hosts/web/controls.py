"""Turns the browser's keys, the buttons on a touch screen and a gamepad into the PC's input."""

import re
import unicodedata

from ropo_dos.hosts.typematic import Typematic
from ropo_dos.pc import events
from ropo_dos.pc.events import ARROWS, BACKSPACE, DOWN, ENTER, LEFT, RIGHT, Key, Suspend
from ropo_dos.pc.program import Choice, Input, Prompt
from ropo_dos.storage.settings import Settings
from ropo_dos.ui import options
from ropo_dos.ui.controls import Hotkey, PadButton

Meaning = Key | Hotkey | PadButton | Suspend

# A key that is not here and types nothing, such as F5, is left to the browser.
_NAMED: dict[str, Meaning] = {
    **{f"Arrow{arrow.title()}": Key(arrow) for arrow in ARROWS},
    "Enter": Key(ENTER),
    "Escape": Key(events.ESC),
    "Backspace": Key(BACKSPACE),
    "Tab": Key(events.TAB),
    "PageUp": Key(events.PAGE_UP),
    "PageDown": Key(events.PAGE_DOWN),
    **dict.fromkeys(("Home", "End", "Insert", "Delete"), Key(events.OTHER)),
    "F1": Hotkey.SETUP,
    "F2": Hotkey.HOME,
    "Pause": Hotkey.PAUSE,
}
_BUTTONS: dict[str, Meaning] = {
    **{f"pad {button.value}": button for button in PadButton},
    "setup": Hotkey.SETUP,
    "home": Hotkey.HOME,
    "suspend": Suspend(),
}
_BUTTON_REPEAT = 0.25, 0.09  # These are the seconds before the first repeat and between the rest.


class Controls:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._keys = Typematic[Meaning](lambda: options.repeat_timing(settings))
        self._buttons = Typematic[Meaning](lambda: _BUTTON_REPEAT)
        self.typematics = self._keys, self._buttons

    def key(self, key: str, code: str, shift: bool, prompt: Prompt, now: float) -> Meaning | None:
        """`key` and `code` are those of the browser's event."""
        meaning = _meaning(key, code, prompt)
        if isinstance(meaning, Key) and prompt.steering:
            name = meaning.name if shift else meaning.command  # Caps Lock makes no capital.
            meaning = Key(options.steer(self._settings, name))
        if meaning:
            self._keys.press(code, _repeated(meaning, prompt), prompt, now)
        return meaning

    def button(self, name: str, prompt: Prompt, now: float) -> Meaning:
        """A button on the page has the name of its key."""
        meaning = _BUTTONS.get(name) or Key(name)
        jumps = prompt.steering and name == events.UP  # A resting thumb must jump only once.
        self._buttons.press(name, None if jumps else _repeated(meaning, prompt), prompt, now)
        return meaning


def buttons_for(prompt: Prompt) -> list[Choice]:
    """The page shows these beside the picture, so that a mouse or a finger can do everything."""
    if prompt.steering:
        return [Choice("Pause", "suspend")]
    choices = list(prompt.choices) or [Choice("Enter", ENTER)]
    if prompt.back and all(choice.key != prompt.back for choice in choices):
        choices.append(Choice("Back", prompt.back))
    return choices


def _repeated(meaning: Meaning, prompt: Prompt) -> Meaning | None:
    if isinstance(meaning, PadButton):
        return meaning if meaning.value in (LEFT, RIGHT) else None
    repeats = isinstance(meaning, Key) and meaning.name in (*ARROWS, BACKSPACE)
    return meaning if repeats and not (prompt.steering and meaning == Key(DOWN)) else None


def _meaning(key: str, code: str, prompt: Prompt) -> Meaning | None:
    """A command is the character typed, or the key's position where that is no Latin letter."""
    found = re.fullmatch(r"(Key|Digit|Numpad)(.)", code)
    kind, position = (found[1], found[2].lower()) if found else ("", "")
    if kind == "Numpad" and prompt.input is Input.DIGITS:
        return Key(position)
    if kind == "Numpad" and prompt.steering:
        return Key(events.KEYPAD_ARROWS.get(position, events.OTHER))
    if len(key) != 1:
        return _NAMED.get(key)
    if prompt.input is Input.TEXT or (key.isascii() and key.isalnum()):
        return Key(key)
    foreign = not (key.isascii() or unicodedata.name(key, "").startswith("LATIN"))
    return Key(position if kind == "Digit" or (position and foreign) else key)
