"""All that the rest of the package knows about a game. Each game fills in one GameSpec."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from ropo_dos.engine.companion import Companion
from ropo_dos.engine.demo import Demo, Header
from ropo_dos.engine.playback import Playback
from ropo_dos.engine.worker import Worker
from ropo_dos.pc.events import Message
from ropo_dos.pc.program import Program
from ropo_dos.storage.settings import Option, Settings

P = TypeVar("P", bound=Program)


class Launch(NamedTuple):
    """What a game is given when it is started for a player."""

    seed: int
    folder: Path | None  # None stands for the user's data folder
    settings: Settings
    worker: Worker
    takes_drops: bool = False  # whether the player can drop files on the host
    seeded: bool = False  # whether the player chose the seed, and so may know the cards


class Started(NamedTuple):
    program: Program
    headers: Sequence[Header]  # what a recording needs in order to start in the same way
    reload: Callable[[], None] = lambda: None  # tells the game that its files have changed
    companion: Companion | None = None


@dataclass(frozen=True)
class GameSpec(Generic[P]):
    name: str  # as in a demo's `game` header
    title: str
    command: str
    # Its settings. One with a label is a row of the setup overlay.
    options: Sequence[Option]
    # Opens the player's files, which stay open for as long as the game is played.
    start: Callable[[Launch], AbstractContextManager[Started]]
    # Starts the game from a seed and a demo's headers, with no files.
    from_demo: Callable[[int, Sequence[Header]], P]
    # Turns a demo's `set NAME VALUE` back into the message that was recorded.
    read_message: Callable[[Header], Message]
    # What `replay --json` prints.
    result: Callable[[P], dict[str, object]]
    # Screens that `ropo compare` knows by name, as the headers and the keys that lead to each.
    scenes: Callable[[], Mapping[str, tuple[str, str]]]
    # For a game that has looks: the same record, with its demos and scenes in the look named.
    in_look: "Callable[[str], GameSpec[P]] | None" = None
    # Raises RopoError if `start` would refuse this folder now.
    check_folder: Callable[[Path | None], None] = lambda folder: None
    # Rewrites an earlier release's demo so that today's controls give its result. It must not
    # alter the demo that it is given, and it leaves a demo of today as it is.
    migrate: Callable[[Demo], Demo] = lambda demo: demo

    def open(self, demo: Demo) -> Playback:
        """The game at the start of a demo. Every fault in the demo is raised here."""
        demo = self.migrate(demo)
        headers = [header for header in demo.headers if header.name != "adapter"]
        return Playback(self.from_demo(demo.seed, headers), demo, self.read_message)

    def wearing(self, look: str | None) -> "GameSpec[P]":
        return self.in_look(look) if self.in_look and look else self
