"""Saves and long jobs happen beside the loop, and nothing is lost when it ends."""

import threading
from unittest import mock

import pytest

from ropo_dos.app import playing
from ropo_dos.engine.game import Arguments
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.saves.journal import unfinished
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.hosts import threads
from ropo_dos.pc.events import Click, Close, Key
from ropo_dos.poker.cards import parse_cards
from ropo_dos.poker.shoe import Shoe
from ropo_dos.storage import disk
from ropo_dos.support.errors import RopoError
from ropo_dos.ui import options
from ropo_dos.ui.controls import Hotkey
from ropo_dos.ui.dialogs import text_dialog
from tests.support.hosting import Bench, all_settings, launch_in


def scores(folder):
    return [entry[:2] for entry in GameFolder(folder, all_settings()).read().entries]


def score_a_royal(started):
    """Straight into the game, which leaves the host's events free for the test."""
    program = started.program
    program.state.shoe = Shoe(0, parse_cards("AS KS QS JS TS"))
    for keys in ("c x 1 1 n left left", "left", "", "right", "right right"):
        for key in [*keys.split(), "down"]:
            program.handle(Key(key))
            started.companion.saw(Key(key))
        program.tick()
        program.tick()


@pytest.fixture
def bench(tmp_path):
    launch = launch_in(tmp_path, 0)
    with RODEO.start(launch) as started:
        score_a_royal(started)
        yield Bench(started.program, launch.settings, launch.worker, beside=[started.companion])


def test_play_goes_on_while_a_save_waits_for_the_lock(bench, tmp_path):
    with disk.locked(tmp_path / ".ROPO.LCK"):
        assert "is now legend" in bench.send("esc enter A enter", wait=False)
        assert "CHUCK WAGON" in bench.send("p", wait=False)
        assert (bench.worker.busy, scores(tmp_path), bench.logged) == (True, [], [])
    bench.worker.wait()
    assert scores(tmp_path) == [("A", 200)]


def test_a_long_job_reports_progress_and_does_not_hold_up_a_score(bench, tmp_path):
    go_on, saved = threading.Event(), threading.Event()
    bench.worker.start(lambda: go_on.wait() and bench.worker.post(text_dialog("JOB", ["Done"])))
    try:
        bench.send("esc enter A enter", wait=False)
        bench.worker.save(saved.set)
        assert saved.wait(30)
        assert scores(tmp_path) == [("A", 200)]
        for step in ("Step one", "Step two"):
            bench.worker.post(text_dialog("JOB", [step], items=(), progress=True))
            assert step in bench.send("esc enter", Click(0, 0), wait=False)
    finally:
        go_on.set()
    bench.worker.wait()
    assert "Done" in bench.draw()
    assert "JOB" not in bench.send("enter")


def test_a_save_that_is_put_off_starts_with_the_frame_and_keeps_its_place(bench):
    worker, done = bench.driver.worker, []
    worker.wait()
    worker.save_after_frame(lambda: done.append(1))
    assert not (worker.busy or done)
    bench.driver.show(0)
    assert worker.busy or done == [1]
    worker.save_after_frame(lambda: done.append(2))
    worker.save(lambda: done.append(3))
    worker.save_after_frame(lambda: done.append(4))
    worker.wait()
    assert done == [1, 2, 3, 4]


def test_a_jobs_trouble_is_a_toast_and_its_bug_is_raised(bench):
    def refuse():
        raise RopoError("The disk is full.")

    bench.worker.save(refuse)
    bench.worker.wait()
    assert ("disk is full" in bench.draw(), bench.logged) == (True, ["The disk is full."])
    bench.worker.save(lambda: 1 / 0)
    bench.worker.wait()
    with pytest.raises(ZeroDivisionError):
        bench.draw()


@pytest.mark.parametrize("broken", ["show", "events", "close"])
def test_the_game_the_settings_and_the_demo_are_saved_after_a_fault_in_the_host(
    tmp_path, monkeypatch, broken
):
    class Faulty:
        hint, unused_rows, turns = "", (), 0

        def fail_in(self, name):
            if name == broken and self.turns:
                raise OSError("the display is gone")

        def show(self, screen, phase):
            self.fail_in("show")

        def events(self, seconds, prompt):
            self.fail_in("events")
            self.turns += 1
            yield from [Hotkey.SETUP, Key("right")] if self.turns == 1 else [Close()]

        def play(self, tune, volume):
            pass

        def close(self):
            self.fail_in("close")

    def scored(launch, started):
        score_a_royal(started)

    monkeypatch.setattr(playing, "_checked_host", lambda stage: lambda title: Faulty())
    stage = playing.stage_for(RODEO, None, None)
    with pytest.raises(OSError, match="display is gone"):
        playing.play(RODEO, stage, Arguments(tmp_path, record=tmp_path / "a.demo"), drops=scored)
    closed = broken == "close"  # Only there had the player ended the game before the fault.
    assert scores(tmp_path) == [("STRANGER", 200)] * closed
    assert len(unfinished(disk)) == (not closed)
    assert all_settings()[options.ADAPTER] == "ega"
    assert (tmp_path / "a.demo").read_text().split()[-3::2] == [
        "close" if closed else "saved",
        "end",
    ]


@pytest.mark.parametrize("in_order", [False, True])
def test_each_step_of_a_job_first_waits_for_the_frame(monkeypatch, in_order):
    drawing, waits, jobs = mock.MagicMock(), [], threads.Threads()
    monkeypatch.setattr(threads, "DRAWING", drawing)
    jobs.run((waits.append(drawing.__exit__.call_count) for _ in range(3)), in_order)
    jobs.wait()
    assert waits == [1, 2, 3]
