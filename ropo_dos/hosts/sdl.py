"""Imports pygame-ce quietly, and fills in the SDL calls that it does not offer."""

import contextlib
import ctypes
import os
import sys
import time
from collections.abc import Iterator
from functools import cache

from ropo_dos.support.errors import RopoError

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # Our own handlers save first.
os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")  # The window says when it must not.
if sys.platform == "win32":
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    # SDL unloads this when it is done, and Wine's crashes then, since its thread is still running.
    with contextlib.suppress(OSError):
        ctypes.WinDLL("xinput1_4")

import pygame as pygame  # The name is repeated so that others may import it from here.

if not getattr(pygame, "IS_CE", False):
    raise RopoError(
        "plain pygame is installed in place of pygame-ce. Run: "
        "pip uninstall pygame pygame-ce, then pip install pygame-ce"
    )

# Windows finds a loaded library by its name. Elsewhere pygame's module leads to the one it uses.
LIBRARY = "SDL2.dll" if sys.platform == "win32" else pygame.base.__file__
_POLL_SECONDS = 1 / 120
_GET_EVENT = 2  # SDL calls this SDL_GETEVENT.
_Rect = ctypes.c_int * 4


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
    with _no_stderr():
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
        bounds = _Rect(left, 0, width, height)
        if sdl:
            sdl.SDL_GetDisplayUsableBounds(index, bounds)
        areas.append(pygame.Rect(*bounds))
        left += width
    return areas


def wait_for_events(seconds: float, polling: bool) -> list[pygame.Event]:
    """Sleep until there may be events or the time is up, and take them.

    pygame's own wait wakes every millisecond. SDL's really sleeps, unless a gamepad is open.
    """
    sdl = _on_x11()
    if sdl is None or polling:
        time.sleep(min(seconds, _POLL_SECONDS))
    elif not sdl.SDL_WaitEventTimeout(None, int(seconds * 1000) + 1):
        return []
    return _take_events()


def _take_events() -> list[pygame.Event]:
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
    sdl = _on_x11()
    if sdl is None:
        window.flip()
    else:
        sdl.SDL_UpdateWindowSurfaceRects(_handle(sdl, window), _Rect(*area), 1)


def window_flags(window: pygame.Window) -> int:
    """SDL's bits for whether the window is maximised, minimised and so on."""
    sdl = _loaded()
    return sdl.SDL_GetWindowFlags(_handle(sdl, window)) if sdl else 0


def is_unframed(window: pygame.Window) -> bool:
    """Whether X11 shows the window with no title bar, as it does with no window manager."""
    sdl, top = _on_x11(), ctypes.c_int()
    if sdl is None:
        return False
    sdl.SDL_GetWindowBordersSize(_handle(sdl, window), ctypes.byref(top), None, None, None)
    return not top.value


@contextlib.contextmanager
def _no_stderr() -> Iterator[None]:
    """Wayland prints a complaint of its own when it is tried in vain."""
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


def _handle(sdl: ctypes.CDLL, window: pygame.Window) -> ctypes.c_void_p:
    return ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))


def _on_x11() -> ctypes.CDLL | None:
    """SDL, for waiting and drawing. That has been tried on X11 only, so others do without."""
    return _loaded() if pygame.display.get_driver() == "x11" else None


@cache
def _loaded() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded."""
    try:
        sdl = ctypes.CDLL(LIBRARY)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return sdl
