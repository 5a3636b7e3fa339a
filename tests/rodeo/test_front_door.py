"""The F2 overlay, and the champion on the title."""

import pytest

from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.live.companion import IDLE_TICKS
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.hosts.terminal.keys import KeyReader
from ropo_dos.pc.events import Click
from ropo_dos.storage import disk
from ropo_dos.ui.controls import Hotkey, PadButton
from tests.support.live import Live, replayed
from tests.support.looks import LOOK

F2 = Hotkey.HOME
IN_A_LOOK = {options.LOOK: "learned", "look_folder": str(LOOK), options.RULES["rows"]: 7}


def test_a_mode_holds_from_the_next_game_and_a_recording_follows(tmp_path):
    live = Live(record=tmp_path / "a.demo")
    live.send("c x 1 1 n", F2, "2")
    assert (live.game.mode, "next game" in live.draw()) == ("classic", True)
    assert "STAMPEDE" in live.send("esc enter p")
    live.send("2 1 n")
    assert live.game.mode == "stampede"
    live.send("esc enter p", F2, "4 n down esc enter p", F2, "1 1 1 n down")
    live.close()
    assert [game.mode for game in Book(disk).games()] == [
        "classic",
        "roundup",
        "stampede",
        "classic",
    ]
    assert replayed(tmp_path / "a.demo").result() == live.program.summary()
    assert (
        replayed(Book(disk).demo_path(Book(disk).games()[0].id)).result() == live.program.summary()
    )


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
