"""A program that shows the pages of a screen file."""

from ropo_dos.legacy.screens import Pages
from ropo_dos.pc import events
from ropo_dos.pc.program import Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.ui.overlay import Cursor, Overlay

_TURNS = {
    **dict.fromkeys((events.PAGE_DOWN, events.DOWN, events.RIGHT, events.SPACE, events.ENTER), 1),
    **dict.fromkeys((events.PAGE_UP, events.UP, events.LEFT, events.BACKSPACE), -1),
}


class ScreenViewer(Overlay):
    prompt = Prompt(back=events.ESC)

    def __init__(self, pages: Pages, index: int) -> None:
        super().__init__()
        self._pages, self._cursor = pages, Cursor(pages.total, index, wraps=False)

    def press(self, key: str) -> None:
        self._cursor.move(_TURNS.get(key, 0))
        self.finished = key in (events.ESC, "q")

    def draw(self, screen: Screen, view: View) -> None:
        page = self._pages.page(self._cursor.at)
        screen.cells[:], screen.bright_paper = page.cells, page.bright_paper
