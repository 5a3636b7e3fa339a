"""The game folder: nothing of the user's is harmed, and no score is lost."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ropo_dos.engine.worker import Worker
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.saves.folder import GameFolder, champions
from ropo_dos.games.rodeo.saves.store import FolderStore
from ropo_dos.games.rodeo.scenes.menu import PASSWORD
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.hosts.threads import Threads
from ropo_dos.pc.events import Key
from ropo_dos.pc.program import View, picture
from ropo_dos.storage.disk import data_folder
from ropo_dos.support.errors import RopoError
from tests.support.commands import ROOT, SAMPLES, posix_only, snapshot
from tests.support.editors import saved_again
from tests.support.hosting import Bench, all_settings, launch_in

OURS = (ROOT / "original_data/ROPO.DAT").read_bytes()
FOREIGN = (SAMPLES / "ledgers/fixed-name-score.dat").read_bytes()
TEX = Entry("Tex", 7000, "4", "B")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    return GameFolder(tmp_path / "game", all_settings())


def store_for(folder, worker=None):
    return FolderStore(folder, worker or Worker(Threads()))


def started(folder):
    """The game on its first screen, with any notices delivered."""
    worker = Worker(Threads())
    return Bench(Rodeo(0, store_for(folder, worker).load()), worker=worker).program


def test_format_1():
    data = ledger.encode([Entry("Peña", 99_999_999, "2", "L"), Entry("X" * 22, 5)])
    assert (
        data[:72] == b"Pe\xa4a" + b" " * 18 + b"99999999 2 L\r\n" + b"X" * 22 + b"       5 - -\r\n"
    )
    assert data[72:] == (b" " * 34 + b"\r\n") * 5
    assert [entry.score for entry in champions()] == [6000, 2500, 1000, 500, 250, 120, 50]
    assert ledger.encode(champions()) == OURS


@pytest.mark.parametrize("form", saved_again(OURS))
def test_our_ledger_stays_ours_after_an_editor(folder, form):
    entries = [Entry("Señor Peña 45", 900, "1", "G"), Entry("12345", 7)]
    (folder.path / "ropo.dat").write_bytes(saved_again(ledger.encode(entries))[form])
    folder.add([TEX])
    assert (folder.path / "ropo.dat").read_bytes() == ledger.encode([TEX, *entries])


def test_champions_come_once_and_a_deleted_ledger_stays_blank():
    folder = GameFolder(None, all_settings())
    data_folder().mkdir(parents=True)  # as after playing CaribStud
    first = store_for(folder).load()
    assert (first.entries, first.hint) == (champions(), True)
    (data_folder() / "ROPO.DAT").unlink()
    later = store_for(folder).load()
    assert (later.entries, later.hint) == ([], False)


def test_champions_never_go_over_a_ledger_or_into_an_existing_folder(folder):
    data_folder().mkdir(parents=True)
    (data_folder() / "Ropo.dat").write_bytes(FOREIGN)
    assert store_for(GameFolder(None, all_settings())).load().entries[0].name == "DUSTY"
    assert (store_for(folder).load().entries, snapshot(folder.path)) == ([], {})
    assert store_for(GameFolder(folder.path / "a/b", all_settings())).load().entries == champions()


@pytest.mark.parametrize(
    "files",
    [
        {"ropo.dat": FOREIGN},
        {"ROPO.DAT": b"\xff\x01 nonsense"},
        {"ROPO.DAT": b""},
        {"ROPO.DAT": b"x" * 70_000},
        {"ROPO.DAT": OURS, "Ropo.Exe": b"MZ"},
        {"ROPO.EXE": b"MZ"},
    ],
    ids=lambda files: "+".join(files),
)
def test_a_dos_folder_is_never_written(folder, files):
    for name, data in files.items():
        (folder.path / name).write_bytes(data)
    before = snapshot(folder.path)
    store_for(folder).load()
    folder.add([TEX])
    assert before.items() <= snapshot(folder.path).items()
    assert (folder.path / "ROPO.NEW").read_bytes() == ledger.encode([TEX])
    assert (folder.path / "ROPO.DAT").exists() <= any("DAT" in name.upper() for name in files)
    assert TEX in folder.read().entries


def test_both_files_show_and_ties_rank_the_old_one_first(folder):
    (folder.path / "ROPO.DAT").write_bytes(FOREIGN)
    folder.add([Entry("NEW", 9120)])
    assert [e.name for e in folder.read().entries[:3]] == ["DUSTY", "Cactus Kate", "NEW"]
    (folder.path / "ROPO.DAT").unlink()
    folder.add([TEX])
    assert folder.read().entries == [Entry("NEW", 9120), TEX]
    assert not (folder.path / "ROPO.DAT").exists()


def test_a_damaged_ropo_new_is_kept_under_an_unused_name(folder):
    (folder.path / "ROPO.NEW.kept-1").write_bytes(b"first")
    (folder.path / "ROPO.NEW").write_bytes(b"second")
    assert "ROPO.NEW.kept-2" in folder.add([TEX])[0]
    assert [(folder.path / f"ROPO.NEW.kept-{n}").read_bytes() for n in (1, 2)] == [
        b"first",
        b"second",
    ]


@pytest.mark.parametrize("whole", [OURS, FOREIGN], ids=["ours", "foreign"])
def test_a_ledger_cut_at_any_length_starts_and_is_never_written(folder, whole):
    dat = folder.path / "ROPO.DAT"
    dat.write_bytes(whole)
    true, worker = folder.read().entries, Worker(Threads())
    for length in range(len(whole)):
        dat.write_bytes(whole[:length])
        worker.inbox.clear()
        start = store_for(folder, worker).load()
        assert worker.inbox or length == len(whole) - 1
        assert [e[:2] for e in start.entries] == [e[:2] for e in true[: len(start.entries)]], length
        assert folder.read().target.name == "ROPO.NEW"


def test_trouble_is_on_screen_and_play_goes_on(folder):
    (folder.path / "ROPO.DAT").write_bytes(b"MZ\x90\0" + bytes(99))
    (folder.path / "ropo.scr").write_bytes(b"")
    game = started(folder)
    text = picture(game, View()).text()
    assert "ROPO.DAT: this is a program" in text
    assert "ropo.scr: the file is empty. Using our own title." in text
    game.handle(Key("c"))
    assert "FIVE ACROSS" in picture(game, View()).text()


def test_the_folders_title_is_used(folder):
    (folder.path / "Ropo.Scr").write_bytes((SAMPLES / "screens/text-1888.scr").read_bytes())
    game = started(folder)
    game.handle(Key("c"))
    assert "SAMPLE ROW 21" in picture(game, View()).text()


def test_a_full_disk_is_told_and_the_score_is_tried_again(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder.path / "ROPO.DAT").write_bytes(OURS)
    worker = Worker(Threads())
    store = store_for(folder, worker)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        store.add(TEX)
        worker.wait()
    assert "Tex 7000" in worker.inbox[0].text
    assert "no space" in worker.inbox[0].text
    assert [data for data in snapshot(folder.path).values() if data] == [OURS]
    store.close()
    assert folder.read().entries[0] == TEX


def in_a_child(work):
    child = os.fork()
    if not child:
        try:
            os._exit(work() or 0)
        finally:
            os._exit(99)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@pytest.mark.slow
@posix_only
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_at_any_line_of_a_save(folder):
    def killed_at(step):
        def trace(frame, event, _):
            nonlocal step
            if not frame.f_code.co_filename.endswith(("files.py", "folder.py")):
                return None
            step -= event == "line"
            if step < 0:
                os.kill(os.getpid(), 9)
            return trace

        sys.settrace(trace)
        folder.add([TEX])

    folder.add([TEX])  # so that the children have nothing left to import
    dat, seen = folder.path / "ROPO.DAT", set()
    for step in range(1000):
        dat.write_bytes(OURS)
        status = in_a_child(lambda step=step: killed_at(step))
        seen.add(dat.read_bytes())
        if status == 0:
            break
    assert (status, step > 30) == (0, True)
    assert seen == {OURS, ledger.encode([TEX, *champions()[:6]])}


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_read_only_folder_still_shows_its_ledger():
    with tempfile.TemporaryDirectory() as name:
        folder = GameFolder(Path(name), all_settings())
        folder.add(champions())
        for path in folder.path.iterdir():
            path.chmod(0o444)
        folder.path.chmod(0o555)

        def play():
            if os.geteuid() == 0:  # root may write anywhere
                os.seteuid(65534)
            assert folder.read().entries == champions()
            with pytest.raises(RopoError, match="cannot save: permission denied"):
                folder.add([TEX])

        assert in_a_child(play) == 0
        assert (folder.path / "ROPO.DAT").read_bytes() == OURS


SAVER = """
import sys, pathlib
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.storage.settings import Settings
from ropo_dos.storage import disk
import filelock
print(flush=True); sys.stdin.read()
GameFolder(pathlib.Path(sys.argv[1]), Settings(disk)).add([Entry("P", int(sys.argv[2]))])
"""


def test_eight_processes_saving_at_once(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    savers = [
        subprocess.Popen([sys.executable, "-c", SAVER, folder.path, str(score)], **pipes)
        for score in range(1, 9)
    ]
    for saver in savers:
        saver.stdout.readline()
    for saver in savers:
        saver.stdin.close()
    assert [saver.wait() for saver in savers] == [0] * 8
    assert [entry.score for entry in folder.read().entries] == [8, 7, 6, 5, 4, 3, 2]


def test_the_password_registers_later_runs_too(folder):
    launch = launch_in(folder.path)
    with RODEO.start(launch) as started:
        bench = Bench(started.program, launch.settings, launch.worker, beside=[started.companion])
        bench.send(f"c x r {' '.join(PASSWORD)} enter")
    assert store_for(GameFolder(folder.path, all_settings())).load().registered
