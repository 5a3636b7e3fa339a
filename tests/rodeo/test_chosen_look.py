"""A look brings its own rules, wherever it is chosen."""

import shutil
from dataclasses import replace

import pytest

from ropo_dos.app.replays import open_replay
from ropo_dos.app.scenes import scene_demo
from ropo_dos.engine.demo import parse_demo
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.chosen import install_look
from ropo_dos.games.rodeo.look.choice import learned_folder
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import SAMPLES
from tests.support.hosting import Bench, all_settings, launch_in
from tests.support.live import Live, replayed
from tests.support.looks import LOOK, edited
from tests.support.playing import table

OURS, THEIRS = Rules(), Rules(7, 3, 15, 9, 6, after_stop=8, after_pay=36, slide=4)
IN_FOLDER = {options.LOOK: "learned", "look_folder": str(LOOK)}
SWITCH_LOOK = Hotkey.SETUP, "up right esc"
TO_DEPTH = Hotkey.SETUP, "pgup"


def write_settings(look, rules):
    """With all the rules, this is the file that an earlier release wrote."""
    path = all_settings().path
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [f"{name} = {value!r}\n" for name, value in {"look": look, **rules}.items()]
    path.write_text("version = 1\n[rodeo]\n" + "".join(lines))


def played_by(live):
    """The rules of the next game, which is then finished."""
    live.send("p 1 1 n" if live.game else "c x 1 1 n")
    live.send("esc enter")
    return live.game.rules


def marks():
    return sorted(game.rules_from for game in Book(disk).games())


@pytest.fixture
def learned():
    edited(data_folder())


def test_a_folder_brings_its_table_and_rules_and_they_are_not_altered():
    write_settings("ours", vars(OURS))
    before = all_settings().path.read_text()
    live = Live(use=IN_FOLDER)
    assert "RATES" in live.send("c x 1 1 n")
    live.send("esc enter")
    assert (live.game.rules, marks(), live.logged) == (THEIRS, ["learned"], [])
    assert all_settings().path.read_text() == before


def test_a_game_from_a_folder_is_not_altered_if_it_is_finished_without_it():
    first = Live(use=IN_FOLDER)
    first.send("c x 1 1 n down")
    first.die()
    Live().send("r x esc")
    assert marks() == ["learned"]


def test_f1_switches_the_rules_and_a_recording_follows(learned, tmp_path):
    live = Live(record=tmp_path / "a.demo")
    assert played_by(live) == OURS
    live.send(*SWITCH_LOOK)
    assert played_by(live) == THEIRS == options.rules_from(all_settings())
    live.send(*SWITCH_LOOK)
    assert played_by(live) == OURS == options.rules_from(all_settings())
    live.send(*SWITCH_LOOK, "p 1 1 n")
    live.close()
    assert replayed(tmp_path / "a.demo").playback.program.game.rules == THEIRS
    assert marks() == ["learned", "learned", "ours", "ours"]


def test_f1_shows_the_look_at_once(learned):
    live = Live()
    assert live.send("c x", Hotkey.SETUP, "up right").splitlines()[-1] == "▒" * 80
    assert "Chuck Wagon Menu" in live.send("esc")


def test_a_rule_set_by_hand_is_the_players_in_any_look_until_backspace(learned):
    live = Live(use={options.LOOK: "learned"})
    assert "8 (YOURS)" in live.send(*TO_DEPTH, "right")
    live.send("esc")
    assert played_by(live) == played_by(Live(use=IN_FOLDER)) == replace(THEIRS, rows=8)
    assert marks() == ["altered"] * 2
    live.send(*TO_DEPTH, "backspace esc")
    assert played_by(live) == THEIRS == played_by(Live(use=IN_FOLDER))


@pytest.mark.parametrize("look", ["ours", "learned"])
@pytest.mark.parametrize("own", [{}, {"buck": 2}, {"rows": 6, "rotation": "landed"}])
def test_the_rules_of_an_earlier_learn_belong_to_its_look(learned, look, own):
    write_settings(look, vars(THEIRS) | own)
    first, second = (OURS, THEIRS) if look == "ours" else (THEIRS, OURS)
    live = Live()
    assert played_by(live) == replace(first, **own)
    live.send(*SWITCH_LOOK)
    assert played_by(live) == played_by(Live()) == replace(second, **own)


@pytest.mark.parametrize(
    ("look", "stored", "expected"),
    [
        ("learned", vars(OURS), THEIRS),
        ("learned", vars(OURS) | {"rows": 7}, replace(THEIRS, rows=7)),
        ("learned", vars(THEIRS) | {"slide": 0}, replace(THEIRS, slide=0)),
        ("learned", {"rows": 8}, replace(THEIRS, rows=8)),
        ("ours", {"rows": 7}, replace(OURS, rows=7)),
        ("ours", vars(OURS) | {"rows": 7}, replace(OURS, rows=7)),
    ],
)
def test_only_what_an_earlier_release_wrote_gives_way(learned, look, stored, expected):
    write_settings(look, stored)
    assert options.rules_from(all_settings()) == played_by(Live()) == expected


def test_the_rules_of_an_earlier_learn_go_with_its_folder():
    write_settings("learned", vars(THEIRS))
    assert played_by(Live()) == OURS


def test_a_value_of_the_look_can_be_chosen_by_hand_over_old_settings(learned, ropo):
    write_settings("ours", vars(THEIRS))
    assert ropo("match", "--rows", "7").status == 0
    assert options.rules_from(all_settings()) == replace(OURS, rows=7)


def test_a_new_look_replaces_the_rules_of_an_earlier_learn(learned, tmp_path):
    write_settings("ours", vars(THEIRS) | {"buck": 2})
    new = edited(tmp_path, "grandma = 15", "grandma = 20")
    note = install_look(new, all_settings())
    assert "You have set rodeo.buck yourself" in note
    assert played_by(Live()) == replace(THEIRS, grandma=20, buck=2)
    assert load_look(learned_folder(disk).with_name("look.kept-1")).rules == THEIRS


def test_installing_a_look_only_chooses_it(tmp_path):
    assert install_look(edited(tmp_path), all_settings()) == ""
    assert played_by(Live()) == THEIRS
    assert played_by(Live(use={options.LOOK: "ours"})) == OURS


def test_the_released_settings_with_auto_rules_open(learned):
    (path := all_settings().path).parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "released/auto-rules-1/settings.toml", path)
    assert (all_settings().problems, played_by(Live())) == ([], replace(THEIRS, buck=4))


def test_f1_cannot_choose_a_look_that_is_not_there():
    live = Live()
    shown = live.send(Hotkey.SETUP, "up right")
    assert ("run `ropo learn`" in shown, "LEARNED" in shown) == (True, False)
    live.send("esc")
    assert all_settings()[options.LOOK] == "ours"


def test_f1_does_not_save_a_folder_as_the_learned_look():
    live = Live(use=IN_FOLDER)
    live.send(*SWITCH_LOOK)
    assert played_by(live) == OURS
    live.send(*SWITCH_LOOK)
    assert (played_by(live), all_settings()[options.LOOK]) == (THEIRS, "ours")


def test_a_damaged_look_is_named_and_the_game_is_ours():
    edited(data_folder(), "fall = 1", "fall = -1")
    live = Live(use={options.LOOK: "learned"})
    assert "look.toml: chutes.fall must be from 1 to 8. Using our own look." in live.logged[0]
    assert "HOW'S YOUR EYESIGHT" in live.draw()
    assert played_by(live) == OURS


def test_a_look_that_states_no_depth_plays_at_the_one_it_draws(tmp_path):
    (tmp_path / "look.toml").write_text(
        "version = 1\n[chutes]\ncard = [3, 3]\nrows = 7\ncorners = { 1 = [[40, 20]] }\n"
    )
    assert load_look(tmp_path).rules == Rules(rows=7)


def test_a_replay_keeps_the_demos_rules():
    assert table("", "rows 6", look=LOOK).game.rules == Rules(rows=6)


@pytest.mark.parametrize(
    "change", [("", ""), ("column = 3", 'column = "any"'), ("e = 4", "e = 60")]
)
def test_the_named_scenes_are_played_by_the_looks_rules(tmp_path, change):
    look = str(edited(tmp_path, *change))

    def game_of(scene):
        replay = open_replay(parse_demo(scene_demo(scene, look)), look=look)
        replay.playback.run()
        return replay.playback.program.game

    paid, over, four = map(game_of, ("paid", "over", "table4"))
    assert paid.rules == load_look(tmp_path / "look").rules
    assert (paid.score, paid.countdown, over.over, over.dealt) == (200, 36, True, 7)
    assert sum(len(pile) for chute in four.chutes for pile in chute) == 16


def test_a_look_that_is_installed_during_play_brings_its_rules(tmp_path):
    launch = launch_in(None, 7)
    with RODEO.start(launch) as started:
        bench = Bench(started.program, launch.settings, launch.worker, beside=[started.companion])
        install_look(edited(tmp_path), launch.settings)
        started.reload()
        assert "RATES" in bench.send("c x 1 1 n")
        assert started.program.game.rules == THEIRS
