"""How CaribStud plugs into the engine."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ropo_dos.engine.demo import Demo, Header
from ropo_dos.engine.game import GameSpec, Launch, Started
from ropo_dos.engine.worker import Steps
from ropo_dos.games.caribstud import saves
from ropo_dos.games.caribstud.store import FileStore, check_folder

if TYPE_CHECKING:  # The game is imported late, so that Rodeo Poker starts without waiting for it.
    from ropo_dos.games.caribstud.program import CaribStud


@contextlib.contextmanager
def _start(launch: Launch) -> Iterator[Started]:
    from ropo_dos.games.caribstud.companion import StudCompanion
    from ropo_dos.games.caribstud.program import CaribStud

    store = FileStore(launch.arguments.folder or launch.storage.data_folder(), launch.worker)
    with contextlib.ExitStack() as stack:
        store.lock(launch.storage, stack)
        start = saves.Start(store.load())
        program = CaribStud(launch.seed, start)
        companion = StudCompanion(store, program.table, launch.worker)
        yield Started(program, start.headers(), companion=companion)


def _from_demo(seed: int, headers: Sequence[Header]) -> "CaribStud":
    from ropo_dos.games.caribstud.program import CaribStud

    return CaribStud(seed, saves.read_start(headers))


def _migrate(demo: Demo) -> Steps[Demo]:
    from ropo_dos.games.caribstud.migration import migrate

    return migrate(demo)


CARIBSTUD = GameSpec(
    name="caribstud",
    title="CaribStud",
    command="caribstud",
    options=(),
    start=_start,
    from_demo=_from_demo,
    migrate=_migrate,
    read_message=saves.refuse,
    result=lambda game: game.summary(),
    scenes=lambda: {"caribstud": ("deck AS KD JH 8C 3S 9D", "enter +20")},
    check_folder=check_folder,
)
