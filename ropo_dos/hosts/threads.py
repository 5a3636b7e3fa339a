"""The desktop's way to run jobs: one thread for those in order, and one for each of the others."""

import itertools
import queue
import sys
import threading
import time
from collections.abc import Iterator

# Drawing lets go of Python's lock hundreds of times a frame, and a job would take it each time.
# So no job starts a step while this is held.
DRAWING = threading.Lock()
_SWITCH_SECONDS = 0.0005  # A job that computes keeps the keys waiting this long, instead of 5 ms.


class Threads:
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Every frame of play brings a job, and a Queue would cost half as much again as this.
        self._in_order: queue.SimpleQueue[Iterator[None]] = queue.SimpleQueue()
        self._unfinished: set[Iterator[None]] = set()
        threading.Thread(target=self._run_in_order, daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._unfinished)

    def run(self, steps: Iterator[None], in_order: bool) -> None:
        self._unfinished.add(steps)
        if in_order:
            self._in_order.put(steps)
        else:
            threading.Thread(target=self._finish, args=(steps,)).start()

    def wait(self) -> None:
        while self._unfinished:
            time.sleep(0.001)

    def _run_in_order(self) -> None:
        while True:
            self._finish(self._in_order.get())

    def _finish(self, steps: Iterator[None]) -> None:
        try:
            for _ in itertools.chain([None], steps):
                with DRAWING:
                    pass
        finally:
            self._unfinished.remove(steps)
