"""Playing in a look."""

import pytest
import stand_ins
from hypothesis import given
from hypothesis import strategies as st

from ropo_dos.pc.events import ARROWS
from ropo_dos.pc.program import View, picture
from tests.support.looks import LOOK, edited
from tests.support.playing import ROW, ROYAL, rodeo, table

DEPTH = "rows 7"


def in_look(keys, *headers, **more):
    return table(keys, DEPTH, *headers, look=LOOK, **more)


def row_of(text, word):
    return next(row for row, line in enumerate(text.splitlines()) if word in line[15:])


def test_the_look_of_version_1_still_draws_the_pages_of_its_stand_in():
    wrong = stand_ins.wrong_cells("dogwood", LOOK)
    assert (len(wrong), sum(wrong.values())) == (9, 0)


KEYS = st.sampled_from([*ARROWS, "down", "down", "+2", "+7", "+30", *"hspax", "esc", "enter"])


@given(st.sampled_from("cm"), st.integers(1, 4), st.integers(6, 9), st.lists(KEYS, max_size=120))
def test_a_demo_has_the_same_result_in_any_look(monitor, chutes, rows, keys):
    headers = f"rows {rows}", "edition registered", "deck AS JK KS QS JS TS JK", "slide 3"
    keys = f"{monitor} space {chutes} 3 n y {' '.join(keys)}"
    ours, learned = rodeo(keys, *headers), rodeo(keys, *headers, look=LOOK)
    assert learned.result == ours.result
    assert type(learned.program.scene) is type(ours.program.scene)
    assert learned.text.strip()


def test_a_card_falls_by_text_rows_but_never_into_the_one_beneath():
    tops = [
        row_of(in_look(f"+{tick}", "deck 7H", "pace 15 9 6").text, "7─┐")
        for tick in range(0, 110, 5)
    ]
    assert tops == [*range(2, 21), 20, 20, 20]


def test_a_paid_row_flashes_and_goes_before_the_score_rises_for_good():
    def at(age):
        return in_look(f"{ROW} +{age}", ROYAL, "after_pay 36").screen

    assert [at(age).cell(41, 21)[1] >> 4 for age in (0, 2, 4, 30)] == [0xF, 0xE, 0xF, 0x2]
    assert ["SCORE 000200" in at(age).text() for age in (0, 30)] == [False, True]
    assert ["ROYAL" in at(age).text() for age in (0, 35, 36)] == [True, True, False]


def test_nothing_flashes_for_a_player_who_turned_that_off():
    def steady(age):
        return picture(in_look(f"{ROW} +{age}", ROYAL, "after_pay 36").program, View(steady=True))

    assert steady(0) == steady(2) == steady(4)


def test_blink_is_off_where_the_copy_had_it_off():
    assert in_look("").screen.bright_paper
    assert not in_look("").screen.blinks()
    assert not rodeo("m space 1 1 n", DEPTH, look=LOOK).screen.bright_paper


def test_it_sounds_like_the_copy_and_is_silent_where_that_was():
    played = in_look("+20 left up", menu="2 1 n")
    assert played.tunes == ["392x2 523x2 660x2 785x4", "881x1"]


def test_esc_plays_the_cue_quit_or_else_over(tmp_path):
    def last_tune(keys, tunes):
        look = edited(tmp_path, "[tunes]", f"[tunes]\n{tunes}")
        return table(keys, DEPTH, look=look).tunes[-1]

    toppled = "down +9 " * 7
    assert last_tune("+1 esc", "") == last_tune(toppled, "") != table("+1 esc").tunes[-1]
    assert last_tune("+1 esc", 'quit = "200x3"') == "200x3" != last_tune(toppled, 'quit = "200x3"')


def test_a_joker_and_its_blast_are_ours_at_the_size_of_the_looks_cards():
    headers, menu = ("edition registered", "deck 2C JK"), "1 1 n y"
    joker = in_look("down +2", *headers, menu=menu).screen
    assert [line[46:49] for line in joker.text().splitlines()[2:5]] == ["JK ", " ☺ ", "   "]
    blast = in_look("down +2 down", *headers, menu=menu).text.splitlines()
    assert [line[46:49] for line in blast[16:23]] == ["   ", *["☼☼☼"] * 6]


def test_the_looks_own_game_over_gives_way_to_the_panel():
    texts = [in_look("down +9 " * 7 + f"+{wait}").text for wait in (20, 36)]
    assert [("G A M E" in text, "HANDS" in text) for text in texts] == [(1, 0), (0, 1)]


def test_chutes_too_deep_for_the_look_are_drawn_our_way():
    assert table("", "rows 8", look=LOOK).screen == table("", "rows 8").screen


@pytest.mark.parametrize(
    ("keys", "edition", "words"),
    [
        ("1 1 n", "registered", "JOKERS?"),
        ("1 right right", "shareware", "► LUKE ◄"),
        ("r x y", "shareware", "XY"),
        ("r tab", "shareware", "You're registered!"),
    ],
)
def test_the_looks_menu_stays_for_what_the_original_did_not_ask(keys, edition, words):
    text = rodeo(f"c space {keys}", f"edition {edition}", "menu pointing", look=LOOK).text
    assert ("Chuck Wagon Menu" in text, words in text) == (True, True)


def test_a_notice_still_shows():
    assert "The disk is full" in rodeo("", "notice The disk is full", look=LOOK).text
