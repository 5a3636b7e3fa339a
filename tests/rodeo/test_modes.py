"""Stampede, roundup and the daily."""

from datetime import date

import pytest

from ropo_dos.games.rodeo.model.game import Game, Happening
from ropo_dos.games.rodeo.model.modes import Daily, Mode, stampede_pace
from ropo_dos.games.rodeo.model.rules import Dealer, Rules
from ropo_dos.poker.shoe import Shoe
from ropo_dos.support.errors import RopoError
from tests.support.playing import JUNK, ROW, ROYAL, rodeo, table

ROYALS = [ROYAL] * 21


def rows(count):
    return f"{ROW} +18 " * count


def ticks_to_fall(dealer, card):
    game = Game(Rules(), 1, dealer, False, Shoe(1), Mode.STAMPEDE)
    game.dealt, game.falling, game.countdown = card - 1, None, 1
    assert game.tick() is Happening.DEAL
    return next(n for n in range(1, 200) if game.tick() is Happening.LANDING)


@pytest.mark.parametrize("dealer", Dealer)
def test_a_stampede_starts_at_the_dealers_pace_and_doubles_by_card_300(dealer):
    falls = [ticks_to_fall(dealer, card) for card in (1, 100, 200, 300, 400, 9000)]
    assert falls[0] == 8 * Rules().pace(dealer)
    assert falls == sorted(set(falls), reverse=True)
    assert falls[3] <= falls[0] / 2
    assert falls[-1] == 8


def test_every_pace_that_can_double_does():
    assert all(stampede_pace(first, 300) <= first / 2 for first in range(2, 92))


def test_a_stampede_keeps_the_waits_between_cards():
    played = table(rows(60), "mode stampede", *ROYALS * 3)
    assert (played.result["score"], played.game.dealt) == (60 * 200, 301)
    assert played.game.status == "STAMPEDE x5.68"


def test_a_roundup_pays_its_hundredth_card_and_deals_no_other():
    before = table(rows(19), "mode roundup", *ROYALS)
    assert (before.result["over"], before.game.status) == (False, "4 CARDS TO GO")
    played = table(rows(20) + "+99", "mode roundup", *ROYALS)
    assert (played.result["over"], played.result["score"], played.game.dealt) == (True, 4000, 100)


def test_a_roundup_whose_last_card_does_not_pay_ends_as_it_stops():
    played = table(rows(19) + ROW, "mode roundup", *ROYALS[:19], f"deck {JUNK}")
    assert (played.result["over"], played.result["score"]) == (True, 3800)


@pytest.mark.parametrize("mode", ["stampede", "roundup"])
@pytest.mark.parametrize("leaving", ["esc enter", "close"])
def test_the_new_modes_stay_out_of_the_ledger(mode, leaving):
    played = table(f"{ROW} {leaving}", f"mode {mode}", ROYAL)
    assert played.result["score"] == 200
    assert played.program.state.start.entries == []
    assert "CALL YOU" not in played.text


def test_the_daily_ignores_the_seed_the_rules_the_edition_and_the_answers():
    keys, day = "down +2 " * 6, "daily 2026-07-04"
    ours = table(keys, day)
    theirs = table(keys, day, "seed 9", "rows 12", "edition registered", menu="backspace 4 3 n y")
    assert ours.result == theirs.result
    assert (theirs.game.rules, theirs.game.jokers) == (Rules(), False)
    assert ours.result != table(keys, "daily 2026-07-05").result


def test_a_dates_daily_never_changes():
    daily = Daily(date(2026, 7, 4))
    assert (daily.seed, daily.chutes, daily.dealer) == (49450423847282, 2, Dealer.LUKE)


@pytest.mark.parametrize("header", ["mode gallop", "daily tomorrow", "drawn -1"])
def test_a_bad_header_is_refused_with_its_line(header):
    with pytest.raises(RopoError, match=f"line 4: .*{header.split()[0]}"):
        rodeo("", header)


def test_the_daily_cannot_be_a_stampede(ropo):
    assert ropo("--daily", "--mode", "stampede").refused("--daily is a roundup")
