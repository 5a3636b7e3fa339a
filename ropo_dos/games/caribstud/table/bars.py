"""The title bar, the panel of figures and buttons, and the line of keys under it.

The host writes its hints and the gamepad's choices over the last row, so no button lies there.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ESC, OTHER, Click
from ropo_dos.pc.program import Choice
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.ui.key_hints import HintRow, KeyHint

PANEL_ROW, KEYS_ROW = 22, ROWS - 1
LEFT_FIGURE, RIGHT_FIGURE = range(16), range(16, 30)
SORT, BACK = Choice("Sort", "g"), Choice("Back to the table", ESC)
_BUTTON_COLUMNS, _BUTTON_WIDTH = (32, 44, 56, 68), 11


class Button(NamedTuple):
    label: str
    key: str
    works: bool = True


def draw_title(screen: Screen, theme: Theme, text: str) -> None:
    screen.put(0, 0, " ♠ CARIBSTUD ♦".ljust(COLUMNS), theme.bar_gold)
    length = len(text) - 2 * text.count("{")
    screen.marked(COLUMNS - length - 1, 0, text, theme.bar, theme.bar_gold)


def draw_panel(
    screen: Screen, theme: Theme, figures: Sequence[tuple[str, str]], buttons: Sequence[Button]
) -> None:
    """Two figures under their titles, and four buttons."""
    screen.fill(0, PANEL_ROW, COLUMNS, 2, theme.panel)
    for (title, text), area in zip(figures, (LEFT_FIGURE, RIGHT_FIGURE), strict=True):
        screen.centre(PANEL_ROW, title, theme.panel, area.start, len(area))
        inks = theme.panel_bright, theme.panel_gold
        screen.centre_marked(PANEL_ROW + 1, text, *inks, area.start, len(area))
    for button, column in zip(buttons, _BUTTON_COLUMNS, strict=True):
        width, inks = _BUTTON_WIDTH - 1, (theme.idle, theme.idle)
        if button.works:
            inks = theme.button, theme.button_key
            screen.put(column, PANEL_ROW, " " * width, theme.button)
            if theme.shadow:
                screen.put(column + width, PANEL_ROW, "▄", theme.shadow)
                screen.put(column + 1, PANEL_ROW + 1, "▀" * width, theme.shadow)
        else:
            screen.put(column, PANEL_ROW, "[" + " " * (width - 2) + "]", theme.idle)
        screen.centre_marked(PANEL_ROW, button.label, *inks, column, width)


def draw_keys(screen: Screen, theme: Theme, keys: Sequence[Choice], **on: bool) -> None:
    """`on` says, by key, which settings are switched on."""
    for (cap, label, key), box in _line_of(keys).places():
        inks = (theme.button, theme.button_key) if on.get(key) else (theme.text, theme.gold)
        screen.marked(box.left, KEYS_ROW, f" {{{cap}}} {label} ", *inks)


def key_at(click: Click, keys: Sequence[Choice], buttons: Sequence[Button] = ()) -> str:
    """The key of the button or of the part of the last line that was clicked, or else OTHER."""
    for button, column in zip(buttons, _BUTTON_COLUMNS, strict=False):
        if PANEL_ROW <= click.row < KEYS_ROW and 0 <= click.column - column < _BUTTON_WIDTH:
            return button.key
    return _line_of(keys).key_at(click) or OTHER


def _line_of(keys: Sequence[Choice]) -> HintRow:
    return HintRow([KeyHint(key.capitalize(), label, key) for label, key in keys], KEYS_ROW)
