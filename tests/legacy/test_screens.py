import random

import pytest

from ropo_dos.legacy.screens import parse_screen
from ropo_dos.pc.screen import Screen
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.viewer import ScreenViewer
from tests.support.commands import ROOT, SAMPLES
from tests.support.editors import saved_again
from tests.support.hosting import Bench
from tests.support.pictures import random_page

TEXT = (SAMPLES / "screens/text-1888.scr").read_bytes()
PAGE = (SAMPLES / "screens/bsave.expected.bin").read_bytes()
CARD = (SAMPLES / "dosbox/testcard.bin").read_bytes()


def first(data):
    return parse_screen(data).page(0)


def lines(data):
    return [line.rstrip() for line in first(data).text().split("\n")]


def bsave(body, segment=0xB800, offset=0, length=None):
    words = (segment, offset, len(body) if length is None else length)
    return b"\xfd" + b"".join(word.to_bytes(2, "little") for word in words) + body


@pytest.mark.parametrize("name", ["bsave", "text-1888"])
def test_samples(ropo, tmp_path, name):
    assert ropo("screen", SAMPLES / f"screens/{name}.scr", "--bin", tmp_path / "a").status == 0
    assert (tmp_path / "a").read_bytes() == (SAMPLES / f"screens/{name}.expected.bin").read_bytes()


@pytest.mark.parametrize("data", [TEXT, (ROOT / "original_data/ROPO.SCR").read_bytes()], ids=[1, 2])
def test_text_that_an_editor_saved_again(data):
    for form, saved in saved_again(data, blank_lines=False).items():
        assert first(saved) == first(data), form


def test_text_with_tabs_long_lines_and_ctrl_z():
    assert lines(b"a\tb\r\n" + b"x" * 81 + b"\r\n\x03\r\n\x1astale")[:5] == [
        "a       b",
        "x" * 80,
        "x",
        "♥",
        "",
    ]


@pytest.mark.parametrize("data", [b"ab" * 39 + b"\r\n", b"Howdy, pardner " * 5 + b"there"])
def test_text_as_long_as_a_page_is_still_text(data):
    assert parse_screen(data * 50).kind == "code page 437 text"
    assert set(first(data * 50).cells[1::2]) == {7}


@pytest.mark.parametrize(
    "page",
    [PAGE, CARD, bytes(Screen()), bytes(4000), b"A\x70" * 2000, b"  " * 2000, b"\xdb\x1a" * 2000]
    + [bytes(random_page(seed)) for seed in range(40)]
    + [b"MZ\0\0" + CARD[4:], b"\xfd\0\xb8\x07" + CARD[4:], b"\xff\xfe" + CARD[2:]],
    ids=lambda page: page[:4].hex(),
)
def test_any_4000_bytes_of_cells_are_a_page(page):
    assert bytes(first(page)) == page


def test_raw_pages_and_rows():
    for padding in (b"", bytes(96)):
        pages = parse_screen(PAGE + padding + CARD + padding)
        assert (pages.total, bytes(pages.page(1))) == (2, CARD)
    assert bytes(first(CARD[:1600])) == CARD[:1600] + b" \x07" * 1200
    noise = [bytes(random_page(seed)) for seed in (1, 2)]
    assert bytes(parse_screen(b"".join(noise)).page(1)) == noise[1]


def test_bsave_forms():
    for data in (
        bsave(CARD, 0xB000) + b"\x1a",
        bsave(CARD, length=2000),
        bsave(CARD, length=3999) + b"\x1a",
        bsave(CARD + bytes(96)) + b"\x1a" + bytes(120),
        bsave(CARD) + bsave(CARD)[:7] + b"\x1a",
        bsave((CARD + bytes(96)) * 4),
    ):
        assert bytes(first(data)) == CARD
    assert bytes(first(bsave(CARD[160:], offset=160)))[160:] == CARD[160:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (bsave(random.Random(1).randbytes(16384)), "graphics BSAVE"),
        (bsave(bytes(16384)), "graphics BSAVE"),
        (bsave(bytes(64000), 0xA000), "graphics BSAVE"),
        (bsave(CARD)[:2000], "cut short"),
        (CARD[:3001], "cut short"),
        (random.Random(1).randbytes(1888), "not a screen"),
        (b"MZ\x90\0" + bytes(999), "a program"),
        ((b"\x1b[H" + b"\t" * 1000) * 200, "too long"),
        (b"\x1b[m" + b"x\n" * 6000, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(RopoError, match=cause):
        parse_screen(data)


@pytest.mark.parametrize(
    ("codes", "attribute"),
    [("33", 0x06), ("1;33;44", 0x1E), ("5;35;47", 0xF5), ("7", 0x70), ("8;41", 0x44), ("1;;32", 2)],
)
def test_ansi_colours(codes, attribute):
    assert first(f"\x1b[{codes}mX".encode()).cell(0, 0) == ("X", attribute)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"ab\x1b[s\r\ncd\x1b[uX\x1b[uY", ["abY", "cd"]),
        (b"old\r\nold\x1b[2Jnew", ["new", ""]),
        (b"\x1b[m" + b"x" * 80 + b"\r\ny", ["x" * 80, "", "y"]),
        (b"\x1b[m" + b"x" * 80 + b"\x1b[A\x1b[2Cy", ["xxy" + "x" * 77]),
        (b"\x1b[=7l" + b"x" * 85 + b"yz\r\nq", ["x" * 79 + "z", "q"]),
        (b"\x1b[ma\x01\x03\x0e\x1f\x7f\xdb\xffb", ["a☺♥♫▼⌂█\xa0b"]),
        (b"\x1b[2;3;4;5Ha\x1b[1;2;3Ab\x1b[?25lc", ["   bc", "  a"]),
        (b"abc\x1b[2D\x1b[K\x1b[99Cz", ["a" + " " * 78 + "z"]),
    ],
)
def test_ansi_as_ansi_sys_means_it(data, expected):
    assert lines(data)[: len(expected)] == expected


def test_clearing_paints_the_background():
    assert first(b"\x1b[44m\x1b[2J").cell(79, 24) == (" ", 0x17)


@pytest.mark.parametrize("ctrl_z", [b"\x1a", b""])
def test_a_sauce_record_and_its_comments_are_not_shown(ctrl_z):
    sauce = b"COMNT" + b"c" * 64 + b"SAUCE00".ljust(104) + b"\x01" + bytes(23)
    assert first(b"\x1b[1mHi" + ctrl_z + sauce) == first(b"\x1b[1mHi")
    assert bytes(first(CARD + ctrl_z + sauce)) == CARD


@pytest.mark.parametrize("start", [b"", b"\x1b[0m"])
def test_paging(ropo, tmp_path, start):
    (tmp_path / "long").write_bytes(start + b"".join(b"line %d\r\n" % n for n in range(60)))
    ran = ropo("screen", tmp_path / "long", "--page", 3, "--text")
    assert (ran.out[:7], len(ran.out.splitlines()), "3 of 3" in ran.err) == ("line 50", 25, True)
    assert ropo("screen", tmp_path / "long", "--page", 4, "--text").refused("pages 1 to 3")
    bench = Bench(ScreenViewer(parse_screen((tmp_path / "long").read_bytes()), 0))
    assert [bench.send(keys)[:7] for keys in ("pgdn", "pgdn pgdn", "up")] == [
        "line 25",
        "line 50",
        "line 25",
    ]


def test_sloppy_sequences_are_read_as_the_art_viewers_read_them():
    data = (SAMPLES / "faults/empty-last-parameter.ans").read_bytes()
    assert (first(data).cell(1, 0), lines(data)[1]) == (("B", 0x70), "NO STRAY TEXT")
    assert first(b"\x1b[31m\x1b[mA\x1b[31m\x1b[;mB").cells[1:4:2] == b"\x07\x07"


def test_a_bsaves_padding_is_not_a_row():
    data = (SAMPLES / "faults/bsave-24-rows-padded.scr").read_bytes()
    assert lines(data)[23:] == ["ROW 24", ""]
    for padding in (b"\x1a" * 121, bytes(249), b"Saved by my editor 2 " * 13, b"\xe5\x01\x07" * 40):
        assert bytes(first(bsave(CARD[:3840]) + padding)) == CARD[:3840] + b" \x07" * 80


def test_a_bsave_that_lacks_only_unseen_bytes_is_whole():
    assert lines((SAMPLES / "faults/bsave-short-tail.scr").read_bytes())[24] == "ROW 25"
    assert bytes(parse_screen(bsave(PAGE + bytes(96) + CARD, length=8192)).page(1)) == CARD
    with pytest.raises(RopoError, match="cut short"):
        parse_screen(bsave(CARD[:-1], length=4096))
