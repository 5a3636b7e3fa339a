"""An overlay that walks through the disk's folders. A job reads each one, so none can stall it."""

import os
import string
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ropo_dos.engine.worker import Steps, Worker
from ropo_dos.pc import cp437
from ropo_dos.pc.events import BACKSPACE, ESC, SPACE
from ropo_dos.pc.program import Prompt
from ropo_dos.support.errors import reason
from ropo_dos.support.system import user_path
from ropo_dos.ui.scrolling import Page, ScrollingPages

MOST_ENTRIES = 2000  # Past so many, only folders and wanted files are listed, to ten times that.
_NAME_WIDTH, _LINE_WIDTH = 60, 76


class _Row(NamedTuple):
    name: str
    note: str
    path: Path
    opens: bool  # If not, choosing it picks it.


_Listing = tuple[list[_Row], Page]


class FileBrowser(ScrollingPages):
    def __init__(
        self,
        title: str,
        advice: str,
        wanted: tuple[str, ...],
        worker: Worker,
        pick: Callable[[Path], None],
    ) -> None:
        """`wanted` has the endings of the likely files' names in upper case. They come first."""
        self._blank = Page(title, [], choosing="Open", footnote=advice)
        super().__init__(self._blank)
        self.folder: Path | None = None  # It is shown, or is being read.
        self._wanted, self._worker, self._pick = wanted, worker, pick
        self._rows: list[_Row] = []
        # The job that reads the folder puts its listing here. Each job has a list of its own.
        self._awaited: list[_Listing] | None = None

    @property
    def prompt(self) -> Prompt:
        return Prompt(back=ESC, mouse=True, timed=self._awaited is not None)

    def open(self, folder: Path) -> None:
        came_from, self.folder = self.folder, folder
        self._show(*self._listing(folder, [], "Reading..."))
        self._awaited = []
        self._worker.start(partial(self._read, folder, came_from, self._awaited))

    def tick(self) -> bool:
        if not self._awaited:
            return False
        self._show(*self._awaited[0])
        self._awaited = None
        return True

    def press(self, key: str) -> None:
        """A letter leads to the next name that begins with it."""
        self.tick()
        page = self._page
        if key == BACKSPACE and self.folder:
            self.open(self.folder.parent)
        elif len(key) == 1 and key != SPACE:
            found = [at for at, row in enumerate(self._rows) if row.name.lower().startswith(key)]
            ahead = [at for at in found if at > page.bar.at] or found or [page.bar.at]
            page.move(ahead[0] - page.bar.at)
        else:
            super().press(key)

    def _show(self, rows: list[_Row], page: Page) -> None:
        self._rows, self._pages = rows, (page,)

    def _choose(self, index: int) -> None:
        row = self._rows[index]
        (self.open if row.opens else self._pick)(row.path)

    def _read(self, folder: Path, came_from: Path | None, result: list[_Listing]) -> Steps[None]:
        rows, left_out, trouble = list[_Row](), 0, ""
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if self._awaited is not result or self.finished or self._worker.stopping:
                        return
                    opens = _is_folder(entry)
                    likely = opens or self._is_wanted(entry.name)
                    if len(rows) < MOST_ENTRIES * (10 if likely else 1):
                        note = "<DIR>" if opens else _size(entry)
                        rows.append(_Row(entry.name, note, Path(entry), opens))
                    else:
                        left_out += 1
                    yield
        except OSError as error:
            trouble = f"It cannot be read: {reason(error)}."
        rows.sort(key=self._order)
        if folder.drive and folder == folder.parent:
            drives = (Path(f"{letter}:/") for letter in string.ascii_uppercase)
            rows += [_Row(d.drive, "<DRIVE>", d, True) for d in drives if os.path.isdir(d)]  # noqa: PTH112
        if left_out:
            trouble = f"It holds too much to list, so {left_out:,} names are left out."
        rows, page = self._listing(folder, rows, trouble)
        back = (at for at, row in enumerate(rows) if row.path == came_from and at > 2)
        page.move(max(back, default=0))
        result.append((rows, page))

    def _order(self, row: _Row) -> tuple[bool, bool, bool, str]:
        return not self._is_wanted(row.name), row.name[0] == ".", not row.opens, row.name.lower()

    def _is_wanted(self, name: str) -> bool:
        return name.upper().endswith(self._wanted)

    def _listing(self, folder: Path, rows: list[_Row], trouble: str) -> _Listing:
        rows = [
            _Row("► Pick this folder", "", folder, False),
            _Row("▲ Up to the folder above", "Backspace", folder.parent, True),
            _Row("⌂ Your home folder", "", user_path("~"), True),
            *rows,
        ]
        lines = [f"{_fitted(row.name, _NAME_WIDTH):{_NAME_WIDTH}}{row.note:>16}" for row in rows]
        heading, footnote = _fitted(str(folder), _LINE_WIDTH), trouble or self._blank.footnote
        page = replace(
            self._blank, lines=lines, heading=heading, footnote=footnote, choose=self._choose
        )
        page.accented = {at for at, row in enumerate(rows) if at < 3 or self._is_wanted(row.name)}
        return rows, page


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # It may be a link that leads round in a loop.
        return False


def _size(entry: os.DirEntry[str]) -> str:
    try:
        return f"{entry.stat().st_size:,}"
    except OSError:
        return "?"


def _fitted(name: str, width: int) -> str:
    """A long name loses its middle, since both ends tell it from others."""
    text, half = cp437.fit(name), (width - 3) // 2
    return text if len(text) <= width else f"{text[:half]}...{text[-half:]}"
