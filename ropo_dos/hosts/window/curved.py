"""Shows a frame on a curved tube: the dots glow and soften, and are then seen through the glass."""

from bisect import bisect_left

import numpy as np

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window import geometry
from ropo_dos.hosts.window.glass import MARGIN, SAMPLES, glass, padded
from ropo_dos.hosts.window.pixels import Packed, as_surface, joined, packed, strips
from ropo_dos.pc.adapters import PHOSPHORS

_UNLIT = {  # The glass has this colour where the beam is off, so the border can be seen.
    "colour": (15, 16, 18),
    "green": (8, 20, 12),
    "amber": (22, 15, 8),
    "white": (16, 17, 18),
}
_GRID, _REACH = 4, 8  # The glow is worked out on a coarse grid, and spreads this many dots.
_COLOUR_GLOW, _PHOSPHOR_GLOW = 40, 68  # A dot spreads so many 255ths of its light.
_STRIP_PIXELS = 40_000  # A strip this large stays in the processor's cache.
_ONE, _LOW_BITS = np.array(1, "u4"), np.array(0x7F7F7F, "u4")  # numpy need not convert these.


class CurvedPicture:
    def __init__(self, frame: pygame.Surface, size: geometry.Size, monitor: str) -> None:
        mono = monitor in PHOSPHORS
        self._frame, self._size, self._unlit = frame, size, _UNLIT[monitor]
        self._glow = _PHOSPHOR_GLOW if mono else _COLOUR_GLOW
        width, height = padded(frame.get_size())
        self._bordered = pygame.Surface((width, height), depth=32)
        self._coarse = pygame.Surface((width // _GRID, height // _GRID), depth=32)
        self._wide = np.full((height, SAMPLES, width), self._bordered.map_rgb(self._unlit), "u4")
        self._samples, *weights = glass(size, frame.get_size(), not mono)
        self._weights = [as_surface(each) for each in weights]
        # The curve makes each row show a range of lines, and each column a range of dots.
        rows = self._samples[:, [0, size[0] // 2]] // (width * SAMPLES)
        columns = self._samples[[0, size[1] // 2]].T % width
        self._lines, self._dots = np.sort(rows).T.tolist(), np.sort(columns).T.tolist()

    def draw(self, surface: pygame.Surface, changed: list[pygame.Rect]) -> list[pygame.Rect]:
        """Show these parts of the frame, and return the parts of the surface that were drawn."""
        glowing = []
        for part in changed:
            place = self._bordered.blit(self._frame, part.move(MARGIN, MARGIN), part)
            # A dot loses the light that it spreads, or grey areas would glow as bright as white.
            self._bordered.fill((255 - self._glow,) * 3, place, pygame.BLEND_RGB_MULT)
            place = _on_grid(place)
            coarse = self._coarse.subsurface([each // _GRID for each in place])
            pygame.transform.smoothscale(self._bordered.subsurface(place), coarse.size, coarse)
            glowing.append(place.inflate(2 * _REACH, 2 * _REACH))
        for part in joined(glowing):
            for strip in strips(part, _STRIP_PIXELS, _GRID):
                self._light(strip)
        seen = joined([self._seen_in(part) for part in glowing])
        for part in seen:
            for strip in strips(part, _STRIP_PIXELS):
                self._project(surface, strip)
        return [part for part in seen if part]

    def _light(self, part: pygame.Rect) -> None:
        """Give these dots their glow, and spread each over its samples."""
        around = part.inflate(2 * _REACH, 2 * _REACH)
        dots = self._bordered.subsurface(around)
        coarse = self._coarse.subsurface([each // _GRID for each in around])
        coarse = pygame.transform.box_blur(coarse, 1)
        coarse.fill((self._glow,) * 3, special_flags=pygame.BLEND_RGB_MULT)
        coarse.fill(self._unlit, special_flags=pygame.BLEND_RGB_ADD)
        halved = pygame.transform.scale_by(coarse, 2)
        # As one long line, the dots are quicker to work on. What wraps round is not used.
        line, width = packed(halved).ravel(), halved.width
        line[:-width] = _mean(line[:-width], line[width:])
        line[:-1] = _mean(line[:-1], line[1:])  # These two means smooth the grid's steps away.
        lit, width = pygame.transform.scale(halved, around.size), around.width
        lit.blit(dots, (-1, -1), special_flags=pygame.BLEND_RGB_ADD)  # The means moved the glow.
        line = packed(lit).ravel()[(_REACH - 1) * width - 2 : -(_REACH + 1) * width]
        own, between = line[1:-1], _mean(line[:-1], line[1:])
        samples = _mean(own, between[:-1]), own, _mean(own, between[1:])
        wide = self._wide[part.top : part.bottom, :, part.left : part.right]
        for index, sample in enumerate(samples):
            wide[:, index] = sample.reshape(-1, width)[:, _REACH:-_REACH]

    def _seen_in(self, part: pygame.Rect) -> pygame.Rect:
        """A box of the picture that holds every pixel which shows these dots."""
        if part.width > self._frame.get_width() and part.height > self._frame.get_height():
            return pygame.Rect((0, 0), self._size)  # This includes the border.
        # The glow goes one step of the grid, and the means take it two dots across and one down.
        part = part.inflate(2 * (_GRID + 2 - _REACH), 2 * (_GRID + 1 - _REACH))
        left, right = bisect_left(self._dots[1], part.left), bisect_left(self._dots[0], part.right)
        top = bisect_left(self._lines[1], part.top - 1)
        bottom = bisect_left(self._lines[0], part.bottom)
        return pygame.Rect(left, top, right - left, bottom - top)

    def _project(self, surface: pygame.Surface, part: pygame.Rect) -> None:
        if not part:
            return
        samples = self._samples[part.top : part.bottom, part.left : part.right].astype(np.intp)
        upper, lower = pygame.Surface(part.size, depth=32), pygame.Surface(part.size, depth=32)
        self._wide.take(samples, None, packed(upper), "wrap")
        self._wide[1:].take(samples, None, packed(lower), "wrap")
        upper.blit(self._weights[0], (0, 0), part, pygame.BLEND_RGB_MULT)
        lower.blit(self._weights[1], (0, 0), part, pygame.BLEND_RGB_MULT)
        upper.blit(lower, special_flags=pygame.BLEND_RGB_ADD)
        # The weights are halved, so the sum is drawn twice. The brightest dots overflow, and fill
        # the gaps between scan lines as a strong beam does.
        surface.blit(upper, part)
        surface.blit(upper, part, special_flags=pygame.BLEND_RGB_ADD)


def _mean(one: Packed, other: Packed) -> Packed:
    """The average of each channel, for pixels that are packed into one number."""
    mean = one ^ other
    mean >>= _ONE
    mean &= _LOW_BITS
    mean += one & other
    return mean


def _on_grid(part: pygame.Rect) -> pygame.Rect:
    """The part, grown to whole squares of the grid. That makes all parts glow alike."""
    left, top = (edge // _GRID * _GRID for edge in part.topleft)
    right, bottom = (-(-edge // _GRID) * _GRID for edge in part.bottomright)
    return pygame.Rect(left, top, right - left, bottom - top)
