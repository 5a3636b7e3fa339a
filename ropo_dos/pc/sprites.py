"""Pictures made of half blocks: a canvas of 80x50 nearly square dots."""

from collections.abc import Mapping

from ropo_dos.pc.colours import BLACK, BRIGHT, NORMAL, attr
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

# Art names the sixteen colours by these letters. Any other character is see-through.
INKS = {letter: colour for colour, letter in enumerate("kbgcrmnwKBGCRMYW")}
# On a mono screen these two inks become shading, and every other ink but black is lit.
_MONO_SHADES = {INKS["K"]: "░", INKS["n"]: "▒"}


def art(text: str) -> tuple[str, ...]:
    """The rows of a sprite, from a block of text."""
    return tuple(text.split())


def mirrored(sprite: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(row[::-1] for row in sprite)


class Canvas:
    def __init__(self) -> None:
        self._dots: dict[tuple[int, int], int] = {}

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        for line in range(max(y, 0), min(y + height, 2 * ROWS)):
            for column in range(max(x, 0), min(x + width, COLUMNS)):
                self._dots[column, line] = colour

    def stamp(
        self, x: int, y: int, sprite: tuple[str, ...], inks: Mapping[str, int] = INKS
    ) -> None:
        for line, row in enumerate(sprite, y):
            for column, letter in enumerate(row, x):
                if letter in inks:
                    self._dots[column, line] = inks[letter]

    def show(self, screen: Screen, mono: bool = False, ground: int = BLACK) -> None:
        """Draw each cell that has a dot. `ground` fills the other half where it has none."""
        for column, row in {(x, y // 2) for x, y in self._dots}:
            top = self._dots.get((column, 2 * row), ground)
            bottom = self._dots.get((column, 2 * row + 1), ground)
            screen.put(column, row, *(_mono_cell if mono else _colour_cell)(top, bottom))


def _colour_cell(top: int, bottom: int) -> tuple[str, int]:
    if top == bottom:
        return (" ", attr(top, top)) if top < 8 else ("█", attr(top))
    # Paper cannot be bright, so of two bright dots the lower one is dimmed.
    return ("▄", attr(bottom, top)) if top < 8 <= bottom else ("▀", attr(top, bottom))


def _mono_cell(top: int, bottom: int) -> tuple[str, int]:
    lit = [dot != BLACK and dot not in _MONO_SHADES for dot in (top, bottom)]
    if not any(lit):
        return _MONO_SHADES.get(top) or _MONO_SHADES.get(bottom, " "), NORMAL
    bright = any(on and dot > 8 for on, dot in zip(lit, (top, bottom), strict=True))
    return "█" if all(lit) else "▀" if lit[0] else "▄", BRIGHT if bright else NORMAL
