"""How Rodeo Poker plugs into the engine."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ropo_dos.engine.demo import Header
from ropo_dos.engine.game import GameSpec, Launch, Started
from ropo_dos.engine.session import Toast
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.aids import aids_from
from ropo_dos.games.rodeo.chosen import ChosenLook
from ropo_dos.games.rodeo.demos import migrate, read_message
from ropo_dos.games.rodeo.live.companion import RodeoCompanion
from ropo_dos.games.rodeo.look.choice import open_look
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.model.modes import Daily, Mode
from ropo_dos.games.rodeo.named_scenes import named_scenes
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.saves import rider
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.saves.keeper import Keeper
from ropo_dos.games.rodeo.saves.store import FolderStore
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.games.rodeo.start import read_start
from ropo_dos.storage.protocol import Storage


@contextlib.contextmanager
def _start(launch: Launch) -> Iterator[Started]:
    arguments, settings = launch.arguments, launch.settings
    chosen = ChosenLook(launch)
    store = FolderStore(GameFolder.of(launch), launch.worker)
    start = store.load(arguments.layout)
    rider.recall(start, launch)
    start.rules = chosen.rules
    start.hint &= launch.takes_drops
    start.daily = Daily(launch.now().date()) if arguments.daily else None
    start.mode = Mode.ROUNDUP if start.daily else Mode(arguments.mode or Mode.CLASSIC)
    preferences = Preferences(chosen.look, lambda: aids_from(settings))
    program = Rodeo(launch.seed, start, preferences)
    if chosen.warning:
        launch.worker.post(Toast(chosen.warning))

    def reload() -> None:
        store.reload()
        chosen.load()
        for change in chosen.rule_changes():
            launch.worker.post(change)

    keeper = Keeper(program, store, launch)
    companion = RodeoCompanion(program, keeper, launch)
    companion.setup = chosen
    companion.chooser.offer_saved_game(at_once=arguments.resume)
    try:
        yield Started(program, start.headers(), reload, companion)
    finally:
        launch.worker.wait()
        store.close()
        keeper.close()


def _from_demo(look: Look | None, seed: int, headers: Sequence[Header]) -> Rodeo:
    return Rodeo(seed, read_start(headers), Preferences(lambda: look))


def _in_look(name: str, storage: Storage) -> GameSpec:
    look = open_look(name, storage)
    return replace(RODEO, from_demo=partial(_from_demo, look), scenes=partial(named_scenes, look))


RODEO = GameSpec(
    name="rodeo",
    title="Rodeo Poker",
    command="ropo",
    options=options.OPTIONS,
    start=_start,
    from_demo=partial(_from_demo, None),
    read_message=read_message,
    result=Rodeo.summary,
    scenes=partial(named_scenes, None),
    in_look=_in_look,
    migrate=migrate,
)
