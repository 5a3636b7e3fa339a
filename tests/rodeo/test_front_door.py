"""The F2 overlay, and the champion on the title."""

import errno

import pytest

from ropo_dos.games.caribstud.spec import CARIBSTUD
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.live.companion import IDLE_TICKS
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.journal import unfinished
from ropo_dos.hosts.terminal.keys import KeyReader
from ropo_dos.pc.events import Click
from ropo_dos.storage import disk
from ropo_dos.ui.controls import Hotkey, PadButton
from tests.support.live import Live, replayed
from tests.support.looks import LOOK
from tests.support.permissions import forbid_writing

F2 = Hotkey.HOME
IN_A_LOOK = {options.LOOK: "learned", "look_folder": str(LOOK), options.RULES["rows"]: 7}


def test_choosing_a_mode_starts_it_and_a_recording_follows(tmp_path):
    live = Live(record=tmp_path / "a.demo")
    assert "HOW MANY CHUTES" in live.send(F2, "2")
    live.send("2 3 n esc", F2, "3")
    assert (live.game.mode, len(live.game.chutes), live.game.dealer) == ("roundup", 2, 3)
    live.send("down", F2, "4 down", F2, "n 1 1 n down")
    assert (live.game.mode, len(live.game.chutes)) == ("roundup", 1)
    live.close()
    assert [game.mode for game in Book(disk).games()] == ["roundup", "stampede"]
    assert len(unfinished(disk)) == 2
    assert replayed(tmp_path / "a.demo").result() == live.program.summary()
    latest = Book(disk).demo_path(Book(disk).games()[0].id)
    assert replayed(latest).result() == live.program.summary()


def test_games_that_were_put_aside_can_each_be_ridden_on(tmp_path):
    live = Live(tmp_path)
    live.send("c x 1 1 n")
    score, first = live.score_a_row(), live.program.summary()
    upcoming = live.game.shoe
    assert "waits in F2" in live.send(F2, "2")
    assert live.game.shoe is not upcoming
    live.send("down")
    second = live.program.summary()
    offers = live.send(F2, "3", F2, "u")
    live.send("r" if "Classic" in offers else "n r")
    assert (live.game.mode, live.program.summary()) == ("classic", first)
    live.send("esc enter T e x enter")
    assert live.program.state.newest[:2] == ("Tex", score)
    live.send("r" if "Stampede" in live.send(F2, "u") else "n r")
    assert (live.game.mode, live.program.summary()) == ("stampede", second)


def test_a_score_that_is_not_signed_yet_waits_too(tmp_path):
    live = Live(tmp_path)
    live.send("c x 1 1 n")
    score = live.score_a_row()
    assert "waits in F2" in live.send("esc", F2, "2")
    live.send(F2, "u c enter A l", F2, "1")
    assert ("Al", score) in [entry[:2] for entry in live.program.state.start.entries]
    assert "Al " in live.send(F2, "l")
    assert [game.score for game in Book(disk).games()] == [score]


def test_a_daily_that_was_begun_goes_on():
    live = Live()
    live.send(F2, "4 down")
    begun = live.program.summary()
    live.send(F2, "4", F2, "1", F2, "4")
    assert (live.program.summary(), any(map(any, begun["chutes"]))) == (begun, True)


def test_a_game_that_cannot_be_saved_is_not_put_aside(monkeypatch):
    live = Live()
    forbid_writing(monkeypatch, disk.data_folder(), errno.ENOSPC)
    assert "NOT SAVED" in live.send("c x 1 1 n down", F2, "2")
    live.send("s")
    assert live.game.mode == "classic"
    live.send(F2, "2 l")
    assert live.game.mode == "stampede"
    assert "Unfinished game" not in live.send(F2)


def test_a_game_that_is_left_without_saving_is_not_said_to_wait(monkeypatch):
    live = Live()
    forbid_writing(monkeypatch, disk.data_folder(), errno.ENOSPC)
    assert "waits in F2" not in live.send("c x 1 1 n down", F2, "n l")


@pytest.mark.parametrize("use", [{}, IN_A_LOOK])
def test_watching_pauses_and_changes_speed_and_leaves_the_game_alone(use):
    live = Live(None, use)
    live.send("c x 2 1 n")
    live.let_the_computer_play(20)
    live.send("esc enter p 1 1 n")
    before = live.send("p")
    assert "classic" in live.send(F2, "r")
    assert "0:00/" in live.send("enter")
    assert "0:02/" in live.ticks(36)
    live.send("enter")
    assert " CARD " in live.ticks(36)
    live.send("enter up up")
    assert "x4 0:10" in live.ticks(36)
    assert "THE END" in live.ticks(200)
    assert live.send("esc esc esc") == before


def test_a_missing_demo_is_named():
    live = Live()
    assert "No game" in live.send(F2, "w")
    live.send("esc c x 1 1 n esc")
    (path,) = Book(disk).demos.iterdir()
    path.unlink()
    live.send(F2, "w")
    assert path.name in live.logged[-1]


def test_the_manual_scrolls_to_its_end_by_mouse_and_keys():
    live = Live()
    row = next(at for at, line in enumerate(live.send(F2).split("\n")) if "Manual" in line)
    assert "Rider's Manual" in live.send(Click(60, row))
    end = live.send("pgdn " * 9)
    assert "Setup" in end
    assert live.send("down") == end != live.send("up")


def test_a_gamepad_and_a_terminal_reach_the_door():
    live = Live()
    shown = [live.send(PadButton.BACK) for _ in range(3)]
    assert [("SETUP" in text, "FRONT DOOR" in text) for text in shown] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    assert KeyReader().read(b"\x1bOQ\x1b[12~", 0) == [F2, F2]


@pytest.mark.parametrize("use", [{}, IN_A_LOOK])
def test_the_exhibition_disturbs_nothing(tmp_path, use):
    watched, direct = Live(None, use, record=tmp_path / "a.demo"), Live(None, use)
    title = watched.send("c")
    assert watched.ticks(IDLE_TICKS - 1) == title
    pictures = {watched.ticks(40) for _ in range(5)}
    assert len(pictures) == 5
    assert all("The champion is riding" in picture for picture in pictures)
    assert Book(disk).games() == []
    assert watched.send("x 1 1 n down") == direct.send("c x 1 1 n down")
    watched.close()
    assert replayed(tmp_path / "a.demo").result() == watched.program.summary()


def test_every_row_has_its_own_key_and_fits():
    live = Live(others=[(CARIBSTUD, None)])
    shown = live.send("c x 4 1 n", F2, "2", F2)
    items = live.home()._items
    assert len({"y", *(item.key for item in items)}) == len(items) + 1  # Y is the platform's.
    assert all(f"{item.key.upper()}  {item.label} " in shown for item in items)
    assert max(len(item.note) for item in items) <= 70
