"""What the drill, the review and the trial of strategies have in common."""

import hashlib
from abc import ABC, abstractmethod

from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import Click
from ropo_dos.pc.program import Prompt
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.shoe import Shoe


class Lesson(ABC):
    """A screen that takes the table's place until Esc. It never touches the player's money."""

    @property
    def finished(self) -> bool:
        """Whether it has nothing left to show."""
        return False

    @property
    @abstractmethod
    def prompt(self) -> Prompt: ...

    def tick(self) -> bool:
        """Returns whether the picture changed."""
        return False

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def keys_for(self, click: Click) -> list[str]:
        """The keys that do what a click does."""

    @abstractmethod
    def draw(self, screen: Screen, theme: Theme) -> None: ...


def side_shoe(seed: int, purpose: str) -> Shoe:
    """A shoe that follows from the seed, but neither takes nor reveals the table's cards."""
    return Shoe(int.from_bytes(hashlib.sha256(f"{purpose} {seed}".encode()).digest()))
