"""All that can happen to a program, apart from a timer tick."""

from dataclasses import dataclass

LEFT, RIGHT, UP, DOWN = ARROWS = ("left", "right", "up", "down")
ENTER, ESC, BACKSPACE, SPACE = "enter", "esc", "backspace", " "
TAB, PAGE_UP, PAGE_DOWN = "tab", "pgup", "pgdn"
OTHER = "other"  # F2, Home and the like, which only count as "any key"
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


@dataclass(frozen=True)
class Change:
    """News from outside, such as a changed setting. As an event, it is recorded and replays."""

    name: str
    value: str


Event = Key | Click | Suspend | Close | Change
