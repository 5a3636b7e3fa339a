"""Signals that ask the program to end."""

import signal
import subprocess
import sys

import pytest

from ropo_dos.hosts.signals import closing_on_signals
from ropo_dos.pc.events import Close
from tests.support.playing import PAYING_SEED

NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"


@pytest.mark.parametrize("name", [name for name in NAMES if hasattr(signal, name)])
def test_a_signal_closes_and_its_handler_is_put_back(name):
    number, posted = getattr(signal, name), []
    before = signal.getsignal(number)
    with closing_on_signals(posted.append) as caught:
        signal.raise_signal(number)
    assert (posted, caught, signal.getsignal(number)) == ([Close()], [number], before)


# Plays a paying row, a key for each turn of the loop, and then raises Ctrl+Break's signal.
# The console's own event is not sent, because that did not arrive as a signal under Wine.
BREAKING = """
import signal, sys
from ropo_dos.cli.ropo import main
from ropo_dos.hosts.loop import Loop
from ropo_dos.pc.events import Key

moves = ["left left", "left", "", "right", "right right"]
keys, turn = ["c", " ", "1", "1", "n"], Loop.turn

def play(loop):
    game = loop.driver.session.program.game
    if keys:
        loop.driver.session.handle(Key(keys.pop(0)))
    elif game.score:
        signal.raise_signal(signal.SIGBREAK)
    elif game.falling:
        keys.extend([*moves.pop(0).split(), "down"])
    turn(loop)

Loop.turn = play
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or Wine")
def test_ctrl_break_saves_the_score(ropo, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    command = [sys.executable, "-c", BREAKING, "--seed", str(PAYING_SEED), "--dir", tmp_path]
    assert subprocess.run(command, timeout=60).returncode == 0
    assert ropo("ledger", tmp_path, "--json").json["entries"][0]["name"] == "STRANGER"
