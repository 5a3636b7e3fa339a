"""The commands, once a look has been learned."""

import pytest
import stand_ins

from ropo_dos.app import learning
from ropo_dos.app.owners_copy import OwnersCopy
from ropo_dos.app.scenes import script
from ropo_dos.engine.driver import Dropped
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.choice import learned_folder
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.original.learning.recording import Recording
from ropo_dos.original.learning.recording_file import read_recording
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from tests.support.commands import SAMPLES
from tests.support.hosting import Bench, all_settings, launch_in
from tests.support.looks import LOOK, edited

DOGWOOD = stand_ins.STAND_INS / "dogwood"
WILLOW = SAMPLES / "released/recording-1/willow.rec"
THEIRS = DOGWOOD / "game/ROPO.DAT"


def choose_learned(*change):
    edited(data_folder(), *change)
    all_settings().save({options.LOOK.key: "learned"})


@pytest.fixture
def demo(tmp_path):
    (tmp_path / "a.demo").write_text(script("rodeo", "", "c space"))
    return tmp_path / "a.demo"


def test_an_output_has_our_look_unless_another_is_named(ropo, demo):
    choose_learned()
    assert "CHUCK WAGON MENU" in ropo("replay", demo, "--text").out
    for look in (LOOK, "learned"):
        assert "Chuck Wagon Menu" in ropo("replay", demo, "--text", "--look", look).out
    assert ropo("replay", demo, "--text", "--look", "nowhere").refused("nowhere", "no such folder")


def test_a_replay_names_a_damaged_look_and_uses_ours(ropo, demo, tmp_path):
    ran = ropo("replay", demo, "--text", "--look", edited(tmp_path, "fall = 1", "fall = 0"))
    assert (ran.status, "CHUCK WAGON MENU" in ran.out, "chutes.fall" in ran.err) == (0, True, True)


@pytest.mark.parametrize("scene", ["monitor", "title", "menu", "ledger"])
def test_scenes_are_compared_in_the_chosen_look(ropo, scene):
    page = DOGWOOD / f"pages/{scene}.bin"
    assert [ropo("compare", page, scene, *more).status for more in ([], ["--look", LOOK])] == [1, 0]
    choose_learned()
    assert [ropo("compare", page, scene, *more).status for more in ([], ["--look", "ours"])] == [
        0,
        1,
    ]


def test_the_learned_layout_reads_the_originals_files_and_spoils_no_others(ropo):
    others = sorted((SAMPLES / "ledgers").glob("*.dat"))
    before = [ropo("ledger", other, "--json").json["entries"] for other in others]
    choose_learned()
    (file,) = ropo("ledger", THEIRS, "--json").json["files"]
    assert file["layout"] == "of the original, as learned"
    assert file["entries"][0] == {
        "name": "The Mesquite Kid",
        "score": 2406,
        "chutes": "4",
        "dealer": "B",
    }
    assert [ropo("ledger", other, "--json").json["entries"] for other in others] == before


def test_an_imported_ledger_is_exported_byte_for_byte(ropo, tmp_path):
    choose_learned()
    assert ropo("import", THEIRS).status == 0
    assert ropo("export", tmp_path / "OUT.DAT").status == 0
    assert (tmp_path / "OUT.DAT").read_bytes() == THEIRS.read_bytes()


def test_export_says_what_it_had_to_change(ropo, tmp_path):
    choose_learned("highest_score = 99999999", "highest_score = 32767")
    (tmp_path / "a.dat").write_text('"Twenty-Two Letter Name",40000\n"Flo",300\n"Hob",25\n')
    ropo("import", tmp_path / "a.dat")
    ran = ropo("export", tmp_path / "OUT.DAT")
    assert "is written as Twenty-Two Letter Na 32767" in ran.err
    assert "Grandma" in ran.err
    assert len((tmp_path / "OUT.DAT").read_bytes()) == 252


def test_export_needs_a_learned_layout_and_a_new_file(ropo, tmp_path):
    assert ropo("export", tmp_path / "ROPO.DAT").refused("ropo learn")
    choose_learned()
    (tmp_path / "ROPO.DAT").write_bytes(THEIRS.read_bytes())
    assert ropo("export", tmp_path / "ROPO.DAT").refused("not written over")
    assert (tmp_path / "ROPO.DAT").read_bytes() == THEIRS.read_bytes()


@pytest.fixture
def dropped(tmp_path):
    """A game on which a copy of the original has been dropped."""
    (tmp_path / "dos").mkdir()
    (tmp_path / "dos/ropo.exe").write_bytes(b"MZ")
    launch = launch_in(None, 0, takes_drops=True)
    with RODEO.start(launch) as started:
        on_drop = OwnersCopy(launch, started)
        bench = Bench(started.program, launch.settings, launch.worker, on_drop=on_drop)
        assert "[ Learn ]" in bench.send("c x", Dropped(tmp_path / "dos"))
        yield bench


def test_a_drop_that_is_learned_changes_the_running_game(dropped, monkeypatch):
    monkeypatch.setattr(learning.dosbox_builds, "find_programs", lambda _: ["dosbox"])
    monkeypatch.setattr(learning, "record", lambda *_: read_recording(WILLOW))
    assert "every card and score was the same" in dropped.send("l")
    assert "CHUCK WAGON MENU" in dropped.send("enter")
    assert "WILLOW CREEK" in dropped.send("1 1 n")
    rules = load_look(learned_folder(disk)).rules
    assert dropped.program.game.rules == options.rules_from(all_settings()) == rules


def test_learning_from_a_drop_can_be_stopped(dropped, monkeypatch):
    def record(files, programs, progress, stop, *_):
        assert stop.wait(30)
        return Recording([], "2026-01-01", None, failure="it was stopped")

    monkeypatch.setattr(learning.dosbox_builds, "find_programs", lambda _: ["dosbox"])
    monkeypatch.setattr(learning, "record", record)
    assert "[ Stop ]" in dropped.send("l", wait=False)
    assert "stopped" in dropped.send("s")
    assert all_settings()[options.LOOK] == "ours"


def test_a_drop_says_that_dosbox_is_missing(dropped, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "DOSBox is not on PATH" in dropped.send("l")
