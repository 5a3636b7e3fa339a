"""Runs many copies at once. Each spends most of its time waiting for DOSBox's clock."""

import os
import random
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from ropo_dos.games.rodeo.saves.reading import DAT
from ropo_dos.original.learning.survey import Site
from ropo_dos.original.learning.visits import Route, Visit, Visitor
from ropo_dos.original.probe.machine import (
    USUAL_CYCLES,
    Cancelled,
    Files,
    Machine,
    RunFailed,
    running,
)

_T = TypeVar("_T")

_COPIES_PER_CORE, _MOST_COPIES = 6, 16
_CLOCKS = range(0x10000, 0x170000)  # Any time of day that is not near midnight.


class Runs:
    def __init__(self, dosbox: str, files: Files, stop: threading.Event, seed: int | None) -> None:
        self._dosbox, self._stop = dosbox, stop
        self._files = {parts: data for parts, data in files.items() if not _is_ledger(parts)}
        ledgers = sorted(parts for parts in files if _is_ledger(parts))
        self.original = files[ledgers[0]] if ledgers else None  # the copy's own ROPO.DAT
        self._random = random.Random(seed)
        self._closing = threading.Event()
        self._pool = ThreadPoolExecutor(min(_COPIES_PER_CORE * (os.cpu_count() or 1), _MOST_COPIES))
        self._started = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def close(self) -> None:
        """End every copy that is still running, and wait until its DOSBox has gone."""
        self._closing.set()
        self._pool.shutdown(cancel_futures=True)

    def start(
        self, script: Callable[[Machine], _T], file: bytes | None, cycles: int = USUAL_CYCLES
    ) -> Future[_T]:
        files = dict(self._files)
        if file is not None:
            files[DAT,] = file
        clock = self._random.choice(_CLOCKS)

        def run() -> _T:
            with running(self._dosbox, files, clock, self._closing, cycles) as machine:
                return script(machine)

        return self._pool.submit(run)

    def play(self, visit: Visit, route: Route, site: Site, deadline: float) -> Future[Visit]:
        """Play stops early once `deadline` seconds have passed. Trouble ends only this visit."""

        def script(machine: Machine) -> Visit:
            try:
                Visitor(machine, visit, site, lambda: self.seconds > deadline).run(route)
            except RunFailed as error:
                visit.trouble = str(error)
            return visit

        return self.start(script, visit.plan.file, visit.plan.cycles)

    def wait(self, futures: Sequence[Future[_T]], tell: Callable[[], None]) -> None:
        """Block until all have ended, and call `tell` a few times a second."""
        while not all(future.done() for future in futures):
            if self._stop.wait(0.2):
                raise Cancelled
            tell()


def _is_ledger(parts: tuple[str, ...]) -> bool:
    return len(parts) == 1 and parts[0].upper() == DAT
