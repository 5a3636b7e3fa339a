import hashlib
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from ropo_dos.pc import cp437, raster
from ropo_dos.pc.adapters import ADAPTERS, CGA, MDA, VGA, Phase, monitor_palette
from ropo_dos.pc.screen import Screen
from tests.support.commands import ROOT, SAMPLES
from tests.support.pictures import load

CARD = SAMPLES / "dosbox/testcard.bin"


def as_dosbox_draws(pixels, machine):
    """The quirks of DOSBox 0.74's screenshots, and nothing else."""
    if machine == "cga":
        return pixels.repeat(2, axis=0)
    if machine == "ega":
        pixels[(pixels == (0xAA, 0x55, 0)).all(axis=2)] = 0xAA, 0xAA, 0
        return pixels
    return pixels >> np.array([3, 2, 3], np.uint8)


@pytest.mark.parametrize("machine", ["cga", "ega", "vgaonly"])
def test_no_pixel_differs_from_dosbox(ropo, tmp_path, machine):
    adapter = machine[:3]
    assert ropo("screen", CARD, "--adapter", adapter, "--png", tmp_path / "a.png").status == 0
    dark = raster.rgb(Screen(CARD.read_bytes()), ADAPTERS[adapter], Phase(text=False))
    for phase, ours in (("on", load(tmp_path / "a.png")), ("off", dark)):
        theirs = load(SAMPLES / f"dosbox/testcard-{machine}-{phase}.png")
        if machine == "vgaonly":
            theirs = as_dosbox_draws(theirs, machine)
        assert np.array_equal(as_dosbox_draws(ours, machine), theirs)


def test_frame_sizes():
    sizes = {name: raster.rgb(Screen(), adapter).shape[1::-1] for name, adapter in ADAPTERS.items()}
    assert sizes == {"vga": (720, 400), "ega": (640, 350), "cga": (640, 200), "mda": (720, 350)}


def cell(char, attribute, adapter, phase=raster.LIT, cursor=None):
    screen = Screen()
    screen.put(0, 0, char, attribute)
    screen.cursor = cursor
    return raster.indexed(screen, adapter, phase)[: adapter.cell_height, : adapter.cell_width]


@pytest.mark.parametrize(
    ("attributes", "ink", "paper"),
    [
        ((0x00, 0x08, 0x80, 0x88), 0, 0),
        ((0x70, 0xF0), 0, 7),
        ((0x78, 0xF8), 8, 7),
        ((0x07, 0x10, 0x77, 0x42), 7, 0),
        ((0x0F, 0x18, 0x7F, 0x4E), 15, 0),
    ],
)
def test_mda_attributes(attributes, ink, paper):
    for attribute in attributes:
        pixels = cell("▀", attribute, MDA)
        assert (pixels[0, 0], pixels[12, 0]) == (ink, paper)


@pytest.mark.parametrize("attribute", [0x01, 0x09, 0x71, 0x21, 0x89])
def test_mda_underlines_row_12_on_black(attribute):
    pixels = cell(" ", attribute, MDA)
    assert pixels[12].all()
    assert not np.delete(pixels, 12, axis=0).any()


def test_only_line_drawing_reaches_the_ninth_column():
    reaching = np.flatnonzero(raster.glyphs(9, 16)[:, :, 8].any(axis=1))
    assert set(reaching) <= set(range(0xC0, 0xE0))
    assert 0xC4 in reaching


@pytest.mark.parametrize(
    ("name", "rows"), [("vga", [13, 14]), ("ega", [11, 12]), ("cga", [6, 7]), ("mda", [11, 12])]
)
def test_cursor_rows(name, rows):
    pixels = cell(" ", 7, ADAPTERS[name], Phase(cursor=True), (0, 0))
    assert list(np.flatnonzero(pixels.any(axis=1))) == rows


@pytest.mark.parametrize("adapter", [VGA, CGA, MDA])
def test_blink_follows_the_adapters_frames(adapter):
    phases = [adapter.phase((frame + 0.5) / adapter.refresh) for frame in range(32)]
    assert [phase.text for phase in phases] == [True] * 16 + [False] * 16
    assert [phase.cursor for phase in phases] == ([True] * 8 + [False] * 8) * 2


def test_phosphors():
    assert monitor_palette("green")[7::8] == ((0, 0x9A, 0), (0, 0xFF, 0))
    assert monitor_palette("amber")[7::8] == ((0xD2, 0x82, 0), (0xFF, 0xD2, 0))


def test_code_page():
    codes = bytes(range(1, 256))
    assert cp437.encode(cp437.decode(codes)) == codes
    assert cp437.fit("Jose\u0301 Peña Łőd 日\x1b") == "José Peña Lod ? "


def test_drawing_past_an_edge_is_clipped():
    screen = Screen()
    for column, row in ((-2, 0), (78, 24), (0, 25), (90, 3), (0, -1)):
        screen.put(column, row, "ABCD", 7)
    assert screen.text().split() == ["CD", "AB"]
    assert len(bytes(screen)) == 4000


def test_fonts_are_the_published_tables():
    sums = [hashlib.sha256((ROOT / f"fonts/cp437-8x{h}.bin").read_bytes()) for h in (8, 14, 16)]
    expected = ["75c79a7e7fa423dd", "657ca6588b6bf729", "c7dd5990fa540164"]
    assert [digest.hexdigest()[:16] for digest in sums] == expected


@pytest.mark.skipif(not Path("/usr/share/seabios").is_dir(), reason="needs Debian's seabios")
def test_the_script_rebuilds_the_fonts(tmp_path):
    subprocess.run([sys.executable, ROOT / "tools/build_fonts.py", "--out", tmp_path], check=True)
    for font in (ROOT / "fonts").glob("*.bin"):
        assert (tmp_path / font.name).read_bytes() == font.read_bytes()
