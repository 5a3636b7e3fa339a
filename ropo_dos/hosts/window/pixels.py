"""What the flat picture and the tube share for working on pixels."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ropo_dos.hosts.sdl import pygame

Packed = NDArray[np.uint32]  # Each pixel is one number, and they go by row and column.
_SPARE = 2500  # Drawing so many pixels for nothing is quicker than starting on another part.


def as_surface(pixels: NDArray[Any]) -> pygame.Surface:
    """An opaque surface that shares the memory of an array with four bytes to a pixel."""
    surface = pygame.image.frombuffer(pixels.data, pixels.shape[1::-1], "BGRA")
    surface.set_alpha(None)
    return surface


def packed(surface: pygame.Surface) -> Packed:
    """An array that shares the memory of a 32-bit surface, and keeps it locked."""
    return np.asarray(surface.get_view("2")).T


def joined(parts: list[pygame.Rect]) -> list[pygame.Rect]:
    """The same parts, with neighbours made into one wherever that is quicker to draw."""
    boxes = parts[:1]
    for part in parts[1:]:
        last = boxes[-1]
        both = last.union(part)
        if both.w * both.h <= last.w * last.h + part.w * part.h + _SPARE:
            boxes[-1] = both
        else:
            boxes.append(part)
    return boxes


def strips(part: pygame.Rect, pixels: int, grid: int = 1) -> Iterator[pygame.Rect]:
    """The part from the top down, in strips of about so many pixels that keep to a grid."""
    rows = (pixels // (part.width + 1) // grid + 1) * grid
    for top in range(part.top, part.bottom, rows):
        yield part.clip(part.left, top, part.width, rows)
