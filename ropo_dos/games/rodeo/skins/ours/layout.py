"""Where the panel, the chutes and their cards are, in columns and rows of the screen."""

from ropo_dos.games.rodeo.model.game import Place
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.pc.screen import COLUMNS, ROWS
from ropo_dos.ui.boxes import Box

FLOOR = ROWS - 1
# By the number of chutes: the panel's width, the first wall's column, the margin inside a wall, a
# card's width, and the gap between two cards. Cards with no gap are slim, and make their own.
_SIZES = {
    1: (20, 31, 1, 5, 1),
    2: (20, 23, 1, 4, 1),
    3: (16, 16, 0, 4, 0),
    4: (15, 15, 0, 3, 0),
}


class TableLayout:
    def __init__(self, chutes: int, rows: int) -> None:
        self.panel_width, self._first_wall, self._margin, self._card, self._gap = _SIZES[chutes]
        self.chutes, self.rows = chutes, rows
        self.slim = not self._gap

    @property
    def field_width(self) -> int:
        """The width of all that is right of the panel."""
        return COLUMNS - self.panel_width

    def columns(self, chute: int) -> range:
        """The columns between the chute's walls."""
        width = CHUTE_WIDTH * (self._card + self._gap) - self._gap + 2 * self._margin
        left = self._first_wall + 1 + chute * (width + 1)
        return range(left, left + width)

    def box(self, place: Place) -> Box:
        """Chutes fill the height at any depth: the rows left over go to the lowest cards."""
        height, spare = divmod(FLOOR, self.rows)
        top = FLOOR - (place.level + 1) * height - min(place.level + 1, spare)
        left = self.columns(place.chute).start + self._margin
        left += place.column * (self._card + self._gap)
        return Box(left, top, self._card, height + (place.level < spare))
