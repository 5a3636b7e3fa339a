"""Puts the modes, the records, saved games and the exhibition around a live game."""

from functools import partial

from ropo_dos.engine.companion import Companion
from ropo_dos.engine.game import Launch
from ropo_dos.engine.leaving import save_and_leave
from ropo_dos.games.rodeo.live.choosing import GameChooser
from ropo_dos.games.rodeo.live.exhibition import Exhibition
from ropo_dos.games.rodeo.live.first_ride import FirstRide
from ropo_dos.games.rodeo.live.game_over import GameOver
from ropo_dos.games.rodeo.live.past_games import PastGames
from ropo_dos.games.rodeo.messages import NEW_SHOE, SAVE_AND_LEAVE, SIGN_AND_LEAVE, ModeChosen
from ropo_dos.games.rodeo.model.modes import Daily, Mode
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.saves.keeper import Keeper
from ropo_dos.games.rodeo.scenes.base import SceneName
from ropo_dos.games.rodeo.scenes.state import GameBegan, GameEnded, NameAsked
from ropo_dos.games.rodeo.skins.theme import COLOUR, MONO
from ropo_dos.pc.events import Close, Event, Message
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.ui.boxes import style_for
from ropo_dos.ui.home_menu import LOOK_BACK, MORE, PLAY, HomeItem, HomeItems

IDLE_TICKS = 273  # Fifteen seconds is longer than the title's tune.
_F2_OFFER = " Press {F2} for the daily game, other modes, your records and the manual "
_BETWEEN_GAMES = (SceneName.TITLE, SceneName.MENU)  # These show which mode is chosen.


class RodeoCompanion(Companion):
    manual = "ROPO.DOC"

    def __init__(self, program: Rodeo, keeper: Keeper, launch: Launch) -> None:
        self._program, self._keeper, self._worker = program, keeper, launch.worker
        self._past = PastGames(program.state, launch)
        self.chooser = GameChooser(program, keeper, launch)
        self._exhibition: Exhibition | None = None
        self._exhibition_number = launch.seed
        self._idle_ticks = 0
        self._renewing_daily = False  # The new day's daily is posted, but has not arrived yet.
        self._launch = launch
        self._game_over: GameOver | None = None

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
        self._renew_shoe()
        self._renewing_daily &= not isinstance(event, ModeChosen)
        self._renew_daily()
        if not isinstance(event, Message) or self._program.showing is not SceneName.TITLE:
            self._exhibition, self._idle_ticks = None, 0
        if self._game_over and not self._program.said:
            self._game_over.saw(event)
        self._follow_game_over()

    def overlay_used(self) -> None:
        self._keeper.note_aids()

    def ticked(self) -> bool:
        self._keeper.ticked()
        self._renew_daily()
        if self._program.showing is SceneName.TITLE:
            return self._tick_title()
        return self._follow_game_over()

    def draw(self, screen: Screen, view: View) -> None:
        showing, state = self._program.showing, self._program.state
        if self._exhibition:
            self._exhibition.draw(screen, view)
        elif showing in _BETWEEN_GAMES and state.start.mode is not Mode.CLASSIC:
            label = f" {'DAILY ' if state.start.daily else ''}{state.start.mode.upper()} "
            screen.put(COLUMNS - len(label), 0, label, style_for(view).bar)
        if showing is SceneName.TITLE and not self._exhibition:
            offer_f2(screen, view)

    def home_items(self) -> HomeItems:
        lesson = HomeItem("f", "First ride", "Learn to play, in a minute", self._teach, False)
        modes, more = [*self.chooser.home_items(), lesson], []
        if self._keeper.playing:
            leave = partial(save_and_leave, self, self._worker)
            more.append(HomeItem("s", "Save and leave", "Ride on with this game next time", leave))
        return {PLAY: modes, LOOK_BACK: self._past.home_items(), MORE: more}

    def save(self) -> None:
        self._keeper.save()

    def farewell(self) -> Event:
        if isinstance(self._keeper.latest, NameAsked):
            return SIGN_AND_LEAVE
        return SAVE_AND_LEAVE if self._keeper.playing else Close()

    def after_fault(self) -> Event:
        """A game that could not be resumed is counted as it stands."""
        return SAVE_AND_LEAVE if self._keeper.can_be_resumed else Close()

    def _teach(self) -> None:
        self._worker.post(FirstRide(self._program.state))

    def _renew_shoe(self) -> None:
        """The champion and a replay that is taken over both show the cards beyond a game's last.

        A later game must not deal those, unless `--seed` has made it practice anyway.
        """
        began = any(isinstance(said, GameBegan) for said in self._program.said)
        if began and self._launch.arguments.seed is None:
            self._worker.post(NEW_SHOE)

    def _renew_daily(self) -> None:
        """After midnight the next game is the new day's. One in progress keeps its date."""
        daily = self._program.state.start.daily
        if not daily or self._keeper.in_hand or self._renewing_daily:
            return
        if daily != (today := Daily(self._launch.now().date())):
            self._renewing_daily = True
            self._worker.post(ModeChosen(Mode.ROUNDUP, today))

    def _tick_title(self) -> bool:
        if self._exhibition and self._exhibition.finished:
            self._exhibition, self._idle_ticks = None, 0
            return True
        if self._exhibition:
            return self._exhibition.tick()
        self._idle_ticks += 1
        if self._idle_ticks == IDLE_TICKS:
            self._exhibition_number += 1
            self._exhibition = Exhibition(self._program.state, self._exhibition_number)
        return self._exhibition is not None

    def _follow_game_over(self) -> bool:
        """Returns whether the panel has changed."""
        state, before = self._program.state, self._program.state.summary
        is_over = isinstance(self._keeper.latest, GameEnded) and not state.finished
        if self._game_over and (state.said or not is_over):
            self._game_over.closed = True
            self._game_over = None
        if is_over:
            self._game_over = self._game_over or GameOver(
                state, self._keeper, self._past, self._launch
            )
            self._game_over.answer()
        state.summary = self._game_over.summary if self._game_over else None
        return state.summary != before


def offer_f2(screen: Screen, view: View) -> None:
    """The offer takes the lowest of the rows on which it hides the least of the title."""
    lines, theme = screen.text().split("\n"), MONO if view.mono else COLOUR

    def hidden(row: int) -> tuple[int, int]:
        return sum(map(str.isalnum, lines[row])), len(lines[row][4:-4].replace(" ", ""))

    row = min(reversed(range(ROWS - 1)), key=hidden)  # A gamepad's bar takes the last row.
    screen.centre_marked(row, _F2_OFFER, theme.text, theme.gold)
