"""The 80x25 character and attribute buffer."""

from functools import lru_cache

from ropo_dos.pc import colours, cp437
from ropo_dos.support.errors import RopoError

COLUMNS, ROWS = 80, 25
ROW_BYTES = COLUMNS * 2
PAGE_BYTES = ROW_BYTES * ROWS

# Corners clockwise from the top left, then the horizontal and the vertical.
SINGLE, DOUBLE = "┌┐┘└─│", "╔╗╝╚═║"

Tile = tuple[bytes, ...]  # This is a rectangle of cells, row by row.


@lru_cache(maxsize=1024)
def _run(column: int, row: int, text: str, attribute: int) -> tuple[slice, bytes]:
    """Where a text goes in a page, and its cells. Most of each frame's texts are the last one's."""
    left = min(max(column, 0), COLUMNS)
    codes = cp437.encode(text[max(-column, 0) :][: COLUMNS - left])
    cells = bytearray((0, attribute)) * len(codes)
    cells[::2] = codes
    start = row * ROW_BYTES + 2 * left
    return slice(start, start + len(cells)), bytes(cells)


class Screen:
    """A page of text. Columns and rows count from 0, and drawing past an edge is clipped."""

    def __init__(self, page: bytes | None = None, bright_paper: bool = False) -> None:
        if page is not None and len(page) != PAGE_BYTES:
            raise RopoError(f"a page has {PAGE_BYTES} bytes, not {len(page)}")
        self.cells = bytearray(page or bytes((0x20, colours.NORMAL)) * (COLUMNS * ROWS))
        self.cursor: tuple[int, int] | None = None
        # A program can turn blinking off. The attribute's top bit then brightens the paper.
        self.bright_paper = bright_paper

    def __bytes__(self) -> bytes:
        return bytes(self.cells)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Screen) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"<Screen with the cursor at {self.cursor}\n{self.text()}\n>"

    def cell(self, column: int, row: int) -> tuple[str, int]:
        """The character and attribute at a place."""
        if not (0 <= column < COLUMNS and 0 <= row < ROWS):
            raise IndexError(f"column {column}, row {row} is off the screen")
        at = row * ROW_BYTES + column * 2
        return cp437.GLYPHS[self.cells[at]], self.cells[at + 1]

    def blinks(self) -> bool:
        return bool(self.cursor) or (
            not self.bright_paper and max(self.cells[1::2]) >= colours.BLINK
        )

    def text(self) -> str:
        """25 lines of 80 characters."""
        chars = cp437.decode(self.cells[::2])
        return "\n".join(chars[at : at + COLUMNS] for at in range(0, len(chars), COLUMNS))

    def put(self, column: int, row: int, text: str, attribute: int) -> None:
        if 0 <= row < ROWS:
            place, cells = _run(column, row, text, attribute)
            self.cells[place] = cells

    def centre(
        self, row: int, text: str, attribute: int, left: int = 0, width: int = COLUMNS
    ) -> None:
        self.put(left + (width - len(text)) // 2, row, text, attribute)

    def marked(self, column: int, row: int, text: str, plain: int, accent: int) -> None:
        """Put text whose `{braced}` parts take the accent."""
        for index, part in enumerate(text.replace("}", "{").split("{")):
            self.put(column, row, part, accent if index % 2 else plain)
            column += len(part)

    def centre_marked(
        self, row: int, text: str, plain: int, accent: int, left: int = 0, width: int = COLUMNS
    ) -> None:
        length = len(text) - 2 * text.count("{")
        self.marked(left + (width - length) // 2, row, text, plain, accent)

    def fill(
        self, column: int, row: int, width: int, height: int, attribute: int, char: str = " "
    ) -> None:
        for line in range(row, row + height):
            self.put(column, line, char * width, attribute)

    def box(
        self, column: int, row: int, width: int, height: int, attribute: int, lines: str = DOUBLE
    ) -> None:
        """A frame with a cleared inside."""
        top_left, top_right, bottom_right, bottom_left, across, down = tuple(lines)
        inside = width - 2
        self.put(column, row, top_left + across * inside + top_right, attribute)
        for line in range(row + 1, row + height - 1):
            self.put(column, line, down + " " * inside + down, attribute)
        self.put(column, row + height - 1, bottom_left + across * inside + bottom_right, attribute)

    def tile(self, column: int, row: int, width: int, height: int) -> Tile:
        starts = range(row * ROW_BYTES + 2 * column, (row + height) * ROW_BYTES, ROW_BYTES)
        return tuple(bytes(self.cells[start : start + 2 * width]) for start in starts)

    def paste(self, column: int, row: int, tile: Tile) -> None:
        """The corner must be on the screen. What passes the right or the bottom is clipped."""
        starts = range(row * ROW_BYTES + 2 * column, PAGE_BYTES, ROW_BYTES)
        for start, line in zip(starts, tile, strict=False):
            shown = line[: ROW_BYTES - 2 * column]
            self.cells[start : start + len(shown)] = shown
