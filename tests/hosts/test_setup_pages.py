"""The pages of F1, and key repeat as it is set there."""

from ropo_dos.games.rodeo import aids
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.keyboard import Keyboard
from ropo_dos.pc.events import Click
from ropo_dos.pc.program import Input, Prompt
from ropo_dos.ui import options
from ropo_dos.ui.controls import Hotkey
from tests.support.hosting import Bench, all_settings


def in_setup():
    bench = Bench(Rodeo(1, RodeoStart()))
    bench.send(Hotkey.SETUP)
    return bench


def test_pages_turn_by_key_by_click_and_by_running_off_their_end():
    bench = in_setup()
    assert "Landing marker" not in bench.draw()
    assert "Landing marker" in bench.send("tab")
    assert "Chute depth" in bench.send("pgdn")
    assert "Key repeat rate" in bench.send("up")
    assert "Adapter" in bench.send("pgup")
    row, column = divmod(bench.draw().index("AIDS"), 81)
    assert "Landing marker" in bench.send(Click(column, row))


def test_aids_are_saved():
    in_setup().send("tab right down down down down left esc")
    saved = all_settings()
    assert (saved[aids.LANDING_MARKER], saved[options.REPEAT_DELAY]) == (True, 350)


def test_a_held_key_repeats_as_set():
    settings, prompt = all_settings(), Prompt(Input.STEERING)
    keyboard = Keyboard(settings)
    settings.use(options.REPEAT_DELAY, 150)
    settings.use(options.REPEAT_RATE, 10)
    left = pygame.Event(pygame.KEYDOWN, key=pygame.K_LEFT, scancode=pygame.KSCAN_LEFT, mod=0)
    list(keyboard.read(left, prompt, 0))
    times = [ms for ms in range(400) if keyboard.typematic.repeat(prompt, (ms + 0.5) / 1000)]
    assert times == [150, 250, 350]
