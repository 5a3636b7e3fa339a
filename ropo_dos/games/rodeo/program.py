"""Rodeo Poker as a program for the PC. It gives input to a scene, and its view to a skin."""

import copy
import json
import random
from dataclasses import dataclass

from ropo_dos.engine.watching import Turn
from ropo_dos.games.rodeo import messages
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.rules import hand_name
from ropo_dos.games.rodeo.scenes.base import Scene, SceneName
from ropo_dos.games.rodeo.scenes.menu import Menu
from ropo_dos.games.rodeo.scenes.pages import Legends, MonitorTest, NameEntry, Title
from ropo_dos.games.rodeo.scenes.state import (
    GameEnded,
    GameEvent,
    GamePutAside,
    GameResumed,
    Preferences,
    RunState,
    Table,
)
from ropo_dos.games.rodeo.scenes.table import TableScene
from ropo_dos.games.rodeo.skins.learned import LookSkin
from ropo_dos.games.rodeo.skins.ours import pages
from ropo_dos.games.rodeo.skins.theme import COLOUR, MONO
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.pc.events import Close, Event, Key, Message, Notice, Suspend
from ropo_dos.pc.program import Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.shoe import Shoe

_SCENES: dict[SceneName, type[Scene]] = {
    SceneName.MONITOR_TEST: MonitorTest,
    SceneName.TITLE: Title,
    SceneName.MENU: Menu,
    SceneName.TABLE: TableScene,
    SceneName.NAME_ENTRY: NameEntry,
    SceneName.LEGENDS: Legends,
}


@dataclass(frozen=True)
class Resumed(Message):
    """An earlier run's game takes the table, paused. The rest is what its demo leads to."""

    demo: str
    table: Table
    mono: bool
    sound: bool

    def spelled(self) -> tuple[str, str]:
        return "resume", json.dumps(self.demo)


class Rodeo:
    def __init__(
        self, seed: int, start: RodeoStart, preferences: Preferences | None = None
    ) -> None:
        self.state = RunState(seed, start, preferences or Preferences())
        self.speaker = self.state.speaker
        self._show(SceneName.MONITOR_TEST)
        self._picture, self._picture_of = Screen(), tuple[object, ...]()

    @property
    def finished(self) -> bool:
        return self.state.finished

    @property
    def prompt(self) -> Prompt:
        return self.scene.prompt

    @property
    def game(self) -> Game | None:
        """The latest game."""
        return self.state.table.game if self.state.table else None

    @property
    def turn(self) -> Turn | None:
        game = self.game if self.showing is SceneName.TABLE else None
        return Turn(game.dealt, game.score) if game and not game.over else None

    @property
    def said(self) -> list[GameEvent]:
        """What the latest tick or event brought about."""
        return self.state.said

    def tick(self) -> bool:
        self.state.said = []
        changed = self.scene.tick()
        return self._move_on() or changed

    def handle(self, event: Event) -> None:
        state = self.state
        state.said = []
        if isinstance(event, Key):
            self.scene.press(event)
        else:
            self.scene.handle(event)
        match event:
            case Close() | messages.SAVE_AND_LEAVE | messages.SIGN_AND_LEAVE:
                self.speaker.hush()
                state.finished = True
            case messages.BeginGame(setup):
                state.mono = setup.mono
                self.speaker.switch(setup.sound)
                state.begin_game(setup)
                self._show(SceneName.TABLE)
            case messages.PUT_ASIDE:
                if self.turn:  # The next game must not show the cards that this one has to come.
                    self._take_new_shoe()
                self.speaker.hush()
                state.said.append(GamePutAside())
                self._show(SceneName.MENU)
            case messages.NEW_SHOE:
                self._take_new_shoe()
            case Resumed():
                self._resume(event)
            case Notice():
                state.notices.append(event.shown)
            case Message():
                state.start.apply(event)
        self._move_on()

    def draw(self, screen: Screen, view: View) -> None:
        """The last picture is used again for as long as the scene's view stays the same."""
        preferences = self.state.preferences
        mono = self.state.mono if preferences.mono is None else preferences.mono
        theme = MONO if view.mono or mono else COLOUR
        shown, look = self.scene.view(), preferences.look()
        subject = self.showing, shown, look, theme, view.steady
        if subject != self._picture_of:
            picture = Screen()
            if not (look and LookSkin(look, picture, theme, view.steady).draw(shown)):
                pages.draw(picture, theme, shown, view.steady)
            self._picture, self._picture_of = picture, subject
        screen.cells[:] = self._picture.cells
        screen.cursor, screen.bright_paper = self._picture.cursor, self._picture.bright_paper

    def summary(self) -> dict[str, object]:
        """The latest game, as `ropo replay --json` prints it."""
        game = self.game
        if game is None:
            return {"score": 0, "over": False, "hands": [], "chutes": []}
        return {
            "score": game.score,
            "over": game.over,
            "hands": [hand_name(payout.hand) for payout in game.payouts],
            "chutes": [[list(map(str, pile)) for pile in chute] for chute in game.chutes],
        }

    def _resume(self, saved: Resumed) -> None:
        state, table = self.state, copy.deepcopy(saved.table)  # A demo may send a message twice.
        state.table, state.newest, state.mono = table, None, saved.mono
        self.speaker.hush()
        self.speaker.switch(saved.sound)
        self._show(SceneName.TABLE)
        self.scene.handle(Suspend())
        state.said.append(GameResumed(table))
        if table.game.over:
            state.said.append(GameEnded(table))

    def _take_new_shoe(self) -> None:
        state = self.state
        state.seed = int(random.Random(f"{state.seed} aside").random() * 2**48)
        state.shoe = Shoe(state.seed, state.start.deck)

    def _show(self, name: SceneName) -> None:
        self.showing, self.scene = name, _SCENES[name](self.state)

    def _move_on(self) -> bool:
        if following := self.scene.following:
            self._show(following)
        return following is not None
