"""Works out, once for each size, what every pixel of a curved tube shows and how brightly."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ropo_dos.hosts.window import geometry

MARGIN = 32  # The border shows so many dark dots and lines around the frame.
# A dot has samples for its left quarter, its middle and its right quarter, so that upright strokes
# bend without steps.
SAMPLES, _QUARTERS = 3, np.array([0, 1, 1, 2], np.int32)
_FULL = 128  # This weight leaves a colour as it is.

_CORNER = 0.075  # The glass's corners have this radius, in half heights.
_VIGNETTE = 0.11  # The middle of an edge is this much darker than the centre.
_GAIN = 1.08  # This makes up for the darker rim.
_MASK_DEPTH = 0.24
_STRIP_ROWS = 60  # Working in strips keeps the temporary arrays small.

Floats = NDArray[np.float32]


class Glass(NamedTuple):
    """A pixel is its sample times `upper`, plus the sample one line below times `lower`."""

    samples: NDArray[np.int32]  # These are indexes by padded line, sample and dot.
    upper: NDArray[np.uint8]  # The channels are blue, green, red and one that is unused.
    lower: NDArray[np.uint8]


def padded(frame: geometry.Size) -> geometry.Size:
    return frame[0] + 2 * MARGIN, frame[1] + 2 * MARGIN


@lru_cache(maxsize=1)
def glass(size: geometry.Size, frame: geometry.Size, masked: bool) -> Glass:
    width, height = size
    dots, lines = padded(frame)
    made = Glass(np.empty((height, width), np.int32), *np.empty((2, height, width, 4), np.uint8))
    rows_a_line = height * geometry.PAGE_SHARE / frame[1]
    # Scan lines under about two pixels high would beat against the pixels and show as bands.
    depth = min(max((rows_a_line - 2.05) * 0.5, 0), 0.36)
    sharpness = min(max(rows_a_line * 0.8, 1), 2.5)
    mask = _shadow_mask(size) if masked else np.ones((height, 1, 4), np.float32)
    across = (np.arange(width, dtype=np.float32) + 0.5) / width
    for top in range(0, height, _STRIP_ROWS):
        strip = slice(top, top + _STRIP_ROWS)
        down = (np.arange(height, dtype=np.float32)[strip, None] + 0.5) / height
        x, y = geometry.through_glass(across, down)
        quarter = ((x * frame[0] + MARGIN) * 4).clip(0, dots * 4 - 1).astype(np.int32)
        place = (y * frame[1] + MARGIN - 0.5).clip(0, lines - 2)
        line = np.floor(place)
        sample = line.astype(np.int32) * SAMPLES + _QUARTERS.take(quarter & 3)
        made.samples[strip] = sample * dots + (quarter >> 2)
        between = place - line
        light = _light(x, y, size) * (1 + depth * np.cos(2 * np.pi * between))
        below = light * ((between - 0.5) * sharpness + 0.5).clip(0, 1)
        for weights, share in ((made.upper, light - below), (made.lower, below)):
            for channel in range(3):
                tint = mask[np.arange(height)[strip] % len(mask), :, channel]
                weights[strip, :, channel] = np.minimum(share * tint + 0.5, 255)
    return made


def _light(x: Floats, y: Floats, size: geometry.Size) -> Floats:
    """The weight at these places on the page. It falls toward the rim, and is 0 beyond it."""
    across, down = (np.abs(2 * each - 1) * geometry.PAGE_SHARE for each in (x, y))
    past_x = np.maximum((across - 1) * (size[0] / size[1]) + _CORNER, 0)
    past_y = np.maximum(down - 1 + _CORNER, 0)
    inside = ((_CORNER - np.sqrt(past_x * past_x + past_y * past_y)) * 120).clip(0, 1)
    falloff = 1 - _VIGNETTE * (across * across + down * down)
    return np.asarray(inside * (_FULL * _GAIN) * falloff, np.float32)


def _shadow_mask(size: geometry.Size) -> Floats:
    """A few rows of red, green and blue dots, staggered like bricks, to repeat down the glass."""
    dot = max(round(size[1] / 1080), 1)
    rows, columns, channels = np.ogrid[: 2 * dot, : size[0], :3]
    turns = (columns // dot + channels + 1) / 3 + rows // dot / 2
    # In a small window the dots would be as large as the letters' strokes, so they fade.
    depth = _MASK_DEPTH * min(size[1] / 1080, 1) ** 2
    mask: Floats = (1 + depth * np.cos(2 * np.pi * turns)).astype(np.float32)
    return mask
