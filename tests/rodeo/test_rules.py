"""Each rule of the manual, and each of our decisions, played through a demo."""

import pytest

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.model.game import Happening, Place
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.start import RodeoStart, read_start
from tests.support.playing import JUNK, ROW, ROYAL, table

HANDS = {
    "FIVE OF A KIND": ("AS AH AS AD AC", 300),
    "ROYAL FLUSH": ("JH TH AH KH QH", 200),
    "STRAIGHT FLUSH": ("2D 3D 4D 5D 6D", 100),
    "FOUR OF A KIND": ("7C 7D 7H 7S 2C", 45),
    "FULL HOUSE": ("JC JD TH TS TC", 28),
    "FLUSH": ("2C 9C 4C KC 7C", 25),
    "STRAIGHT": ("8C 4D 6H 7S 5C", 22),
    "THREE OF A KIND": ("9C 4D 9H 7S 9D", 3),
    "TWO PAIR": ("KC KD QH QS AC", 2),
    "JACKS OR BETTER PAIR": ("JC JD 2H 4S 7C", 1),
}
EMPTY = [[], [], [], [], []]
REGISTERED = "edition registered"
FLUSH = "deck 2S 9S QS JS TS"


@pytest.mark.parametrize("dealer", [1, 2, 3])
@pytest.mark.parametrize("name", HANDS)
def test_a_paying_row_scores_is_named_at_the_left_and_clears(name, dealer):
    cards, rate = HANDS[name]
    played = table(ROW, f"deck {cards}", menu=f"1 {dealer} n")
    assert played.result == {
        "score": rate * dealer,
        "over": False,
        "hands": [name],
        "chutes": [EMPTY],
    }
    left = [line[:20] for line in played.text.split("\n")]
    label = name.replace("BETTER PAIR", "BETTER")
    assert left[17].strip() == label
    assert f" {label}".ljust(19 - len(str(rate * dealer))) + f"{rate * dealer} " in left


def test_a_losing_row_stays():
    assert table(ROW, f"deck {JUNK}").result["chutes"] == [[[card] for card in JUNK.split()]]


def test_cards_above_a_paid_row_move_down():
    played = table("down +2 left left down +2 left down +2 right down", "deck QS AS KS 2H JS TS")
    assert played.result["score"] == 0
    played = table(f"left left down +2 {ROW}", "deck AS 2H KS QS JS TS")
    assert (played.result["score"], played.result["chutes"]) == (200, [[["2H"], [], [], [], []]])


def test_a_row_above_the_floor_pays():
    played = table(f"{ROW} +2 {ROW}", f"deck {JUNK}", ROYAL)
    assert played.result["chutes"] == [[[card] for card in JUNK.split()]]
    assert played.result["score"] == 200


@pytest.mark.parametrize(("dealer", "pace"), [(1, 14), (2, 8), (3, 4)])
def test_pace_and_stopping(dealer, pace):
    def after(keys):
        return table(keys, "deck 2C", menu=f"1 {dealer} n")

    assert after(f"+{pace - 1}").game.place == Place(0, 2, 7)
    assert after(f"+{pace - 1} left +1").game.place == Place(0, 1, 6)
    assert after(f"+{8 * pace - 1}").result["chutes"] == [EMPTY]
    assert after(f"+{8 * pace - 1} right +1").result["chutes"] == [[[], [], [], ["2C"], []]]


@pytest.mark.parametrize(
    ("keys", "deck", "wait"), [("down", "2C", 2), (ROW, ROYAL[5:], 18), ("down", "JK", 6)]
)
def test_the_wait_for_the_next_card_discards_arrows(keys, deck, wait):
    assert table(f"{keys} +{wait - 1}", f"deck {deck}").game.falling is None
    game = table(f"{keys} +{wait - 1} left up down +1", f"deck {deck}").game
    assert (bool(game.falling), game.place) == (True, Place(0, 2, 7))


def test_walls_and_cards_block_a_slide():
    assert table("left " * 4).game.place.column == 0
    assert table("right " * 4, menu="2 1 n").game.place == Place(0, 4, 7)
    assert table("left down +2 +98 left").game.place == Place(0, 2, 0)
    assert table("left down +2 +97 left").game.place == Place(0, 1, 1)


def test_the_deal_rotates_wherever_cards_land():
    played = table("up up down +2 down +2 down +2 down", "deck 2C 3C 4C 5C", menu="3 1 n")
    assert [chute[2] for chute in played.result["chutes"]] == [["5C"], ["3C"], ["2C", "4C"]]


def test_jumping():
    assert table("left +14 up", menu="4 1 n").game.place == Place(1, 1, 6)
    assert table("up up up up", menu="4 1 n").game.place == Place(0, 2, 7)
    assert sounds.TUNES[Happening.JUMP] not in table("+1 up").tunes


def test_a_jump_needs_a_free_cell_and_never_skips_a_chute():
    assert table("up up down +2 +98 up", menu="3 1 n").game.place == Place(1, 2, 0)


def test_a_card_that_jumps_off_a_pile_falls_on():
    played = table("up down +2 +84 up +14", "deck 2C 3C", menu="2 1 n")
    assert (bool(played.game.falling), played.game.place) == (True, Place(0, 2, 0))


def test_a_card_that_stops_in_the_top_row_ends_the_game():
    assert not table("down +2 " * 7 + "+13").result["over"]
    played = table("down +2 " * 7 + "+14 +200 x left esc")
    assert played.result["over"]
    assert len(played.result["chutes"][0][2]) == 8
    assert "GAME OVER" in played.text


def test_pause_stops_time_and_its_key_does_nothing_else():
    assert "PAUSED" in table("p +500").text
    for key in ("left", "s", "h", "down", "P"):
        played = table(f"+13 p +500 {key}")
        assert played.screen == table("+13").screen
        assert table(f"+13 P +500 {key} +1").game.place == Place(0, 2, 6)
    assert table("p esc").result["over"]


def test_losing_focus_pauses_and_never_resumes():
    assert "PAUSED" in table("suspend +50 suspend +50").text
    assert "PAUSED" in table("p suspend +50").text


def test_pausing_at_any_tick_gives_the_same_result():
    keys = f"{ROW} +18 left +14 down +5".replace("+18", "+1 " * 18).split()
    plain = table(" ".join(keys), ROYAL)
    for at in range(len(keys)):
        paused = table(" ".join([*keys[:at], "p +33 x", *keys[at:]]), ROYAL)
        assert (paused.result, paused.screen) == (plain.result, plain.screen)


def test_help_takes_the_place_of_the_rates():
    assert "ROYAL FLUSH" not in table("H").text
    assert "Jump" in table("down h").text
    assert table("h h").screen == table("").screen


def test_sound_switches():
    assert table(f"+1 {ROW} +40", ROYAL, menu="1 1 y").tunes == []
    assert table("s +14", menu="1 1 y").tunes == [sounds.TUNES[Happening.STEP]]
    assert table(f"{ROW} +1 S +40", ROYAL).sounds[-1] == (9, "")
    assert table("+1", menu="1 1 enter").tunes == [sounds.TUNES[Happening.DEAL]]


def test_a_paid_row_flashes():
    floors = {table(f"{ROW} +{n}", FLUSH).screen.tile(32, 22, 31, 1) for n in range(17)}
    assert len(floors) == 2


def test_a_joker_takes_the_card_beneath_it():
    played = table("down +2 down +2 down", REGISTERED, "deck 2C 3C JK", menu="1 1 n y")
    assert played.result["chutes"] == [[[], [], ["2C"], [], []]]
    assert "KA-BLAM!" in played.text
    assert table("down", REGISTERED, "deck JK", menu="1 1 n y").result["chutes"] == [EMPTY]


def test_a_joker_never_ends_the_game():
    played = table("down +2 " * 7 + "+14", REGISTERED, "deck" + " 2C" * 7 + " JK", menu="1 1 n y")
    assert (played.result["over"], len(played.result["chutes"][0][2])) == (False, 6)


def test_a_row_that_is_filled_again_is_judged_again():
    played = table(
        f"{ROW} +2 down +6 down", REGISTERED, "deck AS KS 2H JS TS JK QS", menu="1 1 n y"
    )
    assert played.result["hands"] == ["ROYAL FLUSH"]


@pytest.mark.parametrize(("answer", "dealt"), [("y", True), ("n", False), ("enter", False)])
def test_jokers_come_only_when_asked_for(answer, dealt):
    keys = "".join(
        f"{move} down +18 " for move in ("left", "right", "", "left left", "right right")
    )
    played = table(keys * 20, REGISTERED, "rows 24", menu=f"4 1 n {answer}")
    assert (sounds.TUNES[Happening.BLAST] in played.tunes) == dealt


def test_autopause_holds_a_paid_row_until_a_key():
    def after(keys, *headers, menu="1 1 n n"):
        return table(keys, FLUSH, *headers, menu=menu)

    held = after(f"a {ROW} +500", REGISTERED)
    assert (held.game.falling, "Q" in held.text.split("\n")[22]) == (None, True)
    assert after(f"A {ROW} +500 x +18", REGISTERED).game.falling
    assert after(f"{ROW} +18", REGISTERED).game.falling
    assert after(f"a a {ROW} +18", REGISTERED).game.falling
    assert after(f"a {ROW} +18", menu="1 1 n").game.falling


def test_the_adjustable_rules():
    rules = "rows 12", "column 1", "pace 3 2 1"
    assert table("+3", *rules).game.place == Place(0, 0, 10)
    assert table("down +2 " * 12, *rules).result["over"]


def test_a_changed_rule_applies_from_the_next_game():
    assert table("set:rows:10").game.rules.rows == 8
    assert table("set:rows:10 esc enter p 1 1 n").game.rules.rows == 10


@pytest.mark.parametrize("rows", [6, 8, 9, 12, 13, 24])
@pytest.mark.parametrize("chutes", [1, 2, 3, 4])
def test_every_card_of_a_full_column_shows(rows, chutes):
    keys = "".join(f"{'up ' * (-n % chutes)} down +2 " for n in range(rows - 1))
    played = table(keys, f"rows {rows}", "deck" + " 7D" * rows, menu=f"{chutes} 1 n")
    assert played.text.count("♦") == rows


@pytest.mark.parametrize(("rotation", "chute"), [("dealt", 1), ("landed", 2)])
def test_the_next_chute_after_a_jump_is_a_rule(rotation, chute):
    assert table("up down +2", f"rotation {rotation}", menu="3 1 n").game.place.chute == chute


def test_the_waits_between_cards_are_rules():
    assert [table(f"down +{wait}", "after_stop 9").game.dealt for wait in (8, 9)] == [1, 2]
    assert [table(f"{ROW} +{wait}", ROYAL, "after_pay 40").game.dealt for wait in (39, 40)] == [
        5,
        6,
    ]


def test_a_sliding_drop_takes_its_time_and_cannot_be_steered():
    levels = [table(f"down left +{wait}", "slide 4").game.place.level for wait in range(5)]
    assert levels == [7, 6, 4, 2, 0]
    assert table("down left down +3", "slide 4", "deck 2C").result["chutes"][0][2] == []
    assert table("down left down +4", "slide 4", "deck 2C").result["chutes"][0][2] == ["2C"]


def test_a_recording_carries_every_rule():
    rules = Rules(9, 2, 11, 7, 3, after_stop=5, after_pay=33, slide=4, rotation="landed")
    assert read_start(RodeoStart(rules=rules).headers()).rules == rules
