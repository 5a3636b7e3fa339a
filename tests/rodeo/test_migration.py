"""A demo from before the menu took arrows and clicks keeps its result."""

import copy

import pytest

from ropo_dos.app.scenes import script
from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.worker import finish
from ropo_dos.games.rodeo.demos import migrate
from ropo_dos.pc.events import Key
from tests.support.playing import rodeo

AGAIN = "c x 3 2 y left +2 esc enter p"


def migrated(keys, headers=""):
    return finish(migrate(parse_demo(script("rodeo", headers, keys))))


@pytest.mark.parametrize(
    "ignored", ["right enter", "up", "enter", "s", "S", "click:46:4", "r tab esc", "click:9:10"]
)
@pytest.mark.parametrize("before", ["c x", AGAIN, f"{AGAIN} 1 1 n +9 down esc enter P"])
def test_what_the_old_menu_ignored_stays_ignored(before, ignored):
    played = rodeo(f"{before} {ignored} 4 enter down 1 right enter left down")
    assert (len(played.game.chutes), played.game.dealer, played.program.speaker.on) == (4, 1, True)
    assert (played.game.place.column, played.game.falling) == (1, None)
    assert not played.program.state.start.registered


def test_the_same_keys_keep_their_meaning_outside_the_menu():
    keys = "left enter 1 1 enter left s tab p s esc enter p"
    assert migrated(keys).events == parse_demo(script("rodeo", "", keys)).events


def test_a_demo_is_migrated_once_and_its_original_is_left_alone():
    old = parse_demo(script("rodeo", "", "c x +3 click:46:4 +2 right +1"))
    kept, new = copy.deepcopy(old), finish(migrate(old))
    assert old == kept
    assert (list(new.ticks), new.events[-1], new.end) == ([0, 0, 5], Key("other"), 6)
    assert finish(migrate(new)) is new


def test_a_demo_of_today_keeps_its_arrows():
    assert migrated("c x right", "menu pointing").events[-1] == Key("right")


def test_an_old_game_inside_a_new_demo_is_migrated_too():
    saved = script("rodeo", "", "c x right enter 4 1 n").replace("\n", "\\n")
    assert len(rodeo("", "menu pointing", f'0 set resume "{saved}"').game.chutes) == 4
