"""What changed with the second save and later controls, and what old files keep."""

import json
import re

import pytest

from ropo_dos import api
from ropo_dos.app.scenes import script
from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.worker import finish
from ropo_dos.games.caribstud import saves
from ropo_dos.games.caribstud.migration import migrate
from ropo_dos.games.caribstud.program import CaribStud
from ropo_dos.support.errors import RopoError
from tests.support.commands import SAMPLES
from tests.support.hosting import Bench
from tests.support.playing import stud

NEW, ROYAL = "controls 3", "deck AS KS QS JS TS"
SECOND = SAMPLES / "released/caribstud-2"


def test_a_first_save_keeps_every_field_and_has_the_additions_off():
    text = (SAMPLES / "released/1/CARIBSTD.SAV").read_text()
    added = {"version": 2, "quiz": False, "sort": False, "mistakes": [], "best_streak": 0}
    assert json.loads(saves.to_json(saves.from_json(text))) == json.loads(text) | added


def test_the_second_save_and_its_demo_still_open_whole():
    text = (SECOND / "CARIBSTD.SAV").read_text()
    state = saves.from_json(text)
    assert json.loads(saves.to_json(state)) == json.loads(text)
    assert (state.quiz, state.sort, bool(state.mistakes), bool(state.hand)) == (1, 1, 1, 1)
    assert api.replay(SECOND / "caribstud.demo").result["bankroll"] == state.bankroll


@pytest.mark.parametrize("key", "qgkvyQ")
@pytest.mark.parametrize("before", ["", "m", "enter x"])
def test_an_old_demo_ignores_the_new_keys(before, key):
    assert stud(f"{before} {key} +5").screen == stud(f"{before} +5").screen
    assert stud(f"{before} {key} +5", NEW).screen != stud(f"{before} +5", NEW).screen


def test_an_old_demos_clicks_land_where_they_did():
    assert stud("click:36:24").result["hands_dealt"] == 1
    assert stud("m click:35:17").program.finished
    open_after = [
        bool(stud(f"enter b click:{place}", ROYAL).program.dialog)
        for place in ("40:15", "40:19", "40:11")
    ]
    assert open_after == [True, False, False]
    assert not stud("enter b click:40:15", ROYAL, NEW).program.dialog


def test_an_old_demos_arrows_pass_over_the_menus_new_rows():
    assert stud("m " + "down " * 10 + "enter").program.finished
    assert stud("m up up up").screen == stud("m " + "up " * 8, NEW).screen


def test_an_old_demos_clicks_find_the_buttons_of_dialogs_that_have_changed():
    assert [stud(f"enter click:{at}:14", "bankroll 14").result["bankroll"] for at in (30, 50)] == [
        514,
        14,
    ]
    assert [bool(stud(f"m i click:40:{row}").program.dialog) for row in (20, 21)] == [False, True]


@pytest.mark.parametrize(
    ("then", "now"),
    [
        ("k b r enter d", "k enter b enter d"),
        ("m k b esc click:36:24 d", "k enter b esc k enter d"),
        ("k click:26:24", "k enter g"),
        ("k click:38:24 enter b", "k esc enter b"),
        ("k click:56:24", "k enter"),
    ],
)
def test_a_demo_of_the_second_controls_passes_over_the_rules(then, now):
    old, new = stud(then, "controls 2"), stud(now, NEW)
    assert (old.screen, old.program.table.state) == (new.screen, new.program.table.state)


def test_the_demo_of_the_third_controls_keeps_its_result():
    played = api.replay(SAMPLES / "released/caribstud-3/caribstud.demo")
    assert (played.result["hands_dealt"], played.result["bankroll"]) == (1, 495)


def test_a_migration_leaves_its_input_and_a_demo_of_today_alone():
    text = script("caribstud", "controls 1", "q m up enter")
    old = parse_demo(text)
    new = finish(migrate(old))
    assert (old == parse_demo(text), new == old, finish(migrate(new)) is new) == (True, False, True)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("bankroll", ..., "bankroll is missing"),
        ("bankroll", True, "bankroll cannot be True"),
        ("jackpot", 9999, "jackpot cannot be 9999"),
        ("version", "2", "version cannot be '2'"),
        ("statistics won", ..., "statistics has no won"),
        ("statistics won", 1.0, "statistics.won cannot be 1.0"),
        ("statistics player PAIR", -1, "statistics.player['PAIR'] cannot be -1"),
        ("hand player", "AS", "hand.player has 1 cards, not 5"),
        ("hand player", 7, "hand.player is of the wrong type"),
        ("hand player", "AS AS 2C 3C 4C", "hand is wrong: AS is there twice"),
    ],
)
def test_a_damaged_save_names_its_faulty_key(path, value, message):
    saved = inner = json.loads((SECOND / "CARIBSTD.SAV").read_text())
    *parents, key = path.split()
    for parent in parents:
        inner = inner[parent]
    inner[key] = value
    if value is ...:
        del inner[key]
    with pytest.raises(RopoError, match=re.escape(f"it is damaged ({message}")):
        saves.from_json(json.dumps(saved))


def test_only_yes_buys_chips_when_the_player_is_short():
    def bankroll(keys, *headers):
        return stud(keys, "bankroll 14", *headers).result["bankroll"]

    assert bankroll("enter b enter b enter enter enter d b space", NEW) == 14
    assert (bankroll("enter y", NEW), bankroll("enter b")) == (514, 514)


@pytest.mark.parametrize("controls", ["controls 1", NEW])
def test_the_jackpot_hides_no_card(controls):
    shown, closed = (stud(f"enter b +12 {key}", ROYAL, controls) for key in ("", "enter"))
    assert ("JACKPOT WINNER" in shown.text, "WINNER" in closed.text) == (True, False)
    for top in (1, 13):
        assert shown.screen.tile(0, top, 80, 9) == closed.screen.tile(0, top, 80, 9)


def test_the_hosts_hint_hides_nothing_of_the_buttons():
    bench = Bench(CaribStud(1, saves.Start()))
    hinted = bench.screen
    assert ("F1 Setup" in hinted.text(), "F1 Setup" in bench.send("x")) == (True, False)
    assert hinted.tile(0, 0, 80, 24) == bench.screen.tile(0, 0, 80, 24)
    assert not set(bench.screen.text().split("\n")[24]) & set("▀▄█─")
