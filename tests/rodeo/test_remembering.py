"""What lasts between runs: the name, the answers, the hands, and the daily's history."""

import json
import shutil
from collections import Counter
from datetime import date, datetime
from pathlib import Path

import pytest

from ropo_dos.games.rodeo.aids import Aids
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.dailies import History, result_text
from ropo_dos.games.rodeo.saves.record import GameRecord, bests
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.pc.events import Click
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import SAMPLES
from tests.support.live import Live, replayed

RELEASED = SAMPLES / "released"
GAME = GameRecord(
    *("20261229-120000-abcdef", "2026-12-29T12:05:00+00:00", "roundup", "2026-12-29", 3, "LUKE"),
    *(False, 1240, 100, 15, "FULL HOUSE", 300, "", "ours", ""),
)


def signed(folder, keys, record=None):
    """Play a game that makes the ledger, and give these keys to the name prompt."""
    live = Live(folder, record=record)
    live.send("c x 1 1 n")
    live.score_a_row()
    live.send("esc enter", keys)
    live.close()
    return live.program.state.newest.name


def daily(cards=0):
    live = Live(None, {"daily": True})
    live.send("c x n")
    live.let_the_computer_play(cards)
    return live


def hands_by_replay(games):
    results = (replayed(Path(game["demo"])).result() for game in games)
    return Counter(hand for result in results for hand in result["hands"])


@pytest.mark.parametrize(
    ("keys", "name", "next_time"),
    [
        ("enter", "Al#1", "Al#1"),
        ("B o enter", "Bo", "Bo"),
        ("backspace enter", "STRANGER", "Al#1"),
        ("esc", "STRANGER", "Al#1"),
    ],
)
def test_the_name_is_offered_again_and_an_empty_one_is_a_stranger(tmp_path, keys, name, next_time):
    signed(tmp_path, "A l # 1 enter")
    assert signed(tmp_path, keys, tmp_path / "run.demo") == name
    assert replayed(tmp_path / "run.demo").playback.program.state.newest.name == name
    assert signed(tmp_path, "enter") == next_time


def test_in_an_old_demo_a_second_game_starts_with_no_name(tmp_path):
    game = "{0} left\n{0} left\n{0} down\n{1} left\n{1} down\n{2} down\n{3} right\n{3} down\n"
    game += "{4} right\n{4} right\n{4} down\n{5} esc\n{5} enter\n"
    first, second = game.format(*range(0, 12, 2)), game.format(*range(20, 32, 2))
    deck = "deck " + "AS AH AD 2C 3C " * 2
    between = "10 A\n10 enter\n10 p\n20 1\n20 1\n20 n\n"
    text = f"ropo-demo 1\n{deck}\n0 c\n0 x\n0 1\n0 1\n0 n\n{first}{between}{second}30 enter\n"
    (tmp_path / "old.demo").write_text(text)
    entries = replayed(tmp_path / "old.demo").playback.program.state.start.entries
    assert [entry.name for entry in entries] == ["A", "STRANGER"]


def test_a_name_of_full_length_can_be_typed_over(tmp_path):
    assert signed(tmp_path, "W " * 30 + "enter") == "W" * 22
    assert signed(tmp_path, "B enter") == "B"


def test_the_answers_last_between_runs_and_a_daily_changes_only_the_sound(tmp_path):
    first = Live(None)
    first.send("c x 3 2 n")
    first.close()
    quiet = Live(None, {"daily": True})
    quiet.send("c x y")
    quiet.close()
    again = Live(None, record=tmp_path / "run.demo")
    assert "SAME AGAIN" in again.send("c x")
    again.send("enter down")
    assert (len(again.game.chutes), again.game.dealer, again.program.speaker.on) == (3, 2, False)
    again.close()
    assert replayed(tmp_path / "run.demo").result() == again.program.summary()


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "name": 5, "answers": "9 x"}'])
def test_a_damaged_memory_is_passed_over_and_begun_again(tmp_path, text):
    data_folder().mkdir(parents=True)
    (data_folder() / "rider.json").write_text(text)
    assert signed(tmp_path, "enter") == "STRANGER"
    assert json.loads((data_folder() / "rider.json").read_text())["answers"] == "1 grandma"


def test_a_newer_releases_memory_is_left_alone(tmp_path):
    data_folder().mkdir(parents=True)
    (data_folder() / "rider.json").write_text(text := '{"version": 2, "name": "Al"}')
    assert signed(tmp_path, "enter") == "STRANGER"
    assert (data_folder() / "rider.json").read_text() == text


@pytest.mark.parametrize("first_try", ["finished", "abandoned", "still running"])
def test_only_the_first_try_at_a_daily_counts(ropo, first_try):
    first = daily(cards=2)
    assert "practice" not in first.draw()
    if first_try == "finished":
        first.close()
    elif first_try == "abandoned":
        first.die()
    second = Live(None, {"daily": True})
    second.send("l" if first_try == "abandoned" else "", "c x n")
    assert "this one is practice" in second.draw()
    second.let_the_computer_play(25)
    second.die()  # The mark must outlast the run.
    Live(None, {"resume": True}).close()
    if first_try == "abandoned":
        Live(None, {"resume": True}).close()
    elif first_try == "still running":
        first.close()
    games = Book(disk).games()
    assert {game.cards: game.practice for game in games} == {3: False, 26: True}
    assert (second.game.score > 0, bests(games)) == (True, [])
    history = History(games, date.today(), disk)
    assert (history.first_try(date.today()).cards, history.streak) == (3, 1)


def test_a_new_day_has_a_new_first_try():
    live = Live(None, {"daily": True})
    for day in (1, 1, 2):
        live.date = datetime(2027, 1, day, 12)
        live.ticks(1)
        live.send("c x" if live.game is None else "p", "n esc enter")
    tries = [(game.daily, game.practice) for game in Book(disk).games()]
    assert tries == [("2027-01-02", False), ("2027-01-01", True), ("2027-01-01", False)]


@pytest.mark.parametrize(("today", "streak"), [(2, 2), (3, 2), (4, 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(today, streak):
    days = "2027-01-02", "2027-01-01", "2026-12-30", "2026-12-29", "2026-12-28", ""
    history = History([GAME._replace(daily=day) for day in days], date(2027, 1, today), disk)
    assert (history.streak, history.longest_streak, len(history.days)) == (streak, 3, 5)


def test_of_an_earlier_releases_tries_the_first_to_be_begun_counts():
    later = GAME._replace(id="20261229-120100-000000", score=2000)
    for games in ([GAME, later], [later, GAME]):
        history = History(games, day := date(2026, 12, 29), disk)
        assert (history.first_try(day), history.practice(day)) == (GAME, [later])


def test_the_result_says_how_it_was_won():
    assert result_text(GAME, 2650, 4).splitlines() == [
        "Rodeo Poker daily 2026-12-29 (3 chutes, Luke)",
        "1,240 points, par 2,650 (46%), bronze buckle",
        "100/100 cards, best hand full house, 4-day streak",
    ]
    aided = GAME._replace(aids="next card, repeat")
    assert "Luke, practice, with aids)" in result_text(aided, 0, 0)


def test_the_calendar_shows_par_and_copies_and_watches_by_mouse():
    shutil.copytree(
        RELEASED / "remembered-1", data_folder(), ignore=shutil.ignore_patterns("*.ride")
    )
    live = Live(None)
    live.date = datetime(2027, 1, 1, 12)
    assert "JANUARY 2027" in live.send(Hotkey.HOME, "d")
    assert "DECEMBER 2026" in live.send(Click(2, 2))
    shown = live.send(Click(10, 17))
    assert all(
        text in shown for text in ("TUE 2026-12-29", "Par ", "1 practice ride", "Longest: 2")
    )
    assert "THE FIRST TRY" in live.send(Click(10, 17))
    assert "Copied" in live.send("c")
    assert live.copied[0].startswith("Rodeo Poker daily 2026-12-29")
    assert "DAILY ROUNDUP" not in live.send("enter w")


def test_matters_of_access_forfeit_no_best_in_new_records_or_old(ropo):
    live = Live(None)
    live.program.state.preferences = Preferences(aids=lambda: Aids(four_colours=True))
    live.send("c x 1 1 n")
    live.score_a_row()
    live.close()
    assert len(ropo("records", "--json").json["bests"]) == 1
    old = [GAME._replace(aids="four colours, key repeat"), GAME._replace(aids="key repeat, seed")]
    assert bests([*old, GAME._replace(aids="four colours, next card")]) == old[:1]


@pytest.mark.parametrize("name", ["records-1", "records-1-noted"])
def test_the_hands_of_released_records_are_counted_from_their_demos_and_then_kept(ropo, name):
    shutil.copytree(RELEASED / name, data_folder())
    listed = ropo("records", "--json").json
    assert +Counter(listed["hands"]) == hands_by_replay(listed["games"])
    assert sum(listed["hands"].values()) == sum(game["hands"] for game in listed["games"]) > 3
    shutil.rmtree(data_folder() / "demos")
    assert ropo("records", "--json").json == listed
    assert (data_folder() / "records.db").read_bytes() == (
        RELEASED / name / "records.db"
    ).read_bytes()


def test_the_records_on_the_screen_count_earlier_games():
    shutil.copytree(RELEASED / "records-1-noted", data_folder())
    live = Live(None)
    live.send(Hotkey.HOME, "r")
    assert "earlier games are counted" in live.ticks(0)
    counts = [line[23:33].strip(" -") for line in live.send("tab tab").split("\n")[3:22]]
    assert sum(map(int, filter(None, counts))) == sum(game.hands for game in Book(disk).games())


def test_with_no_demo_and_no_tally_a_games_best_hand_still_counts(ropo):
    Book(disk).add(GAME._replace(daily=""), "")
    listed = ropo("records", "--json").json
    assert (+Counter(listed["hands"]), listed["games"][0]["hand_counts"]) == (
        {"FULL HOUSE": 1},
        None,
    )
    assert "Only the best hand is known of 1 game" in ropo("records").out


def test_the_released_memory_opens_whole_even_after_damage_to_the_records(ropo):
    shutil.copytree(RELEASED / "remembered-1", data_folder())
    listed = ropo("records", "--json").json
    pars = json.loads((data_folder() / "tallies.json").read_text())
    assert [
        (day["date"], day["par"], day["practice_tries"]) for day in listed["daily"]["days"]
    ] == [
        ("2026-12-29", pars["2026-12-29"], 1),
        ("2026-12-28", pars["2026-12-28"], 0),
    ]
    assert +Counter(listed["hands"]) == hands_by_replay(listed["games"])
    (data_folder() / "records.db").write_bytes(b"howdy")
    assert ropo("records", "--json").json == listed
    live = Live(None, {"resume": True})
    assert (live.program.state.start.name, str(live.program.state.start.answers)) == (
        "Al",
        "1 grandma",
    )
    live.close()
    assert sum(game.repeat for game in Book(disk).games()) == 2
    assert replayed(data_folder() / "run.demo").playback.program.state.newest.name == "Al"


def test_a_dailys_par_is_that_of_ropo_par_and_damaged_tallies_are_made_again(ropo):
    daily(cards=20).close()
    (data_folder() / "tallies.json").write_text("howdy")
    listed = ropo("records", "--json").json
    (game,), (day,) = listed["games"], listed["daily"]["days"]
    assert day["par"] == ropo("par", game["demo"], "--json").json["par"] > day["score"] > 0
    assert (day["game"], +Counter(listed["hands"])) == (game["id"], hands_by_replay([game]))
