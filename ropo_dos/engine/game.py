"""All that the rest of the package knows about a game. Each game fills in one GameSpec."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from ropo_dos.engine.companion import Companion
from ropo_dos.engine.demo import Demo, Header, read_set_lines
from ropo_dos.engine.playback import Playback
from ropo_dos.engine.worker import Steps, Worker, result_of
from ropo_dos.pc.events import Message
from ropo_dos.pc.program import Program
from ropo_dos.storage.protocol import Storage
from ropo_dos.storage.settings import Option, Settings


@dataclass
class Arguments:
    """What the player asked for at the start. A game passes over those that it has no use for."""

    folder: Path | None = None  # None stands for the user's data folder.
    seed: int | None = None
    record: Path | None = None
    mode: str | None = None  # This is for the first game.
    daily: bool = False
    resume: bool = False  # A saved game goes on without a question.
    layout: str | None = None  # It says how the folder's score file is laid out.
    look_folder: str | None = None  # It stands in for the learned look.


@dataclass(frozen=True)
class Launch:
    """What a game is given when it is started for a player, with all that the platform supplies."""

    seed: int
    arguments: Arguments
    settings: Settings
    worker: Worker
    now: Callable[[], datetime]  # It gives the local date and time.
    takes_drops: bool = False  # The player can drop files on the host.

    @property
    def storage(self) -> Storage:
        return self.settings.storage


class Started(NamedTuple):
    program: Program
    headers: Sequence[Header]  # A recording needs these in order to start in the same way.
    reload: Callable[[], None] = lambda: None  # It tells the game that its files have changed.
    companion: Companion = Companion()


@dataclass(frozen=True)
class GameSpec:
    name: str  # A demo's `game` header has this name.
    title: str
    command: str
    # An option with a label is also a row of the setup overlay.
    options: Sequence[Option]
    # It opens the player's files, which stay open for as long as the game is played.
    start: Callable[[Launch], AbstractContextManager[Started]]
    # It starts the game from a seed and a demo's headers, with no files.
    from_demo: Callable[[int, Sequence[Header]], Program]
    # It turns a demo's `set NAME VALUE` back into the message that was recorded.
    read_message: Callable[[Header], Message | Steps[Message]]
    # It gives what `replay --json` prints of a program that `from_demo` made.
    result: Callable[[Any], dict[str, object]]
    # `ropo compare` knows these screens by name. Each has the headers and keys that lead to it.
    scenes: Callable[[], Mapping[str, tuple[str, str]]]
    # In a game that has looks, it gives the same record with its demos and scenes in that look.
    in_look: "Callable[[str, Storage], GameSpec] | None" = None
    # It raises RopoError if `start` would refuse this folder now.
    check_folder: Callable[[Path | None, Storage], None] = lambda folder, storage: None
    # It rewrites an earlier release's demo so that today's controls give its result. It must not
    # alter the demo that it is given, and it leaves a demo of today as it is.
    migrate: Callable[[Demo], Demo | Steps[Demo]] = lambda demo: demo

    def prepare(self, demo: Demo) -> Steps[Demo]:
        """Do all that can be slow in opening a demo, since some of it may have to be played."""
        yield from read_set_lines(demo, self.read_message)
        return (yield from result_of(self.migrate(demo)))

    def open(self, demo: Demo) -> Playback:
        """The game at the start of a prepared demo."""
        headers = [header for header in demo.headers if header.name != "adapter"]
        return Playback(self.from_demo(demo.seed, headers), demo)

    def with_look(self, look: str | None, storage: Storage) -> "GameSpec":
        return self.in_look(look, storage) if self.in_look and look else self
