"""What the design promises, beyond the import rules in pyproject.toml."""

import contextlib
import re
import subprocess
import sys

import pytest

from ropo_dos import api
from ropo_dos.app.playing import stage_for
from ropo_dos.app.switching import play_games
from ropo_dos.engine.game import Arguments, GameSpec, Started
from ropo_dos.games import registry
from ropo_dos.pc.events import Close, Key
from ropo_dos.pc.program import Prompt
from ropo_dos.pc.speaker import Speaker
from ropo_dos.ui.controls import Hotkey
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


class Typewriter:
    """A third game, which shows its seed and the keys that were pressed."""

    finished, prompt = False, Prompt()

    def __init__(self, seed):
        self.speaker, self.text = Speaker(), f"{seed}:"

    def tick(self):
        return False

    def handle(self, event):
        self.text += event.name if isinstance(event, Key) else ""
        self.finished = isinstance(event, Close)

    def draw(self, screen, view):
        screen.put(0, 0, self.text, 7)


@pytest.fixture
def third_game(monkeypatch):
    game = GameSpec(
        name="typewriter",
        title="Typewriter",
        command="typewriter",
        options=(),
        start=lambda launch: contextlib.nullcontext(Started(Typewriter(launch.seed), ())),
        from_demo=lambda seed, headers: Typewriter(seed),
        read_message=None,
        result=lambda program: {"text": program.text},
        scenes=dict,
    )
    games = registry.GAMES
    for name, module in list(sys.modules.items()):
        if name.startswith("ropo_dos.") and vars(module).get("GAMES") is games:
            monkeypatch.setattr(module, "GAMES", (*games, game))
    return game


def test_a_third_game_in_the_registry_is_played_recorded_and_replayed(third_game, host, tmp_path):
    host.keys += ["h", Hotkey.SETUP, "esc", "i"]
    arguments = Arguments(seed=7, record=tmp_path / "a.demo")
    play_games(third_game, stage_for(third_game, None, None), arguments)
    assert [text.split()[0] for text in (*host.shown[:2], host.shown[-1])] == ["7:", "7:h", "7:hi"]
    assert "SETUP" in host.shown[2]
    replay = api.replay(tmp_path / "a.demo")
    assert (replay.result, replay.page.text()) == ({"text": "7:hi"}, host.shown[-1])


def test_the_other_games_offer_the_third(third_game, host, caribstud):
    host.keys.append(Hotkey.HOME)
    assert (caribstud().status, "Typewriter" in host.shown[-1]) == (0, True)
