"""The loop, the setup overlay and the gamepad's picker, on a pretend host."""

import os

import pytest

from ropo_dos.app.replays import open_replay
from ropo_dos.engine.demo import opening, read_demo
from ropo_dos.engine.recording import Recorder
from ropo_dos.engine.session import Toast
from ropo_dos.engine.worker import Worker
from ropo_dos.games.caribstud import saves
from ropo_dos.games.caribstud.program import CaribStud
from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.options import RULES
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.hosts.threads import Threads
from ropo_dos.pc.events import Click, Close, Notice
from ropo_dos.pc.program import View, picture
from ropo_dos.pc.timer import TICK_HZ, Ticker
from ropo_dos.poker.cards import parse_cards
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui import options
from ropo_dos.ui.controls import Hotkey, PadButton
from ropo_dos.ui.dialogs import NO, Item, text_dialog
from tests.support.commands import posix_only
from tests.support.hosting import Bench, all_settings
from tests.support.live import Live
from tests.support.pictures import load, random_page
from tests.support.playing import stud

MOVES = ("left left", "left", "", "right", "right right")


def rodeo(setup=None, **more):
    setup = setup or RodeoStart(deck=parse_cards("AS KS QS JS TS"))
    return Bench(Rodeo(1, setup), **more)


@pytest.mark.parametrize("hertz", [30, 60, 144])
def test_cards_fall_at_the_same_rate_on_any_display(hertz):
    bench = rodeo(frame=1 / hertz)
    bench.send("c x 1 3 n")
    bench.wait(5.2)
    assert (bench.program.game.dealt, bench.program.game.place.level) == (4, 6)


def test_a_still_screen_dozes_but_counts_its_ticks():
    bench, turns = rodeo(), 0
    while bench.now < 160:
        bench.loop.turn()
        turns += 1
    assert (turns < 300, bench.session.ticks) == (True, int((bench.now - 100) * TICK_HZ))


def test_play_sleeps_between_steps_and_shows_each_at_its_tick():
    def watch(frame):
        live, turns, first_seen = Live(), 0, {}
        live.send("c x 4 3 n down")
        live.frame = frame
        while (tick := live.session.ticks) < 200:
            live.loop.turn()
            first_seen.setdefault(bytes(live.screen), tick)
            turns += 1
        live.send(Close())
        return turns, list(first_seen.values())

    (turns, ticks), (_, every_frame) = watch(None), watch(1 / 60)
    assert (turns < 100, len(ticks) > 30, ticks) == (True, True, every_frame)


def test_a_stall_loses_no_tick_that_the_host_meant_to_sleep_through():
    ticker = Ticker(0)
    assert [ticker.due(tick / TICK_HZ, 2, slept=4) for tick in (6.5, 99.5)] == [6, 4]


def test_a_suspended_laptop_brings_no_burst():
    bench = rodeo()
    bench.send("c x 1 3 n")
    bench.now += 3600
    bench.wait(0.01)
    assert bench.program.game.place.level == 7


def test_the_hint_is_on_the_first_screen_and_hotkeys_are_not_any_key():
    bench = rodeo()
    assert "F1 Setup" in bench.screen.text()
    assert "EYESIGHT" in bench.send(Hotkey.MUTE, Hotkey.SCREENSHOT, Hotkey.SETUP, Hotkey.SETUP)
    assert "F1 Setup" not in bench.send("c")


def test_setup_pauses_previews_and_saves():
    bench = Live()
    bench.send("c x 1 1 n", Hotkey.SETUP, "left")
    assert set(bench.screen.cells[1::2]) <= {0x07, 0x0F, 0x70, 0xF0}
    assert not bench.settings.path.exists()
    bench.wait(5)
    assert "PAUSED" in bench.send("down right up up up right right esc")
    saved = all_settings()
    assert [saved[o] for o in (options.ADAPTER, options.MONITOR, RULES["rows"])] == [
        "mda",
        "green",
        10,
    ]
    assert bench.program.game.place.level == 7
    bench.send("esc enter p 1 1 n")
    assert bench.program.game.rules.rows == 10


def test_setup_by_mouse_and_its_limits():
    bench = rodeo()
    row = bench.send(Hotkey.SETUP).index("Volume") // 81
    bench.send(*[Click(62, row)] * 9)
    assert bench.played[-1][1] == 1.0
    bench.send(Click(41, row), Click(0, 0))
    assert all_settings()[options.VOLUME] == 9


def test_picking_steering_keys():
    bench = rodeo()
    bench.send(Hotkey.SETUP, "down " * 7 + "k e s s left d f esc")
    steered = [options.steer(all_settings(), key) for key in ("e", "s", "d", "f", "S", "esc")]
    assert steered == ["up", "left", "down", "right", "S", "esc"]


def test_no_blinking_or_flashing():
    settings = all_settings()
    settings.use(options.BLINK, False)
    bench = rodeo(settings=settings)
    bench.send("c x 1 1 n")
    for move in MOVES:
        bench.wait(0.12)
        bench.send(f"{move} down")
    seen = set()
    for _ in range(15):
        bench.wait(0.05)
        seen.add((bytes(bench.screen), bench.phase))
    assert (bench.program.game.score, len(seen)) == (200, 1)


def test_a_screenshot_is_the_games_own_screen_and_says_where():
    bench = rodeo()
    assert "shot-002.png" in bench.send(Hotkey.SCREENSHOT, Hotkey.SETUP, Hotkey.SCREENSHOT).replace(
        " \n ", ""
    )
    folder = data_folder() / "screenshots"
    assert (folder / "shot-002.bin").read_bytes() == bytes(picture(bench.program, View()))
    assert load(folder / "shot-002.png").shape == (400, 720, 3)


def test_a_recording_carries_everything(tmp_path):
    def setup():
        entries = [Entry("Doc # 1", 90, "2", "L"), Entry("Peña", 5)]
        return RodeoStart(True, Rules(9, 2, 5, 4, 3), entries, True, random_page(1))

    recorder = Recorder(tmp_path / "a.demo", opening("rodeo", 1, setup().headers()), pytest.fail)
    bench = Bench(Rodeo(1, setup()), recorder=recorder)
    for step in (
        Notice("Mind # this"),
        "c",
        "x",
        Hotkey.SETUP,
        "up right esc",
        "4 3 n y",
        "left up down",
        "esc enter",
    ):
        bench.send(step)
        bench.wait(0.7)
        text = (tmp_path / "a.demo").read_text("utf-8") + f"{bench.session.ticks} end\n"
        (tmp_path / "b.demo").write_text(text, "utf-8")
        replay = open_replay(read_demo(tmp_path / "b.demo"))
        replay.playback.run()
        assert replay.frame() == picture(bench.program, View())


def test_recording_never_goes_over_another_kind_of_file(tmp_path):
    (tmp_path / "ROPO.DAT").write_text("mine")
    with pytest.raises(Exception, match="not a demo"):
        Recorder(tmp_path / "ROPO.DAT", opening("rodeo", 0, []), print)
    assert (tmp_path / "ROPO.DAT").read_text() == "mine"


def pad(bench, names):
    return bench.send(*(PadButton(name) for name in names.split()))


def test_a_whole_game_and_a_name_by_gamepad():
    bench = rodeo()
    assert "GRANDMA  LUKE  BUCK" in pad(bench, "a a a")
    pad(bench, "right a a")
    for move in MOVES:
        pad(bench, f"{move} a")
        bench.wait(0.12)
    assert "Paused" in pad(bench, "start")
    assert "CALL YOU" in pad(bench, "right a a")
    pad(bench, "a right a b down a start")
    assert bench.program.state.start.entries == [Entry("AH", 400, "1", "L")]
    assert "SETUP" in pad(bench, "back")
    pad(bench, "b right a")
    assert bench.program.finished


def test_caribstud_by_gamepad():
    bench = Bench(CaribStud(1, saves.Start()))
    pad(bench, "up a right a left a down a")
    assert bench.program.summary()["bankroll"] == 990


def test_closing_with_the_overlay_open_saves_it():
    bench = rodeo()
    bench.send(Hotkey.SETUP, "right", Close())
    assert (bench.program.finished, all_settings()[options.ADAPTER]) == (True, "ega")


def test_mute_silences_later_tunes_until_it_is_pressed_again():
    bench = rodeo()
    bench.send(Hotkey.MUTE, "c x 1")
    assert {tune for tune, _ in bench.played} == {""}
    bench.send(Hotkey.MUTE, "1")
    assert bench.played[-1][0] == sounds.TUNES[sounds.ANSWER]


def test_a_demos_ticks_stand_still_under_setup():
    bench = rodeo()
    bench.send("c x 1 3 n", Hotkey.SETUP)
    before = bench.session.ticks
    bench.wait(5)
    assert bench.session.ticks == before
    bench.send("esc")
    bench.wait(1)
    assert bench.session.ticks > before


def test_a_notice_goes_to_the_game_and_the_console_and_a_toast_never_to_the_game():
    bench = rodeo()
    bench.send(Notice("In short", in_full="At length"), Toast("In passing"))
    assert (bench.program.state.notices, bench.logged) == (
        ["In short"],
        ["At length", "In passing"],
    )


def test_a_question_has_no_as_its_default_and_takes_keys_and_clicks():
    bench, agreed = rodeo(), []

    def ask():
        items = [NO, Item("{Y}es", lambda: agreed.append(True))]
        return bench.send(text_dialog("ASK", ["Is it {this} file?"], items))

    assert "Is it {this} file?" in ask()
    assert ("ASK" in bench.send("enter"), agreed) == (False, [])
    row, column = divmod(ask().index("Yes"), 81)
    assert "EYESIGHT" in bench.send(Click(column, row))
    ask()
    bench.send("right enter")
    assert agreed == [True, True]


def test_a_toast_goes_by_itself_after_eight_seconds():
    bench = rodeo()
    bench.send(Toast("In passing"))
    bench.wait(7)
    assert "In passing" in bench.draw()
    bench.wait(2)
    assert "In passing" not in bench.draw()


def test_half_the_volume_setting_is_a_quarter_of_the_amplitude():
    settings = all_settings()
    settings.use(options.VOLUME, 5)
    bench = rodeo(settings=settings)
    bench.send("c")
    assert bench.played == [(sounds.TUNES[sounds.TITLE], 0.25)]


@posix_only
def test_a_recording_that_fails_says_so_once_and_play_goes_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader, worker = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), Worker(Threads())
    bench = rodeo(
        worker=worker, recorder=Recorder(tmp_path / "pipe", opening("rodeo", 0, []), worker.post)
    )
    os.close(reader)
    assert "CHUCK WAGON" in bench.send("c x 1")
    assert ["recording stopped" in line for line in bench.logged] == [True]


def test_the_pause_key_stops_a_falling_card_and_lets_it_go_on():
    bench = rodeo()
    assert "PAUSED" in bench.send("c x 1 3 n", Hotkey.PAUSE)
    place = bench.program.game.place
    bench.wait(1)
    assert bench.program.game.place == place
    assert "PAUSED" not in bench.send(Hotkey.PAUSE)
    bench.wait(1)
    assert bench.program.game.place.level < place.level


def test_the_pause_key_stops_the_clock_of_a_program_that_has_no_pause():
    bench = Bench(stud("g enter").program)
    assert "PAUSED" in bench.send(Hotkey.PAUSE)
    bench.wait(1)
    assert bench.session.ticks == 0
    assert "PAUSED" not in bench.send(Hotkey.PAUSE)
    bench.wait(1)
    assert bench.session.ticks > 15
