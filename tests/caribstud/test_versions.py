"""What changed with the second save and the second controls, and what old files keep."""

import json

import pytest

from ropo_dos import api
from ropo_dos.games.caribstud import saves
from ropo_dos.games.caribstud.program import CaribStud
from tests.support.commands import SAMPLES
from tests.support.hosting import Bench
from tests.support.playing import stud

NEW, ROYAL = "controls 2", "deck AS KS QS JS TS"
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


@pytest.mark.parametrize("key", "qgkvy")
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
