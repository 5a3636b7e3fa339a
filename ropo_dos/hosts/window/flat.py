"""Enlarges a frame to a flat, sharp picture, with or without scan lines and glow."""

import math

import numpy as np
from numpy.typing import NDArray

from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window import geometry
from ropo_dos.hosts.window.pixels import Packed, as_surface, joined, packed, strips

_GLOW_SHRINK, _GLOW_REACH = 4, 8
_GLOW = (64, 64, 64)
_STRIP = 12_000  # Enlarging so many dots at a time keeps the scratch arrays small.


class FlatPicture:
    def __init__(self, frame: pygame.Surface, size: geometry.Size, scan_lines: bool) -> None:
        self._frame, self._scan_lines = frame, scan_lines
        self._width, height = size
        lines, rows = frame.get_height(), np.arange(height)
        # A row shows one line, or lies across two. `_with_blends` puts the blends between lines.
        line = rows * lines // height
        share = np.rint(255 * ((rows + 1) * lines - (line + 1) * height).clip(0) / lines)
        self._sources = 2 * line + (share > 0)
        self._first_rows = line.searchsorted(np.arange(lines + 1)).tolist()
        self._shares = np.zeros((lines, 1), np.uint16)
        self._shares[line[share > 0], 0] = share[share > 0]
        shades = np.resize(_scan_line_shades(lines, height), (height, 1))
        self._shades = as_surface(shades.astype(np.uint32) * 0x010101)

    def draw(self, surface: pygame.Surface, changed: list[pygame.Rect]) -> list[pygame.Rect]:
        """Show these parts of the frame, and return the parts of the surface that were drawn."""
        # A dot also colours the pixels that it shares with its neighbours.
        reach = _GLOW_REACH + 2 if self._scan_lines else 1
        whole = self._frame.get_rect()
        parts = joined([part.inflate(2 * reach, 2 * reach).clip(whole) for part in changed])
        return [self._enlarge(surface, strip) for part in parts for strip in strips(part, _STRIP)]

    def _enlarge(self, surface: pygame.Surface, part: pygame.Rect) -> pygame.Rect:
        """Draw the pixels of the picture that start in this part of the frame."""
        lines = self._lines(part.top, min(part.bottom + 1, self._frame.get_height()))
        scale = self._width / self._frame.get_width()
        left = int(part.left * scale)
        width = min(math.ceil(part.right * scale), self._width) - left
        top, bottom = self._first_rows[part.top], self._first_rows[part.bottom]
        drawn = pygame.Rect(left, top, width, bottom - top)
        if drawn:
            columns = packed(self._columns(lines, left, width))
            blended = _with_blends(columns, self._shares[part.top :])
            tall = pygame.Surface((blended.shape[1], drawn.height), depth=32)
            blended.take(self._sources[top:bottom] - 2 * part.top, 0, packed(tall), "clip")
            if self._scan_lines:
                shades = self._shades.subsurface(0, top, 1, drawn.height)
                shades = pygame.transform.scale(shades, tall.get_size())
                tall.blit(shades, special_flags=pygame.BLEND_RGB_MULT)
            surface.blit(pygame.transform.scale(tall, drawn.size), drawn)
        return drawn

    def _lines(self, first: int, stop: int) -> pygame.Surface:
        """Lines of the frame, with their glow if the picture has one."""
        width, height = self._frame.get_size()
        lines = self._frame.subsurface(0, first, width, stop - first)
        if not self._scan_lines:
            return lines
        # Shrinking on a fixed grid makes the glow the same whichever band is being drawn.
        top = max(first - _GLOW_REACH, 0) // _GLOW_SHRINK
        bottom = min(stop + _GLOW_REACH, height) // _GLOW_SHRINK
        around = self._frame.subsurface(0, top * _GLOW_SHRINK, width, (bottom - top) * _GLOW_SHRINK)
        small = pygame.transform.smoothscale(around, (width // _GLOW_SHRINK, bottom - top))
        small = pygame.transform.box_blur(small, 1)
        small.fill(_GLOW, special_flags=pygame.BLEND_RGB_MULT)
        glow = pygame.transform.smoothscale(small, (width, bottom - top))
        glow = pygame.transform.scale(glow, around.get_size())
        lines = lines.copy()
        lines.blit(glow, (0, top * _GLOW_SHRINK - first), special_flags=pygame.BLEND_RGB_ADD)
        return lines

    def _columns(self, lines: pygame.Surface, left: int, width: int) -> pygame.Surface:
        """The lines in these columns of the picture, or narrower by a whole number.

        Any other width is smoothly shrunk from a whole-number one, so that strokes stay even.
        """
        dots, height = lines.get_size()
        times = math.ceil(self._width / dots)
        if dots * times == self._width:
            return lines.subsurface(left // times, 0, width // times, height)
        wide = pygame.transform.scale(lines, (dots * times, height))
        wide = pygame.transform.smoothscale(wide, (self._width, height))
        return wide.subsurface(left, 0, width, height)


def _with_blends(lines: Packed, shares: NDArray[np.uint16]) -> Packed:
    """The lines, and after each its blend with so many 256ths of the next."""
    both = lines.repeat(2, 0)
    channels = both.view(np.uint8)
    own, share = channels[::2].astype(np.uint16), shares[: len(lines) - 1]
    channels[1:-1:2] = (own[:-1] << 8) + (own[1:] - own[:-1]) * share >> 8
    return both


def _scan_line_shades(lines: int, height: int) -> list[int]:
    """The brightness (0-255) of each row of one scan line, to be repeated down the picture.

    A scan line is a whole number of rows. A fractional one would beat against the pixels and
    show as bands.
    """
    period = max(round(height / lines), 2)
    depth = 70 if period == 2 else 115
    return [
        round(255 - depth * ((1 + math.cos(2 * math.pi * (row + 1) / period)) / 2) ** 1.5)
        for row in range(period)
    ]
