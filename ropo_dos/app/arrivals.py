"""Dialogs for the files that we made ourselves, when one is dropped: a demo, a look or a backup."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ropo_dos.app import backups
from ropo_dos.app.replays import open_in_steps
from ropo_dos.engine.demo import is_demo, parse_in_steps, read_text
from ropo_dos.engine.game import Launch
from ropo_dos.engine.watching import DealsCards, Watcher
from ropo_dos.engine.worker import Steps
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.choice import OURS, learned_folder, open_look
from ropo_dos.games.rodeo.look.model import FILE_NAME
from ropo_dos.games.rodeo.saves import reading
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.legacy import sources
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.dialogs import NO, Dialog, Item, text_dialog


@dataclass
class Arrivals:
    launch: Launch
    reload: Callable[[], None]
    button: Callable[[str, Callable[[], Dialog]], Item]  # Its step runs as a job.

    def offer(self, path: Path) -> Dialog | Steps[None] | None:
        """None means that the file is of some other kind."""
        if _is_demo(path):
            return self._offer_demo(path)
        if backups.is_backup(path):
            lines = [f"{path.name} is a backup.", "", "Add its games and scores to yours?"]
            yes = self.button("{Y}es", partial(self._restore, path, False))
            return text_dialog("BRING BACK", lines, [NO, yes])
        folder = path.parent if path.name.lower() == FILE_NAME else path
        return self._offer_look(folder) if _is_look(folder) else None

    def _offer_demo(self, path: Path) -> Steps[None]:
        """The dialog stays under the replay, so that one can watch first and play after."""
        storage, look = self.launch.storage, str(self.launch.settings[options.LOOK])
        look = look if learned_folder(storage).exists() else OURS
        demo = yield from parse_in_steps(read_text(path), str(path))
        opened = yield from open_in_steps(demo, storage, look)

        def show(practice: bool) -> Dialog:
            watcher = Watcher(opened.begin)
            if practice:
                watcher.take_over()
            self.launch.worker.post(watcher)
            return dialog

        items = [Item("{W}atch", partial(show, False)), Item("{C}lose")]
        if isinstance(opened.playback.program, DealsCards):
            items.insert(1, Item("{P}lay the same cards", partial(show, True)))
        dialog = text_dialog(
            "A GAME TO WATCH", [f"{path.name} holds a game of {opened.spec.title}."], items
        )
        self.launch.worker.post(dialog)

    def _offer_look(self, path: Path) -> Dialog:
        def adopt() -> Dialog:
            note = backups.adopt_look(path, self.launch.settings)
            self.launch.arguments.look_folder = None
            self.reload()
            lines = ["Its rules apply from the next game, and F1 switches back to our look.", note]
            return text_dialog("A LOOK", lines)

        open_look(str(path.absolute()), self.launch.storage)
        lines = [f"{path.name or 'This'} is a look. Use it from now on?"]
        return text_dialog("A LOOK", lines, [NO, self.button("{Y}es", adopt)])

    def _restore(self, path: Path, replace: bool) -> Dialog:
        lines, differing = backups.restore(path, GameFolder.of(self.launch), replace)
        self.reload()
        if not differing:
            return text_dialog("BRING BACK", lines)
        yes = self.button("{Y}es", partial(self._restore, path, True))
        return text_dialog("BRING BACK", [*lines, "", backups.question(differing)], [NO, yes])


def _is_demo(path: Path) -> bool:
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return path.suffix.lower() == ".demo" or is_demo(file.read(4096))
    return False


def _is_look(path: Path) -> bool:
    """A look further down is not meant, since a data folder holds one beside its ledger."""
    with contextlib.suppress(RopoError):
        if sources.is_container(path):
            with sources.game_files(path, (FILE_NAME.upper(), reading.DAT, reading.EXE)) as members:
                return sources.pick(members, FILE_NAME.upper()) is not None
    return False
