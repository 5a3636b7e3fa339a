"""The games on a platform like a browser's, with its own folders and locks, and no threads."""

import contextlib
import gc
import io
import os
import subprocess
import sys
import threading
from datetime import datetime

import pytest

from ropo_dos.engine.session import Session
from ropo_dos.engine.worker import Worker
from ropo_dos.games.caribstud.spec import CARIBSTUD
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.hosts.web.platform import Slices
from ropo_dos.storage import disk
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import SAMPLES
from tests.support.hosting import Bench, launch_in
from tests.support.live import Live


class OneFolder:
    database = staticmethod(disk.database)

    def __init__(self, folder):
        self.folder, self.held = folder, set()

    def data_folder(self):
        return self.folder

    config_folder = data_folder

    @contextlib.contextmanager
    def locked(self, path, seconds=0):
        if path in self.held:
            raise TimeoutError
        path.parent.mkdir(parents=True, exist_ok=True)
        self.held.add(path)
        try:
            yield
        finally:
            self.held.remove(path)


@pytest.fixture
def storage(tmp_path, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    (tmp_path / "browser").mkdir()
    (tmp_path / "browser/.champions-placed").touch()  # Any score then makes the ledger.
    return OneFolder(tmp_path / "browser")


def rodeo_on(storage, **more):
    return Live(storage=storage, worker=Worker(Slices()), **more)


def leave_a_game(storage):
    live = rodeo_on(storage)
    live.send("c x 1 1 n")
    live.score_a_row()
    live.die()
    return live.game.score


def test_a_game_is_resumed_and_recorded_with_the_platforms_folder_and_date(storage, home):
    score = leave_a_game(storage)
    live = rodeo_on(storage)
    live.date = datetime(2031, 5, 6, 7, 8)
    live.send("c enter T enter")
    live.close()
    assert [(game.score, game.date[:16]) for game in Book(storage).games()] == [
        (score, "2031-05-06T07:08")
    ]
    assert (home.exists(), storage.held) == (False, set())


def test_caribstud_saves_in_the_platforms_folder(storage, home):
    launch = launch_in(None, worker=Worker(Slices()), storage=storage)
    with CARIBSTUD.start(launch) as started:
        beside = (started.companion,)
        Bench(started.program, launch.settings, launch.worker, beside=beside).send("enter")
    assert ((storage.folder / "CARIBSTD.SAV").exists(), home.exists()) == (True, False)


def test_a_long_job_runs_in_slices_between_frames(storage):
    live, done = rodeo_on(storage), []
    jobs = live.worker._jobs

    def count():
        for number in range(3):
            done.append(number)
            yield
        return "Counted"

    live.worker.start(count)
    jobs.step()
    live.send("c", wait=False)
    assert (done, live.logged) == ([0], [])
    jobs.wait()
    assert "Counted" in live.draw()


def test_keys_wait_for_a_resume_and_go_to_the_resumed_game(storage):
    score = leave_a_game(storage)
    live = rodeo_on(storage)
    live.send("r c x 1 1 n", wait=False)
    assert (live.game, "EYESIGHT" in live.draw()) == (None, True)
    assert "PAUSED" not in live.ticks(0)
    assert live.game.score == score


@pytest.mark.parametrize(
    ("events", "shown"),
    [
        (["r"], "PAUSED"),
        (["c enter T e x enter"], "Tex"),
        (["l", Hotkey.HOME, "u"], "WELCOME BACK"),
        (["l", Hotkey.HOME, "r"], "BESTS"),
        (["l", Hotkey.HOME, "m"], "ROPO.DOC"),
        (["r", Hotkey.HOME, "c"], None),
    ],
)
def test_handling_an_event_touches_no_file(storage, monkeypatch, events, shown):
    gc.collect()  # A game that an earlier test left open saves itself when it is collected.
    leave_a_game(storage)
    live, touched = rodeo_on(storage, others=[(CARIBSTUD, None)]), []

    def noting(call):
        return lambda path, *more, **named: touched.append(path) or call(path, *more, **named)

    def handle(session, event, real=Session.handle):
        with monkeypatch.context() as patch:
            patch.setattr(io, "open", noting(io.open))
            for name in ("open", "stat", "listdir", "scandir", "mkdir"):
                patch.setattr(os, name, noting(getattr(os, name)))
            real(session, event)

    monkeypatch.setattr(Session, "handle", handle)
    text = live.send(*events)
    assert live.program.finished if shown is None else shown in text
    assert touched == []


@pytest.mark.parametrize(
    "code",
    [
        "from ropo_dos import api; assert api.replay(sys.argv[1]).result['score']",
        "from ropo_dos.cli.ropo import main; assert main(['manual']) == 0",
    ],
)
def test_a_replay_and_the_manual_load_no_heavy_library(code):
    demo = SAMPLES / "released/1/rodeo.demo"
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)", demo]
    loaded = subprocess.check_output(command, encoding="utf-8").splitlines()[-1].split()
    assert "ropo_dos.games.rodeo.spec" in loaded
    assert {"numpy", "filelock", "platformdirs", "sqlite3", "pygame"} & set(loaded) == set()
