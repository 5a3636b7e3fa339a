"""Leaving, crashing and counting when the disk refuses."""

import errno

import pytest

from ropo_dos.app.home import Home
from ropo_dos.games.caribstud.spec import CARIBSTUD
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.saves.journal import unfinished
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui.controls import Hotkey
from tests.support.hosting import Bench, all_settings, launch_in
from tests.support.live import Live, replayed
from tests.support.permissions import forbid_writing

F2, RESUME = Hotkey.HOME, {"resume": True}


def scoring(folder, use=None, **more):
    live = Live(folder, use, others=[(CARIBSTUD, None)], **more)
    live.send("c x 1 1 n")
    live.score_a_row()
    return live


def ledger(folder):
    return [entry[:2] for entry in GameFolder(folder, all_settings()).read().entries]


@pytest.mark.parametrize("key", "sc")
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES])
def test_a_game_that_cannot_be_saved_is_not_left(tmp_path, monkeypatch, key, code):
    with monkeypatch.context() as patch:
        forbid_writing(patch, data_folder() / "unfinished", code)
        live = scoring(tmp_path)
        shown = live.send(F2, key)
        assert "NOT SAVED" in shown
        assert ("space" if code == errno.ENOSPC else "denied") in shown
        assert "PAUSED" in live.send("enter")
        assert (live.program.finished, live.home.following) == (False, None)
    live.send(F2, key)
    assert (live.program.finished, live.home.following) == (True, CARIBSTUD if key == "c" else None)
    live.die()
    assert Live(tmp_path, RESUME).program.summary() == live.program.summary()


def test_a_disk_that_fills_during_the_game_keeps_the_player_until_told(tmp_path, monkeypatch):
    live = scoring(tmp_path)
    forbid_writing(monkeypatch, tmp_path, errno.ENOSPC)
    assert "NOT SAVED" in live.send("down", F2, "c")
    live.send("l")
    assert (live.program.finished, live.home.following) == (True, CARIBSTUD)


@pytest.mark.parametrize("mishap", ["deleted", "read-only"])
def test_a_journal_that_is_taken_away_during_the_game_is_written_anew(
    tmp_path, monkeypatch, mishap
):
    live = scoring(tmp_path)
    if mishap == "deleted":
        unfinished(disk)[0].unlink()
    else:
        forbid_writing(monkeypatch, data_folder() / "unfinished")
    live.send("down", F2, "s")
    live.die()
    assert live.program.finished
    assert Live(tmp_path, RESUME).program.summary() == live.program.summary()


def test_a_read_only_journal_is_counted_once(tmp_path, monkeypatch):
    (first := scoring(tmp_path)).die()
    with monkeypatch.context() as patch:
        forbid_writing(patch, data_folder() / "unfinished")
        live = Live(tmp_path)
        live.send("c enter T enter")
        live.close()
        again = Live(tmp_path)
        assert "WELCOME BACK" not in again.draw()
        again.close()
    Live(tmp_path, RESUME).close()
    assert (ledger(tmp_path), len(Book(disk).games())) == ([("T", first.game.score)], 1)
    assert unfinished(disk) == []


def test_a_score_waits_while_nothing_can_mark_it_as_counted(tmp_path, monkeypatch):
    (first := scoring(tmp_path)).die()
    with monkeypatch.context() as patch:
        forbid_writing(patch, data_folder())
        for _ in range(2):
            (live := Live(tmp_path, RESUME)).close()
            assert any("Score not saved" in line for line in live.logged)
        assert ledger(tmp_path) == []
    Live(tmp_path, RESUME).close()
    assert ledger(tmp_path) == [("STRANGER", first.game.score)]


@pytest.mark.parametrize("mode", ["classic", "stampede"])
def test_counting_on_a_full_disk_keeps_the_game(tmp_path, monkeypatch, mode):
    (first := scoring(tmp_path, {"mode": mode})).die()
    with monkeypatch.context() as patch:
        forbid_writing(patch, tmp_path, errno.ENOSPC)
        Live(tmp_path, RESUME).close()
    Live(tmp_path, RESUME).close()
    assert [game.score for game in Book(disk).games()] == [first.game.score]
    assert len(ledger(tmp_path)) == (mode == "classic")


def test_going_over_to_the_other_game_signs_the_typed_name(tmp_path):
    live = scoring(tmp_path, record=tmp_path / "a.demo")
    live.send("esc enter T e x", F2, "c")
    live.die()
    assert (ledger(tmp_path), unfinished(disk)) == ([("Tex", live.game.score)], [])
    assert replayed(tmp_path / "a.demo").playback.program.state.newest.name == "Tex"


def test_the_other_game_being_open_elsewhere_leaves_this_one_going(tmp_path):
    live = scoring(tmp_path)
    with CARIBSTUD.start(launch_in(None, 0)):
        assert "running" in live.send(F2, "c")
    assert "PAUSED" in live.send("enter")
    live.send(F2, "c")
    assert live.home.following is CARIBSTUD


def test_caribstud_is_not_left_for_rodeo_poker_unsaved(tmp_path, monkeypatch):
    launch = launch_in(tmp_path)
    worker = launch.worker
    with CARIBSTUD.start(launch) as started:
        home = Home(started.companion, [(RODEO, None)], launch)
        game = Bench(started.program, worker=worker, beside=(started.companion, home))
        with monkeypatch.context() as patch:
            forbid_writing(patch, tmp_path, errno.ENOSPC)
            assert "NOT SAVED" in game.send("enter", F2, "r")
        game.send("esc", F2, "r")
    assert (game.program.finished, home.following) == (True, RODEO)
    with CARIBSTUD.start(launch_in(tmp_path, 1, worker=worker)) as again:
        assert again.program.table.state == game.program.table.state


def crash(live, where="host"):
    def fail(*_):
        raise ZeroDivisionError

    if where == "worker":
        live.worker.save(fail)
        live.worker.wait()
    elif where == "game":
        live.game.tick = fail
    else:
        live.events = fail
    with pytest.raises(ZeroDivisionError):
        live.loop.run()
    live.die()


@pytest.mark.parametrize("where", ["host", "worker", "game"])
def test_after_a_crash_the_game_can_be_resumed(tmp_path, where):
    crash(live := scoring(tmp_path), where)
    assert (ledger(tmp_path), Book(disk).games()) == ([], [])
    resumed = Live(tmp_path, RESUME)
    assert (resumed.program.summary(), resumed.game.over) == (live.program.summary(), False)


@pytest.mark.parametrize("keys", ["esc", "esc enter T"])
def test_after_a_crash_a_finished_game_still_asks_for_its_name(tmp_path, keys):
    (live := scoring(tmp_path)).send(keys)
    crash(live)
    Live(tmp_path).send("c enter A l enter")
    assert (ledger(tmp_path), len(Book(disk).games())) == ([("Al", live.game.score)], 1)


def test_a_crash_counts_a_game_that_could_not_be_resumed(tmp_path, monkeypatch):
    forbid_writing(monkeypatch, data_folder() / "unfinished")
    crash(live := scoring(tmp_path))
    assert ledger(tmp_path) == [("STRANGER", live.game.score)]
