"""Your 1991 copy in F2: the file browser, and what it leads to."""

import errno
import os
import shutil
import sys
import threading

import pytest

from ropo_dos.app import file_browser
from ropo_dos.app.home import Home
from ropo_dos.app.owners_copy import OwnersCopy
from ropo_dos.engine.driver import Dropped
from ropo_dos.games.caribstud.spec import CARIBSTUD
from ropo_dos.games.rodeo.look.choice import learned_folder
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.pc.events import Click
from ropo_dos.storage import disk
from ropo_dos.ui.controls import Hotkey, PadButton
from tests.support.commands import SAMPLES
from tests.support.hosting import Bench, launch_in
from tests.support.looks import LOOK

F2 = Hotkey.HOME


class Player(Bench):
    def send(self, *events, wait=True):
        """A listing arrives with a tick."""
        super().send(*events, wait=wait)
        self.wait(0.06)
        return self.draw()

    def click_on(self, text):
        rows = enumerate(self.draw().split("\n"))
        return self.send(next(Click(line.index(text), row) for row, line in rows if text in line))


@pytest.fixture
def files(tmp_path, monkeypatch):
    (tmp_path / "files/dos").mkdir(parents=True)
    (tmp_path / "files/dos/ROPO.DAT").write_bytes(ledger.encode([ledger.Entry("Tex", 9000)]))
    monkeypatch.chdir(tmp_path / "files")
    return tmp_path / "files"


@pytest.fixture
def player(files):
    launch = launch_in(None)
    with RODEO.start(launch) as started:
        copy = OwnersCopy(launch, started)
        beside = started.companion, Home(started.companion, (), launch, copy.home_items())
        yield Player(started.program, launch.settings, launch.worker, beside=beside, on_drop=copy)


def test_keys_lead_to_an_import_that_the_ledger_shows(player):
    player.send(F2, "y")
    assert "ROPO.DAT" in player.send("d enter")
    assert "Tex" in player.send("r enter i")
    player.send("y enter backspace")
    assert "ROPO.DAT" in player.send("enter")  # The bar is on the folder that was left.
    assert "9,000" in player.send("esc l")


def test_the_mouse_leads_to_an_import(player):
    player.send(F2)
    for text in ("1991 copy", "dos  ", "Pick this folder", "[ Import", "[ Yes", "[ OK", "Esc Back"):
        player.click_on(text)
    assert "9,000" in player.click_on("Ledger")


def test_a_gamepad_leads_to_an_import(player):
    player.send(PadButton.BACK, PadButton.BACK, PadButton.LEFT, PadButton.DOWN, PadButton.A)
    player.send(PadButton.RIGHT, PadButton.A)
    assert "Tex" in player.send(PadButton.A, PadButton.A)


def test_an_export_is_the_command_s_and_replaces_nothing(player, files, ropo):
    player.send(F2, "y")
    assert "ropo learn" in player.send("enter e")
    shutil.copytree(LOOK, learned_folder(disk))
    assert ropo("import", files / "dos").status == ropo("export", files / "NEW.DAT").status == 0
    (files / "export1.dat").write_text("mine")
    assert "Wrote" in player.send("enter enter e")
    assert (files / "EXPORT2.DAT").read_bytes() == (files / "NEW.DAT").read_bytes()
    assert (files / "export1.dat").read_text() == "mine"


@pytest.mark.slow
def test_a_recording_is_learned_and_checked(player, files):
    shutil.copy(SAMPLES / "released/recording-1/willow.rec", files)
    player.send(F2, "y")
    assert "no look has been learned" in player.send("w enter c")
    assert "every card and score was the same" in player.send("enter enter l")
    assert "every card and score was the same" in player.send("enter enter c")
    assert "[ Learn ]" in player.send("enter", Dropped(files / "willow.rec"))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_are_listed_and_each_can_be_picked(player, files):
    names = "{a", "b\nc\x1b[2J", os.fsdecode(b"\xff\xfe.zip"), "牛仔" * 40, "x" * 255, " "
    for name in names:
        (files / name).touch()
    (files / "loop").symlink_to("loop")
    os.mkfifo(files / "pipe.zip")
    player.send(F2, "y")
    assert all(text in player.draw() for text in ("{a", "b c [2J", "??.zip", "x...x", "loop"))
    assert "Tex" in player.send("enter i")
    player.send("esc down down")
    for _ in range(len(names) + 3):
        if "[ Import ]" not in player.send("down enter"):
            player.send("backspace")
            continue
        assert "IMPORT SCORES" in player.send("i")
        player.send("esc")


def test_a_huge_folder_still_lists_the_likely_files(player, files, monkeypatch):
    monkeypatch.setattr(file_browser, "MOST_ENTRIES", 5)
    for name in (*range(40), "ropo.zip"):
        (files / str(name)).touch()
    shown = player.send(F2, "y")
    assert all(text in shown for text in ("ropo.zip", "<DIR>", "names are left out"))


def test_a_folder_that_hangs_or_refuses_can_be_left(player, files, monkeypatch):
    answer, real = threading.Event(), os.scandir

    def scandir(path):
        if path != files / "dos":
            return real(path)
        answer.wait(30)
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "scandir", scandir)
    player.send(F2, "y")
    assert "Reading..." in player.send("d enter", wait=False)
    assert "FRONT DOOR" in player.send("esc", wait=False)
    answer.set()
    assert "permission denied" in player.send("y")
    assert "<DIR>" in player.send("backspace")


def test_caribstud_s_home_has_its_own_ledger_records_and_manual():
    launch = launch_in(None)
    with CARIBSTUD.start(launch) as started:
        beside = started.companion, Home(started.companion, [(RODEO, None)], launch)
        game = Bench(started.program, worker=launch.worker, beside=beside)
        assert "$495" in game.send("enter d", F2, "l")
        assert "Hands dealt" in game.send("esc s")
        assert "C A R I B S T U D" in game.send("esc m")
