"""Keys and buttons that are meant for the session, and never reach a program as they are."""

from enum import Enum, auto


class Hotkey(Enum):
    """A program never sees these, so they do not count as "any key"."""

    SETUP = auto()
    HOME = auto()
    SCREENSHOT = auto()
    MUTE = auto()
    PAUSE = auto()


class PadButton(Enum):
    """A gamepad's controls. The directions have the names of the arrow keys."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    A = "a"
    B = "b"
    START = "start"
    BACK = "back"
