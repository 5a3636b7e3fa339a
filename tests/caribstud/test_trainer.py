import itertools
import subprocess
import sys
from fractions import Fraction

import pytest
import treys

from ropo_dos.games.caribstud.model.odds import bet_value, read_deal
from ropo_dos.games.caribstud.model.strategies import COUNTED
from ropo_dos.poker.cards import DECK

PUBLISHED = {
    "optimal": 1_041_372_912_372,
    "three-rules": 1_041_417_758_724,
    "akj83": 1_059_715_400_580,
    "match-up-card": 1_063_176_931_284,
    "any-pair": 1_090_272_101_460,
    "any-ak": 1_132_600_203_540,
    "always": 3_310_360_338_060,
}


@pytest.mark.slow
def test_all_seven_published_totals(caribstud):
    found = caribstud("strategies", "--ante", 10, "--json").json
    assert found["deals"] == 19_933_230_517_200
    assert {row["name"]: row["antes_lost"] for row in found["strategies"]} == PUBLISHED
    assert tuple(COUNTED) == (found["deals"], PUBLISHED, found["jackpot_per_hand"])
    best = found["strategies"][0]
    assert round(best["house_edge"], 8) == 0.05224306
    assert round(found["jackpot_per_hand"], 4) == 0.3916
    assert (round(best["per_100_hands"], 2), round(best["per_100_hands_with_jackpot"], 2)) == (
        -52.24,
        -13.08,
    )


@pytest.mark.parametrize(
    ("hand", "up", "pays"),
    [
        ("AS KD JH 8C 3S", "9D", 1),
        ("AS KS QS 8S 3D", "2S", 1),
        ("7S 7D 7H 7C 3S", "3D", 20),
        ("2H 5H 9H JH KH", "AH", 5),
        ("AS 2D 3H 4C 5S", "5D", 4),
        ("2S 3D 4H 5C 7S", "KC", 1),
    ],
)
def test_a_hint_equals_a_brute_force_count(hand, up, pays):
    hand, up = read_deal(hand, up)
    five = treys.Evaluator().evaluate
    code = {card: treys.Card.new(str(card)[0] + card.suit.lower()) for card in DECK}
    ours = five([code[card] for card in hand], [])
    qualifier = five([treys.Card.new(name) for name in ("As", "Kd", "4h", "3c", "2s")], [])
    rest = [code[card] for card in DECK if card not in (*hand, up)]
    total = count = 0
    for others in itertools.combinations(rest, 4):
        theirs = five(list(others), [code[up]])
        total += (
            1 if theirs > qualifier else 1 + 2 * pays if ours < theirs else -3 * (theirs < ours)
        )
        count += 1
    assert (bet_value(hand, up), count) == (Fraction(total, count), 163_185)


def test_numpy_is_loaded_only_when_a_hand_is_counted():
    code = (
        "import sys\n"
        "from ropo_dos.engine.demo import parse_demo\n"
        "from ropo_dos.app.replays import open_replay\n"
        "for keys in ('0 enter\\n0 b', '0 t\\n0 enter\\n0 b'):\n"
        "    open_replay(parse_demo('ropo-demo 1\\ngame caribstud\\n' + keys)).playback.run()\n"
        "    print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"True"]


def test_the_odds_command(caribstud):
    found = caribstud("odds", "a♠, Kd,jh", "8c", "3S", "--up", "9♦", "--json").json
    assert (round(found["bet"], 4), found["drop"]) == (-1.0539, -1.0)
    assert (
        "Bet: it is better"
        in caribstud("odds", "10h Th 2c 3c 4c".replace("Th", "Ts"), "--up", "9d").out
    )
    assert caribstud("odds", "10h Th 2c 3c 4c", "--up", "9d").refused("TH", "twice")
    said = caribstud("odds", "AS KD JH 8C 3S", "--up", "9d", "--ante", 10).out
    assert ("betting loses $10.54" in said, "Drop: it is better by $0.54" in said) == (True, True)
    assert caribstud("odds", "AS KD", "--up", "9d").refused("5 cards")
    assert caribstud("odds", "AS KD JH 8C 3X", "--up", "9d").refused("3X")
