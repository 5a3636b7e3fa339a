"""The quiz, the drill, the review and sorting."""

import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from ropo_dos.games.caribstud.lessons import drill, rules_page
from ropo_dos.games.caribstud.model import advice, sorting, wording
from ropo_dos.games.caribstud.model.advice import Thumb
from ropo_dos.games.caribstud.model.odds import bet_value
from ropo_dos.games.caribstud.model.state import MOST_MISTAKES, Decision, State
from ropo_dos.pc.colours import BLINK, BRIGHT, NORMAL, REVERSE
from ropo_dos.pc.program import View, picture
from ropo_dos.poker.cards import ACE, DECK, KING, parse_cards
from ropo_dos.poker.hands import Category, rank_hand
from ropo_dos.poker.shoe import Shoe
from tests.support.playing import stud

CLOSE_DROP = "deck 3S KD 8C AS JH 9D 4C KH AD JC"


def play(keys, *headers):
    return stud(keys, "controls 3", *headers)


def state_after(keys, *headers):
    return play(keys, *headers).program.table.state


def names(played, row):
    return played.text.split("\n")[row][15:].replace("═", "").split()


def test_the_quiz_says_nothing_of_the_answer_until_the_choice():
    to_drop, to_bet = (play("t q enter +20", f"deck AS KD JH 8C 3S {up}") for up in ("9D", "8D"))
    assert to_drop.text.split("\n")[10:13] == to_bet.text.split("\n")[10:13]
    assert "Quiz: choose first" in to_drop.text
    assert "Wrong by $0.27 on average. NO-MATCH RULE" in play("q enter b +12", CLOSE_DROP).text
    assert "Right! NO-MATCH RULE" in play("q enter d +12", CLOSE_DROP).text
    assert "1 in 1" in play("q enter b m s", CLOSE_DROP).text


def test_nothing_is_judged_or_kept_until_it_is_asked_for():
    played = play("enter b +12", CLOSE_DROP)
    assert ("RULE" in played.text, played.program.table.state.mistakes) == (False, [])
    assert names(played, 21) == ["3♠", "K♦", "8♣", "A♠", "J♥"]


@pytest.mark.parametrize(
    ("cards", "rule", "bets"),
    [
        ("2S 2D 5H 7C 9S AD", "PAIR", True),
        ("AS QD JH TC 9S 2D", "JUNK", False),
        ("AS KD 9H 5C 3S 9D", "MATCH", True),
        ("AS KD JH 5C 3S KH", "FACE", True),
        ("AS KD TH 5C 3S AH", "FACE", False),
        ("AS KD QH 9C 3S 5H", "QUEEN", True),
        ("AS KD QH 4C 3S 9H", "QUEEN", False),
        ("AS KD JH 8C 3S 9D", "NO-MATCH", False),
    ],
)
def test_each_rule_of_thumb_is_named(cards, rule, bets):
    assert f"Right! {rule} RULE:" in play(f"q enter {'db'[bets]} +12", f"deck {cards}").text


def test_a_rule_is_never_quoted_against_the_count_and_every_judgement_fits_its_line():
    rng, rules, exceptions = random.Random(2), set(), 0
    low = [card for card in DECK if card.rank < KING]
    deals = [parse_cards("AS KD") + rng.sample(low, 4) for _ in range(1500)]
    deals += [rng.sample(DECK, 6) for _ in range(200)]
    deals += [parse_cards(cards) for cards in ("AS KS QS JS TS 2D", "AS KD 4H 3C 2S AD")]
    for *player, up in deals:
        for bet in (True, False):
            judgement = advice.judge(Decision(tuple(player), up, bet))
            line = judgement.in_a_line(25).replace("{", "").replace("}", "")
            right = bet == (bet_value(player, up) > -1)
            assert (line.startswith("Right"), len(line) <= 80) == (right, True)
            assert ("exception" in line) == (right != (bet == judgement.rule_bets))
            rules.add(judgement.rule)
            exceptions += "exception" in line
    assert (rules, exceptions > 0) == (set(Thumb), True)


def test_mistakes_are_reviewed_newest_first_and_can_be_forgotten():
    assert "none to review" in play("q enter d v", CLOSE_DROP).text
    keys = "q enter b k enter b enter b enter b enter b esc v"
    count = len(state_after(keys, CLOSE_DROP).mistakes)
    assert (count > 1, f"1 of {count}" in play(f"{keys} left", CLOSE_DROP).text) == (True, True)
    oldest = play(keys + " right" * 9, CLOSE_DROP)
    assert (names(oldest, 9), names(oldest, 21)) == (["9♦"], ["3♠", "K♦", "8♣", "A♠", "J♥"])
    assert all(words in oldest.text for words in ("Dropping was better", "loses $5.27", "NO-MATCH"))
    emptied = play(keys + " right" * 9 + " f" * count, CLOSE_DROP)
    assert (emptied.program.table.state.mistakes, emptied.program.lesson) == ([], None)


def test_only_the_latest_mistakes_are_kept():
    state, shoe = State(), Shoe(1)
    hands = [shoe.deal_from_one_deck(6) for _ in range(MOST_MISTAKES + 5)]
    made = [Decision(tuple(hand[:5]), hand[5], True) for hand in hands]
    for mistake in made:
        state.keep_mistake(mistake)
    assert state.mistakes == made[:4:-1]


def test_the_drill_deals_only_close_ace_king_hands_of_both_kinds():
    shoe, answers = Shoe(4), []
    for _ in range(100):
        player, up = drill.close_hand(shoe)
        hand, value = rank_hand(player), bet_value(player, up)
        assert (hand.category, hand.ranks[:2]) == (Category.HIGH_CARD, (ACE, KING))
        assert (len({*player, up}), -1.1 <= value <= -0.9) == (6, True)
        answers.append(value > -1)
    assert 30 < sum(answers) < 70


def test_the_drill_keeps_score_and_takes_one_answer_for_each_hand():
    game = play("k enter").program
    lesson = game.lesson
    for right in (True, True, False, True):
        key = "db"[right == (bet_value(lesson.player, lesson.up) > -1)]
        for pressed in ("enter", key, "b", "d"):
            lesson.press(pressed)
        assert ("Right!" in picture(game, View()).text()) == right
        lesson.press("enter")
    state = game.table.state
    assert (lesson.right, lesson.asked, lesson.streak) == (3, 4, 1)
    assert (state.best_streak, len(state.mistakes)) == (2, 1)


@pytest.mark.parametrize("lesson", ["k enter b enter d enter b esc", "y +30 enter a j +9 h +9 esc"])
def test_a_lesson_leaves_the_money_the_open_hand_and_the_seeds_cards_alone(lesson):
    plain = state_after("enter b enter d enter")
    taught = state_after(f"{lesson} enter {lesson} b enter d {lesson} enter")
    assert replace(taught, mistakes=[], best_streak=0) == plain


@pytest.mark.parametrize("keys", ["q g enter b +12", "k", "g k enter b", "q enter d v", "y +30"])
def test_the_mono_design_uses_only_what_an_mda_shows(keys):
    screen = play(keys, "adapter mda", "deck AS KS QS JS TS").screen
    assert {ink & ~BLINK for ink in screen.cells[1::2]} == {NORMAL, BRIGHT, REVERSE}


def test_lessons_open_from_the_menu_and_work_by_mouse():
    assert play("m k").screen == play("k").screen == play("click:36:24").screen
    assert (
        play("k click:9:9 click:48:22 click:36:22 click:60:23").screen
        == play("k enter b enter d").screen
    )
    assert play("k enter click:72:22").screen == play("k click:45:24").screen == play("").screen
    assert play("y +40 click:9:19 click:44:24").screen == play("y +40 4 a").screen


@pytest.mark.parametrize(
    ("cards", "order", "count"),
    [
        ("3S KD 8C AS JH", "AS KD JH 8C 3S", 2),
        ("3S QD 8C AS JH", "AS QD JH 8C 3S", 0),
        ("3S KD 3C AS JH", "3S 3C AS KD JH", 2),
        ("3S JD 3C AS JH", "JD JH 3S 3C AS", 4),
        ("3S 3D 9C AS 3H", "3S 3D 3H AS 9C", 3),
        ("3S AD 5C 2S 4H", "5C 4H 3S 2S AD", 5),
        ("KS 3D KC 3S 3H", "3D 3S 3H KS KC", 5),
        ("KS 3D 3C 3S 3H", "3D 3C 3S 3H KS", 4),
    ],
)
def test_order_and_marks(cards, order, count):
    cards, order = parse_cards(cards), parse_cards(order)
    assert (sorting.in_order(cards), sorting.counting(cards)) == (order, set(order[:count]))


def test_sorting_keeps_the_dealers_secret_and_then_marks_the_card_that_settled_it():
    dealt, turning, shown = (play(f"g enter {keys}", CLOSE_DROP) for keys in ("x", "b +6", "b x"))
    assert (names(dealt, 9), names(turning, 9)) == (["9♦"], ["9♦", "4♣", "K♥"])
    assert names(dealt, 21) == names(turning, 21)
    marks = [
        ["═" in line[left : left + 12] for left in range(15, 80, 13)]
        for line in (played.text.split("\n")[row] for played in (dealt, shown) for row in (9, 21))
    ]
    assert marks == [[0, 0, 0, 0, 0], [1, 1, 1, 1, 1], [1, 1, 0, 1, 0], [1, 1, 0, 1, 0]]
    assert (
        state_after("g enter b enter", CLOSE_DROP).hand
        == state_after("enter b enter", CLOSE_DROP).hand
    )


def test_the_drill_opens_with_every_rule_and_r_brings_them_back():
    rules, question = play("k").screen, play("k enter").screen
    assert all(rule.title in rules.text() for rule in Thumb)
    assert play("k b d").screen == play("k enter r").screen == rules != question
    assert play("k b d enter").screen == play("k enter r r").screen == question
    assert play("k enter click:33:24").screen == rules


def test_each_example_follows_its_rule_and_the_count_agrees():
    for rule, (*_, example) in rules_page.RULES.items():
        *player, up = parse_cards(example)
        judgement = advice.judge(Decision(tuple(player), up, True))
        assert (judgement.rule, judgement.exception) == (rule, False)


@pytest.mark.parametrize(
    ("cards", "deciding"),
    [
        ("AS KD 9H 5C 3S 5D", "5C"),
        ("AS KD JH 5C 3S KH", "JH"),
        ("AS KD TH 5C 3S AH", "TH 5C 3S"),
        ("AS KD QH 9C 3S 5H", "QH 9C"),
        ("AS KD JH 8C 3S 9D", "JH 8C 3S"),
    ],
)
def test_the_drill_never_greys_a_deciding_card_nor_gives_the_answer_away(cards, deciding):
    def underlined():
        line = picture(game, View()).text().split("\n")[21]
        return [card for card in player if f"═ {card.face}{card.pip} ═" in line]

    game = play("g k enter").program
    *player, game.lesson.up = parse_cards(cards)
    game.lesson.player = tuple(player)
    assert underlined() == player[2:]
    game.lesson.press("b")
    assert underlined() == parse_cards(deciding)


@pytest.mark.parametrize("keys", ["t enter x", "k enter b", "q enter b v", "y +9 down down"])
def test_no_screen_counts_in_antes_or_uses_a_programs_name(keys):
    assert not re.search(r"(?i)antes|\.\d{3}|akj83|three-rules|any-", play(keys, CLOSE_DROP).text)


def test_a_difference_under_a_cent_is_not_shown_as_none():
    assert "loses just under $5 " in wording.averages(Fraction(-9999, 10000), 5)
    assert "loses just over $5 " in wording.averages(Fraction(-10001, 10000), 5)
    assert "betting wins $12.50 " in wording.averages(Fraction(1, 2), 25)
