"""Runs many copies at once. Each spends most of its time waiting for DOSBox's clock."""

import os
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from ropo_dos.games.rodeo.saves.reading import DAT
from ropo_dos.original.dosbox import Files
from ropo_dos.original.dosbox_process import CannotStart
from ropo_dos.original.learning.drive.probe.hidden_dosbox import HiddenDosbox, Launcher
from ropo_dos.original.learning.drive.probe.machine import Cancelled, Machine, RunFailed
from ropo_dos.original.learning.recording import Run

_T = TypeVar("_T")
_Run = TypeVar("_Run", bound=Run)

_COPIES_PER_CORE, _MOST_COPIES = 8, 20
_CLOCKS = range(0x10000, 0x170000)  # Any time of day that is not near midnight.
_LONGEST_IDLE = 15  # After more seconds than this, the probe assumes that we were killed.


class Pool:
    """A DOSBox whose program has ended is used again, since on macOS each start takes the focus."""

    def __init__(self, launcher: Launcher, files: Files, seed: int | None, runs: list[Run]) -> None:
        """Each run is added to `runs` as it starts, and takes its ROPO.DAT from its plan."""
        self._files = {name: data for name, data in files.items() if name.upper() != DAT}
        self._launcher, self._random, self._runs = launcher, random.Random(seed), runs
        self._closing, self._lock = threading.Event(), threading.Lock()
        self._idle: list[tuple[float, HiddenDosbox]] = []  # Each has been idle since that time.
        copies = min(_COPIES_PER_CORE * (os.cpu_count() or 1), _MOST_COPIES)
        self._threads = ThreadPoolExecutor(copies)

    def close(self) -> None:
        """End every copy that is still running, and wait until its DOSBox has gone."""
        self._closing.set()
        self._threads.shutdown(cancel_futures=True)
        for _, box in self._idle:
            box.close()

    def start(self, run: _Run, script: Callable[[Machine, _Run], _T]) -> Future[_T]:
        """A failure is noted as the run's trouble, as well as raised."""
        self._runs.append(run)
        return self._threads.submit(self._run, run, script, self._random.choice(_CLOCKS))

    def _run(self, run: _Run, script: Callable[[Machine, _Run], _T], clock: int) -> _T:
        scores = {} if run.plan.file is None else {DAT: run.plan.file}
        box = machine = None
        try:
            box = self._box(run.plan.cycles)
            machine = box.run(self._files | scores, clock)
            run.film = machine.film
            return script(machine, run)
        except (RunFailed, CannotStart, Cancelled) as error:
            run.trouble = str(error) or "learning was stopped"
            raise
        finally:
            if box and machine and machine.has_ended and not run.trouble:
                with self._lock:
                    self._idle.append((time.monotonic(), box))
            elif box:
                box.close()

    def _box(self, cycles: int) -> HiddenDosbox:
        """An idle DOSBox of this speed, or else a new one."""
        with self._lock:
            while self._idle:
                since, box = self._idle.pop()
                if box.cycles == cycles and time.monotonic() - since < _LONGEST_IDLE:
                    return box
                box.close()
        return HiddenDosbox(self._launcher, cycles, self._closing)
