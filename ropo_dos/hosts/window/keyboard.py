"""Turns SDL's key events into the PC's keys, on any layout."""

import string
import sys
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.typematic import Typematic
from ropo_dos.pc import events
from ropo_dos.pc.events import Close, Key
from ropo_dos.pc.program import Input, Prompt
from ropo_dos.storage.settings import Settings
from ropo_dos.ui import options
from ropo_dos.ui.controls import Hotkey


class WindowKey(Enum):
    FULLSCREEN = auto()


Meaning = Key | Close | Hotkey | WindowKey

_NAMED = {
    pygame.K_LEFT: events.LEFT,
    pygame.K_RIGHT: events.RIGHT,
    pygame.K_UP: events.UP,
    pygame.K_DOWN: events.DOWN,
    pygame.K_RETURN: events.ENTER,
    pygame.K_KP_ENTER: events.ENTER,
    pygame.K_ESCAPE: events.ESC,
    pygame.K_BACKSPACE: events.BACKSPACE,
    pygame.K_TAB: events.TAB,
    pygame.K_PAGEUP: events.PAGE_UP,
    pygame.K_PAGEDOWN: events.PAGE_DOWN,
}
_WITH_CTRL: dict[int, Meaning] = {  # These are the same as in DOSBox.
    pygame.K_F5: Hotkey.SCREENSHOT,
    pygame.K_F8: Hotkey.MUTE,
    pygame.K_F9: Close(),
}
# Desktops take some of those for themselves, so each also has a letter, with Ctrl or Cmd.
_LETTERS: dict[str, Meaning] = {"p": Hotkey.SCREENSHOT, "n": Hotkey.MUTE, "q": Close()}
_SHORTCUT = pygame.KMOD_CTRL | (pygame.KMOD_GUI if sys.platform == "darwin" else 0)
_ALONE = {pygame.K_F1: Hotkey.SETUP, pygame.K_F2: Hotkey.HOME, pygame.K_PAUSE: Hotkey.PAUSE}
_OTHERS = {pygame.K_HOME, pygame.K_END, pygame.K_INSERT, pygame.K_DELETE}
_OTHERS |= {getattr(pygame, f"K_F{number}") for number in range(3, 13)}
_KEYPAD = {getattr(pygame, f"KSCAN_KP_{digit}"): digit for digit in string.digits}
_POSITIONS = {
    getattr(pygame, f"KSCAN_{char.upper()}"): char
    for char in string.ascii_lowercase + string.digits
}
# Commands do not repeat: a held P would flicker, and a held Enter would answer the next question.
_REPEATING = (*events.ARROWS, events.BACKSPACE)


class Keyboard:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.typematic = Typematic[Key](lambda: options.repeat_timing(settings))
        self._not_for_text: int | None = None

    def clear(self) -> None:
        self.typematic.clear()
        self._not_for_text = None

    def read(self, event: pygame.Event, prompt: Prompt, now: float) -> Iterator[Meaning]:
        typing = prompt.input is Input.TEXT
        if event.type == pygame.KEYUP:
            self.typematic.release(event.scancode, now)
            if event.scancode == self._not_for_text:
                self._not_for_text = None
        elif event.type == pygame.TEXTINPUT:
            # Text comes this way so that dead keys compose. The key that opened the prompt
            # sends its text afterwards, and goes on sending while it is held.
            if typing and self._not_for_text is None:
                yield from map(Key, event.text)
        else:
            self._not_for_text = None if typing else event.scancode
            meaning = _meaning(event, prompt)
            if isinstance(meaning, Key) and prompt.steering:
                meaning = Key(options.steer(self._settings, _without_caps_lock(meaning, event)))
            if isinstance(meaning, Key):
                repeated = meaning if _repeats(meaning, prompt) else None
                self.typematic.press(event.scancode, repeated, prompt, now)
            elif meaning:
                self.typematic.clear()
            if meaning:
                yield meaning


def _without_caps_lock(key: Key, event: pygame.Event) -> str:
    """Only Shift makes a capital, which gives a steering key its old job."""
    if not key.is_character or len(key.name.upper()) > 1:
        return key.name
    return key.name.upper() if event.mod & pygame.KMOD_SHIFT else key.command


def _repeats(key: Key, prompt: Prompt) -> bool:
    return key.name in _REPEATING and not (key.name == events.DOWN and prompt.steering)


def _meaning(event: pygame.Event, prompt: Prompt) -> Meaning | None:
    name = _NAMED.get(event.key)
    if name == events.ENTER and event.mod & pygame.KMOD_ALT:
        return WindowKey.FULLSCREEN
    if event.mod & pygame.KMOD_CTRL and event.key in _WITH_CTRL:
        return _WITH_CTRL[event.key]
    if event.mod & pygame.KMOD_ALT:  # Windows reports AltGr as Ctrl and Alt.
        return Close() if event.key == pygame.K_F4 else None
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return _LETTERS.get(_letter(event)) if event.mod & _SHORTCUT else None
    if event.key in _ALONE:
        return _ALONE[event.key]
    if name is None and prompt.input is not Input.TEXT:
        name = _keypad(event, prompt) if event.scancode in _KEYPAD else _command(event)
    return Key(name) if name else None


def _letter(event: pygame.Event) -> str:
    """The Latin letter on a key, or the one at its position if the layout has none."""
    return chr(event.key) if 0 < event.key < 128 else _POSITIONS.get(event.scancode, "")


def _keypad(event: pygame.Event, prompt: Prompt) -> str:
    digit = _KEYPAD[event.scancode]
    numbers = prompt.input is Input.DIGITS or (event.mod & pygame.KMOD_NUM and not prompt.steering)
    return digit if numbers else events.KEYPAD_ARROWS.get(digit, events.OTHER)


def _command(event: pygame.Event) -> str | None:
    """The character typed, or the key's position where that gives no Latin letter or digit."""
    char: str = event.unicode[:1] if event.unicode.isprintable() else ""
    position = _POSITIONS.get(event.scancode, "")
    if char.isascii() and char.isalnum():
        return char
    if position.isdigit() or (position and not char.isascii() and not _latin(char)):
        return position
    return char or position or (events.OTHER if event.key in _OTHERS else None)


def _latin(char: str) -> bool:
    return unicodedata.name(char, "").startswith("LATIN")
