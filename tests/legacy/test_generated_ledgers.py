"""The ledger reader on generated files. docs/developers/figures.md has a long run's figures."""

from collections import Counter

import pytest

from ropo_dos.legacy.scores.layout import parse_layout
from ropo_dos.legacy.scores.reader import Ambiguous, infer, read_stated
from ropo_dos.support.errors import RopoError
from tests.support.layouts import sample

HELD_OUT = 900_000  # The reader is never tuned on the seeds from here.


def outcome(case):
    try:
        reading = infer(case.data)
    except Ambiguous as error:
        offered = any(sorted(one.rows) == sorted(case.entries) for one in error.readings)
        return "asked, right one offered" if offered else "asked, right one not offered"
    except RopoError as error:
        return "called cut short" if "cut short" in str(error) else "refused"
    if reading.rows:
        assert read_stated(case.data, parse_layout(str(reading.layout))).rows == reading.rows
    verdict = "right" if sorted(reading.rows) == sorted(case.entries) else "wrong"
    return verdict + (", sure" if reading.sure else ", unsure")


@pytest.mark.slow
def test_generated_layouts(request):
    """`--layouts N -rP` with N of 1000 or more measures on the held-out seeds instead."""
    wanted = request.config.getoption("--layouts")
    seeds = range(HELD_OUT, HELD_OUT + wanted) if wanted >= 1000 else range(min(wanted, 60))
    counts = Counter(outcome(sample(seed)) for seed in seeds)
    print(*sorted(counts.items()), sep="\n")
    assert counts["right, sure"] + counts["right, unsure"] >= 0.8 * len(seeds)
    assert counts["called cut short"] == 0
    assert counts["wrong, sure"] == 0 or wanted >= 1000  # A long run reports these instead.


@pytest.mark.parametrize("seed", [700_398, 700_411, 700_414, 700_820, 800_010, 800_607])
def test_a_reading_that_is_a_row_or_a_byte_off_is_doubted(seed):
    assert outcome(sample(seed)) != "wrong, sure"
