"""Long lists and texts that scroll on a whole screen, such as the records and the manual."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from ropo_dos.pc.events import ENTER, ESC, LEFT, OTHER, PAGE_DOWN, PAGE_UP, RIGHT, SPACE, TAB, Click
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.ui import boxes
from ropo_dos.ui.key_hints import HintRow, KeyHint
from ropo_dos.ui.overlay import VERTICAL_STEPS, Cursor, Overlay

_FOOT = ROWS - 3  # The line above the keys is on this row.
# These keys move a screenful. Left and Right are among them, since a gamepad has no PgDn.
_LEAPS = {PAGE_UP: -1, LEFT: -1, PAGE_DOWN: 1, RIGHT: 1, ENTER: 1, SPACE: 1}


@dataclass
class Page:
    title: str
    lines: Sequence[str]
    heading: str = ""
    choose: Callable[[int], None] | None = None  # With this, a bar picks one of the lines.
    choosing: str = ""  # This names what Enter then does.
    footnote: str = ""
    accented: Container[int] = ()  # The lines with these indexes stand out.

    def __post_init__(self) -> None:
        self.hidden = max(len(self.lines) - len(self.rows), 0)  # So many lines do not fit.
        self.top = Cursor(self.hidden + 1, wraps=False)
        self.bar = Cursor(len(self.lines), wraps=False)

    @property
    def rows(self) -> range:
        return range(3 if self.heading else 1, _FOOT)

    def move(self, by: int) -> None:
        if self.choose:
            self.bar.move(by)
            self.top.at = min(max(self.top.at, self.bar.at - len(self.rows) + 1), self.bar.at)
        else:
            self.top.move(by)


class ScrollingPages(Overlay):
    def __init__(self, *pages: Page) -> None:
        super().__init__()
        self._pages, self._cursor = pages, Cursor(len(pages))

    @property
    def _page(self) -> Page:
        return self._pages[self._cursor.at]

    def press(self, key: str) -> None:
        page = self._page
        if key in (ENTER, SPACE) and page.choose:
            page.choose(page.bar.at)
        elif key in (TAB, LEFT, RIGHT) and len(self._pages) > 1:
            self._cursor.move(-1 if key == LEFT else 1)
        elif key in _LEAPS:
            page.move(_LEAPS[key] * (len(page.rows) - 1))
        elif key in VERTICAL_STEPS:
            page.move(VERTICAL_STEPS[key])
        self.finished = key in (ESC, "q")

    def click(self, click: Click) -> None:
        page = self._page
        line = page.top.at + click.row - page.rows.start
        if click.row >= _FOOT:
            self.press(self._hints().key_at(click) or OTHER)
        elif click.row not in page.rows:
            self.press(TAB)
        elif click.column == COLUMNS - 1 or not page.choose:
            self.press(PAGE_UP if click.row < ROWS // 2 else PAGE_DOWN)
        elif line < len(page.lines):
            page.bar.at = line
            page.choose(line)

    def draw(self, screen: Screen, view: View) -> None:
        style, page = boxes.style_for(view), self._page
        screen.box(0, 0, COLUMNS, ROWS, style.frame)
        screen.cursor = None
        column = (COLUMNS - sum(len(each.title) + 3 for each in self._pages)) // 2
        for each in self._pages:
            screen.put(column, 0, f" {each.title} ", style.bar if each is page else style.accent)
            column += len(each.title) + 3
        if page.heading:
            screen.put(2, 1, page.heading, style.accent)
            screen.put(1, 2, "─" * (COLUMNS - 2), style.text)
        for index, row in enumerate(page.rows[: len(page.lines) - page.top.at], page.top.at):
            ink = style.inks(bool(page.choose) and index == page.bar.at)[index in page.accented]
            screen.put(1, row, f" {page.lines[index]}".ljust(COLUMNS)[: COLUMNS - 2], ink)
        if page.hidden:
            screen.fill(COLUMNS - 1, page.rows.start, 1, len(page.rows), style.text, "░")
            thumb = page.rows[page.top.at * (len(page.rows) - 1) // page.hidden]
            screen.put(COLUMNS - 1, thumb, "█", style.frame)
        screen.put(1, _FOOT, "─" * (COLUMNS - 2), style.text)
        if page.footnote:
            screen.centre(_FOOT, f" {page.footnote} ", style.text)
        self._hints().draw(screen, style)

    def _hints(self) -> HintRow:
        hints = [KeyHint("PgUp", "Up", PAGE_UP), KeyHint("PgDn", "Down", PAGE_DOWN)]
        if self._page.choose:
            hints.append(KeyHint("↑↓ Enter", self._page.choosing, ENTER))
        if len(self._pages) > 1:
            hints.append(KeyHint("←→", "Other page", TAB))
        return HintRow([*hints, KeyHint("Esc", "Back", ESC)], _FOOT + 1)
