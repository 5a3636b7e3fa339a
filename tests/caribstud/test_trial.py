"""Trying the strategies over many hands."""

import numpy as np
import pytest

from ropo_dos.games.caribstud.lessons import chart
from ropo_dos.games.caribstud.model.odds import bet_value
from ropo_dos.games.caribstud.model.rules import JACKPOT_FLOOR, LOWEST_QUALIFIER
from ropo_dos.games.caribstud.model.state import State
from ropo_dos.games.caribstud.model.strategies import STRATEGIES
from ropo_dos.games.caribstud.model.trial import NAMES, Trial
from ropo_dos.games.caribstud.model.wording import dollars
from ropo_dos.games.caribstud.table import theme
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.hands import Category, rank_hand
from ropo_dos.poker.shoe import Shoe
from tests.support.playing import stud

PLAYERS = {
    "optimal": lambda cards, up: bet_value(cards, up) > -1,
    "any-pair": lambda cards, up: rank_hand(cards).category > Category.HIGH_CARD,
    "any-ak": lambda cards, up: rank_hand(cards) >= LOWEST_QUALIFIER,
    "always": lambda cards, up: True,
}


@pytest.mark.parametrize("name", PLAYERS)
def test_a_trial_equals_playing_the_same_cards_at_the_table(name):
    trial, state, shoe = Trial(Shoe(8), 1000, 10), State(10**6, 10**6, ante=10), Shoe(8)
    while trial.running:
        trial.step()
    bankrolls, awards = [500], 0
    for _ in range(1000):
        state.deal(shoe)
        state.jackpot, hand = JACKPOT_FLOOR, state.hand
        awards += state.decide(hand, PLAYERS[name](hand.player, hand.dealer[0])).award
        bankrolls.append(500 + state.winnings)
    assert trial.bankroll(name)[-1] == bankrolls[-1] - awards
    trial.jackpot = True
    assert (trial.bankroll(name).tolist(), awards > 0) == (bankrolls, True)


@pytest.mark.parametrize(("jackpot", "gain"), [(False, -52.24), (True, -13.08)])
def test_the_expectation_is_that_of_the_strategies_command(jackpot, gain):
    trial = Trial(Shoe(8), 1000, 10)
    trial.jackpot = jackpot
    assert round(trial.expected("optimal", 100) - 500, 2) == gain


def test_the_hands_are_spread_over_ticks_and_then_the_host_may_doze():
    early, late = (stud(f"y +{ticks}", "controls 2").program for ticks in (20, 60))
    assert (0 < early.lesson.trial.played < 5000, early.prompt.timed) == (True, True)
    assert (late.lesson.trial.played, late.prompt.timed, late.tick()) == (5000, False, False)


def test_each_strategy_is_listed_and_can_be_charted():
    played = stud("y h h h +45 up", "controls 2")
    assert "NEVER DROP OVER 1,000 HANDS" in played.text
    for name, line in zip(NAMES, played.text.split("\n")[16:23], strict=True):
        end = int(played.program.lesson.trial.bankroll(name)[-1])
        assert STRATEGIES[name].title in line
        assert line[:50].split()[-2:] == [
            dollars(end),
            dollars(round(played.program.lesson.trial.expected(name, 1000))),
        ]
    assert "Perfect play     -$26.12" in played.text


@pytest.mark.parametrize("end", [500, 515, 1700, -400_000])
def test_the_chart_puts_both_lines_at_their_labels_and_stays_in_its_rows(end):
    screen = Screen()
    bankroll = np.linspace(500, end, 1001).astype(int)
    chart.draw_chart(screen, theme.Theme(mono=False), bankroll, 1000, -700)
    lines = screen.text().split("\n")
    labels = {
        row: int(line[:10].replace("$", "").replace(",", ""))
        for row, line in enumerate(lines)
        if line[10] == "┤"
    }
    step, top = np.polyfit(list(labels), list(labels.values()), 1)
    for marks, amount in (("▀▄█", end), ("∙.", -700)):
        rows = [row for row, line in enumerate(lines) if line[78] in marks]
        assert min(abs(top + step * row - amount) for row in rows) <= abs(step) * 0.51
    assert not "".join([lines[0], *lines[chart.TOP + chart.HEIGHT + 1 :]]).strip()
