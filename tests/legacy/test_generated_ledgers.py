"""The ledger reader on generated files. docs/developers/figures.md has a long run's figures."""

import struct
from collections import Counter

import pytest

from ropo_dos.legacy.scores.layout import parse_layout
from ropo_dos.legacy.scores.reader import Ambiguous, infer, read_stated
from ropo_dos.support.errors import RopoError
from tests.support.layouts import Sample, sample

HELD_OUT = 1_200_000  # The reader is never tuned on the seeds from here.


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


def test_the_stale_ends_of_older_names_are_doubted():
    assert outcome(sample(900_370)) != "wrong, sure"


def test_a_level_that_could_be_the_length_of_the_name_is_doubted():
    assert outcome(sample(1_000_626)) != "wrong, sure"


def test_a_date_that_touches_every_name_is_doubted():
    assert outcome(sample(1_100_133)) != "wrong, sure"


def test_a_count_that_is_larger_than_two_small_scores_is_doubted():
    assert outcome(sample(1_100_718)) != "wrong, sure"


SCORES = [2950, 2431, 2129, 1806, 1371, 794, 188]
DIGITS_FIRST = ["49er Joe", "2Pac", "7UP"]


def table(write, names, played=7):
    entries = [(names[at % len(names)], score) for at, score in enumerate(SCORES[:played])]
    rows = entries + [("", 0)] * (7 - played)
    return Sample(b"".join(write(name.encode(), score) for name, score in rows), entries, "", False)


WRITERS = {
    "columns": lambda name, score: b"%7d%-27s\r\n" % (score, name),
    "zeros in front": lambda name, score: b"%07d%-27s\r\n" % (score, name),
    "no line ends": lambda name, score: b"%7d%-29s" % (score, name),
    "no padding": lambda name, score: b"%d%s\r\n" % (score, name),
    "binary score first": lambda name, score: struct.pack("<i32s", score, name),
    "binary score last": lambda name, score: struct.pack("<32si", name, score),
}


@pytest.mark.parametrize("names", [DIGITS_FIRST[:1], DIGITS_FIRST[1:2], DIGITS_FIRST])
@pytest.mark.parametrize("style", WRITERS)
def test_names_that_all_start_with_a_digit_are_read_or_doubted(style, names):
    assert outcome(table(WRITERS[style], names)) != "wrong, sure"


def test_names_that_all_end_in_a_digit_are_read_or_doubted():
    case = table(lambda name, score: b"%20s%-7d\r\n" % (name, score), ["Agent99", "R2D2"])
    assert outcome(case) != "wrong, sure"


@pytest.mark.parametrize("style", ["columns", "zeros in front"])
def test_unused_rows_show_that_a_name_may_start_with_a_number(style):
    assert outcome(table(WRITERS[style], ["21 Jump"], played=3)) != "wrong, sure"


def test_a_score_that_stands_apart_from_the_names_is_sure():
    case = table(lambda name, score: b"%7d %-26s\r\n" % (score, name), ["Tex", "Slim", "DUSTY"])
    assert outcome(case) == "right, sure"
