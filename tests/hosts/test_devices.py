"""The keyboard and the gamepad, without a display."""

import ctypes
import os
import struct
import sys

import numpy as np
import pytest

from ropo_dos.engine.driver import Dropped
from ropo_dos.engine.session import Toast
from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.gamepads import Gamepads
from ropo_dos.hosts.window.keyboard import Keyboard, WindowKey
from ropo_dos.hosts.window.window import Window
from ropo_dos.pc.events import Close, Key, Suspend
from ropo_dos.pc.program import Input, Prompt
from ropo_dos.ui import options
from ropo_dos.ui.controls import Hotkey, PadButton
from tests.support.commands import linux_only
from tests.support.hosting import all_settings

COMMANDS, DIGITS, STEERING, TEXT = map(Prompt, Input)


def down(name, char="", mod=0, at=None):
    scancode = getattr(pygame, f"KSCAN_{(at or name).upper()}")
    key = getattr(pygame, f"K_{name}")
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=char, mod=mod)


def up(event):
    return pygame.Event(pygame.KEYUP, event.dict)


def text(chars):
    return pygame.Event(pygame.TEXTINPUT, text=chars)


def read(event, prompt=COMMANDS, keyboard=None):
    meanings = (keyboard or Keyboard(all_settings())).read(event, prompt, 0)
    return [m.name if isinstance(m, Key) else m for m in meanings]


@pytest.mark.parametrize(
    ("event", "prompt", "meaning"),
    [
        (down("RETURN", "\r", pygame.KMOD_LALT), COMMANDS, [WindowKey.FULLSCREEN]),
        (down("KP_ENTER", "\r", pygame.KMOD_RALT), TEXT, [WindowKey.FULLSCREEN]),
        (down("F5", "", pygame.KMOD_LCTRL), COMMANDS, [Hotkey.SCREENSHOT]),
        *((down(name), COMMANDS, []) for name in ("LSHIFT", "RCTRL", "LALT", "CAPSLOCK", "LGUI")),
        (down("TAB", "\t", pygame.KMOD_LALT), COMMANDS, []),
        (down("p", "\x10", pygame.KMOD_LCTRL), TEXT, [Hotkey.SCREENSHOT]),
        (down("UNKNOWN", "", pygame.KMOD_RCTRL, at="n"), COMMANDS, [Hotkey.MUTE]),  # Russian
        (down("q", "", pygame.KMOD_LCTRL, at="a"), STEERING, [Close()]),  # AZERTY
        (down("q", "@", pygame.KMOD_LCTRL | pygame.KMOD_RALT), TEXT, []),  # AltGr on Windows
        (down("F4", "", pygame.KMOD_LALT), COMMANDS, [Close()]),
        (down("PAUSE"), STEERING, [Hotkey.PAUSE]),
        (down("F7"), COMMANDS, ["other"]),
        (down("p", "p", at="r"), STEERING, ["p"]),  # Dvorak
        (down("UNKNOWN", "з", at="p"), STEERING, ["p"]),  # Russian
        (down("1", "1", pygame.KMOD_LSHIFT), DIGITS, ["1"]),  # AZERTY
        (down("UNKNOWN", "é", at="2"), DIGITS, ["2"]),
        (down("KP_4"), DIGITS, ["4"]),
        (down("KP_4"), COMMANDS, ["left"]),
        (down("KP_4"), STEERING, ["left"]),
        (down("KP_2", "2", pygame.KMOD_NUM), STEERING, ["down"]),
        (down("a", "a"), TEXT, []),
        (text("é"), TEXT, ["é"]),
        (text("a"), COMMANDS, []),
    ],
)
def test_keys(event, prompt, meaning):
    assert read(event, prompt) == meaning


def repeats(keyboard, prompt, start=0):
    times = np.arange(start, start + 1, 0.001)
    return [(round(t, 2), key.name) for t in times if (key := keyboard.typematic.repeat(prompt, t))]


def test_only_the_latest_key_repeats_after_half_a_second():
    keyboard = Keyboard(all_settings())
    for event in (down("LEFT"), down("RIGHT"), up(down("LEFT"))):
        read(event, STEERING, keyboard)
    found = repeats(keyboard, STEERING)
    assert (found[:2], len(found)) == ([(0.5, "right"), (0.53, "right")], 16)
    assert repeats(keyboard, COMMANDS, 1) == repeats(keyboard, STEERING, 2) == []


@pytest.mark.parametrize("tapped", ["RIGHT", "UP", "DOWN"])
def test_a_held_arrow_resumes_after_another_is_tapped(tapped):
    keyboard = Keyboard(all_settings())
    read(down("LEFT"), STEERING, keyboard)
    read(down(tapped), STEERING, keyboard)
    assert "left" not in dict(repeats(keyboard, STEERING)).values()
    list(keyboard.read(up(down(tapped)), STEERING, 1))
    assert repeats(keyboard, STEERING, 1)[0] == (1.5, "left")
    list(keyboard.read(up(down("LEFT")), STEERING, 2))
    assert repeats(keyboard, STEERING, 2) == []


@pytest.mark.parametrize(
    ("char", "mod", "meaning"),
    [
        ("S", pygame.KMOD_CAPS, "down"),
        ("S", pygame.KMOD_LSHIFT, "S"),
        ("s", pygame.KMOD_CAPS | pygame.KMOD_LSHIFT, "S"),
    ],
)
def test_caps_lock_steers_and_only_shift_gives_a_key_its_old_job(char, mod, meaning):
    settings = all_settings()
    settings.use(options.STEERING, "wasd")
    assert read(down("s", char, mod), STEERING, Keyboard(settings)) == [meaning]


@pytest.mark.parametrize("event", [down("DOWN"), down("ESCAPE"), down("RETURN"), down("s", "s")])
def test_a_held_down_or_esc_counts_once(event):
    settings = all_settings()
    settings.use(options.STEERING, "wasd")
    keyboard = Keyboard(settings)
    assert read(event, STEERING, keyboard) in (["down"], ["esc"], ["enter"])
    assert repeats(keyboard, STEERING) == []


def test_the_key_that_opens_a_prompt_types_nothing_into_it():
    keyboard, key = Keyboard(all_settings()), down("r", "r")
    read(key, DIGITS, keyboard)
    assert [read(e, TEXT, keyboard) for e in (text("r"), text("r"), up(key), text("r"))] == [
        [],
        [],
        [],
        ["r"],
    ]


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    opened = Window("test", all_settings())
    list(opened.events(0, lambda: COMMANDS))

    def deliver(*events):
        for event in events:
            pygame.event.post(event)
        return list(opened.events(0, lambda: STEERING))

    yield deliver
    opened.close()


def test_keys_of_one_frame_keep_their_order_and_losing_focus_pauses(window, tmp_path):
    drop = pygame.Event(pygame.DROPFILE, file=str(tmp_path))
    events = window(down("LEFT"), down("DOWN"), pygame.Event(pygame.WINDOWFOCUSLOST), drop)
    assert events == [Key("left"), Key("down"), Suspend(), Dropped(tmp_path)]
    assert window(pygame.Event(pygame.WINDOWFOCUSGAINED)) == []


@pytest.mark.skipif(sys.platform != "linux", reason="finds SDL as Linux loads it")
def test_a_virtual_gamepad_is_plugged_in_used_and_unplugged(window):
    sdl = ctypes.CDLL(pygame.base.__file__)
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    assert [type(event) for event in window()] == [Toast]
    stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    sdl.SDL_JoystickSetVirtualButton(stick, pygame.CONTROLLER_BUTTON_A, 1)
    assert window() == [PadButton.A]
    seen = []
    for value in (-25_000, -19_000, -26_000, 0, 30_000):
        sdl.SDL_JoystickSetVirtualAxis(stick, pygame.CONTROLLER_AXIS_LEFTY, value)
        seen += window()
    assert seen == [PadButton.UP, PadButton.DOWN]
    assert not pygame.display.get_allow_screensaver()  # A desktop does not notice a gamepad.
    sdl.SDL_JoystickDetachVirtual(index)
    assert window()[0] == Suspend()
    assert pygame.display.get_allow_screensaver()


@linux_only
def test_a_dropped_path_that_is_not_utf_8_arrives_as_it_is(window):
    sdl = ctypes.CDLL(pygame.base.__file__)
    sdl.SDL_strdup.restype = ctypes.c_void_p
    for kind in (pygame.DROPTEXT, pygame.DROPFILE):
        event = struct.pack("IIP", kind, 0, sdl.SDL_strdup(b"/A\xf1o"))
        assert sdl.SDL_PushEvent(ctypes.create_string_buffer(event, 56)) == 1
    key, dropped = window(down("LEFT"))
    assert (key, os.fsencode(dropped.path)) == (Key("left"), b"/A\xf1o")


def pad_event(word):
    """`+a` presses, `-a` lets go, and `x=100` moves the stick. With `'` it is a second pad's."""
    pad, word = word.count("'"), word.strip("'").upper()
    if "=" in word:
        axis = getattr(pygame, f"CONTROLLER_AXIS_LEFT{word[0]}")
        details = {"instance_id": pad, "axis": axis, "value": int(word[2:])}
        return pygame.Event(pygame.CONTROLLERAXISMOTION, details)
    button = getattr(pygame, f"CONTROLLER_BUTTON_{'DPAD_' * (len(word) > 2)}{word[1:]}")
    kind = pygame.CONTROLLERBUTTONDOWN if word[0] == "+" else pygame.CONTROLLERBUTTONUP
    return pygame.Event(kind, instance_id=pad, button=button)


@pytest.mark.parametrize(
    ("frames", "presses"),
    [
        ("+a +a' | -a -a' | +a' | +a | -a -a'", "a a"),  # one pad that appears twice
        ("+a -a | +a' -a'", "a"),
        ("+a | | | | | +a'", "a"),
        ("+a +b'", "a"),  # The second has another layout.
        ("x=-30000 x=-30000' | x=0 | x=0'", "left"),
        ("+left x=-30000", "left"),  # The D-pad is also reported as the stick.
        ("+a -a | | | | | +a' -a'", "a a"),  # two players
        ("+a -a +a -a", "a a"),
        ("+left | +down | -left | +right | -down", "left right"),
        ("+down +left", "left"),
        ("+right | +up", "right"),
        ("+left | -left +down", "left down"),
        ("+left | +a", "left a"),
        ("x=-25000 y=21000", "left"),
        ("y=21000 x=-25000 | x=-3000 | y=0 | y=30000", "left down"),
        ("x=18000 y=-21000", ""),
        ("x=9000 y=30000", "down"),
        ("x=-30000 | x=30000", "left right"),
    ],
)
def test_a_pad_presses_only_what_was_meant(window, frames, presses):
    pads, seen = Gamepads(), []
    for number, frame in enumerate(frames.split("|")):
        seen += pads.read(map(pad_event, frame.split()), lambda: STEERING, number * 0.06)
    assert [button.value for button in seen] == presses.split()
