"""Where the picture goes in a window. All sizes are in drawable pixels."""

import math
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ropo_dos.pc.screen import COLUMNS, ROWS

Size = tuple[int, int]
Place = TypeVar("Place", float, NDArray[np.float32])

PAGE_SHARE = 0.93  # The page has this share of a curved tube's sides, and the rest is border.
_BEND_SIDES, _BEND_TOP = 0.09, 0.13
_ASPECT = 4 / 3


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def fit(window: Size, frame: Size, picture: str) -> Area:
    width, height = window
    across, down = width // frame[0], height // frame[1]
    if picture == "whole-number" and across and down:
        width, height = _whole(frame, across, down)
    elif picture != "stretched":
        width, height = min(width, round(height * _ASPECT)), min(height, round(width / _ASPECT))
    width, height = max(width, 1), max(height, 1)
    return Area((window[0] - width) // 2, (window[1] - height) // 2, width, height)


def _whole(frame: Size, across: int, down: int) -> Size:
    """Of the enlargements that use all the height or all the width, the nearest to 4:3."""
    factors = [(x, down) for x in range(1, across + 1)] + [(across, y) for y in range(1, down + 1)]
    sizes = [(frame[0] * x, frame[1] * y) for x, y in factors]
    return min(sizes, key=lambda size: abs(math.log(size[0] / size[1] / _ASPECT)))


def through_glass(x: Place, y: Place) -> tuple[Place, Place]:
    """The place on the page that a curved tube shows at this place in its area.

    Both run from 0 to 1, across and down. Beyond that range on the page lies the border.
    """
    x, y = x - 0.5, y - 0.5
    bent_x, bent_y = x * (1 + _BEND_SIDES * y * y), y * (1 + _BEND_TOP * x * x)
    return bent_x / PAGE_SHARE + 0.5, bent_y / PAGE_SHARE + 0.5


def cell_at(
    point: Size, points: Size, pixels: Size, area: Area, curved: bool = False
) -> tuple[int, int] | None:
    """The column and row under the mouse, which reports in points and not pixels."""
    x = ((point[0] + 0.5) * pixels[0] / points[0] - area.left) / area.width
    y = ((point[1] + 0.5) * pixels[1] / points[1] - area.top) / area.height
    if curved:
        x, y = through_glass(x, y)
    return (int(x * COLUMNS), int(y * ROWS)) if 0 <= x < 1 and 0 <= y < 1 else None
