"""Choosing between the readings of a foreign ledger."""

import pytest

from ropo_dos.app.drops import DropHandler
from ropo_dos.engine.driver import Dropped
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.storage.disk import config_folder
from tests.support.commands import ROOT, SAMPLES
from tests.support.hosting import Bench, launch_in

PLAYERS = {
    "Dusty": 12840,
    "Kate": 9120,
    "Colt": 4406,
    "Doc": 2750,
    "Tex": 918,
    "Slim": 260,
    "Bob": 37,
}
WARNED = "".join(
    f"{name:20}{score:7}{77 - 11 * at:7}\r\n" for at, (name, score) in enumerate(PLAYERS.items())
)
THREE_WAYS = "".join(f"{'Tex':20}{999 * n:7}{313 * n:7}{77 * n:7}\r\n" for n in range(7, 0, -1))


def old(folder, text):
    (folder / "old.dat").write_bytes(text.encode())
    return folder / "old.dat"


def best(ran):
    return ran.json["entries"][0]["score"]


@pytest.mark.parametrize(("number", "score"), [(1, 12840), (2, 77)])
def test_a_warned_runner_up_can_be_chosen(ropo, tmp_path, number, score):
    path = old(tmp_path, WARNED)
    ran = ropo("ledger", path, "--json")
    assert (best(ran), "Reading 2" in ran.err, "or --layout 2" in ran.err) == (12840, True, True)
    ran = ropo("import", path, "--layout", number)
    assert (f"Added: Dusty {score}," in ran.out, ran.err) == (True, "")
    ran = ropo("ledger", path, "--json")
    assert (best(ran), "as you stated" in ran.json["files"][0]["layout"]) == (score, True)


@pytest.mark.parametrize("command", ["ledger", "import"])
def test_a_number_that_was_not_offered_is_an_error(ropo, tmp_path, home, command):
    for text, number in ((WARNED, 3), (WARNED, 0), (THREE_WAYS, 4)):
        assert ropo(command, old(tmp_path, text), "--layout", number).refused("not offered")
    for path in (SAMPLES / "ledgers/write.dat", ROOT / "original_data/ROPO.DAT"):
        assert ropo(command, path, "--layout", 2).refused(path, "reading 2 was not offered")
    assert not home.exists()


def test_the_advice_names_every_reading(ropo, tmp_path):
    path = old(tmp_path, THREE_WAYS)
    assert "--layout 1, --layout 2 or --layout 3" in ropo("ledger", path).err
    chosen = {best(ropo("ledger", path, "--json", "--layout", n)) for n in (1, 2, 3)}
    assert chosen == {6993, 2191, 539}


@pytest.fixture
def bench():
    """A game whose settings cannot be saved."""
    config_folder().mkdir(parents=True)
    (config_folder() / "settings.toml").touch(0o444)
    launch = launch_in(None, 0, takes_drops=True)
    with RODEO.start(launch) as started:
        on_drop = DropHandler(launch, started)
        yield Bench(started.program, launch.settings, launch.worker, on_drop=on_drop)


def test_a_choice_on_screen_holds_even_if_it_cannot_be_saved(bench, ropo, tmp_path):
    assert "Which is right?" in bench.send(Dropped(old(tmp_path, THREE_WAYS)))
    shown = bench.send("3")
    assert ("Add these" in shown, "read-only" in shown) == (True, True)
    bench.send("y")
    assert best(ropo("ledger", "--json")) == 539


def test_a_warned_runner_up_can_be_chosen_on_screen(bench, ropo, tmp_path):
    assert "Other readings" in bench.send(Dropped(old(tmp_path, WARNED)))
    bench.send("o 2 y")
    assert best(ropo("ledger", "--json")) == 77
