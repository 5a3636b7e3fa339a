"""Stepping through a replay card by card, and taking it over as practice."""

from ropo_dos.app.replays import open_replay
from ropo_dos.engine import watching
from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.watching import Watcher
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.pc.events import Click, Suspend
from ropo_dos.storage import disk
from ropo_dos.ui.controls import Hotkey, PadButton
from tests.support.hosting import Bench
from tests.support.live import Live

# Each card is dropped in the very tick in which it appears. Four kings pay at the fifth.
DEMO = """ropo-demo 1
menu pointing
deck KS KH KD KC 2S 3S 4S
0 set begin 1 grandma
0 left
0 left
0 down
2 left
2 down
4 down
6 right
6 down
8 right
8 right
8 down
60 esc
70 end
"""


def watched(text=DEMO, **more):
    bench = Bench(Watcher(open_replay(parse_demo(text)).begin, **more))
    return bench, bench.program


def game_of(watcher):
    return watcher.playback.program.game


def click_on(bench, word):
    return bench.send(Click(bench.draw().split("\n")[-1].index(word), 24))


def test_each_card_is_shown_at_its_top_and_looks_the_same_from_either_side():
    bench, watcher = watched()
    backwards = [bench.send(key) for key in ("right " * 5, *["left"] * 5)]
    assert (str(game_of(watcher).falling), game_of(watcher).place.column) == ("KS", 2)
    assert [bench.send("left")] + [bench.send("right") for _ in range(5)] == backwards[::-1]
    assert [text.split("\n")[-1].split()[1] for text in backwards] == list("654321")
    assert "THE END" in bench.send("pgdn")
    assert bench.send("left") == backwards[0]


def test_a_long_search_is_spread_over_ticks(monkeypatch):
    bench, watcher = watched()
    sixth = bench.send("pgdn left")
    monkeypatch.setattr(watching, "_MOST_STEPS", 3)
    bench.send("left right")
    assert game_of(watcher).dealt < 6
    bench.wait(2)
    assert bench.draw() == sixth


def test_practice_waits_for_a_key_and_leaves_the_replay_as_it_was():
    bench, watcher = watched()
    fifth = bench.send("pgdn left left")
    bench.send("t")
    bench.wait(3)
    assert bench.draw().split("\n")[:-1] == fifth.split("\n")[:-1]
    assert bench.session.prompt().steering
    bench.send("down")
    assert (game_of(watcher).score, len(game_of(watcher).chutes[0][2])) == (0, 2)
    assert bench.send("esc") == fifth
    bench.send("right")
    assert game_of(watcher).score


def test_mouse_and_gamepad_step_and_take_over():
    bench, watcher = watched()
    bench.send("other")
    assert "CARD 2" in click_on(bench, "Next")
    assert "CARD 1" in click_on(bench, "Back")
    bench.send(PadButton.RIGHT, PadButton.RIGHT, PadButton.A, PadButton.A)
    assert game_of(watcher).dealt == 3
    assert "PRACTICE" in bench.send(PadButton.RIGHT, PadButton.A)
    assert "Paused" in bench.send(PadButton.START)
    assert "PRACTICE" not in bench.send(PadButton.RIGHT, PadButton.A, "other")


def test_a_demo_with_no_game_cannot_be_taken_over():
    bench, _ = watched("ropo-demo 1\n0 c\n9 end\n")
    assert "THE END" in bench.send("t left right t")


def test_a_replay_closes_itself_only_if_it_was_left_alone():
    (alone, _), (touched, _) = watched(closes_itself=True), watched(closes_itself=True)
    touched.send("up")
    for bench in (alone, touched):
        bench.wait(9)
    assert (alone.program.finished, touched.program.finished) == (True, False)
    touched.send("esc")
    assert touched.program.finished


def test_practice_takes_no_record_and_no_place_in_the_ledger(tmp_path):
    live = Live(tmp_path / "game")
    live.send("c x 1 1 n esc")
    before = Book(disk).games(), (tmp_path / "game/ROPO.DAT").read_bytes(), live.draw()
    live.send(Hotkey.HOME, "w t")
    for keys in ("left left", "left", "", "right", "right right"):
        live.send(f"{keys} down")
        live.ticks(2)
    live.send(Suspend())
    assert not live.session.prompt().steering
    for _ in range(20):
        live.send("down")
        ended = live.ticks(20)
    assert "PRACTICE ended on" in ended
    assert "ended on 0" not in ended
    assert "CARD 1" in live.send("enter")
    live.send("esc esc")
    assert (Book(disk).games(), (tmp_path / "game/ROPO.DAT").read_bytes()) == before[:2]
    assert live.game.score == 0
