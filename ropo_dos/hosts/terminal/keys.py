"""Reads keys and clicks from a terminal's bytes, which may arrive in any pieces."""

import codecs
import math
import re

from ropo_dos.pc import events
from ropo_dos.pc.events import Click, Close, Key, Suspend
from ropo_dos.ui.controls import Hotkey

ESC_WAIT = 0.06  # After so many seconds, a lone Esc is a key and not a sequence's start.
SEQUENCE_WAIT = 0.5  # The rest of a sequence that has begun may take so many seconds.
REPEAT_GAP, FIRST_REPEAT = 0.1, 0.8

Typed = Key | Click | Hotkey | Suspend | Close

_SEQUENCE = re.compile(r"\x1b(\[\[[A-E]|\[[0-?]*[ -/]*[@-Z\\-~]|O[0-9]*[@-~])")
_UNFINISHED = re.compile(r"\x1b{1,2}(\[\[|\[[0-?]*[ -/]*|O[0-9]*)?")
_MOUSE = re.compile(r"\[<0;(\d{1,4});(\d{1,4})M")
_FINALS = {"A": events.UP, "B": events.DOWN, "C": events.RIGHT, "D": events.LEFT}
_SEQUENCES: dict[str, Typed | None] = {
    **dict.fromkeys(("OP", "[11~", "[[A"), Hotkey.SETUP),
    **dict.fromkeys(("OQ", "[12~", "[[B"), Hotkey.HOME),
    **{f"O{chr(ord('p') + digit)}": Key(str(digit)) for digit in range(10)},
    "[15;5~": Hotkey.SCREENSHOT,
    "[19;5~": Hotkey.MUTE,
    "[20;5~": Close(),
    "[5~": Key(events.PAGE_UP),
    "[6~": Key(events.PAGE_DOWN),
    "OM": Key(events.ENTER),
    "[O": Suspend(),
    "[I": None,
}
_CONTROLS: dict[str, Typed] = {
    **dict.fromkeys("\r\n", Key(events.ENTER)),
    **dict.fromkeys("\b\x7f", Key(events.BACKSPACE)),
    "\t": Key(events.TAB),
    "\x1b": Key(events.ESC),
    "\x10": Hotkey.SCREENSHOT,  # Ctrl+P
    "\x0e": Hotkey.MUTE,  # Ctrl+N
    "\x11": Close(),  # Ctrl+Q
}


class KeyReader:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._text = ""
        self.deadline = math.inf

    def read(self, data: bytes, now: float) -> list[Typed]:
        """Take more bytes, or none once the deadline has passed."""
        self._text += self._decoder.decode(data).replace("\r\n", "\r")
        typed: list[Typed | None] = []
        while self._text:
            if _UNFINISHED.fullmatch(self._text):
                only_esc = self._text.endswith("\x1b")
                if data:
                    self.deadline = now + (ESC_WAIT if only_esc else SEQUENCE_WAIT)
                if now < self.deadline:
                    break
                typed.append(Key(events.ESC) if only_esc else None)
                self._text = ""
            else:
                typed.append(self._next())
        else:
            self.deadline = math.inf
        return [item for item in typed if item]

    def _next(self) -> Typed | None:
        if sequence := _SEQUENCE.match(self._text):
            self._text = self._text[sequence.end() :]
            return _sequence(sequence[1])
        char, self._text = self._text[0], self._text[1:]
        # Alt with a key is sent as Esc and then that key. As in the window, it does nothing.
        if char == "\x1b" and (self._text[0] != "\x1b" or _is_key_sequence(self._text)):
            self._next()
            return None
        return Key(char) if char.isprintable() else _CONTROLS.get(char)


def _is_key_sequence(text: str) -> bool:
    sequence = _SEQUENCE.match(text)
    return bool(sequence and isinstance(_sequence(sequence[1]), Key | Hotkey))


def _sequence(body: str) -> Typed | None:
    if body in _SEQUENCES:
        return _SEQUENCES[body]
    if mouse := _MOUSE.fullmatch(body):
        return Click(int(mouse[1]) - 1, int(mouse[2]) - 1)
    if body.startswith("[<"):
        return None
    return Key(events.OTHER if body.startswith("[[") else _FINALS.get(body[-1], events.OTHER))


class CapsLockGuess:
    """A terminal sends the same capital for Shift and for Caps Lock.

    Two different capitals in a row are taken for Caps Lock, until a small letter comes.
    """

    def __init__(self) -> None:
        self.on = False
        self._last = ""

    def see(self, key: Key) -> None:
        if key.is_character and key.name.isalpha():
            follows_another = self._last.isupper() and self._last != key.name
            self.on = key.name.isupper() and (self.on or follows_another)
            self._last = key.name


class HoldGuard:
    """Lets a held key count once, although a terminal reports no release.

    A held key sends one press, pauses for up to FIRST_REPEAT seconds, and then sends presses less
    than REPEAT_GAP apart, which are ignored. A press after a pause of that kind may be a second
    tap or the first repeat, so it is held back for REPEAT_GAP, and counts if no other follows.
    """

    def __init__(self) -> None:
        self._last = -math.inf
        self.deadline = math.inf

    def press(self, now: float) -> bool:
        """Whether this press counts at once."""
        since, self._last = now - self._last, now
        self.deadline = now + REPEAT_GAP if REPEAT_GAP <= since < FIRST_REPEAT else math.inf
        return since >= FIRST_REPEAT

    def due(self, now: float) -> bool:
        """Whether a press that was waiting counts now."""
        if now < self.deadline:
            return False
        self.deadline = math.inf
        return True

    def interrupt(self) -> bool:
        """Another key came, so nothing is held. Returns whether a press was waiting."""
        waiting = self.deadline != math.inf
        self._last, self.deadline = -math.inf, math.inf
        return waiting
