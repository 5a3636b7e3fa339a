"""Records, bests, the summary and `ropo records`."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, time, timedelta
from pathlib import Path

import pytest

from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.aids import Aids
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.model.modes import Daily
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.poker.shoe import Shoe
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import SAMPLES, snapshot
from tests.support.live import Live, replayed
from tests.support.looks import LOOK


def finished(use=None, cards=40, aids=(), folder=None):
    """A game with two chutes and Grandma, left at its summary."""

    live = Live(folder, {"mode": "roundup", **(use or {})})
    live.program.state.preferences = Preferences(aids=lambda: Aids(next_card=bool(aids)))
    live.send("c x 2 1 n")
    live.let_the_computer_play(cards)
    live.program.state.preferences = Preferences(aids=Aids)
    live.send("esc")
    live.ticks(1)
    return live


def verdict(live):
    return " ".join(" ".join(line[:20] for line in live.draw().split("\n")).split())


def test_with_no_games_nothing_is_made(ropo, home):
    listed = ropo("records", "--json").json
    assert (listed["games"], listed["bests"], listed["daily"]["days"]) == ([], [], [])
    assert "No game" in ropo("records").out
    assert not home.exists()


def test_a_game_is_recorded_with_a_demo_and_leaves_a_dos_folder_alone(ropo, tmp_path):
    (dos := tmp_path / "dos").mkdir()
    (dos / "ROPO.EXE").write_bytes(b"MZ")
    before = snapshot(dos)
    live = finished(cards=100, folder=dos)
    live.close()
    (game,) = ropo("records", "--json").json["games"]
    wanted = {"mode": "roundup", "chutes": 2, "dealer": "GRANDMA", "cards": 100, "standard": True}
    assert game | wanted == game
    assert game["score"] == live.game.score > 0
    assert game["best_hand"] == live.game.best_hand.label
    assert replayed(Path(game["demo"])).result() == live.program.summary()
    assert Path(game["demo"]).name in ropo("records").out
    assert snapshot(dos) == before


def test_a_daily_is_recorded_as_one_and_its_demo_deals_its_cards(ropo):
    live = Live(None, {"daily": True})
    live.send("c x n down")
    live.close()
    (game,) = ropo("records", "--json").json["games"]
    assert (game["mode"], game["daily"]) == ("roundup", game["date"][:10])
    assert replayed(Path(game["demo"])).result() == live.program.summary()


def test_the_summary_compares_with_the_best(ropo):
    assert "score to beat" in verdict(finished(cards=30))
    best = finished(cards=60)
    assert "The old one was" in verdict(best)
    assert f"Your best is {best.game.score}" in verdict(finished(cards=30))
    listed = ropo("records", "--json").json
    assert [game["cards"] for game in listed["games"]] == [31, 61, 31]
    assert listed["bests"] == [listed["games"][1]]


def test_altered_paces_and_aids_take_no_best(ropo):
    assert "Altered rules" in verdict(finished({options.RULES["grandma"]: 91}))
    assert "Aids were on" in verdict(finished(aids=["next card"]))
    listed = ropo("records", "--json").json
    marks = [(game["rules_from"], game["aids"]) for game in listed["games"]]
    assert (marks, listed["bests"]) == ([("ours", ["next card"]), ("altered", [])], [])
    assert "score to beat" in verdict(finished({options.RULES["buck"]: 91}, cards=30))


def test_a_look_at_the_next_card_behind_f1_is_an_aid():
    live = Live()
    assert "NEXT" in live.send("c x 1 1 n", Hotkey.SETUP, "tab down right")
    live.send("right esc x down")
    live.close()
    assert [game.aids for game in Book(disk).games()] == ["next card"]


def test_learned_rules_are_standard_and_have_bests_of_their_own(ropo):
    shutil.copytree(LOOK, data_folder() / "look")
    learned = {options.RULES[name]: value for name, value in vars(load_look(LOOK).rules).items()}
    assert "score to beat" in verdict(finished({**learned, options.LOOK: "learned"}))
    assert "score to beat" in verdict(finished())
    bests = ropo("records", "--json").json["bests"]
    assert sorted(game["rules_from"] for game in bests) == ["learned", "ours"]


def test_a_game_with_a_chosen_seed_is_practice_even_after_it_is_resumed(ropo):
    first = Live(None, {"mode": "roundup"}, seeded=True)
    first.send("c x 2 1 n")
    first.let_the_computer_play(40)
    first.die()
    second = Live(None, {"resume": True})
    second.send("esc")
    assert "Practice takes" in second.ticks(1)
    listed = ropo("records", "--json").json
    (game,) = listed["games"]
    assert (game["practice"], game["standard"], game["aids"]) == (True, False, [])
    assert (game["score"] > 0, listed["bests"]) == (True, [])
    assert "score to beat" in verdict(finished(cards=30))


def test_a_seed_makes_no_practice_of_games_whose_cards_it_does_not_deal():
    first = Live()
    first.send("c x 1 1 n")
    first.die()
    Live(None, {"resume": True}, seeded=True).close()
    daily = Live(None, {"daily": True}, seeded=True)
    daily.send("c x n")
    daily.close()
    assert [game.standard for game in Book(disk).games()] == [True, True]


@pytest.mark.parametrize("before, after", [("", "esc enter p n"), ("esc enter p", "n")])
def test_after_midnight_the_next_daily_is_the_new_days(tmp_path, before, after):
    live = Live(None, {"daily": True}, record=tmp_path / "a.demo")
    live.send(f"c x n {before}")
    today = live.program.state.start.daily.day
    tomorrow = today + timedelta(1)
    live.date = datetime.combine(tomorrow, time(23, 59))
    live.ticks(3)
    live.send(after)
    assert live.game.falling == Shoe(Daily(tomorrow).seed).draw()
    live.close()
    assert [game.daily for game in Book(disk).games()] == [str(tomorrow), str(today)]
    assert replayed(tmp_path / "a.demo").result() == live.program.summary()


def test_a_front_door_left_open_past_midnight_deals_the_new_days_daily():
    live = Live()
    live.send("c", Hotkey.HOME)
    live.date = datetime.now() + timedelta(1)
    live.send("4")
    live.close()
    assert [game.daily for game in Book(disk).games()] == [str(live.date.date())]


def test_a_game_waits_while_the_records_are_from_a_newer_release(ropo):
    def set_version(version):
        with closing(sqlite3.connect(Book(disk).path)) as db:
            db.execute(f"PRAGMA user_version = {version}")

    finished().close()
    set_version(2)
    finished().close()
    assert ropo("records").refused("newer release")
    set_version(1)
    Live().close()
    assert len(Book(disk).games()) == 2


def test_the_released_records_open_and_their_demos_keep_their_scores(ropo):
    shutil.copytree(SAMPLES / "released/records-1", data_folder())
    games = ropo("records", "--json").json["games"]
    assert [game["mode"] for game in games] == ["stampede", "roundup", "classic"]
    for game in games:
        assert replayed(Path(game["demo"])).result()["score"] == game["score"] > 0
