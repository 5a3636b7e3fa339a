"""Real windows under Xvfb, with real key presses and clicks."""

import os
import signal
import subprocess

import numpy as np
import pytest
from xserver import XServer, until

from ropo_dos.games.caribstud import saves
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import VGA
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui import options
from tests.support.commands import CARIBSTUD, ROPO, SAMPLES, needs, needs_x
from tests.support.hosting import all_settings
from tests.support.pictures import load
from tests.support.playing import PAYING_SEED
from tests.support.watching import Watched

pytestmark = needs_x

PAYING_GAME = [*ROPO, "--seed", str(PAYING_SEED)]


def test_a_game_through_to_a_saved_score_and_its_replay(ropo, tmp_path):
    with XServer() as x:
        x.env["SDL_AUDIODRIVER"] = "none such"
        game = Watched(x, [*PAYING_GAME, "--dir", tmp_path], tmp_path / "a.demo")
        assert x.geometry(game.window) == x.size
        game.score_a_row()
        game.keys("s", "s")
        x.xdotool("keydown", "Escape", "sleep", 0.9, "keyup", "Escape")
        game.keys("Return")
        game.sees("CALL YOU")
        x.xdotool("type", "--delay", 80, "Tex #1")
        game.keys("Return")
        game.sees("is now legend")
        game.keys("ctrl+F5", "q")
        assert game.process.wait(20) == 0
    (entry,) = ropo("ledger", "--dir", tmp_path, "--json").json["entries"]
    replayed = ropo("replay", game.demo, "--json", "--bin", tmp_path / "last.bin").json
    assert (entry["name"], entry["score"]) == ("Tex #1", replayed["score"])
    assert game.events().count("esc") == 1
    shot = data_folder() / "screenshots/shot-001.bin"
    assert (tmp_path / "last.bin").read_bytes() == shot.read_bytes()


def test_a_held_down_drops_one_card_and_a_kill_signal_saves_the_score(ropo, tmp_path):
    all_settings().save({"display.picture": "whole-number"})
    with XServer(720, 400) as x:
        game = Watched(x, [*PAYING_GAME, "--dir", tmp_path], tmp_path / "a.demo")
        game.score_a_row()
        game.card_falls(6)
        x.xdotool("keydown", "Down")
        until(lambda: game.events().count("down") >= 6, "the drop")
        # Down stays held until the next card is two rows down or more, long after a repeat is due.
        later = [raster.rgb(game.replay(2 + 14 * rows).frame(), VGA) for rows in range(2, 8)]
        until(lambda: any(np.array_equal(x.pixels(), frame) for frame in later), "its fall")
        x.xdotool("keyup", "Down", "keydown", "Left")
        until(lambda: game.events().count("left") > 8, "Left to repeat")
        game.process.terminate()
        assert game.process.wait(20) == 0
    assert game.events().count("down") == 6
    assert ropo("ledger", tmp_path, "--json").json["entries"][0]["name"] == "STRANGER"


@pytest.mark.parametrize("name", ["SIGQUIT", "SIGHUP"])
def test_other_signals_save_the_score_too(ropo, tmp_path, name):
    with XServer() as x:
        game = Watched(x, [*PAYING_GAME, "--dir", tmp_path], tmp_path / "a.demo")
        game.score_a_row()
        game.card_falls(6)
        game.process.send_signal(getattr(signal, name))
        assert game.process.wait(20) == 0
    assert ropo("ledger", tmp_path, "--json").json["entries"][0]["name"] == "STRANGER"


@needs("openbox")
def test_full_screen_and_back_under_a_window_manager(tmp_path):
    with XServer(1920, 1080, manager=True) as x:
        game = Watched(x, ROPO, tmp_path / "a.demo")

        def becomes(*size):
            until(lambda: x.geometry(game.window) == size, f"a window of {size}")
            game.runs_for(6)  # The game keeps a size only once it has lasted.
            assert x.geometry(game.window) == size

        def lit_edges():
            lit = np.flatnonzero(x.pixels()[-1].any(axis=1)).tolist()
            return lit[:1] + lit[-1:]

        until(lambda: lit_edges() == [240, 1679], "a 4:3 picture of the screen's height")
        becomes(1920, 1080)
        game.keys("alt+Return")
        becomes(960, 720)
        x.xdotool("windowsize", game.window, 1100, 600)
        becomes(1100, 600)
        game.keys("alt+KP_Enter")
        becomes(1920, 1080)
        x.xdotool(
            "keydown", "alt", "keydown", "Return", "sleep", 1.2, "keyup", "Return", "keyup", "alt"
        )
        becomes(1100, 600)
        x.xdotool("windowsize", game.window, 800, 640)
        becomes(800, 640)
        game.keys("Shift_L", "Control_R", "alt+F4")
        assert game.process.wait(20) == 0
    assert [event for event in game.events() if event != "suspend"] == ["close", "end"]
    saved = all_settings()
    assert [saved[o] for o in (options.FULLSCREEN, options.WIDTH, options.HEIGHT)] == [
        False,
        800,
        640,
    ]


def test_full_screen_and_back_with_no_window_manager(tmp_path):
    with XServer(1280, 1024) as x:
        game = Watched(x, [*ROPO, "--windowed"], tmp_path / "a.demo")
        for size in (x.size, (960, 720), x.size):
            game.keys("alt+Return")
            assert until(lambda size=size: x.geometry(game.window) == size, f"a window of {size}")
        assert until(lambda: x.pixels()[980, [0, -1]].all(axis=0).any(), "the picture to fill it")


def test_the_window_shows_the_frame_and_another_window_pauses_play(tmp_path):
    all_settings().save({"display.picture": "whole-number", "display.blink": False})
    with XServer(720, 400) as x:
        game = Watched(x, ROPO, tmp_path / "a.demo")
        game.keys("c", "space", "2", "1", "n")
        game.sees("RATES")
        viewer = x.start([*ROPO, "screen", SAMPLES / "screens/bsave.scr"])
        x.focus("bsave")
        game.sees("PAUSED")
        x.xdotool("key", "Escape")
        assert viewer.wait(20) == 0
        x.focus("Rodeo Poker")
        frame = raster.rgb(game.replay().frame(), VGA)
        assert until(lambda: np.array_equal(x.pixels(), frame), "the frame")
        game.keys("ctrl+F5")
        until((data_folder() / "screenshots/shot-001.bin").exists, "a screenshot")
    assert np.array_equal(load(data_folder() / "screenshots/shot-001.png"), frame)


def test_a_replay_in_real_time_ends_by_itself_and_saves_nothing(tmp_path, home):
    (tmp_path / "a.demo").write_text("ropo-demo 1\n0 c\n9 end\n")
    with XServer() as x:
        process = x.start([*ROPO, "replay", tmp_path / "a.demo"])
        until(lambda: x.pixels().any(), "a picture")
        assert process.wait(20) == 0
    assert not (home / "config").exists()
    assert not (home / "data").exists()


def test_a_start_up_error_shows_when_there_is_no_console():
    with XServer() as x:
        process = x.start([*ROPO, "--dir", os.devnull], stderr=subprocess.DEVNULL)
        x.focus("ropo")
        until(lambda: x.pixels().any(), "the message")
        x.xdotool("key", "Return")
        assert process.wait(20) == 2


def test_caribstud_by_mouse_survives_a_kill_in_the_middle_of_a_hand(tmp_path):
    def click(column, row):
        x.xdotool("mousemove", 160 + column * 12 + 6, int((row + 0.5) * 720 / 25), "click", 1)

    def saved():
        return saves.from_json((data_folder() / "CARIBSTD.SAV").read_text())

    with XServer(1280, 720) as x:
        game = Watched(x, CARIBSTUD, tmp_path / "a.demo", "CaribStud")
        game.runs_for(1)  # SDL drops a click that comes together with the focus.
        click(27, 23)
        game.sees("$10 ")
        click(36, 23)
        hand = until(lambda: saved().hand, "the deal")
        game.process.kill()
        game.process.wait()
        again = Watched(x, CARIBSTUD, tmp_path / "b.demo", "CaribStud")
        again.sees("as you left it")
        assert again.replay().playback.program.table.state.hand == hand
        again.runs_for(1)
        click(60, 23)
        until(lambda: not saved().hand, "the drop")
    assert (saved().bankroll, saved().statistics.dropped) == (490, 1)
    assert again.replay().playback.program.table.state == saved()
