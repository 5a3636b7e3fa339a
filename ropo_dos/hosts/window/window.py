"""The window: full screen or resizable, with keyboard, mouse, gamepads and sound."""

import locale
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from ropo_dos.engine.driver import Dropped, HostEvent
from ropo_dos.hosts.audio import Audio
from ropo_dos.hosts.sdl import pygame, show_area, start_video, wait_for_events
from ropo_dos.hosts.threads import DRAWING
from ropo_dos.hosts.window import geometry
from ropo_dos.hosts.window.gamepads import Gamepads
from ropo_dos.hosts.window.icon import icon
from ropo_dos.hosts.window.keyboard import Keyboard, WindowKey
from ropo_dos.hosts.window.monitor import Monitor, MonitorSetup
from ropo_dos.hosts.window.placement import Placement
from ropo_dos.pc.adapters import Phase
from ropo_dos.pc.events import Click, Close, Suspend
from ropo_dos.pc.program import Prompt
from ropo_dos.pc.screen import Screen
from ropo_dos.storage.settings import Settings
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError
from ropo_dos.ui import options

_KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT)
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_QUIT = "Cmd+Q" if sys.platform == "darwin" else "Alt+F4"


class Window:
    hint = f"F1 Setup · F2 Front door · Alt+Enter Full screen · Ctrl+P Shot · {_QUIT} Quit"
    unused_rows = ()

    def __init__(
        self, title: str, settings: Settings, position: geometry.Size | None = None
    ) -> None:
        open_display()
        self._settings = settings
        try:
            self._placement = Placement(settings, position)
        except pygame.error as error:
            raise RopoError(f"cannot open a window: {error}. Try --terminal.") from error
        self._window = self._placement.window
        _set_title(self._window, title)
        self._window.set_icon(icon())
        self._monitor: Monitor | None = None
        self._shown: Screen | None = None
        self._phase = Phase()
        self._pointer = True
        self._keyboard = Keyboard(settings)
        self._gamepads = Gamepads()
        self._audio = Audio()

    def close(self) -> None:
        self._placement.keep()
        self._audio.close()
        self._window.destroy()
        pygame.display.quit()  # The rest of pygame may still be writing a screenshot.

    def log(self, text: str) -> None:
        say(text)

    def copy(self, text: str) -> str:
        try:
            pygame.scrap.put_text(text)
        except pygame.error as error:
            return f"Not copied: {error}."
        return "Copied. Paste it to a friend!"

    def play(self, tune: str, volume: float) -> None:
        self._audio.play(tune, volume)

    def show(self, screen: Screen, phase: Phase) -> None:
        now = time.monotonic()
        if screen is self._shown and phase == self._phase and self._until_fade(now):
            return
        self._shown, self._phase = screen, phase
        try:
            surface, settings = self._window.get_surface(), self._settings
        except pygame.error as error:
            raise RopoError(f"cannot draw in the window: {error}. Try --terminal.") from error
        monitor, fit = str(settings[options.MONITOR]), str(settings[options.PICTURE])
        crt = settings[options.CRT]
        setup = MonitorSetup(options.adapter(settings), monitor, fit, crt, surface.get_size())
        if self._monitor is None or self._monitor.setup != setup:
            self._monitor = Monitor(setup)
        with DRAWING:
            changed = self._monitor.draw(surface, screen, phase, now)
        if changed:
            show_area(self._window, changed)

    def events(self, seconds: float, prompt: Callable[[], Prompt]) -> Iterator[HostEvent]:
        pointer = prompt().mouse or not self._placement.fullscreen
        if pointer != self._pointer:
            pygame.mouse.set_visible(pointer)
            self._pointer = pointer
        keys, buttons, now = self._keyboard.typematic, self._gamepads.typematic, time.monotonic()
        events = self._wait(now + min(seconds, keys.until_next(now), buttons.until_next(now)))
        now = time.monotonic()
        if events:
            for event in events:
                yield from self._read(event, prompt(), now)
            yield from self._gamepads.read(events, prompt, now)
        self._placement.watch()
        self._keep_awake(prompt(), now)
        for typematic in keys, buttons:
            if again := typematic.repeat(prompt(), now):
                yield again

    def _wait(self, end: float) -> list[pygame.Event]:
        """Wait for events, and keep an afterglow fading meanwhile."""
        while True:
            now = time.monotonic()
            left, fade = max(end - now, 0), self._until_fade(now)
            events = wait_for_events(min(left, fade), polling=self._gamepads.any)
            if events or left <= fade or self._shown is None:
                return events
            self.show(self._shown, self._phase)

    def _until_fade(self, now: float) -> float:
        return self._monitor.until_fade(now) if self._monitor else math.inf

    def _keep_awake(self, prompt: Prompt, now: float) -> None:
        """Keys and clicks keep a screen awake by themselves. A gamepad or a demo does not.

        We ask no more often than we must, because under sway SDL never takes the request back.
        """
        may_sleep = not (prompt.watched or self._gamepads.in_use(now)) or self._placement.minimised
        if may_sleep != pygame.display.get_allow_screensaver():
            pygame.display.set_allow_screensaver(may_sleep)

    def _read(self, event: pygame.Event, prompt: Prompt, now: float) -> Iterator[HostEvent]:
        if event.type in _KEY_EVENTS:
            for meaning in self._keyboard.read(event, prompt, now):
                if isinstance(meaning, WindowKey):
                    self._placement.toggle_fullscreen()
                else:
                    yield meaning
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            yield Close()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keyboard.clear()
            self._gamepads.typematic.clear()
            if self._settings[options.FOCUS_PAUSE]:
                yield Suspend()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._shown = None
            if self._monitor:  # A new monitor draws everything again.
                self._monitor = Monitor(self._monitor.setup)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if prompt.mouse and (cell := self._cell_at(event.pos)):
                yield Click(*cell)
        elif event.type == pygame.DROPFILE:
            yield Dropped(Path(event.file))

    def _cell_at(self, point: geometry.Size) -> tuple[int, int] | None:
        return self._monitor.cell_at(point, self._window.size) if self._monitor else None


def desktop_size() -> geometry.Size:
    open_display()
    return pygame.display.get_desktop_sizes()[0]


def open_display() -> None:
    """With no display, SDL would fall back to a driver that shows nothing."""
    try:
        driver = start_video()
    except pygame.error:
        driver = None
    if driver is None or (driver in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER")):
        raise RopoError("there is no display to open a window on. Add --terminal to play here.")


def _set_title(window: pygame.Window, title: str) -> None:
    """In a UTF-8 locale SDL gives X11 a title that plain window managers and tools cannot read."""
    title = title.encode("ascii", "replace").decode()
    before = locale.setlocale(locale.LC_CTYPE)
    locale.setlocale(locale.LC_CTYPE, "C")
    try:
        window.title = title
    finally:
        locale.setlocale(locale.LC_CTYPE, before)
