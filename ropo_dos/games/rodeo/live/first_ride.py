"""A minute's lesson in steering, jumping and paying. It has a game of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ropo_dos.games.rodeo.aids import Aids
from ropo_dos.games.rodeo.messages import BeginGame, Setup
from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.rules import DEALT, Dealer
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.scenes.state import Preferences, RunState
from ropo_dos.games.rodeo.skins.theme import COLOUR, MONO
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.pc.events import ARROWS, DOWN, ESC, LEFT, RIGHT, UP, Click, Event, Key, Suspend
from ropo_dos.pc.program import Input, Prompt, View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.poker.cards import parse_cards
from ropo_dos.ui.boxes import style_for
from ropo_dos.ui.dialogs import Dialog, Item
from ropo_dos.ui.overlay import Overlay


class Step(NamedTuple):
    card: str
    place: Place
    words: str


STEPS = (
    Step("KH", Place(0, 0, 0), "Steer the King over the mark."),
    Step("4C", Place(1, 4, 0), "Chutes take turns. Steer this one too."),
    Step("9H", Place(0, 1, 0), "Another heart! Lay it by the King."),
    Step("2H", Place(0, 2, 0), "This heart is in the wrong chute."),
    Step("7S", Place(1, 3, 0), "A spade would spoil your hearts."),
    Step("JH", Place(0, 4, 0), "You know the way. Bring it over."),
    Step("5H", Place(0, 3, 0), "One more heart fills the row."),
)
_MOVES = {
    LEFT: "{← Left} steers it",
    RIGHT: "{→ Right} steers it",
    UP: "{↑ Up} jumps across",
    DOWN: "{↓ Down} drops it",
}
_WAITING_LEVEL = 2  # A card waits here, clear of the others, until it is dropped.
_PAY_TICKS = 73  # The paid row stays for four seconds.
_LAST_WORDS = (
    "Any row of five that makes {a pair of Jacks or better}",
    "pays and clears. A row that makes nothing stays put.",
    "",
    "In a real game the cards {don't wait}, and your ride",
    "is over when a pile reaches {the top}.",
)


@dataclass(frozen=True)
class _Marks(Aids):
    """The landing marker shows where the card should go."""

    def landing(self, game: Game) -> Place | None:
        return STEPS[game.dealt - 1].place if game.falling and game.dealt <= len(STEPS) else None


class FirstRide(Overlay):
    def __init__(self, live: RunState) -> None:
        super().__init__()
        self._live = live
        self._begin()
        words = "Seven cards will teach you to {steer}, {jump} and {get paid}."
        lines = words, "Follow the bottom line. Take your time: nothing counts."
        self._ask(lines, Item("{R}ide"), Item("{N}ot now", self._leave))

    @property
    def prompt(self) -> Prompt:
        if self._dialog:
            return self._dialog.prompt
        return Prompt(Input.STEERING, mouse=True, timed=True)

    def tick(self) -> bool:
        game = self.game
        waits = game.falling and not game.sliding and game.place.level <= _WAITING_LEVEL
        if self._dialog or waits:
            return False
        changed = self._program.tick()
        if game.dealt > len(STEPS):
            self._ask(_LAST_WORDS, Item("{D}one"), Item("{A}gain", self._begin))
        return changed

    def handle(self, event: Event) -> None:
        if isinstance(event, Suspend):  # This is a gamepad's Start button.
            self._offer_to_leave()
        super().handle(event)

    def press(self, key: str) -> None:
        if key == ESC:
            self._leave()
        elif self._dialog:
            self._show(self._dialog.press(key))
        elif key == "p":
            self._offer_to_leave()
        elif key in ("h", "s"):
            self._program.handle(Key(key))
        elif key in ARROWS and self.game.falling:
            self._missed = key == DOWN and self._move != DOWN
            if not self._missed:
                self._program.handle(Key(key))

    def click(self, click: Click) -> None:
        if self._dialog:
            self._show(self._dialog.click(click))
        else:
            self._offer_to_leave()

    def draw(self, screen: Screen, view: View) -> None:
        self._program.draw(screen, view)
        if self._dialog:
            self._dialog.draw(screen, view)
            return
        style, theme, row = style_for(view), MONO if view.mono else COLOUR, ROWS - 1
        screen.fill(0, row, COLUMNS, 1, theme.text)
        screen.put(0, row, f" {self.game.dealt} of {len(STEPS)} ", style.bar)
        screen.put(COLUMNS - 10, row, " Esc Back ", style.bar)
        screen.centre_marked(row, self._words, theme.text, theme.gold, 8, COLUMNS - 18)

    @property
    def _move(self) -> str:
        """The key that brings the falling card nearer to its place."""
        here, there = self.game.place, STEPS[self.game.dealt - 1].place
        if here.chute != there.chute:
            return UP
        if here.column == there.column:
            return DOWN
        return LEFT if here.column > there.column else RIGHT

    @property
    def _words(self) -> str:
        if self.game.payouts:
            score = self.game.score
            return f"Five hearts are a {{flush}}. It pays {{{score}}}, and the row clears."
        if not self.game.falling:
            return "That's the way!"
        words = "Whoa! Not over the mark yet." if self._missed else STEPS[self.game.dealt - 1].words
        return f"{words}  {_MOVES[self._move]}."

    def _begin(self) -> None:
        live, deck = self._live, parse_cards(" ".join(step.card for step in STEPS))
        rules = replace(live.start.rules, column=3, rotation=DEALT, after_pay=_PAY_TICKS)
        start = RodeoStart(rules=rules, entries=live.start.entries, deck=deck)
        marks = _Marks(four_colours=live.preferences.aids().four_colours)
        self._program = Rodeo(0, start, Preferences(live.preferences.look, lambda: marks))
        self._program.handle(BeginGame(Setup(2, Dealer.GRANDMA, False, live.speaker.on, live.mono)))
        assert self._program.game
        self.game, self.speaker = self._program.game, self._program.speaker
        self._missed = False  # The last key would have dropped the card in the wrong place.

    def _ask(self, lines: Sequence[str], *items: Item) -> None:
        self._dialog: Dialog | None = Dialog("YOUR FIRST RIDE", lines, items)

    def _show(self, dialog: Dialog | None) -> None:
        self._dialog = dialog
        self.finished |= not dialog and self.game.dealt > len(STEPS)

    def _offer_to_leave(self) -> None:
        if not self._dialog:
            self._ask(["The cards will wait."], Item("{R}ide on"), Item("{L}eave", self._leave))

    def _leave(self) -> None:
        self.finished = True
