"""`ropo learn` against real DOSBox."""

import os
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest
import stand_ins
from xserver import until

from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.choice import learned_folder
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves.folder import champions
from ropo_dos.original.learning.drive.probe import machine
from ropo_dos.original.learning.recording_file import read_recording
from ropo_dos.storage import disk
from ropo_dos.storage.disk import cache_folder, data_folder
from tests.support.commands import ROPO, needs, posix_only, snapshot
from tests.support.hosting import all_settings
from tests.support.looks import assert_willows_tunes, edited, refused_after_progress

PROBE = Path(machine.__file__).with_name("probe.com")
live = needs("dosbox", "bcc", "nasm")


def assemble(source, target):
    subprocess.run(["nasm", "-o", target, source], check=True)
    return target.read_bytes()


@pytest.fixture(autouse=True)
def scratch(home, monkeypatch):
    """The folder of the scratch copies, which must be empty afterwards, with no DOSBox in it."""
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    yield cache_folder()
    assert (list(cache_folder().glob("*")), running_in(cache_folder())) == ([], [])


def running_in(folder):
    def place(process):
        try:
            return str((process / "cwd").readlink())
        except OSError:
            return ""

    return [
        process.name for process in Path("/proc").glob("[0-9]*") if str(folder) in place(process)
    ]


@needs("nasm")
def test_the_shipped_probe_is_its_source_assembled(tmp_path):
    assert assemble(PROBE.with_suffix(".asm"), tmp_path / "probe.com") == PROBE.read_bytes()


@live
def test_a_stand_in_with_the_periods_habits_is_learned_and_given_back_its_scores(ropo, tmp_path):
    game, archive = stand_ins.build("willow", tmp_path / "dos"), tmp_path / "ROPO.ZIP"
    with zipfile.ZipFile(archive, "w") as packed:
        for file in game.iterdir():
            packed.write(file, f"Ropo/{file.name.lower()}")
    before = archive.read_bytes()
    ran = ropo("--seed", "1", "learn", archive, "--json", "--keep", tmp_path / "kept.rec")
    assert ran.status == 0, ran
    learned = ran.json
    assert (stand_ins.wrong_facts("willow", learned), learned["not_learned"]) == ([], [])
    assert learned["frames"]["same"] > 0.95 * learned["frames"]["compared"] > 100
    assert_willows_tunes(load_look(learned_folder(disk)).tunes)
    assert archive.read_bytes() == before
    look = snapshot(learned_folder(disk))
    assert ropo("learn", tmp_path / "kept.rec", "--json").json == learned
    assert snapshot(learned_folder(disk)) == look

    assert "as learned" in ropo("ledger", archive).out
    (tmp_path / "big.dat").write_text('"Big Spender",1234567\n"Small Fry",3\n"Middling",500\n')
    assert ropo("import", tmp_path / "big.dat", "--layout", "1").status == 0
    assert ropo("export", tmp_path / "ROPO.DAT").status == 0
    lines = stand_ins.ledger_shown(game, (tmp_path / "ROPO.DAT").read_bytes())
    assert stand_ins.shows(lines, Entry("Big Spender", 1234567))
    assert stand_ins.shows(lines, Entry("Creekside Cora", 2750))
    assert not stand_ins.shows(lines, champions()[0])


@live
def test_a_program_that_pays_for_the_wrong_hands_is_refused(ropo, tmp_path):
    game = stand_ins.build("willow", tmp_path / "dos", "-DPAYS_ANY_PAIR")
    assert refused_after_progress(ropo("--seed", "1", "learn", game), "look-unfinished-1")
    assert (learned_folder(disk).exists(), all_settings()[options.LOOK]) == (False, "ours")


@live
def test_keys_that_dosbox_cannot_press_are_named_with_builds_that_can(ropo, tmp_path):
    game = stand_ins.build("willow", tmp_path / "dos", "-DTRAPS_KEYS")
    ran = ropo("learn", game, "--dosbox", "dosbox")
    assert refused_after_progress(
        ran, "the arrows did not move the card", "DOSBox Staging", "DOSBox-X"
    )


SAY = "mov dx, text\nmov ah, 9\nint 21h\n"
KEY = "xor ah, ah\nint 16h\n"
FAULTS = {
    "not Rodeo Poker": f"again: {SAY} {KEY} jmp again",
    "graphics mode (13h)": f"{SAY} {KEY} mov ax, 13h\nint 10h\nwait_: {KEY} jmp wait_",
    "ignores our keys": f"{SAY} idle: hlt\njmp idle",
    "hung": f"{SAY} {KEY} cli\njmp $",
    "ended by itself, after showing 'M for MONO'": f"{SAY} ret",
}


@live
@pytest.mark.parametrize("cause", FAULTS)
def test_a_failure_names_its_cause_and_keeps_the_previous_look(ropo, tmp_path, monkeypatch, cause):
    monkeypatch.setattr(machine, "SILENT_SECONDS", 8)
    (tmp_path / "a.asm").write_text(
        f'org 100h\n{FAULTS[cause]}\ntext: db "M for MONO", 13, 10, "$"'
    )
    (tmp_path / "dos").mkdir()
    assemble(tmp_path / "a.asm", tmp_path / "dos/ROPO.EXE")
    before = snapshot(edited(data_folder())) | snapshot(tmp_path / "dos")
    ran = ropo("learn", tmp_path / "dos")
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert cause in read_recording(data_folder() / "look-unfinished-1/recording.rec").failure
    assert snapshot(learned_folder(disk)) | snapshot(tmp_path / "dos") == before
    assert all_settings()[options.LOOK] == "ours"


@live
@posix_only
def test_ctrl_c_ends_every_dosbox_and_keeps_what_was_learned(tmp_path, scratch):
    game, before = stand_ins.build("alder", tmp_path / "dos"), snapshot(edited(data_folder()))
    command = [*ROPO, "learn", game]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    until(lambda: len(running_in(scratch)) > 3, "the second round", 90)
    os.killpg(process.pid, signal.SIGINT)
    said = process.communicate(timeout=30)[1]
    assert (process.returncode, "Traceback" in said) == (130, False)
    kept = data_folder() / "look-unfinished-1"
    assert f"What was seen is in {kept}" in said
    assert {"monitor", "title"} <= load_look(kept).colour.scenes.keys()
    assert "it was stopped" in (kept / "report.txt").read_text()
    assert snapshot(learned_folder(disk)) == before


def test_what_is_missing_is_named(ropo, tmp_path, monkeypatch):
    assert ropo("learn", tmp_path / "ROPO.ZIP").refused("ROPO.ZIP", "no such file")
    assert ropo("learn", tmp_path).refused("no ROPO.EXE")
    (tmp_path / "ROPO.EXE").write_bytes(b"MZ")
    assert ropo("learn", tmp_path, "--check").refused("no look has been learned")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert ropo("learn", tmp_path).refused("DOSBox is not on PATH", "--dosbox")
    assert not data_folder().exists()


@posix_only
def test_a_dosbox_that_fails_to_start_is_quoted(ropo, tmp_path):
    (tmp_path / "ROPO.EXE").write_bytes(b"MZ")
    (tmp_path / "box").write_text("#!/bin/sh\necho libSDL is missing\n")
    (tmp_path / "box").chmod(0o755)
    ran = ropo("learn", tmp_path, "--dosbox", tmp_path / "box")
    assert (ran.status, "closed as it started, saying 'libSDL is missing'" in ran.err) == (2, True)


@live
@posix_only
def test_the_next_dosbox_is_tried_and_one_that_outlives_its_launcher_is_ended(
    ropo, tmp_path, monkeypatch
):
    """As a Flatpak's does, the second launcher runs DOSBox as a child of its own."""
    (tmp_path / "a.asm").write_text(f'org 100h\n{SAY} ret\ntext: db "Howdy$"')
    assemble(tmp_path / "a.asm", tmp_path / "ROPO.EXE")
    (tmp_path / "bin").mkdir()
    scripts = {"dosbox": "exit 1", "dosbox-x": f'{shutil.which("dosbox")} "$@" &\nwait'}
    for name, script in scripts.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert refused_after_progress(
        ropo("learn", tmp_path / "ROPO.EXE"), "ended by itself, after showing 'Howdy'"
    )
    until(lambda: not running_in(cache_folder()), "DOSBox to end", 5)
