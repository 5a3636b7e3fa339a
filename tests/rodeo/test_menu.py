"""The menu's arrows, mouse and offers, which a demo without `menu pointing` never had."""

import pytest

from ropo_dos.games.rodeo.scenes.menu import PASSWORD
from ropo_dos.pc.events import Click
from tests.support.looks import LOOK
from tests.support.playing import rodeo

POINTING, REGISTERED = "menu pointing", "edition registered"
PLAYED = "3 2 y y esc enter p"


def menu(keys, *headers, **more):
    return rodeo(f"c x {keys}", POINTING, *headers, **more)


def answers(played):
    game = played.game
    return len(game.chutes), game.dealer, played.program.speaker.on, game.jokers


def click(played, *words):
    for word in words:
        row, column = divmod(played.text.index(word), 81)
        played.program.scene.handle(Click(column, row))
    return played


def test_arrows_and_enter_answer_every_question():
    keys = "right left enter down down enter right enter left enter"
    assert answers(menu(keys, REGISTERED)) == (4, 3, False, True)


def test_enter_alone_is_as_in_1991():
    assert answers(menu("enter 2 enter 3 enter enter", REGISTERED)) == (2, 3, True, False)


def test_clicks_answer_and_go_back():
    played = click(menu(""), "[ 2", "Wild", "HOW MANY", "[ 3", "[ LUKE", "YES")
    assert answers(played) == (3, 2, False, False)


@pytest.mark.parametrize("key", ["enter", "s"])
def test_playing_again_offers_the_last_answers(key):
    assert "Last time: LUKE" in menu(PLAYED, REGISTERED).text
    played = menu(f"{PLAYED} {key}", REGISTERED)
    assert (played.game.over, answers(played)) == (False, (3, 2, False, True))


def test_after_another_number_of_chutes_enter_keeps_the_dealer_and_still_means_no():
    assert answers(menu(f"{PLAYED} 1 enter enter enter", REGISTERED)) == (1, 2, True, False)


def test_the_menu_gives_the_password_away():
    assert PASSWORD in menu("r").text
    assert "JOKERS?" in menu("r tab").text
    assert "JOKERS?" in click(menu(""), "register", PASSWORD).text


def test_an_old_demo_gets_none_of_it():
    played = rodeo("c x 3 2 y esc enter p right enter s click:56:4 r tab esc click:9:10")
    view = played.program.scene.view()
    assert (view.answers, view.password, view.arrows_used) == ((), None, False)
    assert (played.game.over, view.registered) == (True, False)


def test_a_look_keeps_its_menu_and_takes_no_clicks():
    untouched, pointed = menu("", look=LOOK), menu("right", look=LOOK)
    assert untouched.screen == rodeo("c x", look=LOOK).screen
    assert pointed.screen.tile(0, 0, 80, 21) == untouched.screen.tile(0, 0, 80, 21)
    assert [played.program.prompt.mouse for played in (untouched, pointed)] == [False, False]
    assert "3 chutes with Luke" in menu("3 2 y esc enter p", look=LOOK).text
