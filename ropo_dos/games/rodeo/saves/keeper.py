"""Follows live play: journals each game, records it when it ends, and finds unfinished ones."""

import contextlib
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ropo_dos.engine.demo import Header, opening, spell
from ropo_dos.engine.game import Launch
from ropo_dos.engine.session import Toast
from ropo_dos.games.rodeo.messages import COUNT_GAME, AnswersGiven, BeginGame, NameGiven
from ropo_dos.games.rodeo.model.ledger import STRANGER
from ropo_dos.games.rodeo.options import EDITION
from ropo_dos.games.rodeo.program import Resumed, Rodeo
from ropo_dos.games.rodeo.saves import rider
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.journal import Damaged, Journal, unfinished, unfinished_dailies
from ropo_dos.games.rodeo.saves.record import (
    ALTERED,
    LEARNED,
    REPEAT,
    SEED,
    GameRecord,
    record_of,
    spelled_rules,
)
from ropo_dos.games.rodeo.saves.store import FolderStore
from ropo_dos.games.rodeo.saves.tallies import hands_in, keep_tallies
from ropo_dos.games.rodeo.scenes.state import (
    GameBegan,
    GameEnded,
    GameEvent,
    GamePutAside,
    GameResumed,
    Registered,
    ScoreSettled,
    Table,
)
from ropo_dos.games.rodeo.start import REGISTERED
from ropo_dos.pc.events import Close, Event, Key, Suspend
from ropo_dos.storage import files
from ropo_dos.support.errors import RopoError, reason
from ropo_dos.ui import options as host_options

_LAST_TICKS = 36  # A game's demo runs on for two seconds after it is over.


class Standing(NamedTuple):
    record: GameRecord
    best_before: int | None  # None means that the records could not be reached.


class SavedGame(NamedTuple):
    journal: Journal
    table: Table


class Keeper:
    """It only listens to the program, so a game plays the same with it and without it."""

    def __init__(self, program: Rodeo, store: FolderStore, launch: Launch) -> None:
        self.in_hand: SavedGame | None = None  # A game stays here until its score is settled.
        self.standing: Standing | None = None  # The worker sets it on recording the latest game.
        self.latest: GameEvent | None = None  # The program said this last.
        self.games_waiting = 0  # Other running copies may have changed this number since.
        self.elsewhere = ""  # This other game folder has an unfinished game.
        self._program, self._store, self._launch = program, store, launch
        self._worker = launch.worker
        self._book = Book(launch.storage, lambda text: self._worker.post(Toast(text)))
        self._folder = os.path.realpath(launch.arguments.folder or launch.storage.data_folder())
        self._taken: Journal | None = None  # `take` has locked it for the program to resume.
        self._journals: list[Journal] = []  # This run may hold the locks of these.
        self._aids: set[str] = set()  # These have been on at some time during this game.
        self._progress: tuple[object, ...] = ()  # The game had come this far at the last note.

    @property
    def playing(self) -> bool:
        """Whether a game has begun and has not ended."""
        return isinstance(self.latest, GameBegan | GameResumed)

    @property
    def unfinished_game(self) -> SavedGame | None:
        """The game in hand, if putting it aside would leave it waiting for the player."""
        game, ended = self.in_hand, isinstance(self.latest, GameEnded)
        unsigned = game and ended and self._program.state.makes_ledger(game.table.game)
        return game if self.playing or unsigned else None

    @property
    def can_be_resumed(self) -> bool:
        return self.in_hand is not None and not self.in_hand.journal.trouble

    def save(self) -> None:
        """A job for the worker. It raises RopoError unless all that is unfinished is on disk."""
        for journal in self._journals:
            journal.flush()
            if journal.trouble:
                raise RopoError(journal.trouble)

    def saw(self, event: Event) -> None:
        """Call this after the program has handled an event."""
        is_input = isinstance(event, Key | Suspend | Close) or event == COUNT_GAME
        if self.in_hand and self.playing and is_input:
            journal, table = self.in_hand
            spelled = spell(COUNT_GAME if isinstance(event, Close) else event)
            journal.write(f"{table.ticks_played} {spelled}\n")
            if isinstance(event, Key):
                self._worker.save_after_frame(partial(journal.flush, to_disk=False))
            else:  # No frame may follow, as in a tab that has been hidden.
                self._worker.save(journal.flush)
        self._act_on_all()
        if self.in_hand and self.playing:
            self.note_aids()
            journal, table = self.in_hand
            # An aid that was on in a pause counts only if the game goes on.
            if not (table.pause or self._aids == set(journal.aids)):
                journal.note("aids", ", ".join(sorted(self._aids)))
            self._note_progress(journal, table)

    def ticked(self) -> None:
        """Call this after each tick. Only F1 changes the aids, and it pauses the game."""
        self._act_on_all()
        if self.in_hand and self.playing:
            self._note_progress(*self.in_hand)

    def note_aids(self) -> None:
        """The aids that are on now count against the game in hand, if it goes on."""
        self._aids.update(self._program.state.preferences.aids().in_use)

    def close(self) -> None:
        """The worker is idle by now."""
        for journal in self._journals:
            journal.release()

    def saved_games(self) -> list[SavedGame]:
        """The games of our folder that wait for the player, newest first. None stays locked.

        Those that need nothing from the player, but were cut off while being counted, are counted.
        """
        games, in_play = [], self.in_hand and self.in_hand.journal.path
        for path in unfinished(self._launch.storage):
            if path != in_play and (saved := self._claim(path)):
                saved.journal.release()
                games.append(saved)
        self.games_waiting = len(games)
        return games

    def take(self, path: Path) -> Resumed | None:
        """Lock a saved game, unless another copy has it by now. The caller must post the result."""
        saved = self._claim(path)
        self.games_waiting -= 1
        if not saved:
            return None
        self._taken = saved.journal
        self._journals.append(saved.journal)
        return saved.journal.replayed()

    def _act_on_all(self) -> None:
        for said in self._program.said:
            self._act_on(said)

    def _act_on(self, said: GameEvent) -> None:
        self.latest = said
        match said:
            case GameBegan(table, _, start, setup):
                self._follow(self._begin(said), table)
                if (answers := rider.answers_in(setup, start)) and answers != start.answers:
                    rider.remember(AnswersGiven(answers), self._launch)
            case GameResumed(table) if self._taken:
                if table.pause:  # The demo must pause too, so that the same key rides on.
                    self._taken.write(f"{table.ticks_played} {spell(Suspend())}\n")
                self._follow(self._taken, table)
            case GameEnded() if self.in_hand:
                self._note_progress(*self.in_hand)
                self._worker.save(partial(self._record, *self.in_hand, for_summary=True))
            case ScoreSettled(entry):
                journal, self.in_hand = self.in_hand and self.in_hand.journal, None
                if entry:
                    self._store.add(entry, journal)
                    if entry.name not in (STRANGER, self._program.state.start.name):
                        rider.remember(NameGiven(entry.name), self._launch)
                elif journal:
                    self._worker.save(journal.counted)
            case Registered():
                self._launch.settings.keep(EDITION, REGISTERED)
            case GamePutAside() if self.in_hand:
                self.games_waiting += not self.in_hand.journal.never_saved
                self._worker.save(partial(self._let_go, self.in_hand.journal))
                self.in_hand = None

    def _let_go(self, journal: Journal) -> None:
        journal.flush()
        journal.release()
        self._journals.remove(journal)

    def _follow(self, journal: Journal, table: Table) -> None:
        self.in_hand = SavedGame(journal, table)
        self._progress, self.standing = (), None
        self._aids = set(journal.aids)

    def _begin(self, began: GameBegan) -> Journal:
        """The journal's demo begins the game at tick 0, and gives a daily by its seed and rules."""
        daily = began.start.daily
        start = replace(began.start, daily=None, hint=False, title=None, name="", answers=None)
        adapter = Header("adapter", str(self._launch.settings[host_options.ADAPTER]))
        text = opening("rodeo", began.seed, [adapter, *start.headers()])
        text += f"0 {spell(BeginGame(began.setup))}\n"
        notes = {"folder": self._folder, "daily": daily.day.isoformat() if daily else ""}
        if self._launch.arguments.seed is not None and not daily:
            notes["aids"] = SEED
        look = self._program.state.preferences.look()
        if look and look.rules:  # The game may be finished in another look.
            notes["look_rules"] = spelled_rules(look.rules, began.setup.dealer)
        journal = Journal.begin(text, notes, self._launch)
        if daily:
            in_this_run = any(each.daily == journal.daily for each in self._journals)
            self._worker.save(partial(self._mark_if_repeated, journal, in_this_run))
        self._journals.append(journal)
        return journal

    def _mark_if_repeated(self, journal: Journal, tried: bool) -> None:
        """The first try at a daily is the one whose journal reaches the disk first.

        A journal is deleted only after its game is recorded, so the journals are searched first.
        """
        storage, day = self._launch.storage, journal.daily
        with contextlib.ExitStack() as lock:
            with contextlib.suppress(OSError):  # The journal will report a folder's trouble.
                lock.enter_context(storage.locked(storage.data_folder() / "daily.lock"))
            with contextlib.suppress(RopoError):  # So will the recording of the game.
                tried = tried or day in unfinished_dailies(storage)
                tried = tried or any(game.daily == day for game in self._book.games())
            if tried:
                journal.note(REPEAT, True)
            journal.flush()
        if tried:
            text = "Only the first try at a daily counts, so this one is practice."
            self._worker.post(Toast(text, logged=False))

    def _note_progress(self, journal: Journal, table: Table) -> None:
        """Each step of a card is written to the file, and each stop is also synced to the disk."""
        game = table.game
        now = game.dealt, game.place.level, game.falling, game.over
        if now == self._progress:
            return
        self._progress = now
        journal.note("tick", table.ticks_played)
        self._worker.save_after_frame(partial(journal.flush, to_disk=game.falling is None))

    def _record(self, journal: Journal, table: Table, for_summary: bool = False) -> str:
        """A job that puts a finished game in the records. Returns a warning if it could not."""
        launch = self._launch
        look = launch.arguments.look_folder or LEARNED
        aids = journal.aids + [REPEAT] * (REPEAT in journal.notes)
        record = record_of(table, journal.path.stem, launch.now(), look, launch.storage)
        record = record._replace(daily=journal.daily, aids=", ".join(aids))
        if record.rules_from == ALTERED and journal.notes.get("look_rules") == record.rules:
            record = record._replace(rules_from=LEARNED)
        warning = ""
        try:
            best = self._book.add(record, journal.demo(_LAST_TICKS))
            journal.recorded()
            if record.hands > 1:
                keep_tallies({record.id: hands_in(table.game)}, launch.storage)
        except RopoError as error:
            journal.flush()
            outlook = "It is not recorded" if journal.trouble else "The next start will try again"
            best, warning = None, f"{error}. {outlook}."
        if for_summary:
            self.standing = Standing(record, best)
        return warning

    def _claim(self, path: Path) -> SavedGame | None:
        """The game in this journal, locked, if it is ours and needs the player."""
        journal = Journal(path, self._launch)
        try:
            if journal.claim() and self._is_ours(journal):
                saved = SavedGame(journal, journal.replayed().table)
                return None if self._settle(saved) else saved
        except Damaged as error:
            self._set_aside(journal.file, error)
        except RopoError as error:
            self._worker.post(Toast(f"{error}."))
        journal.release()
        return None

    def _is_ours(self, journal: Journal) -> bool:
        """A score belongs to the ledger that it was played for, unless that folder has gone."""
        folder = str(journal.notes.get("folder", ""))
        if folder == self._folder or not os.path.isdir(folder):  # noqa: PTH112 - Path's may raise
            return True
        self.elsewhere = folder
        return False

    def _settle(self, saved: SavedGame) -> bool:
        """Count and record a game if that needs nothing from the player. Returns whether it did."""
        journal, table = saved
        entry, counted = journal.signature, "counted" in journal.notes
        needs_player = not table.game.over or self._program.state.makes_ledger(table.game)
        if needs_player and not (entry or counted):
            return False
        self._journals.append(journal)
        if entry and not counted:
            self._store.add(entry, journal)
        else:
            self._worker.save(journal.counted)
        self._worker.save(partial(self._record, journal, table))
        return True

    def _set_aside(self, path: Path, error: Damaged) -> None:
        try:
            text = f"{error}. It is kept as {files.set_aside(path).name}."
        except OSError as failure:
            text = f"{error}, and it cannot be set aside: {reason(failure)}."
        self._worker.post(Toast(text))
