"""The one kind of dialog, for games and hosts alike. It is worked by keys or by clicks.

Demos record clicks by column and row, so moving a button would change what an old demo does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ropo_dos.pc.events import ARROWS, DOWN, ENTER, ESC, RIGHT, SPACE, Click, Key
from ropo_dos.pc.program import Choice, Input, Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.ui.boxes import MOST_LINES, Box, centred_box, style_for, wrapped
from ropo_dos.ui.overlay import Cursor, Overlay

_TEXT_WIDTH = 70


class Item(NamedTuple):
    label: str  # Its key is in {braces}.
    action: "Callable[[], Dialog | None]" = lambda: None  # It returns the dialog that follows.

    @property
    def key(self) -> str:
        return self.label.partition("{")[2][:1].lower()

    @property
    def plain(self) -> str:
        return _plain(self.label)


OK, NO = Item("{O}K"), Item("{N}o")


@dataclass
class Dialog:
    """Lines of text over a row of buttons.

    With no lines, the items are a menu. With no items, the player cannot close it.
    """

    title: str
    lines: Sequence[str]
    items: Sequence[Item] = (OK,)
    centred: bool = True
    verbatim: bool = False  # Braces in the lines are text, and do not mark an accent.
    progress: bool = False  # It reports on a job, and the next dialog takes its place.

    def __post_init__(self) -> None:
        self._cursor = Cursor(len(self.items))

    @property
    def prompt(self) -> Prompt:
        choices = tuple(Choice(item.plain, item.key) for item in self.items)
        keypad = Input.DIGITS if any(item.key.isdigit() for item in self.items) else Input.COMMANDS
        return Prompt(keypad, choices if self.lines else (), ESC, mouse=True)

    @property
    def highlighted(self) -> Item:
        return self.items[self._cursor.at]

    def after(self, event: Key | Click) -> "Dialog | None":
        """Takes input, and returns the dialog to show now: this one, the next, or none."""
        return self.press(event.command) if isinstance(event, Key) else self.click(event)

    def press(self, key: str) -> "Dialog | None":
        if not self.items:
            return self
        if key in ARROWS:
            self._cursor.move(1 if key in (DOWN, RIGHT) else -1)
        elif key in (ENTER, SPACE):
            return self.highlighted.action()
        elif key == ESC or (key == "m" and not self.lines):  # M opens a menu, and closes it again.
            return None
        return next((item.action() for item in self.items if item.key == key), self)

    def click(self, click: Click) -> "Dialog | None":
        for item, (column, row, text) in zip(self.items, self._buttons(), strict=True):
            if click.row == row and 0 <= click.column - column < len(_plain(text)):
                return item.action()
        return self if self._box().holds(click.column, click.row) else self.press(ESC)

    def draw(self, screen: Screen, view: View) -> None:
        style, box = style_for(view), self._box()
        box.draw(screen, style, self.title)
        for row, line in enumerate(self.lines, box.top + 2):
            if self.verbatim:
                screen.put(box.left + 3, row, line, style.text)
            elif self.centred:
                screen.centre_marked(row, line, style.text, style.accent, box.left, box.width)
            else:
                screen.marked(box.left + 3, row, line, style.text, style.accent)
        for index, (column, row, text) in enumerate(self._buttons()):
            screen.marked(column, row, text, *style.inks(index == self._cursor.at))

    def _box(self) -> Box:
        if not self.lines:
            width = max(len(item.plain) for item in self.items) + 13
            return centred_box(width, len(self.items) + 4)
        buttons = sum(len(item.plain) + 7 for item in self.items)
        lines = self.lines if self.verbatim else map(_plain, self.lines)
        width = max(buttons, len(self.title), *map(len, lines)) + 6
        return centred_box(width, len(self.lines) + 5)

    def _buttons(self) -> list[tuple[int, int, str]]:
        left, top, width, height = self._box()
        if not self.lines:
            return [
                (left + 2, row, f" {{{item.key.upper()}}}   {item.plain}".ljust(width - 2))
                for row, item in enumerate(self.items, top + 2)
            ]
        buttons = []
        column = left + (width - sum(len(item.plain) + 7 for item in self.items) + 3) // 2
        for item in self.items:
            buttons.append((column, top + height - 2, f"[ {item.label} ]"))
            column += len(item.plain) + 7
        return buttons


def text_dialog(
    title: str, texts: Sequence[str], items: Sequence[Item] = (OK,), progress: bool = False
) -> Dialog:
    """A dialog for text of any length and in any characters, such as the names of files."""
    lines = wrapped(texts, _TEXT_WIDTH)
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 2 : -1] = ["..."]
    return Dialog(title, lines, items, verbatim=True, progress=progress)


class DialogOverlay(Overlay):
    """Shows a dialog and those that follow from it, for at most `ticks` if that is given."""

    def __init__(self, dialog: Dialog, ticks: float = float("inf")) -> None:
        super().__init__()
        self.dialog = dialog
        self._ticks_left = ticks

    @property
    def prompt(self) -> Prompt:
        return self.dialog.prompt

    @property
    def shows_progress(self) -> bool:
        return self.dialog.progress

    def tick(self) -> bool:
        self._ticks_left -= 1
        self.finished |= self._ticks_left <= 0
        return False

    def press(self, key: str) -> None:
        self._show(self.dialog.press(key))

    def click(self, click: Click) -> None:
        self._show(self.dialog.click(click))

    def _show(self, following: Dialog | None) -> None:
        self.dialog, self.finished = following or self.dialog, following is None

    def draw(self, screen: Screen, view: View) -> None:
        self.dialog.draw(screen, view)


def _plain(text: str) -> str:
    return text.replace("{", "").replace("}", "")
