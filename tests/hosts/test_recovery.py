"""Real windows that are killed, that lose their X server, and that go over to the other game."""

import pytest
from xserver import XServer, until

from ropo_dos.games.rodeo.saves.journal import unfinished
from ropo_dos.storage import disk
from tests.support.commands import ROPO, needs_x
from tests.support.playing import PAYING_SEED
from tests.support.watching import Watched

pytestmark = needs_x


@pytest.mark.parametrize("disaster", ["kill", "lost display"])
def test_a_game_survives(ropo, tmp_path, disaster):
    command = [*ROPO, "--seed", str(PAYING_SEED), "--dir", tmp_path]
    with XServer() as x:
        game = Watched(x, command, tmp_path / "a.demo")
        game.score_a_row()
        game.card_falls(6)
        until(lambda: unfinished(disk)[0].read_text().count(" down\n") == 5, "the journal")
        (game.process if disaster == "kill" else x.server).kill()
        assert game.process.wait(20) != 0
    score = game.replay().result()["score"]
    with XServer() as x:
        game = Watched(x, [*command, "--resume"], tmp_path / "b.demo")
        game.sees("PAUSED")
        game.keys("ctrl+F9")
        assert game.process.wait(20) == 0
    assert [entry["score"] for entry in ropo("ledger", tmp_path, "--json").json["entries"]] == [
        score
    ]
    assert [game["score"] for game in ropo("records", "--json").json["games"]] == [score]


def test_the_other_game_and_back_keeps_the_ride(ropo, tmp_path):
    with XServer() as x:
        game = Watched(x, ROPO, tmp_path / "a.demo")
        game.keys("c", "space", "1", "1", "n", "F2", "c")
        x.focus("CaribStud")
        x.xdotool("key", "F2", "r")
        x.focus("Rodeo Poker")
        (journal,) = unfinished(disk)
        as_left = journal.read_bytes()
        game.keys("r")
        # SDL asks which keys are down when it learns of the focus, which may be late. If Ctrl were
        # down by then, it would take the R that is still waiting for Ctrl+R.
        until(lambda: journal.read_bytes() != as_left, "the game to be resumed")
        game.keys("ctrl+F9")
        assert game.process.wait(20) == 0
    assert (len(ropo("records", "--json").json["games"]), unfinished(disk)) == (1, [])
