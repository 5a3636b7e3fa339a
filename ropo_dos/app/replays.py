"""Starts the game that a demo is for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ropo_dos.engine.demo import Demo
from ropo_dos.engine.game import GameSpec
from ropo_dos.engine.playback import Playback
from ropo_dos.engine.worker import Steps, finish
from ropo_dos.games.registry import GAMES
from ropo_dos.pc.adapters import VGA, Adapter, adapter_named
from ropo_dos.pc.program import View, picture
from ropo_dos.pc.screen import Screen
from ropo_dos.storage import disk
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import RopoError, errors_at


@dataclass
class OpenDemo:
    spec: GameSpec
    playback: Playback
    adapter: Adapter
    begin: Callable[[], Playback]  # It gives another playback, from the start.

    def frame(self) -> Screen:
        return picture(self.playback.program, View(self.adapter.mono))

    def result(self) -> dict[str, object]:
        return self.spec.result(self.playback.program)


def open_replay(
    demo: Demo,
    expected: GameSpec | None = None,
    adapter: str | None = None,
    look: str | None = None,
) -> OpenDemo:
    return finish(open_in_steps(demo, disk, look, expected, adapter))


def open_in_steps(
    demo: Demo,
    storage: Storage,
    look: str | None,
    expected: GameSpec | None = None,
    adapter: str | None = None,
) -> Steps[OpenDemo]:
    """Every fault in the demo is raised here, before any of it is played."""
    spec = expected or GAMES[0]
    if demo.game:
        name, games = demo.game.value.lower(), {game.name: game for game in GAMES}
        with errors_at(demo.game.where):
            if name not in games:
                raise RopoError(f"the game is {' or '.join(games)}, not {name[:20]!r}")
            spec = games[name]
            if expected not in (None, spec):
                raise RopoError(f"this is a {spec.title} demo: use `{spec.command} replay`")
    recorded = VGA
    for header in demo.headers:
        if header.name == "adapter":
            with errors_at(header.where):
                recorded = adapter_named(header.value.lower())
    begin = partial(spec.with_look(look, storage).open, (yield from spec.prepare(demo)))
    return OpenDemo(spec, begin(), adapter_named(adapter) if adapter else recorded, begin)
