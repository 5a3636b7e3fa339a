"""Puts the modes, the records, saved games and the exhibition around a live game."""

from functools import partial
from pathlib import Path

from ropo_dos.engine.companion import Companion
from ropo_dos.engine.game import Launch
from ropo_dos.engine.leaving import save_and_leave
from ropo_dos.engine.session import Toast
from ropo_dos.games.rodeo.live import summary
from ropo_dos.games.rodeo.live.exhibition import Exhibition
from ropo_dos.games.rodeo.live.ledger_dialog import ledger_dialog
from ropo_dos.games.rodeo.live.past_games import PastGames
from ropo_dos.games.rodeo.messages import GameCounted, ModeChosen, SavedAndLeft
from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS, Daily, Mode
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.saves.keeper import Keeper, SavedGame
from ropo_dos.games.rodeo.scenes.base import SceneName
from ropo_dos.games.rodeo.scenes.state import GameEnded, NameAsked
from ropo_dos.pc.events import TAB, Close, Event, Key, Message
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.support.system import shell_word
from ropo_dos.ui.boxes import style_for
from ropo_dos.ui.dialogs import Dialog, Item
from ropo_dos.ui.home_menu import LOOK_BACK, MORE, PLAY, HomeItem, HomeItems

IDLE_TICKS = 273  # Fifteen seconds is longer than the title's tune.
_TAKEN = Toast("Another running copy has taken that game.", logged=False)
SUMMARY_TICKS = 36  # The final table is left clear for two seconds.
_BETWEEN_GAMES = (SceneName.TITLE, SceneName.MENU)  # These show which mode is chosen.


class RodeoCompanion(Companion):
    manual = "ROPO.DOC"

    def __init__(self, program: Rodeo, keeper: Keeper, launch: Launch) -> None:
        self._program, self._keeper, self._worker = program, keeper, launch.worker
        self._past = PastGames(program.state, launch)
        self._now = launch.now
        self._exhibition: Exhibition | None = None
        self._exhibition_number = launch.seed
        self._idle = 0  # ticks
        self._has_saved_game = False
        self._renewing_daily = False  # Today's has been posted, and has not arrived yet.
        self._summary = keeper.standing  # the keeper's, as at the last tick
        self._card_was_up = self._card_hidden = False

    @property
    def timed(self) -> bool:
        return self._exhibition is not None

    @property
    def mono(self) -> bool:
        return self._program.state.mono

    @property
    def quiet_ticks(self) -> int:
        return self._program.scene.quiet_ticks

    def saw(self, event: Event) -> None:
        self._keeper.saw(event)
        self._renewing_daily &= not isinstance(event, ModeChosen)
        self._renew_daily()
        if not isinstance(event, Message) or self._program.showing is not SceneName.TITLE:
            self._exhibition, self._idle = None, 0
        if self._keeper.playing:
            self._summary, self._card_was_up, self._card_hidden = None, False, False
        self._card_hidden ^= event == Key(TAB) and self._card_was_up

    def ticked(self) -> bool:
        self._keeper.catch_up()
        self._renew_daily()
        if self._program.showing is SceneName.TITLE:
            return self._tick_title()
        before = self._summary, self._card_was_up
        self._summary = self._keeper.standing
        self._card_was_up |= self._card_is_due
        return before != (self._summary, self._card_was_up)

    def draw(self, screen: Screen, view: View) -> None:
        showing, state = self._program.showing, self._program.state
        if self._exhibition:
            self._exhibition.draw(screen, view)
        elif showing in _BETWEEN_GAMES and state.start.mode is not Mode.CLASSIC:
            label = f" {'DAILY ' if state.start.daily else ''}{state.start.mode.upper()} "
            screen.put(COLUMNS - len(label), 0, label, style_for(view).bar)
        elif self._summary and self._card_is_due and not self._card_hidden:
            summary.draw_card(screen, view, self._summary)
        elif (
            self._summary
            and showing is SceneName.LEGENDS
            and not (self._card_was_up or state.notices)
        ):
            summary.draw_strip(screen, view, self._summary, in_look=bool(state.preferences.look()))

    def home_items(self) -> HomeItems:
        start, today = self._program.state.start, Daily(self._now().date())
        daily = summary.kind_of_game("today's cards", today.chutes, today.dealer.name)
        modes = []
        for key, label, note, chosen in (
            ("1", "Classic", "The 1991 game, for the ledger", ModeChosen(Mode.CLASSIC)),
            ("2", "Stampede", "The cards come ever faster", ModeChosen(Mode.STAMPEDE)),
            ("3", "Roundup", f"Exactly {ROUNDUP_CARDS} cards", ModeChosen(Mode.ROUNDUP)),
            ("4", "Daily roundup", daily, ModeChosen(Mode.ROUNDUP, today)),
        ):
            ticked = chosen == ModeChosen(start.mode, start.daily)
            modes.append(
                HomeItem(key, label, note, partial(self._choose, label, chosen), True, ticked)
            )
        past = self._past
        ledger = partial(self._worker.post, ledger_dialog(self._program.state))
        more = []
        games = [
            HomeItem("l", "Ledger", "The seven best scores in the classic game", ledger, False),
            HomeItem("r", "Records", "Your games and bests, to watch", past.show_records, False),
            HomeItem("w", "Watch", "Your last game again", past.watch_latest, False),
        ]
        if self._keeper.playing:
            leave = partial(save_and_leave, self, self._worker)
            more.append(HomeItem("s", "Save and leave", "Ride on with this game next time", leave))
        elif self._has_saved_game and not self._keeper.in_a_game:
            offer = partial(self._worker.before_input, self._offer_again)
            modes.append(HomeItem("u", "Unfinished game", "Ride on, or count it", offer))
        return {PLAY: modes, LOOK_BACK: games, MORE: more}

    def save(self) -> None:
        self._keeper.save()

    def farewell(self) -> Event:
        if isinstance(self._keeper.latest, NameAsked):
            return SavedAndLeft(signed=True)
        return SavedAndLeft() if self._keeper.playing else Close()

    def after_fault(self) -> Event:
        """A game that could not be resumed is counted as it stands."""
        return SavedAndLeft() if self._keeper.can_be_resumed else Close()

    def offer_saved_game(self, at_once: bool = False) -> None:
        """Ask about the newest unfinished game, or with `at_once` resume it."""
        saved = list(self._keeper.saved_games())
        self._has_saved_game = bool(saved)
        if saved and at_once:
            self._resume(saved[0].journal.path, len(saved) > 1, count=False)
        elif saved:
            self._worker.post(self._offer(saved[0], more=len(saved) > 1))
        elif at_once:
            folder = self._keeper.elsewhere
            advice = f" There is one for --dir {shell_word(folder)}" if folder else ""
            self._worker.post(Toast(f"There is no unfinished game to resume.{advice}"))

    def _offer_again(self) -> None:
        self.offer_saved_game()
        if not self._has_saved_game:
            self._worker.post(_TAKEN)

    def _offer(self, saved: SavedGame, more: bool) -> Dialog:
        def resume(count: bool) -> None:
            self._worker.before_input(partial(self._resume, saved.journal.path, more, count))

        game = saved.table.game
        items = [Item("{C}ount the score", partial(resume, count=True)), Item("{L}ater")]
        if game.over:
            news = "Your last game is over, but its score is not in the ledger."
        else:
            news = "You left a game unfinished."
            items.insert(0, Item("{R}ide on", partial(resume, count=False)))
        return Dialog("WELCOME BACK, PARDNER", [news, "", *summary.progress(game)], items)

    def _resume(self, path: Path, more: bool, count: bool) -> None:
        self._has_saved_game = more
        if resumed := self._keeper.take(path):
            self._worker.post(resumed)
            if count:
                self._worker.post(GameCounted())
        else:
            self._worker.post(_TAKEN)

    def _choose(self, label: str, chosen: ModeChosen) -> None:
        self._worker.post(chosen)
        if self._program.showing not in _BETWEEN_GAMES:
            self._worker.post(Toast(f"{label} it is, from the next game.", logged=False))

    def _renew_daily(self) -> None:
        """After midnight the next game is the new day's. One in progress keeps its date."""
        daily = self._program.state.start.daily
        if not daily or self._keeper.in_a_game or self._renewing_daily:
            return
        if daily != (today := Daily(self._now().date())):
            self._renewing_daily = True
            self._worker.post(ModeChosen(Mode.ROUNDUP, today))

    def _tick_title(self) -> bool:
        if self._exhibition and self._exhibition.finished:
            self._exhibition, self._idle = None, 0
            return True
        if self._exhibition:
            return self._exhibition.tick()
        self._idle += 1
        if self._idle == IDLE_TICKS:
            self._exhibition_number += 1
            self._exhibition = Exhibition(self._program.state, self._exhibition_number)
        return self._exhibition is not None

    @property
    def _card_is_due(self) -> bool:
        latest = self._keeper.latest
        return isinstance(latest, GameEnded) and latest.table.ticks_over >= SUMMARY_TICKS
