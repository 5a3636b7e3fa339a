import numpy as np
import pytest

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window import geometry
from ropo_dos.hosts.window.frame import Frame
from ropo_dos.hosts.window.monitor import Monitor, MonitorSetup
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import ADAPTERS, PALETTE, VGA, Phase
from ropo_dos.pc.screen import Screen
from tests.support.pictures import random_page

DISPLAYS = [(1366, 768), (1920, 1080), (2560, 1440), (3840, 2160)]


def drawn(size, *pages, picture="4:3", crt=False, adapter=VGA):
    monitor, surface = (
        Monitor(MonitorSetup(adapter, "colour", picture, crt, size)),
        pygame.Surface(size, depth=32),
    )
    for page, phase in pages:
        monitor.draw(surface, page, phase)
    return pygame.surfarray.array3d(surface.subsurface(monitor.area)).swapaxes(0, 1).astype(int)


def filled(char, attribute):
    page = Screen()
    page.fill(0, 0, 80, 25, attribute, char)
    return page, Phase()


@pytest.mark.parametrize("size", DISPLAYS)
def test_the_picture_fills_the_height_with_even_strokes(size):
    area = geometry.fit(size, VGA.size, "4:3")
    assert (area.top, area.height, area.width) == (0, size[1], size[1] * 4 // 3)
    for char, axis, count in (("│", 1, 80), ("─", 0, 25)):
        pixels = drawn(size, filled(char, 0x0F))[..., 0]
        line = pixels[5] if axis else pixels[:, 5]
        edges = np.arange(count) * len(line) // count
        light = np.add.reduceat(line, edges)
        assert light.min() > 0.96 * light.max()


def test_other_fits():
    assert geometry.fit((600, 1000), VGA.size, "4:3") == (0, 275, 600, 450)
    assert geometry.fit((1920, 1080), VGA.size, "stretched") == (0, 0, 1920, 1080)
    assert geometry.fit((1920, 1080), (640, 200), "whole-number")[2:] == (1280, 1000)
    assert geometry.fit((400, 300), VGA.size, "whole-number")[2:] == (400, 300)


def test_a_whole_number_picture_is_the_frame_exactly():
    page = random_page(1)
    pixels = drawn((1920, 1080), (page, Phase()), picture="whole-number")
    assert np.array_equal(pixels, raster.rgb(page, VGA).repeat(2, 0).repeat(2, 1))


@pytest.mark.parametrize("height", [600, 768, 900, 1050, 1080, 1440])
def test_scan_lines_are_even_at_any_height(height):
    rows = drawn((height * 4 // 3, height), filled(" ", 0x70), crt=True)[30:-30, 200, 0]
    period = max(round(height / 400), 2)
    assert np.abs(rows[period:] - rows[:-period]).max() <= 2
    assert rows.max() - rows.min() > 30


@pytest.mark.parametrize("crt", [False, True, "tube"])
@pytest.mark.parametrize("adapter", ADAPTERS.values(), ids=ADAPTERS)
@pytest.mark.parametrize("size", [(1440, 1080), (1000, 750), (330, 210)])
def test_drawing_only_the_changes_gives_the_same_picture(size, adapter, crt):
    before, after = random_page(1), random_page(1)
    for row in (0, 7, 9, 10, 24):
        after.put(3, row, "█" * 9, 15)
    before.cursor, after.cursor = (1, 15), (1, 18)
    options = {"crt": crt, "adapter": adapter}
    for phase in (Phase(True, True), Phase(False, False)):
        stepwise = drawn(size, (before, Phase(True, True)), (after, phase), **options)
        assert np.abs(stepwise - drawn(size, (after, phase), **options)).max() <= 6 * (crt is True)


@pytest.mark.parametrize("height", [250, 800, 1000, 1080, 1234])
def test_a_row_across_two_lines_is_their_blend(height):
    page = random_page(1)
    pixels = drawn((1440, height), (page, Phase()), picture="stretched")[:, ::2]
    frame = raster.rgb(page, VGA).astype(float)
    for row in range(height):
        top, bottom = row * 400 / height, (row + 1) * 400 / height
        line = int(top)
        share = max(bottom - line - 1, 0) / (bottom - top)
        blend = (1 - share) * frame[line] + share * frame[min(line + 1, 399)]
        assert np.abs(pixels[row] - blend).max() < 3


def test_changes_that_are_far_apart_are_drawn_apart():
    frame, page = Frame(VGA, PALETTE), Screen()
    frame.update(page, Phase())
    for column in (2, 70):
        page.fill(column, 3, 3, 6, 0x70)
    assert frame.update(page, Phase()) == [(18, 48, 27, 96), (630, 48, 27, 96)]
    assert frame.update(page, Phase()) == []


def test_the_mouse_maps_through_drawable_pixels():
    area = geometry.fit((3840, 2160), VGA.size, "4:3")

    def cell(*point):
        return geometry.cell_at(point, (1920, 1080), (3840, 2160), area)

    assert [cell(240, 0), cell(1679, 1079), cell(239, 9), cell(1680, 9)] == [
        (0, 0),
        (79, 24),
        None,
        None,
    ]
