import numpy as np
import pytest

from ropo_dos.app.screens import open_specimen
from ropo_dos.hosts.media import write_png
from ropo_dos.original.diff import Specimen, compare
from ropo_dos.original.screenshot import recover
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import ADAPTERS, MDA, VGA, Phase, monitor_palette
from ropo_dos.pc.screen import Screen
from ropo_dos.support.errors import RopoError
from tests.support.commands import SAMPLES
from tests.support.pictures import blended, load, random_page, with_three_changed

CARD = SAMPLES / "dosbox/testcard.bin"
SHOTS = sorted((SAMPLES / "dosbox").glob("*.png"))


def differing(pixels, page):
    shot = recover(pixels, "shot")
    assert shot.unsure == []
    return [d[:2] for d in compare(shot, Specimen("page", page)).differences]


@pytest.mark.parametrize("shot", SHOTS, ids=lambda path: path.stem)
def test_samples_equal_their_page_in_either_phase(ropo, shot):
    ran = ropo("compare", shot, CARD, "--json")
    assert (ran.status, ran.json["unsure"]) == (0, {"a": [], "b": []})
    assert ran.json["colours_compared"] == ("hercules" not in shot.name)


def test_a_screenshot_converts_to_the_same_picture(ropo, tmp_path):
    ropo("screen", SAMPLES / "dosbox/testcard-vgaonly-on.png", "--png", tmp_path / "a.png")
    assert np.array_equal(load(tmp_path / "a.png"), raster.rgb(Screen(CARD.read_bytes()), VGA))


def test_screenshots_from_different_machines_are_equal(ropo):
    shots = [SAMPLES / f"dosbox/testcard-{machine}-on.png" for machine in ("cga", "vgaonly")]
    assert ropo("compare", *shots).status == 0


SIZES = {
    "raw": lambda pixels: pixels,
    "doubled": lambda pixels: pixels.repeat(2, 0).repeat(2, 1),
    "2 by 3": lambda pixels: pixels.repeat(3, 0).repeat(2, 1),
    "1600x1200": lambda pixels: blended(pixels, 1600, 1200),
    "1400x1050": lambda pixels: blended(pixels, 1400, 1050),
}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("adapter", ADAPTERS)
def test_every_size(adapter, size):
    for page in (random_page(4), open_specimen("help" + "-mono" * (adapter == "mda")).screen):
        shot = recover(SIZES[size](raster.rgb(page, ADAPTERS[adapter])), "shot")
        for other, places in ((page, []), with_three_changed(page)):
            assert [d[:2] for d in compare(shot, Specimen("page", other)).differences] == places


@pytest.mark.parametrize("monitor", ["green", "amber", "white"])
def test_phosphors(monitor):
    page = open_specimen("paid-mono").screen
    page.put(1, 1, "underlined", 0x09)
    shot = recover(raster.rgb(page, MDA, palette=monitor_palette(monitor)), "shot")
    assert (shot.screen.cell(1, 1), shot.screen.cell(2, 0)) == (("u", 0x09), ("♠", 0x70))
    assert compare(shot, Specimen("page", page)) == ([], True)


@pytest.mark.parametrize("char", [" ", "g", "A"])
@pytest.mark.parametrize("adapter", ADAPTERS)
def test_a_cursor_spoils_nothing(adapter, char):
    page = Screen()
    page.put(0, 0, f"C:\\>{char}", 7)
    page.cursor = 4, 0
    assert differing(raster.rgb(page, ADAPTERS[adapter], Phase(cursor=True)), page) == []


@pytest.mark.parametrize(
    ("name", "column"), [("letter", 13), ("half", 16), ("block", 16), ("line", 18)]
)
def test_the_cursors_of_dosbox_x_are_known(name, column):
    shot = recover(load(SAMPLES / f"dosbox/cursors/{name}.png"), "shot")
    assert (shot.unsure, shot.cursor) == ([], (column, 1))
    assert shot.screen.text().strip() == "YOUR NAME? Peggy ═══"


def test_narrower_glyphs_are_taken_for_the_nearest():
    text = "0MTVWXYZmvwx"
    page = Screen()
    page.put(0, 0, text, 7)
    cells = raster.rgb(page, VGA).reshape(400, 80, 9, 3)
    narrow = cells[:, :, [0, 1, 2, 3, 5, 6, 7, 8]].reshape(400, 640, 3)
    assert recover(narrow, "shot").screen.text().startswith(text)


def test_unsure_cells_are_counted(ropo, tmp_path):
    pixels = raster.rgb(open_specimen("menu").screen, VGA)
    pixels[66:76, 182:187] = 200, 30, 90
    write_png(tmp_path / "a.png", pixels)
    assert "1 unsure cells (column,row): 20,4" in ropo("screen", tmp_path / "a.png", "--text").err


def pictures():
    rng = np.random.default_rng(1)
    y, x = np.mgrid[:400, :640]
    text = raster.rgb(open_specimen("ledger").screen, VGA)
    yield rng.integers(0, 256, (400, 640, 3))
    yield np.stack([x * 0.39, y * 0.6, x * 0 + 90], axis=2)
    yield (np.hypot(x - 320, y - 200) // 13 % 2)[..., None] * np.array([85, 255, 255])
    yield (rng.integers(0, 2, (200, 320, 1)) * np.array([170] * 3)).repeat(2, 0).repeat(2, 1)
    yield np.full((400, 640, 3), (200, 120, 40))
    yield text[:300, :500]
    yield np.roll(text, (5, 4), (0, 1))


@pytest.mark.parametrize("index", range(7))
def test_other_pictures_are_refused_with_advice(index):
    with pytest.raises(RopoError, match=r"not an 80x25 text screen.*raw screenshot"):
        recover(list(pictures())[index].astype(np.uint8), "picture")


def cells(*pairs):
    page = Screen()
    for column, (char, attribute) in enumerate(pairs):
        page.put(column, 0, char, attribute)
    return Specimen("page", page)


def test_cells_that_look_the_same_are_the_same():
    a = cells((" ", 0x07), ("█", 0x04), ("X", 0x11), ("▀", 0x12), ("A", 0x87))
    b = cells(("\xa0", 0x0E), (" ", 0x47), (" ", 0x1F), ("▄", 0x21), ("A", 0x07))
    assert compare(a, b).differences == []


def test_character_and_colour_are_told_apart():
    a = cells(("A", 7), ("A", 7), ("A", 7), (" ", 7), (" ", 7), ("A", 0x87))
    b = cells(("B", 7), ("A", 2), ("B", 0x17), (" ", 0x17), ("A", 7), ("B", 0x87))
    kinds = [d[2:] for d in compare(a, b).differences]
    assert kinds == [(1, 0), (0, 1), (1, 1), (0, 1), (1, 0), (1, 0)]


def test_a_grey_ega_screenshot_is_not_taken_for_mono():
    page = cells(("A", 7), ("B", 0x7F), ("C", 0x77)).screen
    assert differing(raster.rgb(page, ADAPTERS["ega"]), page) == []


def test_the_compare_command(ropo, tmp_path):
    changed, places = with_three_changed(open_specimen("title").screen)
    (tmp_path / "a.bin").write_bytes(bytes(changed))
    (tmp_path / "b.demo").write_text("# mine\nropo-demo 1\n0 c\n")
    assert ropo("compare", tmp_path / "b.demo", "title").status == 0
    assert ropo("compare", "title", "title-mono").status == 0
    ran = ropo("compare", tmp_path / "a.bin", "title", "--json", "--png", tmp_path / "both.png")
    assert (ran.status, [(c["column"], c["row"]) for c in ran.json["cells"]]) == (1, places)
    assert (load(tmp_path / "both.png") == (255, 0, 255)).all(axis=2).sum() == 2 * 3 * 46
    assert "column 40, row 12: 'Ω' 07" in ropo("compare", tmp_path / "a.bin", "title").out
    assert ropo("compare", "title", "saloon").refused("saloon", "menu")
    (tmp_path / "c.png").write_bytes(SHOTS[0].read_bytes()[:30])
    assert ropo("compare", tmp_path / "c.png", "title").refused("c.png", "damaged")


@pytest.mark.parametrize("adapter", ADAPTERS)
def test_bright_paper_is_recovered(adapter):
    page = cells(("A", 0xF0), (" ", 0xF0), ("B", 0x9E), ("C", 0x07)).screen
    assert not recover(raster.rgb(page, ADAPTERS[adapter]), "shot").screen.bright_paper
    page.bright_paper = True
    pixels = raster.rgb(page, ADAPTERS[adapter])
    shot = recover(pixels, "shot").screen
    assert (shot.bright_paper, shot.text()[:4], shot.cell(0, 0)) == (True, "A BC", ("A", 0xF0))
    assert np.array_equal(raster.rgb(shot, ADAPTERS[adapter]), pixels)


def test_dosbox_x_has_narrow_letters_in_wide_cells(ropo):
    shot = SAMPLES / "dosbox/testcard-dosbox-x-on.png"
    same = SAMPLES / "dosbox/testcard-vgaonly-on.png"
    assert ropo("screen", shot, "--text") == ropo("screen", same, "--text")
