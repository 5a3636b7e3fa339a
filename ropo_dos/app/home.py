"""Fills the F2 overlay with the rows of a game and of the platform, and with the other games."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ropo_dos.engine.companion import Companion
from ropo_dos.engine.game import GameSpec, Launch
from ropo_dos.engine.leaving import save_and_leave
from ropo_dos.support.assets import bundled
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.dialogs import text_dialog
from ropo_dos.ui.home_menu import MORE, HomeItem, HomeMenu
from ropo_dos.ui.scrolling import Page, ScrollingPages

GameInFolder = tuple[GameSpec, Path | None]


@dataclass
class Home:
    companion: Companion
    others: Sequence[GameInFolder]
    launch: Launch
    platform_items: Sequence[HomeItem] = ()
    following: GameSpec | None = None  # The player has left for this game.

    def __call__(self) -> HomeMenu:
        items, worker = list(self.platform_items), self.launch.worker
        if self.companion.manual:
            manual = partial(worker.start, self._open_manual)
            items.insert(0, HomeItem("m", "Manual", "This game's rules and keys", manual, False))
        for game, folder in self.others:
            go = partial(worker.before_input, partial(self._go, game, folder))
            note = "The other game. This one is saved."
            items.append(HomeItem(game.title[0].lower(), game.title, note, go))
        return HomeMenu(self.companion.home_items(), {MORE: items})

    def _open_manual(self) -> None:
        name = self.companion.manual
        text = bundled(f"original_data/{name}").read_text("cp437")
        self.launch.worker.post(ScrollingPages(Page(name, textwrap.dedent(text).splitlines())))

    def _go(self, game: GameSpec, folder: Path | None) -> None:
        def follow() -> None:
            self.following = game

        try:
            game.check_folder(folder, self.launch.storage)
        except RopoError as error:
            self.launch.worker.post(text_dialog(game.title.upper(), [str(error)]))
        else:
            save_and_leave(self.companion, self.launch.worker, follow)
