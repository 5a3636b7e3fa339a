"""How CaribStud plugs into the engine."""

import contextlib
from collections.abc import Iterator, Sequence

from ropo_dos.engine.demo import Header
from ropo_dos.engine.game import GameSpec, Launch, Started
from ropo_dos.games.caribstud import saves
from ropo_dos.games.caribstud.migration import migrate
from ropo_dos.games.caribstud.program import CaribStud
from ropo_dos.games.caribstud.store import FileStore, SavingCompanion, check_folder


@contextlib.contextmanager
def _start(launch: Launch) -> Iterator[Started]:
    store = FileStore(launch.arguments.folder or launch.storage.data_folder(), launch.worker)
    with contextlib.ExitStack() as stack:
        store.lock(launch.storage, stack)
        start = store.load()
        program = CaribStud(launch.seed, start, store)
        yield Started(
            program, start.headers(), companion=SavingCompanion(store, program.table.state)
        )


def _from_demo(seed: int, headers: Sequence[Header]) -> CaribStud:
    return CaribStud(seed, saves.read_start(headers))


CARIBSTUD = GameSpec(
    name="caribstud",
    title="CaribStud",
    command="caribstud",
    options=(),
    start=_start,
    from_demo=_from_demo,
    migrate=migrate,
    read_message=saves.refuse,
    result=CaribStud.summary,
    scenes=lambda: {"caribstud": ("deck AS KD JH 8C 3S 9D", "enter +20")},
    check_folder=check_folder,
)
