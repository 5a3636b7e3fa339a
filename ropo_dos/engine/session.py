"""A program in play, with overlays, dialogs and toasts on top of it.

A session never waits, and touches no file or device. The driver gives it events and the time,
asks it for frames, and carries out its requests.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ropo_dos.engine.companion import Companion
from ropo_dos.pc.adapters import Adapter, Phase
from ropo_dos.pc.events import OTHER, Click, Close, Event, Key, Notice, Suspend
from ropo_dos.pc.program import Program, Prompt, View, picture
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.speaker import SILENCE
from ropo_dos.pc.timer import TICK_HZ, Ticker
from ropo_dos.storage.settings import Option, Settings
from ropo_dos.ui import boxes, options
from ropo_dos.ui.controls import Hotkey, PadButton
from ropo_dos.ui.dialogs import Dialog, DialogOverlay, text_dialog
from ropo_dos.ui.gamepad_bar import GamepadBar
from ropo_dos.ui.overlay import Overlay
from ropo_dos.ui.setup_overlay import SetupOverlay

_TOAST_TICKS = 146  # This is eight seconds.
_IDLE_TICKS = 4  # A host may sleep through so many ticks that change nothing.
_MOST_TICKS = 2  # More at once mean a stall or a suspended machine, not a slow frame.
_PAUSED = text_dialog("PAUSED", ["The clock has stopped."])
_MENU_KEYS = (Hotkey.SETUP, Hotkey.HOME)


class Toast(NamedTuple):
    """A line for the bottom of the screen. The program never sees it."""

    text: str
    logged: bool = True  # The console gets news of files and faults, but not remarks about play.


class PlayTune(NamedTuple):
    tune: str
    volume: float


class SaveScreenshot(NamedTuple):
    screen: Screen
    adapter: Adapter


class Copy(NamedTuple):
    """Text for the clipboard. A toast then says how it went."""

    text: str


class Record(NamedTuple):
    tick: int
    event: Event


SessionEvent = Event | Hotkey | PadButton | Toast | Dialog | Overlay | Copy
Request = PlayTune | SaveScreenshot | Copy | Record | Toast  # A Toast is for the console.


@dataclass
class Session:
    program: Program
    settings: Settings
    began: float
    game_options: Sequence[Option] = ()  # Those with a label are rows of the setup overlay.
    hint: str = ""  # It shows until the first key.
    companion: Companion = field(default_factory=Companion)
    home: Callable[[], Overlay] | None = None
    unused_rows: Sequence[Option] = ()  # Setup leaves these out, as they mean nothing on this host.

    def __post_init__(self) -> None:
        self.ticks = 0  # The program has had this many.
        self._ticker = Ticker(self.began)
        self._requests: list[Request] = []
        self._overlays: list[Overlay] = []  # While there is one, the program's time stands still.
        self._gamepad_bar = GamepadBar()
        self._toast = [*self.settings.problems, *filter(None, [self.hint])]
        self._toast_ticks_left = 0  # At 0, the toast stays until a key is pressed.
        self._muted = False
        # The last frame, with what was true when it was drawn. Any change sets it to None.
        self._screen: Screen | None = None
        self._screen_prompt = self.program.prompt
        self._screen_blinks = False

    def prompt(self) -> Prompt:
        return self._top.prompt if self._screen is None else self._screen_prompt

    def frame(self, now: float) -> tuple[Screen, Phase, float]:
        """The screen, its blink phase, and the seconds for which the host may now sleep."""
        if self._screen is None:
            self._screen = self._compose()
            self._screen_prompt = self._top.prompt
            self._screen_blinks = bool(self.settings[options.BLINK]) and self._screen.blinks()
        wait = _IDLE_TICKS / TICK_HZ
        if self._timed:
            wait = self._ticker.until_next(now) + self._quiet_ticks / TICK_HZ
        if not self._screen_blinks:
            return self._screen, Phase(cursor=True), wait
        adapter = options.adapter(self.settings)
        return self._screen, adapter.phase(now), min(wait, adapter.until_next_phase(now))

    def advance(self, now: float) -> None:
        """Run the ticks that are due by this time."""
        most = _MOST_TICKS if self._timed else _MOST_TICKS + _IDLE_TICKS
        for _ in range(self._ticker.due(now, most, self._quiet_ticks)):
            changed = self._top.tick()
            self._gamepad_bar.tick()
            if not self._overlays:
                self.ticks += 1
                changed |= self.companion.ticked()
            if changed:
                self._screen = None
            if self._toast_ticks_left:
                self._toast_ticks_left -= 1
                if not self._toast_ticks_left:
                    self._toast, self._screen = [], None

    def handle(self, event: SessionEvent) -> None:
        self._screen = None
        match event:
            case PadButton():
                self._toast = []
                meaning = self._gamepad_bar.press(event, self.prompt())
                if meaning is Hotkey.SETUP and self.home and self._opened_by in _MENU_KEYS:
                    # A gamepad has one button for both overlays, which goes round them.
                    self._hotkey(Hotkey.HOME)
                elif isinstance(meaning, Hotkey):
                    self._hotkey(meaning)
                elif meaning:
                    self._input(meaning)
            case Key() | Click():
                self._toast, self._gamepad_bar.visible = [], False
                self._input(event)
            case Suspend():
                self._input(event)
            case Hotkey():
                self._hotkey(event)
            case Dialog():
                self.handle(DialogOverlay(event))
            case DialogOverlay() if self._overlays and self._overlays[-1].shows_progress:
                self._overlays[-1] = event
            case Overlay():
                self._open(event)
            case Toast(text, logged):
                self._toast, self._toast_ticks_left = [text], _TOAST_TICKS
                if logged:
                    self._requests.append(event)
            case Copy():
                self._requests.append(event)
            case Notice():
                self._requests.append(Toast(event.in_full or event.text))
                self._send(event)
            case Close():
                self._end(event)
            case _:
                self._send(event)

    def abandon(self) -> None:
        """End a program that has not ended by itself, so that it keeps what it can."""
        self._end(self.companion.after_fault())

    def take_requests(self) -> list[Request]:
        """What the host should do now, in order."""
        requests, self._requests = self._requests, []
        if (tune := self._top.speaker.take()) is not None:
            level = self.settings.number(options.VOLUME) / (len(options.VOLUME.choices) - 1)
            requests.append(PlayTune(SILENCE if self._muted else tune, level**2))
        return requests

    @property
    def _top(self) -> Program:
        return self._overlays[-1] if self._overlays else self.program

    @property
    def _opened_by(self) -> Hotkey | None:
        return self._overlays[-1].hotkey if self._overlays else None

    @property
    def _quiet_ticks(self) -> int:
        return 0 if self._overlays else min(self.companion.quiet_ticks, _IDLE_TICKS)

    @property
    def _timed(self) -> bool:
        return self.prompt().timed or self.companion.timed

    def _compose(self) -> Screen:
        mono = options.adapter(self.settings).mono or self.companion.mono
        view = View(mono, steady=not self.settings[options.BLINK])
        screen = picture(self.program, view)
        if self._overlays:
            self._top.draw(screen, view)
        else:
            self.companion.draw(screen, view)
        boxes.draw_toast(screen, view, self._toast)
        self._gamepad_bar.draw(screen, view, self.prompt())
        return screen

    def _end(self, event: Event) -> None:
        while self._overlays:
            self._close_overlay()
        self._send(event)

    def _input(self, event: Event) -> None:
        if not self._overlays:
            self._send(event)
            return
        self._top.handle(event)
        self.companion.overlay_used()
        if self._top.finished:
            self._close_overlay()

    def _send(self, event: Event) -> None:
        """Every event reaches the program through here, so a recording misses none."""
        if not self.program.finished:
            self._requests.append(Record(self.ticks, event))
            self.program.handle(event)
            self.companion.saw(event)

    def _hotkey(self, hotkey: Hotkey) -> None:
        if hotkey is Hotkey.SCREENSHOT:
            adapter = options.adapter(self.settings)
            screen = picture(self.program, View(adapter.mono))  # It has no overlay or toast.
            self._requests.append(SaveScreenshot(screen, adapter))
        elif hotkey is Hotkey.MUTE:
            self._muted = not self._muted
            self._requests.append(PlayTune(SILENCE, 0))
            text = "Muted. Ctrl+N brings the sound back." if self._muted else "Sound is back."
            self.handle(Toast(text, logged=False))
        elif hotkey is Hotkey.PAUSE:
            self._pause()
        elif hotkey is Hotkey.SETUP:
            rows = [option for option in self.game_options if option.label]
            setup = self.settings, rows, self.unused_rows, self.companion.setup
            self._toggle(hotkey, lambda: SetupOverlay(*setup))
        elif self.home:
            self._toggle(hotkey, self.home)

    def _pause(self) -> None:
        """Stop whatever runs against the clock. Elsewhere, and in a pause, it is just a key."""
        if self._opened_by is Hotkey.PAUSE:
            self._close_overlay()
        elif self._top.prompt.steering:
            self._input(Suspend())
        elif self._top.prompt.timed and not self._overlays:
            paused = DialogOverlay(_PAUSED)
            paused.hotkey = Hotkey.PAUSE
            self._open(paused)
        else:
            self.handle(Key(OTHER))

    def _toggle(self, hotkey: Hotkey, make: Callable[[], Overlay]) -> None:
        """An overlay's key opens it in place of the other, or closes it."""
        was_open = self._opened_by is hotkey
        if self._opened_by in _MENU_KEYS:
            self._close_overlay()
        if not (was_open or self._overlays):
            self._open(make())

    def _open(self, overlay: Overlay) -> None:
        self._input(Suspend())
        self._toast = []
        self._overlays.append(overlay)

    def _close_overlay(self) -> None:
        for message in self._overlays.pop().close():
            self._send(message)
