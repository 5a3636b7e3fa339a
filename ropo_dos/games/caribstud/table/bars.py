"""The title bar, the panel of figures and buttons, and the line of keys under it.

The host writes its hints and the gamepad's choices over the last row, so no button lies there.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import Click
from ropo_dos.pc.program import Choice
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

PANEL_ROW, KEYS_ROW = 22, ROWS - 1
LEFT_FIGURE, RIGHT_FIGURE = range(16), range(16, 30)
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


def draw_keys(
    screen: Screen, theme: Theme, keys: Sequence[Choice], on: Collection[str] = ()
) -> None:
    """`on` holds the keys whose settings are switched on."""
    for column, text, key in _placed(keys):
        inks = (theme.button, theme.button_key) if key in on else (theme.text, theme.gold)
        screen.marked(column, KEYS_ROW, text, *inks)


def line_keys(click: Click, keys: Sequence[Choice]) -> list[str]:
    """The key that lies under a click on the line of keys, if there is one."""
    return [key for left, text, key in _placed(keys) if 0 <= click.column - left < len(text) - 2]


def keys_under(click: Click, buttons: Sequence[Button], keys: Sequence[Choice]) -> list[str]:
    """The key of the button or of the part of the last line that was clicked, if there is one."""
    if click.row == KEYS_ROW:
        return line_keys(click, keys)
    if click.row < PANEL_ROW:
        return []
    placed = zip(buttons, _BUTTON_COLUMNS, strict=True)
    return [button.key for button, column in placed if 0 <= click.column - column < _BUTTON_WIDTH]


def _placed(keys: Sequence[Choice]) -> Iterator[tuple[int, str, str]]:
    texts = [f" {{{key.capitalize()}}} {label} " for label, key in keys]
    column = (COLUMNS - sum(len(text) - 2 for text in texts)) // 2
    for text, (_, key) in zip(texts, keys, strict=True):
        yield column, text, key
        column += len(text) - 2
