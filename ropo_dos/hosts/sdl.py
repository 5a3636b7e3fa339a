"""Imports pygame-ce quietly, and fills in the SDL calls that it does not offer."""

import contextlib
import ctypes
import os
import sys
import time
from collections.abc import Iterator
from functools import cache

from ropo_dos._base import RopoError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # our own handlers save first
os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")  # The window says when it must not.
if sys.platform == "win32":
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # SDL unloads this when it is done, and Wine's crashes then, since its thread is still running.
    with contextlib.suppress(OSError):
        ctypes.WinDLL("xinput1_4")

import pygame

__all__ = [
    "is_unframed",
    "no_stderr",
    "pygame",
    "show_area",
    "start_video",
    "take_events",
    "wait_for_input",
    "window_flags",
    "work_areas",
]

if not getattr(pygame, "IS_CE", False):
    raise RopoError(
        "plain pygame is installed in place of pygame-ce. Run: "
        "pip uninstall pygame pygame-ce, then pip install pygame-ce"
    )

_POLL_SECONDS = 1 / 120
_GET_EVENT = 2  # SDL_GETEVENT


class _DropEvent(ctypes.Structure):
    """SDL_DropEvent, with room for the rest of an SDL_Event."""

    _fields_ = (
        ("type", ctypes.c_uint32),
        ("timestamp", ctypes.c_uint32),
        ("file", ctypes.c_void_p),
        ("rest", ctypes.c_byte * 48),
    )


def start_video() -> str:
    """Connect to the display, and return the name of SDL's driver for it."""
    with no_stderr():
        pygame.display.init()
    driver = pygame.display.get_driver()
    if driver == "x11":
        # X11 takes our pixels directly, and OpenGL would only add memory and start-up time.
        # Wayland has no other way, so this must go by the driver that was really chosen.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return driver


def work_areas() -> list[pygame.Rect]:
    """Each screen's place on the desktop, less its panels where SDL knows of them."""
    sdl, areas, left = _loaded(), [], 0
    for index, (width, height) in enumerate(pygame.display.get_desktop_sizes()):
        bounds = (ctypes.c_int * 4)(left, 0, width, height)
        if sdl:
            sdl.SDL_GetDisplayUsableBounds(index, bounds)
        areas.append(pygame.Rect(*bounds))
        left += width
    return areas


def wait_for_input(seconds: float, polling: bool) -> None:
    """Sleep until there may be an event, or the time is up.

    pygame's own wait wakes every millisecond. SDL's really sleeps, unless a gamepad is open.
    """
    sdl = _library()
    if sdl is None or polling:
        time.sleep(min(seconds, _POLL_SECONDS))
    else:
        sdl.SDL_WaitEventTimeout(None, int(seconds * 1000) + 1)


def take_events() -> list[pygame.Event]:
    """Like `pygame.event.get()`, which fails on a dropped path or text that is not UTF-8."""
    pygame.event.pump()
    sdl, drop, drops = _loaded(), _DropEvent(), []
    kinds = pygame.DROPFILE, pygame.DROPTEXT
    while sdl and sdl.SDL_PeepEvents(ctypes.byref(drop), 1, _GET_EVENT, *kinds) > 0:
        if drop.type == pygame.DROPFILE:
            path = os.fsdecode(ctypes.string_at(drop.file))
            drops.append(pygame.Event(pygame.DROPFILE, file=path))
        sdl.SDL_free(ctypes.c_void_p(drop.file))
    return pygame.event.get(pump=False) + drops


def show_area(window: pygame.Window, area: pygame.Rect) -> None:
    """Like `window.flip()`, for a part of the window."""
    sdl = _library()
    if sdl is None:
        window.flip()
    else:
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        sdl.SDL_UpdateWindowSurfaceRects(handle, (ctypes.c_int * 4)(*area), 1)


def window_flags(window: pygame.Window) -> int:
    """SDL's bits for whether the window is maximised, minimised and so on."""
    sdl = _loaded()
    return sdl.SDL_GetWindowFlags(ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))) if sdl else 0


def is_unframed(window: pygame.Window) -> bool:
    """Whether X11 shows the window with no title bar, as it does with no window manager."""
    sdl, top = _library(), ctypes.c_int()
    if sdl is None:
        return False
    handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
    sdl.SDL_GetWindowBordersSize(handle, ctypes.byref(top), None, None, None)
    return not top.value


@contextlib.contextmanager
def no_stderr() -> Iterator[None]:
    """ALSA and Wayland print complaints of their own when they are tried in vain."""
    try:
        saved = os.dup(2)
    except OSError:
        yield
        return
    null = os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(null, 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(null)


def _library() -> ctypes.CDLL | None:
    """SDL, for waiting and drawing. That has been tried on X11 only, so others do without."""
    return _loaded() if pygame.display.get_driver() == "x11" else None


@cache
def _loaded() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return sdl
