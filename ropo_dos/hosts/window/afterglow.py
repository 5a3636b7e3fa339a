"""A slow phosphor, which lights at once and fades when the beam has left it."""

import math

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.geometry import Size

_SECONDS = {  # In this time a pixel's red, green and blue fade to a third.
    "green": (0.075, 0.075, 0.075),
    "amber": (0.06, 0.053, 0.053),  # Bright amber is yellow, which would fade to olive.
    "white": (0.04, 0.04, 0.04),
}
_FADES = 2.6  # After so many of those times, the brightest pixel is as dark as unlit glass.
_STEP_SECONDS = 1 / 25  # A fading picture should be drawn this often.


class Afterglow:
    def __init__(self, size: Size, monitor: str) -> None:
        # This is the picture with nothing fading. Its width is odd because SDL copies rows of a
        # round length past the processor's cache, which is twenty times slower for a small part.
        self.lit = pygame.Surface((size[0] | 1, size[1]), depth=32)
        self._seconds = _SECONDS[monitor]
        self._fading: list[tuple[pygame.Rect, float]] = []  # Each part has the time when it ends.
        self._drawn_at = 0.0

    def until_fade(self, now: float) -> float:
        return max(self._drawn_at + _STEP_SECONDS - now, 0) if self._fading else math.inf

    def draw(
        self, surface: pygame.Surface, changed: list[pygame.Rect], now: float
    ) -> list[pygame.Rect]:
        """Show these parts of `lit` under all that is fading, and return what was drawn."""
        passed = now - self._drawn_at if self._fading else _STEP_SECONDS
        kept = [int(255 * math.exp(-passed / each)) for each in self._seconds]
        parts = [each for each in self._fading if not any(new.contains(each[0]) for new in changed)]
        parts += [(part, now + _FADES * max(self._seconds)) for part in changed]
        self._fading, self._drawn_at = [(part, end) for part, end in parts if end > now], now
        # All copies are taken first, so that parts which overlap are not dimmed twice.
        glows = [(surface.subsurface(part).copy(), part) for part, _ in self._fading]
        drawn = [surface.blit(self.lit, part, part) for part, _ in parts]
        for glow, part in glows:
            glow.fill(kept, special_flags=pygame.BLEND_RGB_MULT)
            surface.blit(glow, part, special_flags=pygame.BLEND_RGB_MAX)
        return drawn
