"""The first ride, as a player reaches it from F2."""

import random
from dataclasses import replace

import pytest

from ropo_dos.games.rodeo.live.first_ride import STEPS, FirstRide
from ropo_dos.games.rodeo.model.rules import ANY_COLUMN, LANDED, Rules
from ropo_dos.pc.colours import BLINK, BRIGHT, NORMAL, REVERSE
from ropo_dos.pc.events import ARROWS, Click, Key
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui.controls import Hotkey, PadButton
from tests.support.live import Live
from tests.support.playing import rodeo

KEYS = {"←": "left", "→": "right", "↑": "up", "↓": "down"}
PAD = {"←": PadButton.LEFT, "→": PadButton.RIGHT, "↑": PadButton.B, "↓": PadButton.A}


def follow(live, inputs):
    """Do what the bottom line says until the ride ends. Returns the lines that it showed."""
    lines = []
    while "[ Done ]" not in (text := live.draw()):
        lines.append(text.split("\n")[24])
        assert len(lines) < 60
        if arrows := [inputs[sign] for sign in inputs if sign in lines[-1]]:
            live.send(*arrows)
        else:
            live.ticks(20)
    return lines


@pytest.mark.parametrize("inputs", [KEYS, PAD], ids=["keys", "gamepad"])
def test_following_the_prompts_steers_jumps_and_pays_and_keeps_nothing(inputs):
    def files():
        return {path: path.read_bytes() for path in data_folder().rglob("*") if path.is_file()}

    live = Live()
    live.send("c")
    before, title = files(), live.screen
    live.send(Hotkey.HOME, "f", PadButton.A if inputs is PAD else "enter")
    said = "".join(follow(live, inputs))
    assert all(words in said for words in ("Left", "Right", "jumps", "drops", "flush. It pays 25"))
    live.send("d", "esc")
    assert (live.screen, live.game, files()) == (title, None, before)
    live.close()


def test_a_game_in_play_waits_with_its_cards_and_a_mono_ride_is_mono():
    live = Live()
    live.send("m space 1 1 n left")
    before = live.game.place, live.game.falling, live.game.shoe.peek()
    live.send(Hotkey.HOME, "f")
    assert {ink & ~BLINK for ink in live.screen.cells[1::2]} <= {NORMAL, BRIGHT, REVERSE}
    live.send("enter")
    follow(live, KEYS)
    assert "1 of 7" in live.send("a")
    assert "Leave" in live.send(PadButton.START)
    assert "Leave" in live.send("r", Click(3, 3))
    assert "Leave" in live.send("r p")
    assert "First ride" in live.send("l")
    assert (live.game.place, live.game.falling, live.game.shoe.peek()) == before
    live.close()


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(rows=6, column=ANY_COLUMN, grandma=1, slide=9, rotation=LANDED)]
)
def test_no_mistake_and_no_delay_can_spoil_the_ride(rules):
    state, chance = rodeo("c").program.state, random.Random(1)
    state.start = replace(state.start, rules=rules)
    ride = FirstRide(state)
    ride.handle(Key("enter"))
    for _ in range(500):
        ride.tick()
    assert (ride.game.dealt, bool(ride.game.falling)) == (1, True)
    for _ in range(5000):
        if ride.prompt.steering:
            ride.handle(Key(chance.choice([*sorted(ARROWS), "h", "x"])))
        ride.tick()
    assert (ride.game.score, ride.game.dealt, ride.finished) == (25, len(STEPS) + 1, False)
