"""A slow phosphor, whose dots light at once and fade when the beam has left them."""

import math

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.pixels import strips

_SECONDS = {  # In this time a dot's red, green and blue fade to a third.
    "green": (0.075, 0.075, 0.075),
    "amber": (0.06, 0.053, 0.053),  # Bright amber is yellow, which would fade to olive.
    "white": (0.04, 0.04, 0.04),
}
_STEP_SECONDS = 1 / 25  # A fading picture should be drawn this often.
_TAIL = (6, 6, 6)  # Taking this off at each step ends a fade once it is too faint to see.
_STRIP = 12_000  # A large part fades in strips of so many dots, each only while it has to.


class Afterglow:
    def __init__(self, frame: pygame.Surface, monitor: str) -> None:
        self.surface = pygame.Surface(frame.get_size(), depth=32)
        self._frame, self._seconds = frame, _SECONDS[monitor]
        self._fading: list[pygame.Rect] = []
        self._drawn_at = 0.0

    def until_fade(self, now: float) -> float:
        return max(self._drawn_at + _STEP_SECONDS - now, 0) if self._fading else math.inf

    def update(self, changed: list[pygame.Rect], now: float) -> list[pygame.Rect]:
        """Show these parts of the frame over all that is fading, and return what was drawn."""
        passed = now - self._drawn_at if self._fading else _STEP_SECONDS
        kept = [int(255 * math.exp(-passed / each)) for each in self._seconds]
        boxes = _without_overlaps(changed + self._fading)
        self._fading, self._drawn_at = [], now
        for part in (strip for box in boxes for strip in strips(box, _STRIP)):
            dots = self.surface.subsurface(part)
            dots.fill(kept, special_flags=pygame.BLEND_RGB_MULT)
            dots.fill(_TAIL, special_flags=pygame.BLEND_RGB_SUB)
            dots.blit(self._frame, (0, 0), part, pygame.BLEND_RGB_SUB)
            dots.set_colorkey("black")  # All that is not black now is brighter than the frame.
            if fading := dots.get_bounding_rect():
                self._fading.append(fading.move(part.topleft))
            dots.blit(self._frame, (0, 0), part, pygame.BLEND_RGB_ADD)
        return boxes


def _without_overlaps(parts: list[pygame.Rect]) -> list[pygame.Rect]:
    """Boxes that cover the parts, so that no dot is dimmed twice."""
    boxes: list[pygame.Rect] = []
    for part in parts:
        box = part.copy()
        while (other := box.collidelist(boxes)) >= 0:
            box.union_ip(boxes.pop(other))
        boxes.append(box)
    return sorted(boxes, key=lambda box: box.top)
