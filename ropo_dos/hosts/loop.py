"""The one loop that waits, and what it needs from a window or a terminal."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from ropo_dos.engine.driver import Driver, HostEvent, Output
from ropo_dos.pc.program import Prompt
from ropo_dos.storage.settings import Option


class Host(Output, Protocol):
    hint: str  # It names the host's own keys, and is shown on the first screen.

    @property
    def unused_rows(self) -> Sequence[Option]:
        """The rows of the setup overlay that would change nothing on this host."""

    def events(self, seconds: float, prompt: Callable[[], Prompt]) -> Iterator[HostEvent]:
        """Wait at most this long. Call `prompt` for each key, since a key may change it."""

    def close(self) -> None: ...


@dataclass
class Loop:
    driver: Driver
    host: Host
    clock: Callable[[], float] = time.monotonic

    def run(self) -> None:
        gc.freeze()  # Searching all that has been loaded for garbage would take a frame's time.
        try:
            self.driver.catch_up()
            while not self.driver.finished:
                self.turn()
        finally:
            self.driver.close()
            gc.unfreeze()

    def turn(self) -> None:
        driver, start = self.driver, self.clock()
        deadline = start + driver.show(start)
        for event in self.host.events(max(deadline - self.clock(), 0.0), driver.session.prompt):
            driver.handle(event, self.clock())
        driver.advance(self.clock())
