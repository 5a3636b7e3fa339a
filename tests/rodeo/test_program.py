"""What the game says and can be told, and when its view is drawn."""

import subprocess
import sys

import pytest

from ropo_dos.engine.demo import spell
from ropo_dos.games.rodeo.messages import SAVE_AND_LEAVE, SIGN_AND_LEAVE, BeginGame, Setup
from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.skins.ours import pages
from ropo_dos.pc.events import Close, Key
from ropo_dos.pc.program import View, picture
from ropo_dos.support.errors import RopoError
from tests.support.commands import SAMPLES
from tests.support.looks import LOOK
from tests.support.playing import ROW, ROYAL, rodeo, table


def said(program, *events):
    """The names of all that the program says in answer to these events."""
    names = []
    for event in events:
        program.handle(Key(event) if isinstance(event, str) else event)
        names += [type(each).__name__ for each in program.said]
    return names


@pytest.mark.parametrize(
    ("keys", "events", "expected"),
    [
        ("", ["esc", "enter", "p", "enter"], "GameEnded ScoreSettled GameBegan"),
        ("", [Close()], "GameEnded ScoreSettled"),
        ("", [SAVE_AND_LEAVE], ""),
        (ROW, ["esc", "x", "enter", "T", "enter", Close()], "GameEnded NameAsked ScoreSettled"),
        (ROW, ["esc", Close()], "GameEnded ScoreSettled"),
        (ROW, ["esc", SAVE_AND_LEAVE], "GameEnded"),
        (ROW, ["esc", "enter", SIGN_AND_LEAVE], "GameEnded NameAsked ScoreSettled"),
    ],
)
def test_the_game_says_each_step_of_its_course_once(keys, events, expected):
    assert said(table(keys, ROYAL, "menu pointing").program, *events) == expected.split()


def test_a_later_game_can_be_dealt_again_from_what_was_said_as_it_began():
    program = table("down +2 down +2 esc enter p 2 3").program
    program.handle(Key("y"))
    (began,) = program.said
    twin = Rodeo(began.seed, began.start)
    twin.handle(BeginGame(began.setup))
    for _ in range(300):
        assert picture(twin, View()) == picture(program, View())
        assert twin.tick() == program.tick()
    assert twin.game.dealt > 5


@pytest.mark.parametrize(
    ("setup", "keys"),
    [
        (Setup(1, Dealer.GRANDMA), "c x 1 1 n n"),
        (Setup(3, Dealer.BUCK, jokers=True, sound=False, mono=True), "m x 3 3 y y"),
    ],
)
def test_a_demo_can_begin_a_game_without_the_menu(setup, keys):
    headers = "edition registered", "deck JK"
    told = rodeo("+40", *headers, f"0 {spell(BeginGame(setup))}")
    asked = rodeo(f"{keys} +40", *headers)
    assert (told.screen, told.sounds) == (asked.screen, asked.sounds)
    assert told.game.jokers == setup.jokers


@pytest.mark.parametrize("value", ["", "5 luke", "2 tex", "2 luke loud"])
def test_a_bad_begin_line_is_refused(value):
    with pytest.raises(RopoError, match="line 4: begin takes"):
        rodeo("", f"0 set begin {value}")


def test_an_unchanged_view_is_not_drawn_again(monkeypatch):
    program, drawn = table("").program, []
    real = pages.draw
    monkeypatch.setattr(pages, "draw", lambda *args: drawn.append(real(*args)))
    first = picture(program, View())
    picture(program, View()).put(0, 0, "An overlay draws on what it is given.", 7)
    said(program, "x")
    program.tick()
    assert (picture(program, View()), len(drawn)) == (first, 1)
    said(program, "left")
    assert (picture(program, View()) != first, len(drawn)) == (True, 2)


@pytest.mark.parametrize("look", [None, LOOK], ids=["ours", "learned"])
def test_a_tick_says_whether_a_falling_card_has_moved(look):
    program = table("", "rows 7", look=look).program
    for _ in range(60):
        before = picture(program, View())
        assert program.tick() == (picture(program, View()) != before)


def test_a_view_is_a_value_that_later_play_leaves_alone():
    program = table(ROW, ROYAL).program
    view = program.scene.view()
    before = hash(view)
    for _ in range(200):
        program.tick()
    assert (hash(view), view != program.scene.view()) == (before, True)
    assert (len(view.resting), len(view.laid)) == (0, 5)


def test_a_replay_in_a_look_needs_no_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None; from ropo_dos.cli.ropo import main; "
        "sys.exit(main(['replay', sys.argv[1], '--text', '--look', sys.argv[2]]))"
    )
    command = [sys.executable, "-c", code, SAMPLES / "released/1/rodeo.demo", LOOK]
    assert len(subprocess.check_output(command).splitlines()) == 25
