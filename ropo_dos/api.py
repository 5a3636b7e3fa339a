"""The public Python API, as docs/developers/api.md describes it. Every other module is private.

Whatever needs numpy is imported where it is used, so that a replay does without it.
"""

import os
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from ropo_dos.app import replays
from ropo_dos.engine.demo import read_demo
from ropo_dos.games.caribstud.model import odds
from ropo_dos.games.rodeo.saves import reading
from ropo_dos.pc import adapters, screen
from ropo_dos.storage import disk
from ropo_dos.storage.settings import Settings
from ropo_dos.support.errors import RopoError

__all__ = [
    "Ledger",
    "Page",
    "Replay",
    "RopoError",
    "bet_value",
    "read_ledger",
    "read_screen",
    "replay",
]


@dataclass(frozen=True)
class Page:
    """A text screen: 2000 pairs of a code page 437 character and an attribute."""

    cells: bytes
    bright_paper: bool = False  # An attribute's top bit brightens the paper, and does not blink.

    def text(self) -> str:
        """25 lines of 80 characters."""
        return screen.Screen(self.cells).text()

    def save_png(self, path: str | os.PathLike[str], adapter: str = "vga") -> None:
        """Write the raw frame of `vga`, `ega`, `cga` or `mda`. Only a PNG is replaced."""
        from ropo_dos.hosts import media
        from ropo_dos.pc import raster

        page = screen.Screen(self.cells, self.bright_paper)
        media.write_png(Path(path), raster.rgb(page, adapters.adapter_named(adapter)))


@dataclass(frozen=True)
class Replay:
    """The end of a demo: its last frame, and what `replay --json` prints."""

    page: Page
    result: dict[str, object]


@dataclass(frozen=True)
class Ledger:
    """Names with their scores, best first. Show the warnings: they doubt the reading."""

    entries: list[tuple[str, int]]
    warnings: list[str]
    sure: bool = True  # If not, the entries are a guess: ask somebody before you store them.


def replay(path: str | os.PathLike[str]) -> Replay:
    """Run a demo of either game at full speed."""
    run = replays.open_replay(read_demo(Path(path)))
    run.playback.run()
    return Replay(_page(run.frame()), run.result())


def read_screen(path: str | os.PathLike[str], page: int = 1) -> Page:
    """A page, from 1, of anything that `ropo screen` takes."""
    from ropo_dos.app import screens

    return _page(screens.open_screen(Path(path), page).page.screen)


def read_ledger(path: str | os.PathLike[str]) -> Ledger:
    """The scores in a file, folder or ZIP."""
    files = reading.read_source(Path(path), Settings(disk)).ledgers
    for file in files:
        if file.error:
            raise RopoError(file.error)
    entries = [(entry.name, entry.score) for entry in reading.entries_of(files)]
    warnings = [warning for file in files for warning in file.warnings]
    return Ledger(entries, warnings, all(file.sure for file in files))


def bet_value(hand: str, up: str) -> Fraction:
    """What betting a CaribStud hand is worth, in antes, jackpot left out. Dropping is worth -1."""
    return odds.bet_value(*odds.read_deal(hand, up))


def _page(shown: screen.Screen) -> Page:
    return Page(bytes(shown), shown.bright_paper)
