"""A SAUCE record's width and bright paper, by every route."""

import numpy as np
import pytest

from ropo_dos import api
from ropo_dos.legacy.screens import parse_screen
from ropo_dos.pc.program import View, picture
from ropo_dos.ui.viewer import ScreenViewer
from tests.support.commands import SAMPLES
from tests.support.pictures import load

FAULTS = SAMPLES / "faults"
BRIGHT = FAULTS / "sauce-bright-paper.ans"
WHITE = [255, 255, 255]


def record(data_type, file_type, width=0, flags=0):
    fields = bytes((data_type, file_type)) + width.to_bytes(2, "little") + bytes(7)
    return b"\x1a" + (b"SAUCE00".ljust(94) + fields + bytes((flags,))).ljust(128, b"\0")


def test_art_wraps_at_its_own_width(ropo):
    narrow = ropo("screen", FAULTS / "sauce-40-columns.ans", "--text")
    assert (narrow.out.split(), narrow.err) == (["A" * 40, "B" * 40], "")
    wide = ropo("screen", FAULTS / "sauce-160-columns.ans", "--text")
    assert (wide.out.split(), "160 columns wide" in wide.err) == (["A" * 80, "C" * 80], True)
    assert "160 columns wide" in ropo("compare", FAULTS / "sauce-160-columns.ans", "title").err


@pytest.mark.parametrize(
    ("data", "rows"),
    [
        (b"abcdef" + record(1, 0, 4), ["abcd", "ef"]),
        (b"a\x1ab\x1ac\x1ad\x1a" + record(5, 1), ["ab", "cd"]),
        (b"a\x07" * 80 + b"b\x07" * 80 + b"c\x07" * 160 + record(5, 80), ["a" * 80, "c" * 80]),
        (b"\x1b[m" + b"a" * 81 + record(1, 1, 0), ["a" * 80, "a"]),
        (b"\x1b[m" + b"a" * 81 + record(1, 1, 65535), ["a" * 80, "a"]),
    ],
    ids=["text", "narrow cells", "wide cells", "no width", "a wild width"],
)
def test_other_kinds_of_art(data, rows):
    assert parse_screen(data).page(0).text().split() == rows


def test_bright_paper_reaches_the_viewer_and_every_picture(ropo, tmp_path):
    assert picture(ScreenViewer(parse_screen(BRIGHT.read_bytes()), 0), View()).bright_paper
    ropo("screen", BRIGHT, "--png", tmp_path / "a.png")
    api.read_screen(BRIGHT).save_png(tmp_path / "b.png")
    assert load(tmp_path / "a.png")[0, 0].tolist() == WHITE
    assert np.array_equal(load(tmp_path / "a.png"), load(tmp_path / "b.png"))
    api.Page(api.read_screen(BRIGHT).cells).save_png(tmp_path / "b.png")
    assert load(tmp_path / "b.png")[0, 0].tolist() == [170] * 3


def test_a_raw_page_takes_the_flag_of_the_other_side(ropo, tmp_path):
    page, shot, sheet = tmp_path / "a.bin", tmp_path / "a.png", tmp_path / "both.png"
    assert "bright paper" in ropo("screen", BRIGHT, "--bin", page, "--png", shot).err
    for pair in ((shot, BRIGHT), (BRIGHT, page), (page, shot)):
        assert ropo("compare", *pair, "--png", sheet).status == 0
    assert load(sheet)[20, 0].tolist() == WHITE
    (tmp_path / "blinking.ans").write_bytes(BRIGHT.read_bytes()[:-128])
    assert ropo("compare", tmp_path / "blinking.ans", BRIGHT).status == 1
    assert ropo("compare", tmp_path / "blinking.ans", page).status == 0


def test_bare_bright_paper_in_a_screenshot_equals_its_page(ropo, tmp_path):
    (tmp_path / "a.ans").write_bytes(b"Hi\x1b[5;44m   " + record(1, 1, flags=1))
    ropo("screen", tmp_path / "a.ans", "--bin", tmp_path / "a.bin", "--png", tmp_path / "a.png")
    assert ropo("compare", tmp_path / "a.png", tmp_path / "a.bin").status == 0
