"""Draws a page on a window's surface as the settings ask, and only where it has changed."""

import math
from typing import NamedTuple

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window import geometry
from ropo_dos.hosts.window.afterglow import Afterglow
from ropo_dos.hosts.window.curved import CurvedPicture
from ropo_dos.hosts.window.flat import FlatPicture
from ropo_dos.hosts.window.frame import Frame
from ropo_dos.pc.adapters import PHOSPHORS, Adapter, Phase, monitor_palette
from ropo_dos.pc.screen import Screen
from ropo_dos.storage.settings import Value
from ropo_dos.ui.options import TUBE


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
        self._frame = Frame(setup.adapter, monitor_palette(setup.monitor))
        dots, size = self._frame.surface, (self.area.width, self.area.height)
        self._picture = (
            CurvedPicture(dots, size, setup.monitor)
            if self._curved
            else FlatPicture(dots, size, scan_lines=bool(setup.crt))
        )
        is_slow = self._curved and setup.monitor in PHOSPHORS
        self._afterglow = Afterglow(size, setup.monitor) if is_slow else None
        self._page: tuple[object, ...] | None = None
        self._phase = Phase()
        # What each blink of this page changes is kept, because a page may blink for hours.
        self._blinks: dict[tuple[Phase, Phase], tuple[pygame.Surface, pygame.Rect]] = {}

    def until_fade(self, now: float) -> float:
        """The seconds until the same page should be drawn again for its afterglow, or infinity."""
        return self._afterglow.until_fade(now) if self._afterglow else math.inf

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
        parts = [] if same_page and blink[0] == phase else self._frame.update(screen, phase)
        area, afterglow = surface.subsurface(self.area), self._afterglow
        parts = self._picture.draw(afterglow.lit if afterglow else area, parts)
        if afterglow:
            parts = afterglow.draw(area, parts, now)
        touched += [part.move(self.area[:2]) for part in parts]
        changed = touched[0].unionall(touched[1:]) if touched else None
        if not same_page:
            self._blinks.clear()
        elif changed and not afterglow:
            self._blinks[blink] = surface.subsurface(changed).copy(), changed
        return changed

    def cell_at(self, point: geometry.Size, points: geometry.Size) -> tuple[int, int] | None:
        """The column and row under the mouse, in a window that is `points` in size."""
        return geometry.cell_at(point, points, self.setup.size, self.area, self._curved)
