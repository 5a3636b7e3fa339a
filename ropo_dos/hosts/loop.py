"""The one loop that waits: it runs a session on a host, and hands slow work to the worker."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ropo_dos.engine.recording import Recorder
from ropo_dos.engine.session import PlayTune, Record, SaveScreenshot, Session, Toast
from ropo_dos.engine.worker import Worker
from ropo_dos.hosts.host import Dropped, Host
from ropo_dos.hosts.media import save_screenshot
from ropo_dos.ui.dialogs import Dialog

_BUSY_SECONDS = 0.02  # the longest sleep while the worker may be about to post something


@dataclass
class Loop:
    session: Session
    host: Host
    worker: Worker
    screenshots: Path
    recorder: Recorder | None = None
    on_drop: Callable[[Path], Dialog] | None = None  # starts a job, and returns what to show now
    clock: Callable[[], float] = time.monotonic

    def run(self) -> None:
        try:
            self._exchange()
            while not self.session.program.finished:
                self.turn()
        finally:
            self.session.abandon()
            self._carry_out(sound=False)
            if self.recorder:
                self.recorder.close(self.session.ticks)

    def turn(self) -> None:
        """Show the picture, wait for a key or the next tick, and act on what came."""
        session, start = self.session, self.clock()
        screen, phase, wait = session.frame(start)
        self.host.show(screen, phase)
        if self.worker.busy or self.worker.inbox:
            wait = min(wait, _BUSY_SECONDS)
        for event in self.host.events(max(start + wait - self.clock(), 0.0), session.prompt):
            session.advance(self.clock())
            if not isinstance(event, Dropped):
                session.handle(event)
            elif self.on_drop:
                session.handle(self.on_drop(event.path))
            self._exchange()
        session.advance(self.clock())
        self._exchange()

    def _exchange(self) -> None:
        """Give the session what the worker has posted, and then do what the session asks."""
        while self.worker.inbox:
            posted = self.worker.inbox.popleft()
            if isinstance(posted, Exception):
                raise posted
            self.session.handle(posted)
        self._carry_out(sound=True)

    def _carry_out(self, sound: bool) -> None:
        for request in self.session.take_requests():
            match request:
                case PlayTune(tune, volume) if sound:
                    self.host.play(tune, volume)
                case Record(tick, event) if self.recorder:
                    self.recorder.note(tick, event)
                case SaveScreenshot(screen, adapter):
                    self.worker.save(partial(save_screenshot, self.screenshots, screen, adapter))
                case Toast(text):
                    self.host.log(text)
        if changes := self.session.settings.take_unsaved():
            self.worker.save(partial(self.session.settings.save, changes))
