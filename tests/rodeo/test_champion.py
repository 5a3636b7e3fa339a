"""The champion, par, the buckles and `ropo par`."""

import itertools
import json

import pytest

from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.worker import finish
from ropo_dos.games.rodeo.demos import playback_of
from ropo_dos.games.rodeo.model.champion import Champion
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import Dealer, Rules
from ropo_dos.games.rodeo.par import Buckle, buckle_for, work_out_par
from ropo_dos.poker.cards import parse_cards
from ropo_dos.poker.shoe import Shoe

DROPS = "".join(f"{tick} {key}\n" for tick in range(0, 90, 3) for key in ("up", "left", "down"))


def played(text):
    playback = playback_of(parse_demo(text))
    playback.run()
    return playback.program.game


def demo(headers="", begin="4 grandma", keys=DROPS):
    return f"ropo-demo 1\nseed 7\nmenu pointing\n{headers}\n0 set begin {begin}\n{keys}"


def roundup(seed, chutes=4, dealer=Dealer.GRANDMA, deck=()):
    return Game(Rules(), chutes, dealer, False, Shoe(seed, deck), Mode.ROUNDUP)


@pytest.mark.parametrize(
    ("headers", "begin"),
    [
        ("", "4 grandma"),
        ("mode roundup", "3 luke"),
        ("daily 1991-07-04", "1 buck"),
        ("mode stampede\nrows 6", "1 buck"),
        ("mode roundup\nedition registered\ndrawn 9\ndeck AS JK AS", "2 luke jokers"),
        ("column any\ncolumns 1 5\nrows 24\nslide 30\nrotation landed\nafter_stop 1", "2 buck"),
    ],
)
def test_his_demo_has_the_players_cards_and_terms_and_scores_par(headers, begin):
    game = played(demo(headers, begin))
    par = finish(work_out_par(game))
    his = played(par.demo)
    assert his.over
    assert his.score == par.score
    for name in ("rules", "mode", "dealer", "jokers", "columns"):
        assert getattr(his, name) == getattr(game, name)
    assert len(his.chutes) == len(game.chutes)
    shoes = his.again().shoe, game.again().shoe
    assert all(shoes[0].draw(game.jokers) == shoes[1].draw(game.jokers) for _ in range(20))
    if game.mode is Mode.CLASSIC:
        assert len(his.stops) == his.dealt == game.dealt


def test_he_takes_a_persons_time_over_his_keys():
    his = parse_demo(finish(work_out_par(roundup(1, dealer=Dealer.BUCK))).demo)
    ticks = his.ticks[1:]
    assert ticks[0] == 6
    assert min(later - tick for tick, later in itertools.pairwise(ticks)) == 3


def test_he_needs_no_shoe_to_choose():
    game = roundup(1, deck=parse_cards("7H"))
    champion, game.shoe = Champion(game), None
    assert "down" in [champion.key() for _ in range(30)]


@pytest.mark.parametrize(
    ("score", "par", "buckle"),
    [
        (0, 0, None),
        (19, 0, None),
        (20, 0, Buckle.GOLD),
        (249, 1000, None),
        (250, 1000, Buckle.BRONZE),
        (500, 1000, Buckle.SILVER),
        (899, 1000, Buckle.SILVER),
        (900, 1000, Buckle.GOLD),
    ],
)
def test_a_buckle_is_a_share_of_par(score, par, buckle):
    assert buckle_for(score, par) is buckle


def test_ropo_par_records_a_demo_that_scores_par(ropo, tmp_path):
    mine, his = tmp_path / "mine.demo", tmp_path / "his.demo"
    mine.write_text(demo("mode roundup"))
    result = json.loads(ropo("par", mine, "--record", his, "--json").out)
    assert result["score"] == json.loads(ropo("replay", mine, "--json").out)["score"]
    assert result["par"] == json.loads(ropo("replay", his, "--json").out)["score"] > 1000
    assert f"par is {result['par']:,}. That wins a gold buckle" in ropo("par", his).out
    assert ropo("par", mine, "--record", mine).refused("that is the input")


def test_ropo_par_refuses_a_demo_with_no_game(ropo, tmp_path):
    (empty := tmp_path / "empty.demo").write_text("ropo-demo 1\n")
    assert ropo("par", empty).refused("empty.demo: no game begins")


@pytest.mark.slow
def test_he_averages_2300_on_four_chutes_with_grandma():
    assert sum(finish(work_out_par(roundup(seed))).score for seed in range(50)) >= 50 * 2300


def test_a_stampede_catches_him():
    his = played(finish(work_out_par(played(demo("mode stampede", "1 buck")))).demo)
    assert max(map(len, his.chutes[0])) == his.rules.rows


def test_par_is_the_same_on_every_platform_and_in_every_release():
    assert [finish(work_out_par(roundup(1, chutes))).score for chutes in (1, 4)] == [184, 3395]
