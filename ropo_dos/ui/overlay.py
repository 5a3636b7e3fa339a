"""The base of every screen that opens over a game, and the cursor that their lists share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from ropo_dos.pc.events import DOWN, ESC, UP, Click, Close, Event, Key, Message
from ropo_dos.pc.program import Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.speaker import Speaker
from ropo_dos.ui.controls import Hotkey

T = TypeVar("T")
VERTICAL_STEPS = {UP: -1, DOWN: 1}


class Overlay(ABC):
    """A program that takes the keys and the time from a game until it finishes.

    Giving one to a session opens it. It can also be the only program that a session runs.
    """

    hotkey: Hotkey | None = None  # This key opened it, and closes it again.

    def __init__(self) -> None:
        self.speaker = Speaker()
        self.finished = False

    @property
    def prompt(self) -> Prompt:
        return Prompt(back=ESC, mouse=True)

    @property
    def shows_progress(self) -> bool:
        """Whether it reports on a job, so that the job's next dialog takes its place."""
        return False

    def tick(self) -> bool:
        return False

    def handle(self, event: Event) -> None:
        match event:
            case Key():
                self.press(event.command)
            case Click():
                self.click(event)
            case Close():
                self.finished = True

    @abstractmethod
    def press(self, key: str) -> None:
        """A letter arrives in lower case."""

    def click(self, click: Click) -> None:  # noqa: B027
        """An overlay ignores the mouse unless it overrides this."""

    @abstractmethod
    def draw(self, screen: Screen, view: View) -> None: ...

    def close(self) -> list[Message]:
        """The session calls this as it removes the overlay, and gives the game what it returns."""
        return []


@dataclass
class Cursor:
    """A place in a list. It either goes round from one end to the other, or stops at the ends."""

    length: int
    at: int = 0
    wraps: bool = True

    def move(self, by: int) -> None:
        if self.wraps:
            self.at = (self.at + by) % self.length
        else:
            self.at = max(min(self.at + by, self.length - 1), 0)


def following(items: Sequence[T], item: T, by: int = 1) -> T:
    """The item that lies so many places on, going round from one end to the other."""
    return items[(items.index(item) + by) % len(items)]
