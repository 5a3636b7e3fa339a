"""Draws a page on a window's surface as the settings ask, and only where it has changed."""

from typing import NamedTuple

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window import geometry
from ropo_dos.hosts.window.curved import CurvedPicture
from ropo_dos.hosts.window.flat import FlatPicture
from ropo_dos.hosts.window.frame import LitFrame
from ropo_dos.pc.adapters import Adapter, Phase, monitor_palette
from ropo_dos.pc.screen import Screen
from ropo_dos.storage.settings import Value
from ropo_dos.ui.options import TUBE

_AFTERGLOW_SECONDS = {  # Each has a time for red, green and blue.
    "green": (0.075, 0.075, 0.075),
    "amber": (0.06, 0.053, 0.053),  # Bright amber is yellow, which would fade to olive.
    "white": (0.04, 0.04, 0.04),
}


class MonitorSetup(NamedTuple):
    """All that decides how a page looks, apart from the page."""

    adapter: Adapter
    monitor: str
    picture: str
    crt: Value
    size: geometry.Size


class Monitor:
    def __init__(self, setup: MonitorSetup) -> None:
        self.setup = setup
        self.area = geometry.fit(setup.size, setup.adapter.size, setup.picture)
        self._curved = setup.crt == TUBE
        afterglow = _AFTERGLOW_SECONDS.get(setup.monitor, ()) if self._curved else ()
        self._frame = LitFrame(setup.adapter, monitor_palette(setup.monitor), afterglow)
        self._picture = (
            CurvedPicture(self._frame.surface, self.area, setup.monitor)
            if self._curved
            else FlatPicture(self._frame.surface, self.area, scan_lines=bool(setup.crt))
        )
        self._glows = bool(afterglow)
        self._page: tuple[object, ...] | None = None
        self._phase = Phase()
        # What each blink of this page changes is kept, because a page may blink for hours.
        self._blinks: dict[tuple[Phase, Phase], tuple[pygame.Surface, pygame.Rect]] = {}

    def until_fade(self, now: float) -> float:
        """The seconds until the same page should be drawn again for its afterglow, or infinity."""
        return self._frame.until_fade(now)

    def draw(
        self, surface: pygame.Surface, screen: Screen, phase: Phase, now: float = 0
    ) -> pygame.Rect | None:
        """Bring the surface up to date, and return the part of it that changed."""
        touched = [surface.fill("black")] if self._page is None else []
        page = bytes(screen), screen.cursor, screen.bright_paper
        same_page, blink = page == self._page, (self._phase, phase)
        self._page, self._phase = page, phase
        if same_page and blink in self._blinks:
            self._frame.forget_blinking()
            return surface.blit(*self._blinks[blink])
        touched += self._picture.draw(surface, self._frame.update(screen, phase, now))
        changed = touched[0].unionall(touched[1:]) if touched else None
        if not same_page:
            self._blinks.clear()
        elif changed and not self._glows:
            self._blinks[blink] = surface.subsurface(changed).copy(), changed
        return changed

    def cell_at(self, point: geometry.Size, points: geometry.Size) -> tuple[int, int] | None:
        """The column and row under the mouse, in a window that is `points` in size."""
        return geometry.cell_at(point, points, self.setup.size, self.area, self._curved)
