"""What every scene can do."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from ropo_dos.games.rodeo.scenes.state import RunState
from ropo_dos.games.rodeo.views import SceneView
from ropo_dos.pc.events import Click, Key
from ropo_dos.pc.program import Prompt


class SceneName(Enum):
    MONITOR_TEST = auto()
    TITLE = auto()
    MENU = auto()
    TABLE = auto()
    NAME_ENTRY = auto()
    LEGENDS = auto()


class Scene(ABC):
    """Most scenes take only keys, so the other kinds of input do nothing here."""

    def __init__(self, state: RunState) -> None:
        self.state = state
        self.following: SceneName | None = None  # Input or a tick sets this to leave the scene.

    @property
    @abstractmethod
    def prompt(self) -> Prompt: ...

    @abstractmethod
    def view(self) -> SceneView: ...

    @abstractmethod
    def press(self, key: Key) -> None: ...

    @property
    def quiet_ticks(self) -> int:
        """How many of the next ticks will surely change neither the view nor the sound."""
        return 0

    def tick(self) -> bool:
        """Returns whether the view changed."""
        return False

    def click(self, click: Click) -> None:  # noqa: B027
        """The player has clicked on the screen."""

    def suspend(self) -> None:  # noqa: B027
        """The player has looked away."""

    def mode_chosen(self) -> None:  # noqa: B027
        """The next game will be in another mode."""

    def quit(self) -> None:  # noqa: B027
        """A game that is still being played ends as it stands."""

    def go_on(self, again: bool) -> None:  # noqa: B027
        """The player leaves a game that is over."""

    def close(self) -> None:  # noqa: B027
        """The run is ending, and its game must be counted now."""

    def leave(self, sign: bool) -> None:  # noqa: B027
        """The run is ending, and its game may wait for the next one."""
