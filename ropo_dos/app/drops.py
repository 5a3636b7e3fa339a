"""A file, folder or ZIP dropped on Rodeo Poker's window: `ropo import`, as dialogs."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ropo_dos.app import backups
from ropo_dos.app.replays import open_in_steps
from ropo_dos.engine.demo import head_of, is_demo, parse_in_steps, read_text
from ropo_dos.engine.game import Launch, Started
from ropo_dos.engine.watching import DealsCards, Watcher
from ropo_dos.engine.worker import Steps
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.choice import OURS, learned_folder, open_look
from ropo_dos.games.rodeo.look.model import FILE_NAME
from ropo_dos.games.rodeo.messages import TitleChanged
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.saves import importing, reading
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.legacy import sources
from ropo_dos.legacy.screens import parse_screen
from ropo_dos.storage.files import read_limited
from ropo_dos.support.errors import RopoError, reason
from ropo_dos.ui.dialogs import NO, Dialog, DialogOverlay, Item, text_dialog

_IMPORT = "IMPORT SCORES"
_dialog = partial(text_dialog, _IMPORT)
Outcome = Dialog | Steps[None]  # Long work takes steps, and posts its own dialog at the end.


class DropHandler:
    """Each step reads or writes files, so it runs as a job, and returns the dialog to show next."""

    def __init__(self, launch: Launch, started: Started) -> None:
        self._settings, self._worker = launch.settings, launch.worker
        self._folder = GameFolder.of(launch)
        self._launch, self._started, self._reload = launch, started, started.reload

    def __call__(self, path: Path) -> Dialog:
        return self._begin(partial(self._open, path))

    def _begin(self, step: Callable[[], Outcome]) -> Dialog:
        def job() -> Steps[None]:
            try:
                outcome = step()
                if isinstance(outcome, Dialog):
                    self._worker.post(outcome)
                else:
                    yield from self._until_stopped(outcome)
            except RopoError as error:
                self._worker.post(_dialog([str(error)]))
            except OSError as error:
                self._worker.post(_dialog([f"{error.filename}: {reason(error)}"]))

        self._worker.start(job)
        return _dialog(["Working..."], items=(), progress=True)

    def _until_stopped(self, steps: Steps[None]) -> Steps[None]:
        waiting = DialogOverlay(_dialog(["Working..."], [Item("{S}top")], progress=True))
        self._worker.post(waiting)
        for _ in steps:
            yield
            if waiting.finished or self._worker.stopping:
                return

    def _button(self, label: str, step: Callable[[], Outcome]) -> Item:
        return Item(label, partial(self._begin, step))

    def _ask(self, title: str, lines: list[str], yes: Callable[[], Dialog]) -> Dialog:
        return text_dialog(title, lines, [NO, self._button("{Y}es", yes)])

    def _open(self, path: Path) -> Outcome:
        if _is_demo(path):
            return self._offer_demo(path)
        if backups.is_backup(path):
            lines = [f"{path.name} is a backup.", "", "Add its games and scores to yours?"]
            return self._ask("BRING BACK", lines, partial(self._restore, path, False))
        folder = path.parent if path.name.lower() == FILE_NAME else path
        # A look further down is not meant, since a data folder holds one beside its ledger.
        if sources.holds(folder, FILE_NAME.upper(), reading.DAT, reading.EXE):
            return self._offer_look(folder)
        # A whole copy of the original can be learned from too, whatever its scores are like.
        whole_copy = sources.holds(path, reading.EXE) or path.name.upper() == reading.EXE
        try:
            dialog = self._offer_file(path)
        except RopoError as error:
            if not whole_copy:
                raise
            dialog = _dialog([str(error)], [NO])
        if whole_copy:
            offer, items = self._learning_offer(path)
            dialog = _dialog([*dialog.lines, offer], [*dialog.items, *items])
        return dialog

    def _learning_offer(self, path: Path) -> tuple[str, list[Item]]:
        """A platform that has DOSBox offers more."""
        return "To learn its look, run `ropo learn` on a desktop, and bring the look.", []

    def _offer_demo(self, path: Path) -> Steps[None]:
        """The dialog stays under the replay, so that one can watch first and play after."""
        storage, look = self._launch.storage, str(self._settings[options.LOOK])
        look = look if learned_folder(storage).exists() else OURS
        demo = yield from parse_in_steps(read_text(path), str(path))
        opened = yield from open_in_steps(demo, storage, look)

        def show(practice: bool) -> Dialog:
            watcher = Watcher(opened.begin)
            if practice:
                watcher.take_over()
            self._worker.post(watcher)
            return dialog

        items = [Item("{W}atch", partial(show, False)), Item("{C}lose")]
        if isinstance(opened.playback.program, DealsCards):
            items.insert(1, Item("{P}lay the same cards", partial(show, True)))
        lines = [f"{path.name} holds a game of {opened.spec.title}."]
        dialog = text_dialog("A GAME TO WATCH", lines, items)
        self._worker.post(dialog)

    def _offer_look(self, path: Path) -> Dialog:
        def adopt() -> Dialog:
            note = backups.adopt_look(path, self._settings)
            self._launch.arguments.look_folder = None
            self._reload()
            lines = ["Its rules apply from the next game, and F1 switches back to our look.", note]
            return text_dialog("A LOOK", lines)

        open_look(str(path.absolute()), self._launch.storage)
        return self._ask("A LOOK", [f"{path.name or 'This'} is a look. Use it from now on?"], adopt)

    def _restore(self, path: Path, replace: bool) -> Dialog:
        lines, differing = backups.restore(path, self._folder, replace)
        self._reload()
        if not differing:
            return text_dialog("BRING BACK", lines)
        lines += ["", backups.question(differing)]
        return self._ask("BRING BACK", lines, partial(self._restore, path, True))

    def _offer_file(self, path: Path) -> Dialog:
        """The game's files may be dropped together, and each then arrives by itself."""
        name = path.name.upper() if path.is_file() else ""
        if name == reading.EXE:
            return _dialog([f"{path.name} is the game itself."], [NO])
        if name == reading.DOC:
            return _dialog([f"{path.name} is the game's manual. It has nothing to import."])
        if name != reading.SCR:
            source = reading.read_source(path, self._settings, look=self._folder.look)
            # Other games kept their scores in files that end in .SCR.
            if not (name.endswith(".SCR") and any(f.error and f.sure for f in source.ledgers)):
                return self._offer(path, source)
        data = read_limited(path, sources.MEMBER_LIMIT, "a screen")
        offer = self._offer_title(reading.Source([], (str(path), data)), [], path.name)
        return offer or _dialog([f"{path.name} is your title screen already."])

    def _offer(self, path: Path, source: reading.Source) -> Dialog:
        agreed = [file if file.sure else file.choices[0] for file in source.ledgers]
        items = [NO, self._button("{Y}es", partial(self._add, replace(source, ledgers=agreed)))]
        for file in source.ledgers:
            if file.error and file.choices:
                return self._offer_readings(path, source, file)
            if file.error:
                raise RopoError(file.error)
            if len(file.choices) > 1:
                others = partial(self._offer_readings, path, source, file)
                items[2:] = [self._button("{O}ther readings", others)]
        entries = reading.entries_of(source.ledgers)[: ledger.PLACES]
        lines = [path.name, "", *ledger.table(entries), "", *source.notes]
        warnings = [warning.rstrip(".") for file in source.ledgers for warning in file.warnings]
        lines += [f"Warning: {warning}." for warning in warnings[-2:]]  # More would not fit.
        guess = "" if all(file.sure for file in source.ledgers) else "This is an unsure reading. "
        return _dialog([*lines, f"{guess}Add these to your ledger?"], items)

    def _offer_readings(
        self, path: Path, source: reading.Source, file: reading.LedgerFile
    ) -> Dialog:
        def choose(choice: reading.LedgerFile) -> Dialog:
            # The choice holds for this import even if it cannot be saved in the settings.
            source.ledgers[source.ledgers.index(file)] = choice
            reading.remember_layouts([choice], self._settings)
            self._reload()
            return self._offer(path, source)

        lines, items = [f"{path.name} can be read in more than one way. Which is right?"], [NO]
        for number, choice in enumerate(file.choices, 1):
            lines += ["", f"Reading {number}", *ledger.table(choice.entries[:3])]
            items.append(self._button(f"Reading {{{number}}}", partial(choose, choice)))
        return _dialog(lines, items)

    def _add(self, source: reading.Source) -> Dialog:
        lines = importing.import_scores(self._folder, source.ledgers).lines
        self._reload()
        try:
            return self._offer_title(source, [*lines, ""], "its ROPO.SCR") or _dialog(lines)
        except RopoError as error:
            return _dialog([*lines, f"{error}."])

    def _offer_title(self, source: reading.Source, lines: list[str], name: str) -> Dialog | None:
        if not (source.title and importing.title_on_offer(self._folder, source)):
            return None
        question = f"Use {name} as your title screen?"
        return self._ask(_IMPORT, [*lines, question], partial(self._adopt, source.title[1]))

    def _adopt(self, data: bytes) -> Dialog:
        lines = importing.adopt_title(self._folder, data)
        self._worker.post(TitleChanged(parse_screen(data).page(0)))
        return _dialog(lines)


def _is_demo(path: Path) -> bool:
    with contextlib.suppress(OSError):
        return is_demo(head_of(path)) or (path.is_file() and path.suffix.lower() == ".demo")
    return False
