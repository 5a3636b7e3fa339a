"""The entries in the Linux menu, and what a stand-alone build passes on to DOSBox."""

import configparser
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ropo_dos.support.system import child_environment
from tests.support.commands import linux_only, snapshot
from tests.support.pictures import load

pytestmark = linux_only


def entry(home, name):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(home / f"data/applications/ropo-dos-{name}.desktop")
    return parser["Desktop Entry"]


def test_each_entry_starts_its_game_and_can_be_removed(ropo, home):
    assert [ropo("shortcuts").status for _ in range(2)] == [0, 0]
    for name in ("ropo", "caribstud"):
        command = [*shlex.split(entry(home, name)["Exec"]), "--help"]
        assert subprocess.check_output(command, text=True).startswith(f"usage: {name} ")
        assert load(Path(entry(home, name)["Icon"])).shape[:2] == (256, 256)
    assert "Removed Rodeo Poker" in ropo("shortcuts", "--remove").out
    assert snapshot(home) == {}
    assert "Rodeo Poker is not in the menu" in ropo("shortcuts", "--remove").out


def test_a_build_in_an_awkward_folder_is_quoted(ropo, home, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/my games/100% $5/ropo")
    ropo("shortcuts")
    assert entry(home, "caribstud")["Exec"] == r'"/my games/100%% \\$5/caribstud"'
    before = snapshot(home)
    monkeypatch.setattr(sys, "executable", "/two\nlines/ropo")
    assert ropo("shortcuts").refused("cannot hold this path")
    assert snapshot(home) == before


@pytest.mark.parametrize(("users", "passed"), [("", None), (":/opt/lib:/b", "/opt/lib:/b")])
def test_a_build_keeps_its_libraries_to_itself(monkeypatch, users, passed):
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/build/lib{users}")
    assert child_environment() == dict(os.environ)
    monkeypatch.setattr(sys, "_MEIPASS", "/build/lib", raising=False)
    assert child_environment().get("LD_LIBRARY_PATH") == passed
    assert child_environment()["PATH"] == os.environ["PATH"]
