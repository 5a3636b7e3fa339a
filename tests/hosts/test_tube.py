"""The curved tube, and the blinks that a monitor remembers."""

import contextlib
import math
import random

import numpy as np
import pytest

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.monitor import Monitor, MonitorSetup
from ropo_dos.hosts.window.window import Window
from ropo_dos.pc.adapters import ADAPTERS, VGA, Phase
from ropo_dos.pc.events import Click
from ropo_dos.pc.program import Prompt
from ropo_dos.pc.screen import Screen
from ropo_dos.ui import options
from tests.support.hosting import all_settings
from tests.support.pictures import random_page

FULL_HD = 1920, 1080


class Shown:
    def __init__(self, monitor="colour", crt="tube", size=FULL_HD, adapter=VGA, picture="4:3"):
        self.monitor = Monitor(MonitorSetup(adapter, monitor, picture, crt, size))
        self.surface = pygame.Surface(size, depth=32)

    def draw(self, page, phase=Phase(), now=0):  # noqa: B008
        self.changed = self.monitor.draw(self.surface, page, phase, now)
        return pygame.surfarray.array3d(self.surface).swapaxes(0, 1).astype(np.int16)


def filled(attribute):
    page = Screen()
    page.fill(0, 0, 80, 25, attribute)
    return page


def test_the_page_bulges_inside_a_border():
    pixels = Shown().draw(filled(0x70))[..., 1]
    lit = pixels > 70
    top_in_middle, top_at_side = lit[:, 960].argmax(), lit[:, 330].argmax()
    assert 30 < top_in_middle < top_at_side - 8 < 60
    assert 280 < lit[540].argmax() < lit[70].argmax() - 8
    assert pixels[18, 960] > 5  # the border's glass
    assert not pixels[:8, 240:248].any()  # outside its round corner


def test_only_a_colour_tube_has_a_shadow_mask():
    def across(monitor):
        return Shown(monitor).draw(filled(0x70))[540, 951:969]

    assert set(across("colour").argmax(1)) == {0, 1, 2}
    assert np.ptp(across("white"), axis=0).max() <= 2


@pytest.mark.parametrize("height", [720, 768, 900, 1080, 1440])
def test_curved_scan_lines_make_no_bands(height):
    pixels = Shown("white", size=(height * 4 // 3, height)).draw(filled(0x70))
    column = pixels[height // 4 : -height // 4, height // 4, 1]
    seen_from_afar = np.convolve(column, np.hanning(15) / np.hanning(15).sum(), "valid")
    assert np.abs(seen_from_afar[8:] - seen_from_afar[:-8]).max() < 2


@pytest.mark.parametrize("picture", ["4:3", "stretched"])
@pytest.mark.parametrize("cell", [(0, 0), (79, 0), (0, 24), (79, 24), (40, 12), (7, 20)])
def test_the_mouse_finds_the_cell_that_is_drawn_under_it(cell, picture):
    shown, page = Shown("white", picture=picture), Screen()
    page.put(*cell, "█", 15)
    ys, xs = np.nonzero(shown.draw(page)[..., 1] > 130)
    points = zip(xs.tolist(), ys.tolist(), strict=True)
    found = [shown.monitor.cell_at(point, FULL_HD) for point in points]
    assert found.count(cell) > 0.95 * len(found) > 400
    assert shown.monitor.cell_at((960, 18), FULL_HD) is None


def test_a_phosphor_lights_at_once_and_fades_to_nothing():
    shown, dark, lit = Shown("green", size=(640, 480)), Screen(), Screen()
    lit.fill(30, 10, 20, 5, 0x70)
    before = shown.draw(dark)
    levels = [shown.draw(lit, now=1)[240, 320, 1]]
    assert shown.draw(lit, now=1.5)[240, 320, 1] == levels[0]
    assert shown.monitor.until_fade(1.5) == math.inf
    now = 2
    while now < 3:
        after = shown.draw(dark, now=now)
        levels.append(after[240, 320, 1])
        now += shown.monitor.until_fade(now)
    assert 4 < len(levels) < 12
    assert levels == sorted(levels, reverse=True)
    assert levels[0] > levels[1] > levels[0] / 2
    assert np.array_equal(after, before)


def test_the_end_of_one_fade_does_not_cut_short_another_in_the_same_place():
    shown, wide, narrow = Shown("green", size=(640, 480)), Screen(), Screen()
    wide.fill(10, 10, 60, 5, 0x70)
    narrow.fill(38, 11, 4, 3, 0x70)
    shown.draw(wide)
    for now in (1, 1.04, 1.08, 1.12):
        lit = shown.draw(narrow, now=now)[240, 320, 1]
    first, second = (shown.draw(Screen(), now=now)[240, 320, 1] for now in (1.16, 1.2))
    assert first / lit == pytest.approx(0.58, abs=0.02)
    assert second / first == pytest.approx(0.58, abs=0.02)


def test_a_whole_page_fades_to_the_picture_of_a_fresh_monitor():
    shown, now = Shown("green", size=(640, 480)), 1
    shown.draw(random_page(1))
    while now < 3:
        after = shown.draw(random_page(2), now=now)
        now += shown.monitor.until_fade(now)
    assert np.array_equal(after, Shown("green", size=(640, 480)).draw(random_page(2)))
    assert after[240, 12].any()  # The border is drawn too.


@pytest.mark.parametrize(("monitor", "crt"), [("colour", "tube"), ("green", True)])
def test_other_monitors_have_no_afterglow(monitor, crt):
    shown = Shown(monitor, crt, (640, 480))
    before = shown.draw(Screen())
    shown.draw(filled(0x70))
    assert np.array_equal(shown.draw(Screen()), before)


@pytest.mark.parametrize("crt", [False, "tube"])
@pytest.mark.parametrize("adapter", ADAPTERS.values(), ids=ADAPTERS)
def test_any_run_of_changes_and_blinks_gives_the_picture_of_a_fresh_monitor(crt, adapter):
    rng, page, look = random.Random(1), random_page(2), ("colour", crt, (500, 380), adapter)
    page.cells[1::2] = bytes(byte & 0x7F for byte in page.cells[1::2])
    page.put(9, 9, "BLINK", 0x8F)
    shown = Shown(*look)
    last = shown.draw(page)
    for _ in range(40):
        if rng.random() < 0.15:
            page.put(rng.randrange(80), rng.randrange(25), "▓▓", rng.randrange(256))
            page.cursor = rng.choice([page.cursor, (rng.randrange(80), rng.randrange(25))])
        phase = Phase(rng.random() < 0.5, rng.random() < 0.5)
        pixels = shown.draw(page, phase)
        assert np.array_equal(pixels, Shown(*look).draw(page, phase))
        left, top, width, height = shown.changed or (0, 0, 0, 0)
        last[top : top + height, left : left + width] = pixels[top:, left:][:height, :width]
        assert np.array_equal(last, pixels)


@pytest.mark.parametrize("size", [(1, 1), (3, 200), (320, 2)])
def test_a_tiny_window_is_drawn_whole(size):
    shown = Shown(size=size)
    shown.draw(filled(0x70))
    assert shown.changed.size == size


@pytest.mark.parametrize(
    ("written", "read", "problems"),
    [("true", True, 0), ("false", False, 0), ('"Tube"', "tube", 0), ("1", False, 1)],
)
def test_the_setting_is_off_on_or_tube(written, read, problems):
    path = all_settings().path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"[display]\ncrt = {written}\n")
    settings = all_settings()
    assert (repr(settings[options.CRT]), len(settings.problems)) == (repr(read), problems)


def test_the_window_fades_by_itself_and_clicks_through_the_curve(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    settings, dark = all_settings(), Screen()
    settings.use(options.CRT, options.TUBE)
    settings.use(options.MONITOR, "green")
    settings.use(options.FULLSCREEN, False)
    with contextlib.closing(Window("test", settings)) as window:

        def turn(page):
            events = list(window.events(0.01, lambda: Prompt(mouse=True)))
            window.show(page, Phase())
            return events, window._window.get_surface().get_at((480, 360)).g

        turn(filled(0x70))
        assert turn(filled(0x70))[1] > 100
        assert turn(dark)[1] > 60
        assert any(turn(dark)[1] < 30 for _ in range(500))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(48, 46)))
        assert turn(dark)[0] == [Click(0, 0)]  # A flat picture has the cell 4, 1 there.
