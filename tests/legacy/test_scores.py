import json
import random

import pytest

from ropo_dos.legacy.scores.layout import parse_layout
from ropo_dos.legacy.scores.reader import Ambiguous, Reading, infer, read_stated
from ropo_dos.support.errors import RopoError
from tests.support.commands import ROOT, SAMPLES, slow_but
from tests.support.editors import saved_again
from tests.support.period_ledgers import LEDGERS

EXPECTED = json.loads((SAMPLES / "ledgers/expected.json").read_text("utf-8"))
FILES = {name: (SAMPLES / "ledgers" / name).read_bytes() for name in EXPECTED}
HARD = json.loads((SAMPLES / "hard-ledgers/expected.json").read_text("utf-8"))
UNSURE = {  # These have more than seven rows, something beside the table, or too few scores.
    *("eight-fill-128.dat", "stale-ascending.dat", "stale-pascal-names.dat"),
    *("header-before.dat", "number-after.dat", "settings-after.dat", "placeholders-binary.dat"),
}
BINARY = ("random-int", "random-mbf", "pascal", "c-struct")
TEXT = [name for name in EXPECTED if not name.startswith(BINARY)]
SEVEN = [
    (entry["name"], entry["score"]) for entry in EXPECTED["write-level-unsorted.dat"]["entries"]
]


def entries(data):
    return [tuple(row) for row in infer(data).rows if row.score]


def expected(name):
    return [(entry["name"], entry["score"]) for entry in EXPECTED[name]["entries"]]


@pytest.mark.parametrize("name", EXPECTED)
def test_samples_read_without_a_warning(ropo, name):
    ran = ropo("ledger", SAMPLES / "ledgers" / name, "--json")
    assert ([(e["name"], e["score"]) for e in ran.json["entries"]], ran.err) == (expected(name), "")


@pytest.mark.parametrize("name", EXPECTED)
def test_the_layout_that_is_printed_can_be_stated(name):
    reading = infer(FILES[name])
    assert read_stated(FILES[name], parse_layout(str(reading.layout))).rows == reading.rows


@pytest.mark.parametrize("name", slow_but(TEXT, "write.dat", "fixed-name-score.dat"))
def test_text_ledgers_that_an_editor_saved_again(name):
    for form, data in saved_again(FILES[name]).items():
        assert entries(data) == expected(name), form


@pytest.mark.parametrize(
    "line",
    [
        "{score:8}{name:26}",
        "{score:08} {name:25}",
        " {score:<7}{name:26}",
        "{name:.<24}{score:.>10}",
        "{name:26}{score:8,}",
        "{name:^26}{score:8}",
        "{name:>24}  {score:8}",
        "{name:20}{score:6}  10/17/91",
        "10-17-91{name:18}{score:8}",
        "{name:20}{score:6}911017",
        "{rank}{name:25}{score:8}",
        "{rank}) {score:6} {name:20} 3 L",
        "{name:20}|{score:7}|12:30",
        "{name:18}{hand:8}{score:8}",
        "{name}\t{score}",
        "{name};{rank};{score}",
        "{name} {score} ",
        " {score} {name}",
        "{name:20} ${score:9.2f}",
    ],
)
def test_text_layouts(line):
    text = "".join(
        line.format(name=name, score=score, rank=rank, hand=("FLUSH", "STRAIGHT")[rank % 2])
        + "\r\n"
        for rank, (name, score) in enumerate(SEVEN, 1)
    )
    assert entries(text.encode("cp437")) == SEVEN


@pytest.mark.parametrize("heading", [b"HIGH SCORES\r\n", b" 7 \r\n"])
def test_a_heading_or_a_count_may_come_first(heading):
    for name in ("fixed-name-score.dat", "write.dat", "fixed-two-lines.dat"):
        assert entries(heading + FILES[name]) == expected(name)


def test_digits_in_one_name_do_not_join_another_rows_score():
    rows = [("DUSTY", 19721), ("COLT 45", 360), ("Tex", 98)] + [("", 0)] * 4
    text = "".join(f"{name:14}{score:6}\r\n" for name, score in rows)
    assert entries(text.encode()) == rows[:3]


def test_names_that_end_in_a_number():
    rows = [(f"PLAYER {n}", 8000 - 1000 * n) for n in range(1, 8)]
    assert entries("".join(f"{name:28}{score:6}\r\n" for name, score in rows).encode()) == rows


@pytest.mark.slow
@pytest.mark.parametrize("alphabet", [range(256), range(32, 127), [*range(32, 127), 10, 13, 44]])
def test_random_bytes_are_refused(alphabet):
    rng = random.Random(252)
    for _ in range(15):
        data = bytes(rng.choices(alphabet, k=rng.choice([36, 128, 252, 252, 252, 256, 1000])))
        with pytest.raises(RopoError):
            infer(data)


@pytest.mark.parametrize("name", slow_but(EXPECTED, "write.dat", "random-int16.dat"))
def test_a_file_cut_short_never_gives_a_wrong_score_unwarned(name):
    for length in range(1, len(FILES[name]), 17):
        try:
            reading = infer(FILES[name][:length])
        except RopoError:
            continue
        wrong = {tuple(row) for row in reading.rows} - set(expected(name))
        assert not wrong or reading.warnings, length


def test_two_equally_good_readings_are_both_offered():
    data = "".join(f"{name:20}{score:7}{score // 3:7}\r\n" for name, score in SEVEN).encode("cp437")
    with pytest.raises(Ambiguous) as caught:
        infer(data)
    assert {reading.rows[0].score for reading in caught.value.readings} == {12840, 4280}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (FILES["fixed-name-score.dat"][:100], "cut short"),
        (FILES["random-int16.dat"][:150], "cut short"),
        (FILES["pascal-real48.dat"][:200], "cut short"),
        (FILES["write.dat"][:50], "cut short"),
        (b"MZ\x90\0" + bytes(300), "a program"),
        ((ROOT / "original_data/ROPO.DOC").read_bytes(), "a document"),
        ((ROOT / "original_data/ROPO.SCR").read_bytes(), "text screen"),
        ((SAMPLES / "screens/text-1888.scr").read_bytes(), "not a ledger"),
        ((SAMPLES / "screens/bsave.scr").read_bytes(), "not a ledger"),
        ((SAMPLES / "dosbox/testcard-cga-on.png").read_bytes(), "a picture"),
        (b"A" + b"." * 65_000 + b"x,1\r\n", "not a ledger"),
        (b"A;1;" * 16_000, "too many entries"),
        (b"FILES = 30\r\nBUFFERS = 20\r\n", "not a ledger"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(RopoError, match=cause):
        infer(data)


@pytest.mark.parametrize(("old", "new"), [(b"Tex ", b"Tex\0"), (b"s K", b"s\xffK")])
def test_a_stray_nul_or_hard_space(old, new):
    assert entries(FILES["fixed-name-score.dat"].replace(old, new)) == SEVEN


def test_binary_scores_that_look_like_a_space_or_a_zero():
    rows = [("Al", 297), ("Tex", 59), ("Billy the Kid", 48), ("Slim Jim", 32), ("Zed", 16)]
    records = [score.to_bytes(2, "little") + name.encode().ljust(34, b"\0") for name, score in rows]
    assert entries(b"".join(records).ljust(252, b"\0")) == rows


def test_a_first_byte_that_happens_to_be_ctrl_z():
    rows = [("DUSTY", 0x321A), *SEVEN[1:]]
    data = b"".join(
        score.to_bytes(4, "little") + name.ljust(32).encode("cp437") for name, score in rows
    )
    assert entries(data) == rows


def test_a_level_that_touches_the_score_is_warned_of():
    text = "".join(f"{name:26}{score:7}{at % 3 + 1}\r\n" for at, (name, score) in enumerate(SEVEN))
    assert infer(text.encode("cp437")).rivals[0].rows == tuple(SEVEN)


def test_a_ledger_with_no_scores_yet_is_blank():
    assert entries(b'"",0\r\n' * 7) == []
    assert entries((b"NOBODY".ljust(33) + b"0\r\n") * 7) == []


@pytest.mark.parametrize("data", [bytes(252), b" " * 252, b"0\r\n\r\n" * 10, b'"",0\r\n' * 5])
def test_nothing_but_padding_and_zeros_is_a_blank_ledger(data):
    assert infer(data) == Reading((), None)


@pytest.mark.parametrize("name", HARD)
def test_hard_samples(ropo, name):
    path = SAMPLES / "hard-ledgers" / name
    ran = ropo("ledger", path, "--json")
    assert [{"name": e["name"], "score": e["score"]} for e in ran.json["entries"]] == HARD[name][
        "entries"
    ]
    assert ("unsure" in ran.err) == (name in UNSURE) == bool(ran.err)


@pytest.mark.parametrize("style", LEDGERS)
def test_styles_of_the_period(style):
    data, rows = LEDGERS[style]
    reading = infer(data)
    assert sorted(reading.rows) == sorted(rows)
    assert not any("cut short" in warning for warning in reading.warnings)
    if rows:
        assert read_stated(data, parse_layout(str(reading.layout))).rows == reading.rows


def test_rivals_are_the_readings_that_the_warnings_name():
    rows = enumerate(SEVEN)
    text = "".join(f"{name:20}{score:7}{90 - 9 * at:5}\r\n" for at, (name, score) in rows)
    reading = infer(text.encode("cp437"))
    assert list(reading.rows) == SEVEN
    assert [rival.rows[0].score for rival in reading.rivals] == [90]
    assert reading.warnings[0].endswith(str(reading.rivals[0].layout))


def test_a_row_more_or_less_is_a_warning_and_never_a_question():
    table = b"".join(b"%-20s%7d\r\n" % (name.encode("cp437"), score) for name, score in SEVEN)
    reading = infer(table + b"%27d\r\n" % 5)
    assert list(reading.rows[:7]) == SEVEN
    assert reading.warnings


@pytest.mark.parametrize("line", ['"Tex",{0}', '"Tex",{0},1,2,3,4,1', "Tex   {0:8}  10-17-1991"])
def test_the_limit_is_400_lines(line):
    lines = [line.format(score).encode() + b"\r\n" for score in range(9000, 980, -20)]
    assert len(entries(b"".join(lines[:400]))) == 400
    with pytest.raises(RopoError, match="400 lines"):
        infer(b"".join(lines))
