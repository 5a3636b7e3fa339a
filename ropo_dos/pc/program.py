"""What runs on the PC: a game, a demo that plays itself, a dialog or a viewer.

A program reads no clock or keyboard. It is given ticks and events, and it draws when asked, so
the same events give the same screens and sound on every host.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from ropo_dos.pc.events import Event
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.speaker import Speaker


class View(NamedTuple):
    """How to draw. It never changes what happens."""

    mono: bool = False  # The adapter is an MDA.
    steady: bool = False  # The player asked for no flashing.


class Input(Enum):
    COMMANDS = auto()  # Letters are commands, and the keypad gives arrows.
    DIGITS = auto()  # Letters are commands, and the keypad gives digits whatever Num Lock says.
    STEERING = auto()  # The keypad and the player's steering keys give arrows.
    TEXT = auto()  # Characters arrive as they are typed.


class Choice(NamedTuple):
    label: str
    key: str


@dataclass(frozen=True)
class Prompt:
    """What the program is waiting for. A held key stops repeating when this changes."""

    input: Input = Input.COMMANDS
    choices: tuple[Choice, ...] = ()  # A gamepad picks from these. Without any, it gives arrows.
    back: str | None = None  # A gamepad's B button gives this key.
    mouse: bool = False
    timed: bool = False  # If not, a host may save power by running ticks in batches.
    watched: bool = False  # The player may watch for long without a key, as in a replay.

    @property
    def steering(self) -> bool:
        return self.input is Input.STEERING


class Program(Protocol):
    speaker: Speaker

    @property
    def finished(self) -> bool: ...

    @property
    def prompt(self) -> Prompt: ...

    def tick(self) -> bool:
        """Let one BIOS tick pass. False promises that the picture is as it was."""

    def handle(self, event: Event) -> None: ...

    def draw(self, screen: Screen, view: View) -> None:
        """Draw the whole picture on a blank screen, changing nothing else."""


def picture(program: Program, view: View) -> Screen:
    screen = Screen()
    program.draw(screen, view)
    return screen
