"""No output harms a file of the user's."""

import errno
import os
import shutil
import subprocess

import pytest

from ropo_dos import api
from ropo_dos.app.scenes import scene_demo, scene_names
from ropo_dos.engine.recording import Recorder
from ropo_dos.hosts.media import save_screenshot
from ropo_dos.pc.adapters import VGA
from ropo_dos.pc.screen import Screen
from ropo_dos.storage import outputs
from ropo_dos.support.errors import RopoError
from tests.support.commands import ROOT, ROPO, SAMPLES, posix_only, snapshot
from tests.support.looks import edited

DEMO = SAMPLES / "released/1/rodeo.demo"
CARD = SAMPLES / "dosbox/testcard.bin"
SHOT = SAMPLES / "dosbox/testcard-cga-on.png"
OPTIONS = ("--png", "--bin", "--wav")


@pytest.fixture
def dos(tmp_path):
    folder = tmp_path / "dos"
    folder.mkdir()
    shutil.copyfile(ROOT / "original_data/ROPO.DAT", folder / "ROPO.DAT")
    shutil.copyfile(CARD, folder / "ROPO.SCR")
    (folder / "ROPO.EXE").write_bytes(b"MZ\xb0\x01".ljust(4000, b"\0"))
    (folder / "LETTER.TXT").write_bytes(b"Dear Tex, howdy!!!\r\n" * 200)
    return folder


@pytest.mark.parametrize("victim", ["ROPO.DAT", "ROPO.EXE", "LETTER.TXT"])
def test_another_kind_of_file_is_never_replaced(ropo, dos, victim):
    before = snapshot(dos)
    for command in (
        *(("replay", DEMO, option) for option in OPTIONS),
        ("screen", CARD, "--png"),
        ("screen", CARD, "--bin"),
        ("compare", CARD, "title", "--png"),
        ("--record",),
    ):
        assert ropo(*command, dos / victim).refused(victim, "not written over")
    with pytest.raises(api.RopoError, match="not a PNG"):
        api.read_screen(CARD).save_png(dos / victim)
    assert snapshot(dos) == before


@pytest.mark.parametrize("option", OPTIONS)
def test_an_empty_file_and_an_earlier_output_are_replaced(ropo, tmp_path, option):
    (tmp_path / "short.demo").write_text("ropo-demo 1\n3 end\n")
    (out := tmp_path / "out").touch()
    assert ropo("replay", tmp_path / "short.demo", option, out).status == 0
    first = out.read_bytes()
    assert ropo("replay", DEMO, option, out).status == 0
    assert b"" != first != out.read_bytes()


def test_an_input_is_never_replaced_even_inside_a_folder(ropo, dos):
    shot = shutil.copyfile(SHOT, dos / "shot.png")
    os.link(shot, dos / "same.png")
    before = snapshot(dos)
    assert ropo("screen", dos, "--bin", dos / "ROPO.SCR").refused("the input")
    assert ropo("screen", shot, "--png", dos / "same.png").refused("the input")
    assert ropo("compare", "title", shot, "--png", shot).refused("the input")
    assert snapshot(dos) == before
    assert [ropo("screen", dos, "--png", dos / "title.png").status for _ in "12"] == [0, 0]


@pytest.mark.parametrize("change", [("", ""), ("fall = 1", "fall = 0")], ids=["whole", "damaged"])
def test_a_page_of_the_look_that_is_read_is_never_replaced(ropo, tmp_path, change):
    look = edited(tmp_path, *change)
    before = snapshot(look)
    for name in (look, look / "look.toml"):
        ran = ropo("replay", DEMO, "--look", name, "--bin", look / "mono-title-1.bin")
        assert (ran.status, "that is the input" in ran.err) == (2, True)
    assert snapshot(look) == before


@pytest.mark.parametrize("encoding", ["utf-8", "cp866", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line", ["Howdy, Tex!\n", "0,", " ", "Привет\r\n", "\x1b[1m═╗\n"])
def test_no_text_of_4000_bytes_is_taken_for_a_page(ropo, tmp_path, line, encoding):
    text = (line * 4000).encode(encoding)[:4000]
    (tmp_path / "a").write_bytes(text)
    assert ropo("screen", CARD, "--bin", tmp_path / "a").refused("not a raw page")
    assert (tmp_path / "a").read_bytes() == text


def test_the_page_of_any_scene_is_replaced_and_lost_bright_paper_is_named(
    ropo, caribstud, tmp_path
):
    demo, page, notes = tmp_path / "a.demo", shutil.copyfile(CARD, tmp_path / "a.bin"), {}
    for name in (scene + mono for scene in scene_names() for mono in ("", "-mono")):
        demo.write_text(scene_demo(name), "utf-8")
        command = caribstud if name.startswith("caribstud") else ropo
        status, _, notes[name] = command("replay", demo, "--bin", page)
        assert status == 0, notes[name]
    assert ("bright paper" in notes["table"], notes["monitor"]) == (True, "")


def test_one_refused_output_stops_them_all(ropo, dos):
    before = snapshot(dos)
    first = "replay", DEMO, "--wav", dos / "a"
    assert ropo(*first, "--png", dos / "../dos/a").refused("two outputs")
    assert ropo(*first, "--png", dos / "ROPO.DAT").refused("not a PNG")
    assert ropo(*first, "--bin", dos / "missing/a").refused("cannot write")
    assert ropo(*first, "--bin", dos).refused("cannot write")
    assert snapshot(dos) == before


def test_a_failed_write_leaves_the_old_file_and_no_litter(ropo, dos, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.copyfile(SHOT, dos / "a.png")
    before = snapshot(dos)
    monkeypatch.setattr(os, "fsync", full)
    assert ropo("screen", CARD, "--png", dos / "a.png").refused("a.png", "no space")
    assert snapshot(dos) == before


def test_a_read_only_output_stays_as_it_is(ropo, tmp_path):
    shutil.copyfile(SHOT, tmp_path / "a.png").chmod(0o444)
    assert ropo("screen", CARD, "--png", tmp_path / "a.png").refused("read-only")
    assert (tmp_path / "a.png").read_bytes() == SHOT.read_bytes()


@posix_only
def test_a_link_is_followed_but_not_into_a_dos_folder(ropo, dos, tmp_path):
    before = snapshot(dos)
    for name in ("ROPO.SCR", "MISSING"):
        (tmp_path / name).symlink_to(dos / name)
        assert ropo("replay", DEMO, "--bin", tmp_path / name).refused("link into a DOS folder")
    assert snapshot(dos) == before
    (tmp_path / "link").symlink_to(tmp_path / "page")
    ropo("screen", CARD, "--bin", tmp_path / "link")
    assert (tmp_path / "page").read_bytes() == CARD.read_bytes()


@posix_only
def test_pipes_and_devices_still_work(ropo, tmp_path):
    assert ropo("replay", DEMO, *(part for o in OPTIONS for part in (o, os.devnull))).status == 0
    ropo("replay", DEMO, "--wav", tmp_path / "a.wav")
    piped = subprocess.check_output([*ROPO, "replay", DEMO, "--wav", "/dev/stdout"])
    assert piped == (tmp_path / "a.wav").read_bytes()
    with (tmp_path / "redirected").open("w+b") as file:
        command = [*ROPO, "screen", CARD, "--bin"]
        assert subprocess.run([*command, file.name, "--text"], stdout=file).returncode == 2
        subprocess.run([*command, "/dev/stdout"], stdout=file, check=True)
        assert file.read() == CARD.read_bytes()


def test_a_new_file_replaces_only_an_empty_one(tmp_path):
    (tmp_path / "a").touch()
    outputs.write(tmp_path / "a", outputs.NEW_FILE, b"first")
    with pytest.raises(RopoError, match="not empty"):
        outputs.write(tmp_path / "a", outputs.NEW_FILE, b"second")
    assert (tmp_path / "a").read_bytes() == b"first"


def test_two_games_cannot_record_to_one_file(tmp_path):
    path = tmp_path / "a.demo"
    first = Recorder(path, "ropo-demo 1\n", pytest.fail)
    with pytest.raises(RopoError, match=r"a\.demo"):
        Recorder(path, "ropo-demo 1\n", pytest.fail)
    first.close(5)
    assert path.read_text() == "ropo-demo 1\n5 end\n"
    Recorder(path, "ropo-demo 1\n", pytest.fail).close(9)
    assert path.read_text() == "ropo-demo 1\n9 end\n"


def test_a_screenshot_passes_over_a_page_whose_picture_was_deleted(tmp_path):
    shutil.copyfile(CARD, tmp_path / "shot-001.bin")
    assert "shot-002.png" in save_screenshot(tmp_path, Screen(), VGA)
    assert (tmp_path / "shot-001.bin").read_bytes() == CARD.read_bytes()
