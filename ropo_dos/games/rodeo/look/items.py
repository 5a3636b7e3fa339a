"""The things that a look draws. A scene is a list of them, drawn in order.

What is drawn depends on facts about the game, such as the number of chutes or the score. An item
is drawn if the facts match its `when`, and a text may show one fact as its value.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from ropo_dos.pc.screen import COLUMNS, PAGE_BYTES, ROW_BYTES, ROWS, Screen

Value = bool | int | str
Facts = Mapping[str, Value]
Spot = tuple[Annotated[int, range(COLUMNS)], Annotated[int, range(ROWS)]]
Byte = Annotated[int, range(256)]
_Width = Annotated[int, range(COLUMNS + 1)]

FACTS: dict[str, type] = {
    **dict.fromkeys(("question", "chutes", "chute", "dealt_to", "column", "place"), int),
    **dict.fromkeys(("score", "points", "cards", "hands", "record", "best"), int),
    **dict.fromkeys(("dealer", "hand", "since", "name", "champion", "line", "today"), str),
    **dict.fromkeys(("help", "sound", "quit", "signed"), bool),
}
# A cell of a page whose character is 0 keeps the character beneath it, as a shadow does. If its
# attribute is 0 too, it is clear and changes nothing.
CLEAR = 0
PLACEHOLDER = re.compile(r"\{(\w+)\}")

# A text of odd length has a middle character. For an even length, programs round either way.
LEFT, RIGHT, CENTRE, CENTRE_LEFT = ALIGNMENTS = ("left", "right", "centre", "centre-left")
# A scene may be drawn over these. The old ledger does not have the line that is being signed.
TABLE, OVER, LEDGER, OLD_LEDGER = BACKGROUNDS = ("table", "over", "ledger", "old ledger")


def first_column(align: str, anchor: int, length: int) -> int:
    before = {LEFT: 0, RIGHT: length - 1, CENTRE: (length - 1) // 2, CENTRE_LEFT: length // 2}
    return anchor - before[align]


def written_date(day: str, form: str) -> str:
    """`day` is like 1991-02-27."""
    parts = {"YYYY": day[:4], "YY": day[2:4], "MM": day[5:7], "DD": day[8:]}
    return re.sub("|".join(parts), lambda match: parts[match[0]], form)


@dataclass(frozen=True)
class LookItem:
    when: Facts = field(default_factory=dict, kw_only=True)

    def applies(self, facts: Facts) -> bool:
        return all(facts.get(name) == value for name, value in self.when.items())

    def draw(self, screen: Screen, facts: Facts, down: int = 0) -> None:
        """Draw the item `down` rows lower than it says, as for a line of the ledger."""


@dataclass(frozen=True)
class Layer(LookItem):
    page: bytes

    def draw(self, screen: Screen, facts: Facts, down: int = 0) -> None:
        cells, shift = screen.cells, down * ROW_BYTES
        for start, step, run in _runs(self.page[: PAGE_BYTES - shift]):
            cells[shift + start : shift + start + step * len(run) : step] = run


@lru_cache(maxsize=256)
def _runs(page: bytes) -> list[tuple[int, int, bytes]]:
    """What a page paints, as a start, a step and bytes. A shadow paints only attributes."""
    found = re.finditer(rb"(?s)(?:\0\0)++|((?:[^\0].)++)|((?:\0[^\0])++)", page)
    return [
        (run.start(), 1, run[1]) if run[1] else (run.start() + 1, 2, run[2][1::2])
        for run in found
        if run.lastindex
    ]


@dataclass(frozen=True)
class Text(LookItem):
    text: str
    at: Spot
    attribute: Byte
    align: Annotated[str, ALIGNMENTS] = LEFT
    value_attribute: Byte | None = None  # The value may have a colour of its own.
    digits: _Width = 0  # A number is padded with zeros to this length.
    commas: bool = False
    capitals: bool = False
    date: str = ""  # `today` is written in this form, with DD, MM, YY and YYYY for its parts.
    longest: _Width = COLUMNS  # A longer value is cut.
    cursor: bool = False  # The cursor stands after the value.

    def pieces(self, facts: Facts) -> tuple[str, str, str]:
        """The words before the value, the value, and the words after it."""
        before, *rest = PLACEHOLDER.split(self.text, maxsplit=1)
        if not rest:
            return before, "", ""
        value = facts.get(rest[0], "")
        if self.date and value:
            shown = written_date(str(value), self.date)
        elif isinstance(value, str):
            shown = value.upper() if self.capitals else value
        else:
            shown = f"{value:,}" if self.commas else str(value).zfill(self.digits)
        return before, shown[: self.longest], rest[1]

    def columns(self, facts: Facts) -> range:
        length = sum(map(len, self.pieces(facts)))
        first = first_column(self.align, self.at[0], length)
        return range(first, first + length)

    def draw(self, screen: Screen, facts: Facts, down: int = 0) -> None:
        before, value, after = self.pieces(facts)
        column, row = self.columns(facts).start, self.at[1] + down
        screen.put(column, row, before + value + after, self.attribute)
        if self.value_attribute is not None:
            screen.put(column + len(before), row, value, self.value_attribute)
        end = column + len(before) + len(value)
        if self.cursor and 0 <= end < COLUMNS and row < ROWS:
            screen.cursor = end, row


@dataclass(frozen=True)
class Cursor(LookItem):
    cursor: Spot

    def draw(self, screen: Screen, facts: Facts, down: int = 0) -> None:
        screen.cursor = self.cursor


@dataclass(frozen=True)
class Show(LookItem):
    """Stands for one of the BACKGROUNDS, which the scene draws at this point."""

    show: str


def draw_items(screen: Screen, items: list[LookItem], facts: Facts, down: int = 0) -> None:
    for item in items:
        if item.applies(facts):
            item.draw(screen, facts, down)
