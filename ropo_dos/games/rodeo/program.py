"""Rodeo Poker as a program for the PC."""

import json
from dataclasses import dataclass

from ropo_dos._base import RopoError
from ropo_dos.engine.demo import Demo, Header, parse_demo
from ropo_dos.engine.playback import Playback
from ropo_dos.games.rodeo import messages
from ropo_dos.games.rodeo.rules import hand_name
from ropo_dos.games.rodeo.scenes.base import Scene, SceneName, Shared, Store
from ropo_dos.games.rodeo.scenes.learned import LookPainter
from ropo_dos.games.rodeo.scenes.legends import Legends
from ropo_dos.games.rodeo.scenes.menu import Menu
from ropo_dos.games.rodeo.scenes.monitor_test import MonitorTest
from ropo_dos.games.rodeo.scenes.name import NameEntry
from ropo_dos.games.rodeo.scenes.table import TableScene
from ropo_dos.games.rodeo.scenes.title import Title
from ropo_dos.games.rodeo.start import RodeoStart, read_start
from ropo_dos.games.rodeo.theme import COLOUR, MONO
from ropo_dos.pc.events import ENTER, Click, Close, Event, Key, Message, Notice, Suspend
from ropo_dos.pc.program import Prompt, View
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.shoe import Shoe

_SCENES: dict[SceneName, type[Scene]] = {
    SceneName.TITLE: Title,
    SceneName.MENU: Menu,
    SceneName.TABLE: TableScene,
    SceneName.NAME_ENTRY: NameEntry,
    SceneName.LEGENDS: Legends,
}


@dataclass(frozen=True)
class Resumed(Message):
    """An earlier run's game takes the table, paused."""

    demo: str  # of that game, as far as it got

    def spelled(self) -> tuple[str, str]:
        return "resume", json.dumps(self.demo)


@dataclass(frozen=True)
class SavedAndLeft(Message):
    """The run ends. Its game is not counted, unless the name at the prompt is `signed`."""

    signed: bool = False

    def spelled(self) -> tuple[str, str]:
        return "leave", "signed" if self.signed else "saved"


class Rodeo:
    def __init__(self, seed: int, start: RodeoStart, store: Store | None = None) -> None:
        self.shared = Shared(start, Shoe(seed, start.deck), store)
        for _ in range(start.drawn):
            self.shared.shoe.draw()
        self.speaker = self.shared.speaker
        self.scene: Scene = MonitorTest(self.shared)

    @property
    def finished(self) -> bool:
        return self.shared.finished

    @property
    def prompt(self) -> Prompt:
        return self.scene.prompt

    def tick(self) -> bool:
        changed = self.scene.tick()
        return self._change_scene() or changed

    def handle(self, event: Event) -> None:
        match event:
            case Key():
                self.scene.press(event)
                self._change_scene()
            case Click():
                self.scene.click(event)
                self._change_scene()
            case Suspend():
                self.scene.suspend()
            case Close():
                self.scene.close()
                self.speaker.hush()
                self.shared.finished = True
            case Notice():
                self.shared.notices.append(event.shown)
            case Resumed(demo):
                self._resume(table_after(demo))
            case SavedAndLeft(signed):
                if signed and isinstance(self.scene, NameEntry):
                    self.scene.press(Key(ENTER))
                self.speaker.hush()
                self.shared.finished = True
            case messages.ModeChosen() if isinstance(self.scene, Menu):
                self.shared.start.apply(event)
                self.scene = Menu(self.shared)  # The answers so far may not suit the new mode.
            case Message():
                self.shared.start.apply(event)
        self._answer_for_the_daily()

    def _resume(self, table: TableScene) -> None:
        shared, earlier = self.shared, table.shared
        shared.game, shared.newest, shared.mono = table.game, None, earlier.mono
        self.speaker.hush()
        self.speaker.switch(earlier.speaker.on)
        table.shared, self.scene = shared, table
        table.suspend()

    def _answer_for_the_daily(self) -> None:
        """The date settles every question of the menu but the one about sound."""
        if daily := self.shared.start.daily:
            for question, answer in ((0, daily.chutes), (1, daily.dealer.value), (3, "n")):
                menu = self.scene
                if (
                    isinstance(menu, Menu)
                    and menu.password is None
                    and len(menu.answers) == question
                ):
                    menu.press(Key(str(answer)))
                    self._change_scene()

    def _change_scene(self) -> bool:
        if following := self.scene.following:
            self.scene = _SCENES[following](self.shared)
        return following is not None

    def draw(self, screen: Screen, view: View) -> None:
        theme, look = MONO if view.mono or self.shared.mono else COLOUR, self.shared.look()
        if not (look and LookPainter(look, screen, theme, view.steady).draw(self.scene)):
            self.scene.draw(screen, theme, view.steady)

    def summary(self) -> dict[str, object]:
        """The latest game, as `ropo replay --json` prints it."""
        game = self.shared.game
        if game is None:
            return {"score": 0, "over": False, "hands": [], "chutes": []}
        return {
            "score": game.score,
            "over": game.over,
            "hands": [hand_name(payout.hand) for payout in game.payouts],
            "chutes": [[list(map(str, pile)) for pile in chute] for chute in game.chutes],
        }


def demo_program(demo: Demo) -> Rodeo:
    """The program that one of our own demos starts from. Its adapter is the host's affair."""
    return Rodeo(demo.seed, read_start(h for h in demo.headers if h.name != "adapter"))


def table_after(text: str) -> TableScene:
    """The table as one game's demo leaves it."""
    demo = parse_demo(text, "the saved game")
    program = demo_program(demo)
    Playback(program, demo, messages.read_message).run()
    if not isinstance(program.scene, TableScene):
        raise RopoError("the saved game does not lead to a table")
    return program.scene


def read_message(line: Header) -> Message:
    if line.name == "leave":
        return SavedAndLeft(signed=line.value == "signed")
    if line.name != "resume":
        return messages.read_message(line)
    try:
        demo = json.loads(line.text)
    except (ValueError, RecursionError):
        demo = None
    if not isinstance(demo, str):
        raise RopoError("resume takes a demo as a JSON string")
    table_after(demo)  # so that its faults are raised before anything is played
    return Resumed(demo)
