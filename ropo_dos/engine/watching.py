"""Shows a demo with pause and speed, steps through its cards, and lets the player take over.

The demo's program has no files and no companion, so nothing that the player does in it is kept.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Protocol, cast, runtime_checkable

from ropo_dos.engine.playback import Playback
from ropo_dos.pc import events
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP, Click, Event, Key, Suspend
from ropo_dos.pc.program import Choice, Prompt, View, picture
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.pc.speaker import SILENCE
from ropo_dos.pc.timer import as_clock
from ropo_dos.ui.boxes import style_for
from ropo_dos.ui.key_hints import HintRow, KeyHint
from ropo_dos.ui.overlay import Overlay

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_FASTEST_WITH_SOUND = 2
# Work beyond this many steps goes on at the next tick, so that the picture never stalls.
_MOST_STEPS = 10_000
_MESSAGE_STEPS = 1000  # A message counts as so many, since it may carry a whole game.
_PLAYED_STEPS = 100  # Outside a search any step counts as so many, since a program may be slow.
_CLOSING_TICKS = 55  # A replay that closes itself shows its end for three seconds.
_CARD_MOVES = {LEFT: -1, RIGHT: 1, events.PAGE_UP: -10, events.PAGE_DOWN: 10}
_SPEED_MOVES = {UP: 1, "+": 1, "=": 1, DOWN: -1, "-": -1}

_STATUS_WIDTH = 19
_PAUSE, _PLAY = KeyHint("Space", "Pause", SPACE), KeyHint("Space", "Play ", SPACE)
_CARDS = KeyHint("←", "Back", LEFT), KeyHint("→", "Next", RIGHT), KeyHint("T", "Take over", "t")
_SPEED, _AGAIN = KeyHint("↑↓", "Speed", "s"), KeyHint(" R", "Again", "r")
_LEAVE, _RETURN = KeyHint("Esc", "Out", ESC), KeyHint("Esc", "Back to the replay", ESC)


class Turn(NamedTuple):
    """Where a game that is being played stands."""

    card: int
    score: int


@runtime_checkable
class DealsCards(Protocol):
    """A replay of such a program can be stepped through and taken over."""

    @property
    def turn(self) -> Turn | None:
        """It is None before a game, and from the moment that the game is over."""


class Watcher(Overlay):
    def __init__(self, begin: Callable[[], Playback], closes_itself: bool = False) -> None:
        """With `closes_itself` it finishes soon after the demo, unless a key has been pressed."""
        super().__init__()
        self.paused = False
        self.speed: float = 1
        self.playback = begin()
        self._begin = begin
        self._card_hints = _CARDS if isinstance(self.playback.program, DealsCards) else ()
        self._due = 0.0  # This is the part of a tick that a slow speed has left over.
        self._card: int | None = None  # The demo had dealt this card at its latest step.
        self._reached = 0  # So many cards have appeared since the demo began, in all its games.
        self._steps_at_card = 0  # The latest of them appeared after so many steps.
        self._wanted: int | None = None  # A search goes on until `_reached` is this.
        self._practice: Turn | None = None  # The player has taken over, and stands here.
        self._practice_begun = False
        self._ticks_to_close = _CLOSING_TICKS if closes_itself else None
        self._play_until(0)

    @property
    def prompt(self) -> Prompt:
        if self._practice and self._turn:
            return replace(self.playback.program.prompt, timed=True)
        # A gamepad's choices stay the same through a pause, so that its bar keeps its place.
        steady = _PAUSE, *self._card_hints, _SPEED, _AGAIN, _LEAVE
        hints = self._hints().hints if self._practice else steady
        choices = tuple(Choice(hint.label, hint.key) for hint in hints)
        return Prompt(choices=choices, back=ESC, mouse=True, timed=True, watched=True)

    def tick(self) -> bool:
        if self._wanted is not None:
            self._search()
        elif self._practice:
            if not self._practice_begun:
                return False
            self.playback.program.tick()
            self._follow_practice()
        elif self.playback.at_end and self._ticks_to_close:
            self._ticks_to_close -= 1
            self.finished = not self._ticks_to_close
            return False
        elif self.paused or self.playback.at_end:
            return False
        else:
            ticks, self._due = divmod(self._due + self.speed, 1)
            self._play_until(self.playback.now + int(ticks))
            self._pass_on_sound(self.speed <= _FASTEST_WITH_SOUND)
        return True

    def handle(self, event: Event) -> None:
        practising = self._practice and self._turn and self._wanted is None
        if practising and isinstance(event, Key | Suspend) and event != Key(ESC):
            self._practice_begun = True
            self.playback.program.handle(event)
            self._follow_practice()
        else:
            super().handle(event)

    def click(self, click: Click) -> None:
        self.press(self._hints().key_at(click) or SPACE)

    def press(self, key: str) -> None:
        self._ticks_to_close = None
        if self._practice:
            if key in (ESC, ENTER, "t"):
                self._practice = None
                self._go_to(self._reached, afresh=True)
            if key == "t":
                self.take_over()
        elif key == "r" or (key in (SPACE, ENTER) and self.playback.at_end):
            self._go_to(0)
            self.paused = False
        elif key in (SPACE, ENTER, "p"):
            self.paused = not self.paused
        elif key in _SPEED_MOVES:
            index = _SPEEDS.index(self.speed) + _SPEED_MOVES[key]
            self.speed = _SPEEDS[min(max(index, 0), len(_SPEEDS) - 1)]
        elif key == "s":
            self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]
        elif key in _CARD_MOVES and self._card_hints:
            self._move(_CARD_MOVES[key])
        elif key == "t" and self._card_hints:
            self.take_over()
        else:
            self.finished = key in (ESC, "q")

    def draw(self, screen: Screen, view: View) -> None:
        shown = picture(self.playback.program, view)
        style = style_for(View(mono=True))  # A black row stands out from any table.
        screen.cells[:], screen.cursor = shown.cells, shown.cursor
        screen.bright_paper = shown.bright_paper
        screen.fill(0, ROWS - 1, COLUMNS, 1, style.text)
        screen.put(0, ROWS - 1, f" {self._status()} ", style.bar)
        self._hints().draw(screen, style)

    @property
    def _turn(self) -> Turn | None:
        return cast(DealsCards, self.playback.program).turn if self._card_hints else None

    def _status(self) -> str:
        if self._practice and not self._turn:
            return f"PRACTICE ended on {self._practice.score:,}"
        if self._practice:
            return "PRACTICE" + ("" if self._practice_begun else ": any key, and you ride")
        playback = self.playback
        if playback.at_end:
            return "THE END"
        if self.paused:
            return f"CARD {self._card}" if self._card else "PAUSED"
        return f"x{self.speed:g} {as_clock(playback.now)}/{as_clock(playback.end)}"

    def _hints(self) -> HintRow:
        if self._practice:
            hints = (_RETURN,) if self._turn else (KeyHint("T", "Try again", "t"), _RETURN)
            return HintRow(hints, ROWS - 1, len(self._status()))
        space, other = (_PLAY, _AGAIN) if self.paused or self.playback.at_end else (_PAUSE, _SPEED)
        return HintRow((space, *self._card_hints, other, _LEAVE), ROWS - 1, _STATUS_WIDTH)

    def _move(self, by: int) -> None:
        """From the middle of a card's fall, one step back leads to the top of that fall."""
        if self._wanted is not None:
            card = self._wanted + by
        else:
            card = self._reached + by + (by < 0 and self.playback.steps > self._steps_at_card)
        self._go_to(max(card, 1))

    def take_over(self) -> None:
        self._practice, self._practice_begun = Turn(0, 0), False
        self._go_to(max(self._reached, 1) if self._wanted is None else self._wanted)

    def _follow_practice(self) -> None:
        self._practice = self._turn or self._practice
        self._pass_on_sound(True)

    def _go_to(self, card: int, afresh: bool = False) -> None:
        """The way back to a card is to play the demo again from its start."""
        passed = card == self._reached and self.playback.steps > self._steps_at_card
        if afresh or passed or card < self._reached:
            self.playback, self._card = self._begin(), None
            self._reached = self._steps_at_card = 0
        self._wanted, self.paused = card, True
        self.speaker.play(SILENCE)
        self._search()

    def _search(self) -> None:
        steps = 0
        while steps < _MOST_STEPS:
            if self._reached == self._wanted or self.playback.at_end:
                self._wanted = None
                self._practice = self._practice and self._turn  # The demo may have no game.
                break
            steps += self._step()
        self._pass_on_sound(False)

    def _play_until(self, tick: int) -> None:
        playback, steps = self.playback, 0
        while steps < _MOST_STEPS:
            if playback.at_end or not (playback.now < tick or playback.event_is_due):
                break
            steps += max(self._step(), _PLAYED_STEPS)

    def _step(self) -> int:
        """Returns how many steps this one counts as."""
        event = self.playback.step()
        turn = self._turn
        if turn and turn.card != self._card:
            self._reached, self._steps_at_card = self._reached + 1, self.playback.steps
        self._card = turn.card if turn else None
        return _MESSAGE_STEPS if isinstance(event, events.Message) else 1

    def _pass_on_sound(self, wanted: bool) -> None:
        tune = self.playback.program.speaker.take()
        if tune is not None and wanted:
            self.speaker.play(tune)
