"""All that can happen to a program, apart from a timer tick."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from ropo_dos.pc import cp437

LEFT, RIGHT, UP, DOWN = ARROWS = ("left", "right", "up", "down")
ENTER, ESC, BACKSPACE, SPACE = "enter", "esc", "backspace", " "
TAB, PAGE_UP, PAGE_DOWN = "tab", "pgup", "pgdn"
OTHER = "other"  # F3, Home and the like only count as "any key".
KEYPAD_ARROWS = {"4": LEFT, "6": RIGHT, "8": UP, "2": DOWN}
NAMED_KEYS = (*ARROWS, ENTER, ESC, BACKSPACE, TAB, PAGE_UP, PAGE_DOWN, OTHER)


@dataclass(frozen=True)
class Key:
    """One character as typed, or one of NAMED_KEYS."""

    name: str

    @property
    def command(self) -> str:
        """Commands work in either case."""
        return self.name.lower()

    @property
    def is_character(self) -> bool:
        return len(self.name) == 1


@dataclass(frozen=True)
class Click:
    column: int
    row: int


@dataclass(frozen=True)
class Suspend:
    """The player looked away: focus was lost, or the host's overlay opened."""


@dataclass(frozen=True)
class Close:
    """The host is going. The program saves what it must and finishes."""


class Message(ABC):
    """Something that changed outside the program. It is recorded like a key, so demos replay."""

    @abstractmethod
    def spelled(self) -> tuple[str, str]:
        """The name and the value that follow `set` in a demo."""


@dataclass(frozen=True)
class SettingChanged(Message):
    """The player changed one of the program's own rows in the setup overlay."""

    name: str
    value: int | str

    def spelled(self) -> tuple[str, str]:
        return self.name, str(self.value)


@dataclass(frozen=True)
class Notice(Message):
    """Trouble with the player's files. The program shows it, and the console gets it too."""

    text: str
    in_full: str = ""  # The console gets this longer wording, if there is one.

    @property
    def shown(self) -> str:
        return cp437.fit(self.text).strip()

    def spelled(self) -> tuple[str, str]:
        return "notice", self.shown


Event = Key | Click | Suspend | Close | Message
