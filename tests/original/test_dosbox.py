"""Against real DOSBox."""

import io
import subprocess
import zipfile

import dos_programs as dos
import pytest
from xserver import XServer, until

from ropo_dos.app.scenes import scene_names
from ropo_dos.app.screens import open_specimen
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.original import dosbox
from ropo_dos.original.diff import Specimen, compare
from ropo_dos.pc import synth
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.pc.tunes import Tone
from ropo_dos.storage.disk import config_folder, data_folder
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.options import FOCUS_PAUSE
from tests.support.commands import ROPO, SAMPLES, needs, posix_only, snapshot
from tests.support.hosting import all_settings
from tests.support.pictures import random_page, with_three_changed
from tests.support.sound import notes, pitch, read_wav

live = needs("dosbox", "Xvfb", "xdotool")


def differing(shot, page):
    return [d[:2] for d in compare(shot, Specimen("page", page)).differences]


@live
@pytest.mark.parametrize("machine", ["cga", "ega", "vgaonly", "svga_s3", "hercules"])
def test_screenshots_equal_their_pages(tmp_path, machine):
    pages = {seed: random_page(seed) for seed in (1, 2)}
    pages |= {  # The program that shows a page leaves blink on, so bright paper is dropped.
        name + mono: Screen(bytes(open_specimen(name + mono).screen))
        for name in scene_names()
        for mono in ("", "-mono")
    }
    with XServer() as x:
        box = dos.DosBox(x, tmp_path)
        box.start(machine, map(dos.showing, pages.values()))
        for name, page in pages.items():
            shot = open_specimen(str(box.screenshot()))
            changed, places = with_three_changed(page)
            assert (name, differing(shot, page), shot.unsure) == (name, [], [])
            assert (name, differing(shot, changed)) == (name, places)
            box.go_on()


@live
def test_the_speaker_against_a_recording(tmp_path):
    tones = [(2711, 9), (1491, 5), (4560, 12), (600, 7)]
    with XServer() as x:
        box = dos.DosBox(x, tmp_path)
        box.start("vgaonly", [dos.sounding(tones)])
        box.press("ctrl+F6")
        box.go_on()
        until((box.game / "END").exists, "the last tone")
        x.xdotool("key", "ctrl+F6")
        (path,) = box.shots.glob("*.wav")
        until(lambda: path.read_bytes().startswith(b"RIFF"), "the recording to close")
    samples, rate = read_wav(path)
    for (divisor, ticks), theirs in zip(tones, notes(samples, rate), strict=True):
        (ours,) = notes(synth.render([Tone(divisor, ticks / TICK_HZ)], rate).astype(float), rate)
        assert pitch(ours, rate) == pytest.approx(pitch(theirs, rate), rel=0.005)
        assert abs(len(ours) - len(theirs)) / rate < 1 / TICK_HZ


@live
def test_ropo_dosbox_end_to_end(ropo, tmp_path, monkeypatch):
    odd = tmp_path / 'my "games" & é; $(x) %PATH%'
    odd.mkdir()
    monkeypatch.setenv("XDG_DATA_HOME", str(odd / "data"))
    page, scores = open_specimen("menu").screen, (SAMPLES / "ledgers/write.dat").read_bytes()
    with zipfile.ZipFile(odd / "ROPO.ZIP", "w") as archive:
        archive.writestr("Ropo/ropo.exe", dos.stand_in(page, scores))
    before = snapshot(odd)
    scratch = data_folder() / "dosbox/run-001"
    with XServer(1600, 900) as x:
        run = x.start(
            [*ROPO, "dosbox", odd / "ROPO.ZIP", "--adapter", "ega"], stdout=subprocess.PIPE
        )
        box = dos.DosBox(x, scratch)
        ours = x.focus("Rodeo Poker")
        until(lambda: x.geometry(box.focus()) == x.geometry(ours) == (796, 435), "one size")
        x.focus("Rodeo Poker")
        x.xdotool("key", "c", "space", "1", "1", "n")
        theirs = box.screenshot()
        x.focus("Rodeo Poker")
        x.xdotool("key", "ctrl+F5")
        until((scratch / "shots/shot-001.bin").exists, "our screenshot")
        mine = scratch / "shots/shot-001.png"
        box.press("ctrl+F9")
        assert run.wait(20) == 0
        assert str(scratch / "shots") in run.stdout.read().decode()
    assert ropo("compare", theirs, "menu").status == 0
    assert open_specimen(str(theirs)).font == open_specimen(str(mine)).font == (8, 14)
    assert "P Pause Esc Quit" in open_specimen(str(mine)).screen.text()
    assert "PAUSED" not in open_specimen(str(mine)).screen.text()
    assert ropo("ledger", scratch / "game", "--json").json["entries"][0]["score"] == 12840
    assert before.items() <= snapshot(odd).items()
    assert all_settings()[FOCUS_PAUSE] is True  # pausing was off for that run only


def test_a_zip_cannot_write_outside_the_scratch_folder(tmp_path):
    names = ["ROPO.EXE", "../../up", "a/../../../up", "..\\..\\up", "C:/up", str(tmp_path / "up")]
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in names:
            archive.writestr(name, b"x")
    files, notes = dosbox.read_copy(tmp_path / "a.zip")
    game = dosbox.prepare(files, tmp_path / "runs") / dosbox.GAME
    outside = [path.name for path in snapshot(tmp_path) if game not in path.parents]
    # The last name leads outside only where it starts with a drive.
    assert (sorted(outside), len(notes)) == (["a.zip"], 5 if tmp_path.drive else 4)


@posix_only
def test_a_dangling_link_is_left_out_unless_the_game_needs_it(tmp_path):
    (tmp_path / "ROPO.EXE").write_bytes(b"MZ")
    (tmp_path / "notes").symlink_to("nowhere")
    files, notes = dosbox.read_copy(tmp_path)
    assert (list(files), "notes: no such file" in notes[0]) == (["ROPO.EXE"], True)
    (tmp_path / "ROPO.DAT").symlink_to("nowhere")
    with pytest.raises(RopoError, match=r"ROPO\.DAT"):
        dosbox.read_copy(tmp_path)


def test_what_is_missing_is_named(ropo, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert ropo("dosbox", tmp_path).refused("DOSBox is not on PATH", "--dosbox")
    assert ropo("dosbox", tmp_path, "--dosbox", "nope").refused("nope")
    with pytest.raises(RopoError, match=r"no ROPO\.EXE"):
        dosbox.read_copy(tmp_path)


def test_the_checklist_becomes_the_rules_and_a_summary(ropo, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("99\n10\n\n7,4\nsoon\n4 s\n"))
    ran = ropo("match")
    assert options.rules_from(all_settings()) == Rules(10, 3, 15, 8, 4)
    assert "| grandma | 7,4 | 6.9 s | 15 ticks a row (7.4 s) |" in ran.out
    assert "an empty floor? (ours: 6.9 s)" in ran.err
    assert "| column | not checked |" in ran.out
    assert ropo("match", "--buck", "1").status == 0
    assert ropo("match", "--column", "2", "--luke", "0").refused("luke")
    assert options.rules_from(all_settings()) == Rules(10, 3, 15, 8, 2)


def test_a_checklist_that_cannot_be_saved_is_printed_and_is_an_error(ropo):
    config_folder().mkdir(parents=True)
    (config_folder() / "settings.toml").write_text("version = 99")
    ran = ropo("match", "--rows", "10")
    assert (ran.status, "| rows | 10 |" in ran.out, "newer release" in ran.err) == (2, True, True)
