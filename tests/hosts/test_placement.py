"""The window's place and size, under a real window manager."""

import pytest
from xserver import XServer, until

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.placement import WindowShape, fitted
from ropo_dos.ui import options
from tests.support.commands import ROPO, needs
from tests.support.hosting import all_settings
from tests.support.watching import Watched

MAIN, ON_ITS_LEFT = pygame.Rect(0, 0, 1920, 1040), pygame.Rect(-1280, 0, 1280, 1024)
SETTLING_TICKS = 15  # This is well past the time after which the game keeps a shape.


@pytest.mark.parametrize(
    ("areas", "kept", "opened"),
    [
        ([MAIN], ((800, 600), (50, 60)), ((800, 600), (50, 60))),
        ([MAIN, ON_ITS_LEFT], ((800, 600), (-900, 60)), ((800, 600), (-900, 60))),
        ([MAIN], ((800, 600), (-900, 60)), ((800, 600), None)),  # That screen was unplugged.
        ([MAIN], ((800, 600), (50, -200)), ((800, 600), None)),
        ([pygame.Rect(0, 0, 960, 540)], ((960, 720), None), ((612, 459), None)),
        ([MAIN], ((16384, 200), None), ((1632, 200), None)),
    ],
)
def test_a_kept_shape_is_brought_onto_todays_screens(areas, kept, opened):
    assert fitted(WindowShape(*kept, False), areas)[:2] == opened


@needs("Xvfb", "xdotool", "openbox", "wmctrl")
def test_place_and_maximising_outlast_full_screen_and_a_new_run(tmp_path):
    def shape():
        return x.xdotool("getwindowgeometry", "--shell", game.window).split()[1:5]

    def becomes(wanted):
        until(lambda: shape() == wanted, f"{wanted}")
        game.runs_for(SETTLING_TICKS)
        assert shape() == wanted

    def changed(*command):
        before = shape()
        x.start(["wmctrl", "-i", "-r", game.window, *command]).wait()
        until(lambda: shape() != before, "a change")
        game.runs_for(SETTLING_TICKS)
        return shape()

    def there_and_back(wanted):
        game.keys("alt+Return")
        becomes(["X=0", "Y=0", "WIDTH=1600", "HEIGHT=900"])
        game.keys("alt+Return")
        becomes(wanted)

    def again(name):
        game.keys("ctrl+q")
        assert game.process.wait(20) == 0
        return Watched(x, ROPO, tmp_path / name)

    maximise = "-b", "toggle,maximized_vert,maximized_horz"
    all_settings().save({options.FULLSCREEN.key: False})
    with XServer(1600, 900, manager=True) as x:
        game = Watched(x, ROPO, tmp_path / "a.demo")
        moved = changed("-e", "0,130,70,700,500")
        there_and_back(moved)
        game = again("b.demo")
        becomes(moved)
        game.keys("alt+Return")
        game = again("from-full-screen.demo")
        game.keys("alt+Return")
        becomes(moved)
        maximised = changed(*maximise)
        there_and_back(maximised)
        game = again("c.demo")
        becomes(maximised)
        game.keys("alt+Return")
        game = again("d.demo")
        game.keys("alt+Return")
        becomes(maximised)
        assert changed(*maximise) == moved
