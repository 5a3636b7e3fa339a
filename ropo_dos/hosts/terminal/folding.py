"""Fits the PC's 25 rows into a terminal of 24, without hiding what the player must read.

One row is left out, and any text on it moves into free cells of the row above or below. This goes
by the cells alone, so it serves any screen, and a learned look too.
"""

from typing import NamedTuple

from ropo_dos.pc.screen import COLUMNS, ROW_BYTES, ROWS, Screen

# These are blanks, lines, blocks, shades and dots. Every other character counts as text.
_ART = frozenset((0x00, 0x20, *range(0xB0, 0xE0), 0xF9, 0xFA, 0xFF))
_NEW_SCENE = 20  # When so many rows change at once, the row to leave out is chosen afresh.
_MOVING_COST = 3  # Moving a cell of text costs this much, and losing a cell of art costs 1.
_MIDDLE_COST = COLUMNS + 1  # Cards pass through the middle rows, so an edge is better.


class Fold(NamedTuple):
    hidden: int  # This row is left out.
    into: int  # This neighbouring row takes the hidden row's text.


_FOLDS = [Fold(row, into) for row in range(ROWS) for into in (row - 1, row + 1) if 0 <= into < ROWS]


class Folding:
    """Keeps to one fold for as long as that hides no text, so that the picture stays still."""

    def __init__(self) -> None:
        self._page = self._folded = Screen()
        self._chosen: Fold | None = None

    def fold(self, page: Screen) -> Screen:
        """The page in the first 24 rows of another."""
        if page is self._page:
            return self._folded
        changed = sum(_row(page, row) != _row(self._page, row) for row in range(ROWS))
        if self._chosen is None or changed >= _NEW_SCENE or _covered(page, self._chosen):
            self._chosen = min(_FOLDS, key=lambda fold: _cost(page, fold))
        self._page, self._folded = page, _folded(page, self._chosen)
        return self._folded

    def page_row(self, column: int, row: int) -> int:
        """The row of the page that a cell of the folded picture came from."""
        if self._chosen is None:
            return row
        hidden, into = self._chosen
        row += row >= hidden
        return hidden if row == into and column in _text(self._page, hidden) else row


def _row(page: Screen, row: int) -> bytearray:
    return page.cells[row * ROW_BYTES : (row + 1) * ROW_BYTES]


def _text(page: Screen, row: int) -> set[int]:
    """The columns that hold text, with the spaces between its words, or the cursor."""
    columns = {column for column, code in enumerate(_row(page, row)[::2]) if code not in _ART}
    if page.cursor and page.cursor[1] == row:
        columns.add(page.cursor[0])
    return columns | {column + 1 for column in columns if column + 2 in columns}


def _covered(page: Screen, fold: Fold) -> int:
    """How many cells of text this fold would hide."""
    return len(_text(page, fold.hidden) & _text(page, fold.into))


def _cost(page: Screen, fold: Fold) -> tuple[int, int]:
    hidden, into = (memoryview(_row(page, row)).cast("H") for row in fold)
    moved = len(_text(page, fold.hidden))
    is_blank = not moved and len(set(hidden)) == 1 and _row(page, fold.hidden)[0] == ord(" ")
    if is_blank:
        return 0, -fold.hidden
    lost = sum(ours != theirs for ours, theirs in zip(hidden, into, strict=True))
    at_an_edge = 0 in fold or ROWS - 1 in fold
    return _covered(page, fold), lost + _MOVING_COST * moved + (0 if at_an_edge else _MIDDLE_COST)


def _folded(page: Screen, fold: Fold) -> Screen:
    hidden, into = fold
    folded = Screen(bytes(page), page.bright_paper)
    for column in _text(page, hidden):
        folded.paste(column, into, page.tile(column, hidden, 1, 1))
    del folded.cells[hidden * ROW_BYTES : (hidden + 1) * ROW_BYTES]
    folded.cells += bytes(ROW_BYTES)
    if page.cursor:
        column, row = page.cursor
        row = into if row == hidden else row
        folded.cursor = column, row - (row > hidden)
    return folded
