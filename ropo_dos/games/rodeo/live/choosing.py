"""Starts a game in a chosen mode, or resumes an unfinished one. The game in hand is put aside."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ropo_dos.engine.game import Launch
from ropo_dos.engine.leaving import once_saved
from ropo_dos.engine.session import Toast
from ropo_dos.games.rodeo.messages import COUNT_GAME, PUT_ASIDE, BeginGame, ModeChosen, Setup
from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS, Daily, Mode
from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.saves.keeper import Keeper, SavedGame
from ropo_dos.games.rodeo.saves.wording import counted
from ropo_dos.support.system import shell_word
from ropo_dos.ui.dialogs import Dialog, Item
from ropo_dos.ui.home_menu import HomeItem

_TAKEN = Toast("Another running copy has taken that game.", logged=False)
_WAITING = Toast("Your other game waits in F2, as an unfinished game.", logged=False)
_MODES = (
    ("1", Mode.CLASSIC, "For the ledger, as in 1991"),
    ("2", Mode.STAMPEDE, "The cards come ever faster"),
    ("3", Mode.ROUNDUP, f"Exactly {ROUNDUP_CARDS} cards"),
)


class GameChooser:
    def __init__(self, program: Rodeo, keeper: Keeper, launch: Launch) -> None:
        self._state, self._keeper = program.state, keeper
        self._worker, self._now = launch.worker, launch.now

    def home_items(self) -> list[HomeItem]:
        """A mode starts with the menu's last answers. If there are none, the menu asks."""
        state, today = self._state, Daily(self._now().date())
        last, current = state.last_setup, ModeChosen(state.start.mode, state.start.daily)

        def item(key: str, label: str, note: str, mode: ModeChosen, at: Setup | None) -> HomeItem:
            note = _with_terms(note, at.chutes, at.dealer) if at else note
            start = partial(self._start, mode, at)
            return HomeItem(key, label, note, start, ticked=mode == current)

        sound = last.sound if last else state.speaker.on
        setup = Setup(today.chutes, today.dealer, sound=sound, mono=state.mono)
        items = [
            *(item(key, mode.title(), note, ModeChosen(mode), last) for key, mode, note in _MODES),
            item("4", "Daily roundup", "Today's cards", ModeChosen(Mode.ROUNDUP, today), setup),
        ]
        menu = partial(self._start, ModeChosen(current.mode), None)
        items.append(HomeItem("n", "New table", "Pick other chutes, or another dealer", menu))
        if self._keeper.games_waiting:
            offer = partial(self._worker.before_input, self._offer_again, in_order=True)
            items.append(HomeItem("u", "Unfinished game", "Ride on, or count it", offer))
        return items

    def offer_saved_game(self, at_once: bool = False) -> None:
        """Ask about the newest unfinished game, or with `at_once` resume it."""
        saved = self._keeper.saved_games()
        if saved and at_once:
            self._resume(saved[0].journal.path)
        elif saved:
            self._worker.post(self._offer(saved, 0))
        elif at_once:
            folder = self._keeper.elsewhere
            advice = f" There is one for --dir {shell_word(folder)}" if folder else ""
            self._worker.post(Toast(f"There is no unfinished game to resume.{advice}"))

    def _start(self, mode: ModeChosen, setup: Setup | None) -> None:
        """A daily that was begun goes on where it was left, since its first try counts."""
        day = None
        if mode.daily:  # F2 may have been open since before midnight.
            today = self._now().date()
            mode, day = ModeChosen(mode.mode, Daily(today)), today.isoformat()
        in_hand = self._keeper.unfinished_game
        if in_hand and in_hand.journal.daily == day:
            return

        def start() -> None:
            saved = self._keeper.saved_games() if day else []
            begun = [game for game in saved if game.journal.daily == day]
            self._worker.post(mode)
            if begun:
                self._resume(begun[-1].journal.path)
                return
            self._put_aside()
            if setup:
                self._worker.post(BeginGame(setup))

        self._once_saved(start)

    def _once_saved(self, then: Callable[[], None]) -> None:
        self._worker.before_input(partial(once_saved, self._keeper.save, self._worker, then), True)

    def _put_aside(self) -> None:
        waits = self._keeper.unfinished_game and self._keeper.can_be_resumed
        self._worker.post(PUT_ASIDE)
        if waits:
            self._worker.post(_WAITING)

    def _offer_again(self) -> None:
        self.offer_saved_game()
        if not self._keeper.games_waiting:
            self._worker.post(_TAKEN)

    def _offer(self, saved: Sequence[SavedGame], at: int) -> Dialog:
        def resume(count: bool) -> None:
            job = partial(self._resume, saved[at].journal.path, count)
            if self._keeper.in_hand:
                self._once_saved(job)
            else:
                self._worker.before_input(job)

        game = saved[at].table.game
        items = [Item("{C}ount the score", partial(resume, count=True)), Item("{L}ater")]
        if game.over:
            news = "Your last game is over, but its score is not in the ledger."
        else:
            news = "You left a game unfinished."
            items.insert(0, Item("{R}ide on", partial(resume, count=False)))
        if len(saved) > 1:
            following = partial(self._offer, saved, (at + 1) % len(saved))
            items.append(Item(f"{{N}}ext ({at + 1} of {len(saved)})", following))
        terms = _with_terms(game.mode, len(game.chutes), game.dealer)
        progress = f"{{{counted(game.score, 'point')}}} after {counted(game.dealt, 'card')}"
        return Dialog("WELCOME BACK, PARDNER", [news, "", terms, progress], items)

    def _resume(self, path: Path, count: bool = False) -> None:
        if not (resumed := self._keeper.take(path)):
            self._worker.post(_TAKEN)
            return
        if self._keeper.in_hand:
            self._put_aside()
        self._worker.post(resumed)
        if count:
            self._worker.post(COUNT_GAME)


def _with_terms(words: str, chutes: int, dealer: Dealer) -> str:
    return f"{words.capitalize()}, {counted(chutes, 'chute')}, {dealer.name.capitalize()}"
