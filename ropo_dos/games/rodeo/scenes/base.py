"""What every scene can do."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from ropo_dos.games.rodeo.scenes.state import RunState
from ropo_dos.games.rodeo.views import SceneView
from ropo_dos.pc.events import Event, Key
from ropo_dos.pc.program import Prompt


class SceneName(Enum):
    MONITOR_TEST = auto()
    TITLE = auto()
    MENU = auto()
    TABLE = auto()
    NAME_ENTRY = auto()
    LEGENDS = auto()


class Scene(ABC):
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

    def handle(self, event: Event) -> None:  # noqa: B027
        """Take any event that is not a key. A scene ignores those that mean nothing to it."""
