"""What the design promises, beyond the import rules in pyproject.toml."""

import contextlib
import re
import subprocess
import sys

from ropo_dos.app import replays
from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.game import GameSpec, Started
from ropo_dos.pc.program import Prompt
from ropo_dos.pc.speaker import Speaker
from tests.support.commands import ROOT, SAMPLES

PACKAGE = ROOT / "ropo_dos"


def test_the_shared_layers_name_neither_game():
    layers = "pc", "poker", "ui", "engine", "hosts"
    sources = [path for layer in layers for path in (PACKAGE / layer).rglob("*.py")]
    named = [p.name for p in sources if re.search("rodeo|carib", p.read_text("utf-8"), re.I)]
    assert (named, len(sources) > 30) == ([], True)


def test_a_replay_through_the_api_loads_no_command_line_and_no_pygame():
    code = (
        "import sys; from ropo_dos import api; import ropo_dos.engine.session\n"
        "for demo in sys.argv[1:]: api.replay(demo)\n"
        "print(*sys.modules)"
    )
    demos = SAMPLES.glob("released/1/*.demo")
    loaded = subprocess.check_output([sys.executable, "-c", code, *demos], text=True).split()
    assert "ropo_dos.games.caribstud.program" in loaded
    assert {"ropo_dos.cli", "argparse", "pygame"}.isdisjoint(loaded)


class KeyCounter:
    finished, prompt = False, Prompt()

    def __init__(self):
        self.speaker, self.keys = Speaker(), 0

    def tick(self):
        return False

    def handle(self, event):
        self.keys += 1

    def draw(self, screen, view):
        screen.put(0, 0, f"{self.keys} KEYS", 7)


def test_a_third_game_needs_only_its_line_in_the_registry(monkeypatch):
    third = GameSpec(
        name="counter",
        title="Counter",
        command="counter",
        options=(),
        start=lambda launch: contextlib.nullcontext(Started(KeyCounter(), ())),
        from_demo=lambda seed, headers: KeyCounter(),
        read_message=None,
        result=lambda game: {"keys": game.keys},
        scenes=dict,
    )
    monkeypatch.setattr(replays, "GAMES", (*replays.GAMES, third))
    replay = replays.open_replay(parse_demo("ropo-demo 1\ngame counter\n0 a\n5 b\n"))
    replay.playback.run()
    assert (replay.result(), replay.frame().text()[:6]) == ({"keys": 2}, "2 KEYS")
