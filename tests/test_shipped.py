"""Both games from the outside, as a user gets them.

These run the checkout, or with `--archive FILE` a stand-alone build. With `--wine` it is the
Windows Python, or the Windows build, that is run. The results are always checked on this side.
"""

import json
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
import wine
from xserver import XServer, until

from ropo_dos.games.caribstud import saves
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import VGA
from ropo_dos.storage.disk import data_folder
from tests.support.commands import SAMPLES, needs, posix_only, snapshot
from tests.support.playing import PAYING_SEED
from tests.support.watching import Watched

pytestmark = [posix_only, needs("Xvfb", "xdotool", "openbox")]


class Shipped:
    def __init__(self, x, folder, under_wine):
        self.x, self.folder, self.under_wine = x, folder, under_wine

    def command(self, name, suffix=".exe"):
        if self.folder:
            program = self.folder / name
            return ["wine", program.with_suffix(suffix)] if self.under_wine else [program]
        python = ["wine", wine.PYTHON] if self.under_wine else [sys.executable]
        return [*python, "-m", f"ropo_dos.cli.{name}"]

    def run(self, name, *arguments):
        command = [*self.command(name, ".com"), *arguments]
        return subprocess.run(
            command, env=self.x.env, input="", capture_output=True, encoding="utf-8", timeout=120
        )

    def play(self, name, title, demo, *arguments):
        # Under Wine, Python cannot start with its output on a plain file.
        command = [*self.command(name), *arguments]
        return Watched(self.x, command, demo, title, stderr=subprocess.PIPE)


@pytest.fixture
def shipped(request, tmp_path):
    under_wine, archive = map(request.config.getoption, ("--wine", "--archive"))
    folder = None
    if archive:
        shutil.unpack_archive(archive, tmp_path / "my café")
        (folder,) = (tmp_path / "my café").iterdir()
    before = folder and snapshot(folder)
    with wine.desktop() if under_wine else XServer(manager=True) as x:
        for name in ("WIN_PD_OVERRIDE_APPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            x.env[name] = wine.windows_path(Path(x.env[name]))
        yield Shipped(x, folder, under_wine)
    assert before == (folder and snapshot(folder))


def test_rodeo_poker_is_played_to_a_saved_score(shipped, ropo, home, tmp_path):
    settings = home / "config/ropo-dos/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text('[display]\npicture = "whole-number"\n')
    arguments = "--seed", str(PAYING_SEED), "--dir", tmp_path
    game = shipped.play("ropo", "Rodeo Poker", tmp_path / "a.demo", *arguments)
    game.score_a_row()
    game.card_falls(6)
    game.keys("Escape", "Return")
    game.sees("CALL YOU")
    shipped.x.xdotool("type", "--delay", 80, "Tex #1")
    game.keys("Return")
    game.sees("is now legend")
    # The top of the ledger holds still, so the display must show the very pixels of the replay.
    wanted = raster.rgb(game.replay().frame(), VGA)[:160]
    until(lambda: holds(shipped.x.pixels(), wanted), "the ledger on the display")
    game.keys("q")
    assert (game.process.wait(30), game.process.stderr.read1().count(b"Traceback")) == (0, 0)
    result = ropo("replay", game.demo, "--json").json
    assert json.loads(shipped.run("ropo", "replay", game.demo, "--json").stdout) == result
    entries = json.loads(shipped.run("ropo", "ledger", tmp_path, "--json").stdout)
    assert {"name": "Tex #1", "score": result["score"]} in entries["entries"]
    records = shipped.run("ropo", "records", "--json").stdout
    assert [row["score"] for row in json.loads(records)["games"]] == [result["score"]]


def holds(display, picture):
    left = (display.shape[1] - picture.shape[1]) // 2
    strip = display[:, left : left + picture.shape[1]]
    return any(np.array_equal(strip[y : y + len(picture)], picture) for y in range(len(strip)))


def test_caribstud_is_played_and_the_commands_print(shipped, ropo, caribstud, tmp_path):
    game = shipped.play("caribstud", "CaribStud", tmp_path / "a.demo", "--seed", "1")
    game.keys("Return")
    until(lambda: game.replay().playback.program.table.state.hand, "the deal")
    game.keys("d")
    until(lambda: not game.replay().playback.program.table.state.hand, "the drop")
    game.keys("alt+F4")
    assert game.process.wait(30) == 0
    saved = saves.from_json(next(data_folder().rglob("CARIBSTD.SAV")).read_text())
    assert saved.bankroll == caribstud("replay", game.demo, "--json").json["bankroll"] < 500
    assert shipped.run("ropo", "--version").stdout == f"ropo-dos {version('ropo-dos')}\n"
    assert shipped.run("ropo", "manual").stdout == ropo("manual").out
    missing = shipped.run("ropo", "ledger", "missing")
    assert (missing.returncode, missing.stderr) == (2, ropo("ledger", "missing").err)
    demo = SAMPLES / "released/1/rodeo.demo"
    there = shipped.run("ropo", "replay", demo, "--text", "--png", tmp_path / "a.png").stdout
    assert there == ropo("replay", demo, "--text").out
    ropo("replay", demo, "--bin", tmp_path / "a.bin")
    assert shipped.run("ropo", "compare", tmp_path / "a.png", tmp_path / "a.bin").returncode == 0
