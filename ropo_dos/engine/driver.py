"""Does all of a turn, and never waits. A host shows a frame, waits, and hands over what came.

A turn is `show`, then `handle` for each event, then `advance`. `close` follows the last turn.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Protocol

from ropo_dos.engine.recording import Recorder
from ropo_dos.engine.session import (
    Copy,
    PlayTune,
    Record,
    SaveScreenshot,
    Session,
    SessionEvent,
    Toast,
)
from ropo_dos.engine.worker import InputReleased, Worker
from ropo_dos.pc.adapters import Adapter, Phase
from ropo_dos.pc.screen import Screen
from ropo_dos.ui.dialogs import Dialog

_BUSY_SECONDS = 0.02  # This is the longest sleep while a job may be about to post something.


@dataclass(frozen=True)
class Dropped:
    path: Path


HostEvent = SessionEvent | Dropped


class Output(Protocol):
    def show(self, screen: Screen, phase: Phase) -> None:
        """This is called on every turn, with a new Screen whenever anything has changed."""

    def play(self, tune: str, volume: float) -> None: ...

    def copy(self, text: str) -> str:
        """Put text on the clipboard. Returns a sentence that tells the player how it went."""

    def log(self, text: str) -> None:
        """Print a line on the console, now or as soon as that would not spoil the picture."""


@dataclass
class Driver:
    session: Session
    output: Output
    worker: Worker
    save_screenshot: Callable[[Screen, Adapter], str]  # It runs as a job, and says where it saved.
    recorder: Recorder | None = None
    on_drop: Callable[[Path], Dialog] | None = None  # It starts a job, and returns what to show.
    _input: deque[HostEvent] = field(default_factory=deque, init=False)

    @property
    def finished(self) -> bool:
        return self.session.program.finished

    def show(self, now: float) -> float:
        """Show the picture. Returns the seconds after `now` for which the host may sleep."""
        screen, phase, seconds = self.session.frame(now)
        self.output.show(screen, phase)
        self.worker.start_saves()
        # A timed program wakes often anyway, so its many small saves need no further turn.
        worker = self.worker
        expecting = worker.input_holds or (worker.busy and not self.session.prompt().timed)
        return min(seconds, _BUSY_SECONDS) if expecting or worker.inbox else seconds

    def handle(self, event: HostEvent, now: float) -> None:
        self._input.append(event)
        self.advance(now)

    def advance(self, now: float) -> None:
        """Run the ticks that are due, and act on the input and on what the jobs have posted."""
        self.session.advance(now)
        while True:
            if self._input and not self.worker.input_holds:
                self._take(self._input.popleft())
            self.catch_up()
            if self.worker.input_holds or not self._input:
                return

    def catch_up(self) -> None:
        """Give the session what has been posted, and then do what it asks. No time passes."""
        while self.worker.inbox:
            match posted := self.worker.inbox.popleft():
                case Exception():
                    raise posted
                case InputReleased():
                    self.worker.input_holds -= 1
                case _:
                    self.session.handle(posted)
        self._carry_out(sound=True)

    def close(self) -> None:
        """Call this after a fault too, so that the game keeps what it can."""
        self.session.abandon()
        self._carry_out(sound=False)
        if self.recorder:
            self.recorder.close(self.session.ticks)

    def _take(self, event: HostEvent) -> None:
        if not isinstance(event, Dropped):
            self.session.handle(event)
        elif self.on_drop:
            self.session.handle(self.on_drop(event.path))

    def _carry_out(self, sound: bool) -> None:
        for request in self.session.take_requests():
            match request:
                case PlayTune(tune, volume) if sound:
                    self.output.play(tune, volume)
                case Record(tick, event) if self.recorder:
                    self.recorder.note(tick, event)
                case SaveScreenshot(screen, adapter):
                    self.worker.save(partial(self.save_screenshot, screen, adapter))
                case Copy(text):
                    self.worker.post(Toast(self.output.copy(text), logged=False))
                case Toast(text):
                    self.output.log(text)
        if changes := self.session.settings.take_unsaved():
            self.worker.save(partial(self.session.settings.save, changes))
