"""The coach's mark, and the review of a game's costliest cards."""

import pytest

from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.worker import finish
from ropo_dos.games.rodeo.aids import Aids
from ropo_dos.games.rodeo.demos import playback_of
from ropo_dos.games.rodeo.live.review import Review
from ropo_dos.games.rodeo.model.coach import advice, costliest_cards
from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import Dealer, Rules
from ropo_dos.games.rodeo.par import work_out_par
from ropo_dos.pc.events import Click, Key
from ropo_dos.pc.program import View, picture
from ropo_dos.poker.cards import parse_cards
from ropo_dos.poker.shoe import Shoe
from tests.support.looks import LOOK
from tests.support.playing import table

FOUR_IN_A_ROW = "left left down +2 left down +2 down +2 right down +2"
SEVENS = "deck 7S 7H 7D 7S 7C"


@pytest.mark.parametrize("look", [None, LOOK], ids=["ours", "learned"])
@pytest.mark.parametrize("mono", [False, True])
def test_the_coach_marks_the_place_and_names_the_hand(look, mono):
    played = table(FOUR_IN_A_ROW, "rows 7", SEVENS, look=look)
    plain = picture(played.program, View(mono))
    state = played.program.state
    state.preferences = state.preferences._replace(aids=lambda: Aids(coach=True))
    coached = picture(played.program, View(mono)).text()
    assert coached.count("FIVE OF A KIND") == plain.text().count("FIVE OF A KIND") + 1
    assert "Makes" in coached
    before = table(f"{FOUR_IN_A_ROW} right right +90", "rows 7", SEVENS, look=look)
    assert before.game.place == Place(0, 4, 0)
    landed = picture(before.program, View(mono))
    stars = [divmod(at, 81)[::-1] for at, char in enumerate(coached) if char == "☼"]
    assert any(landed.cell(*star) != plain.cell(*star) for star in stars)


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        ("7S 7H 7D 2C 7C", ("Makes", "FOUR OF A KIND")),
        ("TH JH QH KH AH", ("Makes", "ROYAL FLUSH")),
        ("7S 7H 7D 7S 2C", None),
    ],
)
def test_he_fills_a_row_only_with_a_card_that_is_worth_it(deck, words):
    advised = advice(table(FOUR_IN_A_ROW, f"deck {deck}", menu="1 1 n").game)
    assert (advised[1:] if advised.place == Place(0, 4, 0) else None) == words


def test_the_review_begins_with_the_card_that_threw_most_away():
    game = table(f"{FOUR_IN_A_ROW} down +2 down +2 down +2 esc", f"{SEVENS} 7D 7H").game
    cards = finish(costliest_cards(game))
    assert sorted(card.number for card in cards) == [5, 6, 7]
    assert [card.cost for card in cards] == sorted((card.cost for card in cards), reverse=True)
    assert all(card.advised == (Place(0, 4, 0), "Makes", "FIVE OF A KIND") for card in cards)
    review = Review(cards)
    first = picture(review, View())
    assert "Makes FIVE OF A KIND" in first.text()
    review.handle(Key("down"))
    assert picture(review, View()) != first
    review.handle(Click(5, 4))
    assert picture(review, View()) == first
    review.handle(Key("esc"))
    assert review.finished


def test_a_game_with_no_card_played_has_nothing_to_review():
    cards = finish(costliest_cards(table("esc").game))
    assert "no card to fault" in picture(Review(cards), View()).text()


def test_a_joker_goes_for_the_card_that_spoils_a_row():
    game = Game(Rules(), 1, Dealer.GRANDMA, True, Shoe(1, parse_cards("JK", jokers=True)))
    for pile, card in zip(game.chutes[0], parse_cards("7S 7H 2D 7C"), strict=False):
        pile.append(card)
    assert advice(game) == (Place(0, 2, 1), "Blasts", "THE 2♦")


def test_the_champion_finds_no_fault_with_his_own_game():
    rules = Rules(column="any", slide=20, rotation="landed")
    game = Game(rules, 3, Dealer.BUCK, True, Shoe(5), Mode.ROUNDUP)
    his = playback_of(parse_demo(finish(work_out_par(game)).demo))
    his.run()
    assert len(his.program.game.stops) > 50
    assert finish(costliest_cards(his.program.game)) == []
