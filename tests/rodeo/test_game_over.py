"""The game-over panel, the celebration, and what else only live play shows."""

import re

import pytest

from ropo_dos.engine.worker import finish
from ropo_dos.games.rodeo import options, sounds
from ropo_dos.games.rodeo.model import game as game_model
from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS
from ropo_dos.games.rodeo.par import Buckle, work_out_par
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.scenes.base import SceneName
from ropo_dos.games.rodeo.views import CHEER_TICKS, Summary
from ropo_dos.pc.events import Click
from ropo_dos.pc.program import View, picture
from ropo_dos.poker.cards import parse_cards
from ropo_dos.storage import disk
from ropo_dos.ui.controls import Hotkey, PadButton
from tests.rodeo.test_scenes import is_mono
from tests.support.commands import SAMPLES
from tests.support.live import Live, replayed
from tests.support.looks import LOOK, edited
from tests.support.playing import ROW, ROYAL, rodeo, table

IN_A_LOOK = {options.LOOK: "learned", "look_folder": str(LOOK)}


def ended(keys="c x 1 1 n", use=None, **more):
    live = Live(None, use, **more)
    live.send(keys)
    live.score_a_row()
    live.send("esc")
    live.ticks(1)
    return live


@pytest.mark.parametrize("chutes", CHUTE_COUNTS)
@pytest.mark.parametrize("monitor", "cm")
@pytest.mark.parametrize("look", ["ours", "learned", "centred"])
def test_the_panel_hides_no_card(chutes, monitor, look, tmp_path):
    folder = {"ours": None, "learned": LOOK}.get(look)
    if look == "centred":
        row = "[[{}, 20], [{}, 20], [{}, 20], [{}, 20]]".format
        folder = edited(tmp_path, row(16, 32, 48, 64), row(8, 24, 40, 56))
    played = rodeo(f"{monitor} x {chutes} 1 n esc +{CHEER_TICKS}", "rows 7", look=folder)
    played.program.state.summary = Summary(0, "", False, "", ())
    played.game.abandoned = None
    for chute in played.game.chutes:
        for pile in chute:
            pile += parse_cards("7H") * 7
    assert played.text[80:].count("♥") == 35 * chutes
    assert ("PAR" in played.text, is_mono(played.screen)) == (True, monitor == "m")


@pytest.mark.parametrize(
    ("par", "words"),
    [
        (None, r"PAR +\.\.\."),
        (200 * 100 // Buckle.BRONZE + 1, "NO BUCKLE.*Bronze at 201"),
        (200 * 100 // Buckle.BRONZE, "BRONZE.*Silver at"),
        (200 * 100 // Buckle.SILVER, "SILVER.*Gold at"),
        (199, "GOLD.*You beat him"),
    ],
)
def test_the_buckle_and_the_next_one_to_win(par, words):
    played = table(f"{ROW} esc", ROYAL)
    played.program.state.summary = Summary(par, "", False, "", ())
    assert re.search(words, played.text, re.DOTALL)


def test_it_gives_par_and_leads_to_his_game_and_the_review_and_back():
    live = ended()
    panel = live.draw()
    assert re.search(rf"PAR +{finish(work_out_par(live.game)).score}\b", panel)
    assert ("BEST!" in panel, "Copy" in panel) == (False, False)
    assert "Take over" in live.send("v")
    assert live.send("esc") == panel
    assert "COSTLIEST" in live.send("t")
    assert live.send("esc") == panel


def test_a_key_that_comes_before_par_waits_for_it():
    live = Live()
    live.send("c x 1 1 n down esc t")
    assert "COSTLIEST" in live.ticks(1)


@pytest.mark.parametrize("go_on", ["esc", "enter", Click(3, 23), PadButton.A, PadButton.B])
def test_every_way_on_asks_for_the_name_and_is_recorded(go_on, tmp_path):
    live = ended(record=tmp_path / "a.demo")
    live.program.state.start.entries.clear()
    assert "CALL YOU" in live.send(go_on)
    live.send("T enter")
    live.close()
    assert replayed(tmp_path / "a.demo").playback.program.showing is live.program.showing


def test_playing_again_signs_the_ledger_and_asks_for_a_name_only_once(tmp_path):
    live = ended("m x 1 2 y")
    live.program.state.start.entries.clear()
    first = live.game
    assert "CALL YOU" in live.send("r")
    live.send("T enter")
    second = live.game
    assert (second is first, second.over, second.dealer) == (False, False, first.dealer)
    second.score = 9000
    live.send("esc", Click(3, 20))
    state = live.program.state
    assert (live.game.dealt, live.game.over, state.speaker.on, state.mono) == (1, 0, 0, 1)
    live.close()
    assert Live().program.state.start.entries[0][:2] == ("T", 9000)
    assert len(Book(disk).games()) == 3


def test_a_resumed_daily_is_copied_and_played_again_as_one(tmp_path):
    first = Live(None, {"daily": True})
    first.send("c x n down")
    first.die()
    live = Live(record=tmp_path / "a.demo")
    live.send("c")
    live.ticks(1)
    live.send("c")
    assert (live.copied[0].startswith("Rodeo Poker daily"), live.logged) == (True, [])
    live.send("r")
    assert (live.game.shoe.seed, live.game.over) == (first.game.shoe.seed, False)
    assert ("is practice" in live.draw(), live.logged) == (True, [])
    live.close()
    assert replayed(tmp_path / "a.demo").result() == live.program.summary()
    assert "\n0 esc" not in (tmp_path / "a.demo").read_text()


def test_in_an_old_demo_the_panels_keys_still_do_nothing():
    played = table(f"{ROW} esc esc r v t c click:3:23 enter A enter", ROYAL, "menu pointing")
    assert played.program.state.start.entries[0][:2] == ("A", 200)


@pytest.mark.parametrize("look", [None, LOOK])
def test_only_the_last_card_of_a_roundup_is_celebrated(look, monkeypatch):
    monkeypatch.setattr(game_model, "ROUNDUP_CARDS", 7)

    def roundup(keys, chutes=2):
        return table(keys, "rows 7", "mode roundup", menu=f"{chutes} 1 n", look=look)

    six = "down +2 " * 6
    done = roundup(f"{six} down")
    assert ("whole herd" in done.text, "GAME OVER" in done.text) == (True, False)
    assert done.tunes[-1] == sounds.TUNES[sounds.COMPLETED]
    later = roundup(f"{six} down +8").program
    assert picture(later, View()) != done.screen == picture(later, View(steady=True))
    text = roundup(f"{six} down +{CHEER_TICKS}").text
    assert ("whole herd" in text, "100 CARDS!" in text) == (False, True)
    for cut_short in roundup(f"{six} esc +40"), roundup(f"{six} down +40", chutes=1):
        assert "GAME OVER" in cut_short.text


@pytest.mark.parametrize("use", [{}, IN_A_LOOK])
def test_the_title_offers_f2_on_the_screen_but_not_on_the_page(use):
    live = Live(None, use)
    shown, page = live.send("c"), picture(live.program, View()).text()
    assert ("Press F2 for the daily" in shown, "F2" in page) == (True, False)
    assert all(word in shown for word in re.findall(r"\w+", page))


@pytest.mark.parametrize("event", [Hotkey.SETUP, Hotkey.HOME, Hotkey.MUTE])
def test_overlays_and_toasts_follow_the_answer_m_and_log_nothing(event):
    live = Live()
    live.send("m x 1 1 n", event)
    assert (is_mono(live.screen), live.logged) == (True, [])


def test_the_released_demo_of_the_panels_messages_keeps_its_result():
    program = replayed(SAMPLES / "released/game-over-1/rodeo.demo").playback.program
    assert [entry[:2] for entry in program.state.start.entries] == [("Tex", 200)]
    assert (program.game.score, program.showing.name) == (0, "LEGENDS")


@pytest.mark.parametrize("late", [PadButton.A, PadButton.B, PadButton.RIGHT])
def test_a_gamepads_late_press_leaves_the_panel_as_it_is(late):
    live = Live()
    live.send("c x 1 1 n")
    while not live.game.over:
        live.ticks(2)
        live.send(PadButton.A)
    live.ticks(4)
    assert "View champion" in live.send(late)
    live.ticks(18)
    live.send(PadButton.A)
    assert live.program.showing is SceneName.LEGENDS


@pytest.mark.parametrize("seeded", [False, True])
def test_the_champions_game_gives_away_no_cards_that_can_take_a_best(tmp_path, seeded):
    live = Live(None, {"mode": "roundup"}, seeded=seeded, record=tmp_path / "a.demo")
    live.send("c x 4 1 n esc")
    his = live.game.again().shoe
    live.send("r")
    assert (live.game.falling == his.draw() and live.game.shoe.peek() == his.draw()) == seeded
    live.send("down")
    live.close()
    assert replayed(tmp_path / "a.demo").result() == live.program.summary()


def test_the_released_demo_of_a_new_shoe_keeps_its_result():
    program = replayed(SAMPLES / "released/new-shoe-1/rodeo.demo").playback.program
    assert program.summary()["chutes"] == [[[], [], ["JS", "9C", "4C"], [], []]]
