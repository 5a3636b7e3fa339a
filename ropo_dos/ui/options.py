"""The settings that belong to the host."""

import re

from ropo_dos.pc.adapters import ADAPTERS, MONITORS, Adapter
from ropo_dos.pc.events import DOWN, LEFT, RIGHT, UP
from ropo_dos.storage.settings import Option, Settings

ON_OFF = (True, False)
AIDS = "aids"  # The options in this section of the file have a page of their own in setup.
TUBE = "tube"
ARROWS_ONLY = "arrows"
STEERING_ORDER = (UP, LEFT, DOWN, RIGHT)


def _four_keys(text: str) -> bool:
    return len(set(text)) == len(text) == len(STEERING_ORDER) and text.isprintable()


def place(text: str) -> tuple[int, int] | None:
    """Read a window's place, such as `200,80`."""
    match = re.fullmatch(r"(-?[0-9]{1,5}), ?(-?[0-9]{1,5})", text)
    return (int(match[1]), int(match[2])) if match else None


ADAPTER = Option("display.adapter", "vga", tuple(ADAPTERS), "The video card", "Adapter")
MONITOR = Option("display.monitor", "colour", MONITORS, "A colour tube, or a phosphor", "Monitor")
_FITS = ("4:3", "whole-number", "stretched")
PICTURE = Option("display.picture", "4:3", _FITS, "How the picture fits the window", "Picture")
_CRT_HELP = "Scan lines and glow, or a whole curved tube"
CRT = Option("display.crt", False, (False, True, TUBE), _CRT_HELP, "CRT look")
BLINK = Option("display.blink", True, ON_OFF, "Off keeps everything steady", "Blink and flash")
VOLUME = Option("sound.volume", 7, range(11), "How loud the speaker is", "Volume")
_AWAY = "Pause when you turn to another window"
FOCUS_PAUSE = Option("window.pause_on_losing_focus", True, ON_OFF, _AWAY, "Pause on losing focus")
_SETS = (ARROWS_ONLY, "wasd", "ijkl")
_ANY_FOUR = "Any four keys for up, left, down and right, as well as the arrows"
STEERING = Option("keys.steering", ARROWS_ONLY, _SETS, _ANY_FOUR, "Steering keys", also=_four_keys)
REPEAT_DELAY = Option(
    f"{AIDS}.repeat_delay",
    500,
    (100, 150, 200, 250, 350, 500, 750, 1000),
    "Milliseconds until a held key repeats, in a window",
    "Key repeat delay",
)
REPEAT_RATE = Option(
    f"{AIDS}.repeat_rate",
    30,
    (5, 10, 15, 20, 30, 45, 60),
    "Repeats a second of a held key, in a window",
    "Key repeat rate",
)
FULLSCREEN = Option("window.fullscreen", True, ON_OFF, "Alt+Enter changes this")
WIDTH = Option("window.width", 960, range(320, 16385), "The width when not full screen")
HEIGHT = Option("window.height", 720, range(200, 16385), "The height when not full screen")
MAXIMISED = Option("window.maximised", False, ON_OFF, "Whether the window is maximised")
_WHERE = "The window's top left corner, such as 200,80"
PLACE = Option("window.place", "centre", ("centre",), _WHERE, also=lambda text: bool(place(text)))

SETUP_ROWS = (ADAPTER, MONITOR, PICTURE, CRT, BLINK, VOLUME, FOCUS_PAUSE, STEERING)
AID_ROWS = (REPEAT_DELAY, REPEAT_RATE)
OPTIONS = (*SETUP_ROWS, *AID_ROWS, FULLSCREEN, WIDTH, HEIGHT, MAXIMISED, PLACE)


def adapter(settings: Settings) -> Adapter:
    return ADAPTERS[str(settings[ADAPTER])]


def repeat_timing(settings: Settings) -> tuple[float, float]:
    """The seconds before a held key first repeats, and between the other repeats."""
    return settings.number(REPEAT_DELAY) / 1000, round(1 / settings.number(REPEAT_RATE), 3)


def steer(settings: Settings, key: str) -> str:
    """The arrow that one of the player's steering keys stands for. Other keys are themselves."""
    keys = str(settings[STEERING])
    if keys == ARROWS_ONLY or len(key) > 1 or key not in keys:
        return key
    return STEERING_ORDER[keys.index(key)]
