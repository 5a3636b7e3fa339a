"""The desktop's way to run jobs: one thread for those in order, and one for each of the others."""

import itertools
import queue
import sys
import threading
from collections.abc import Iterator

# Drawing lets go of Python's lock hundreds of times a frame, and a job would take it each time.
# So no job starts a step while this is held.
DRAWING = threading.Lock()
_SWITCH_SECONDS = 0.0005  # A job that computes keeps the keys waiting this long, instead of 5 ms.


class Threads:
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._in_order: queue.Queue[Iterator[None]] = queue.Queue()
        self._others: list[threading.Thread] = []
        threading.Thread(target=self._run_in_order, daemon=True).start()

    @property
    def busy(self) -> bool:
        return any(job.is_alive() for job in self._others) or self._in_order.unfinished_tasks > 0

    def run(self, steps: Iterator[None], in_order: bool) -> None:
        if in_order:
            self._in_order.put(steps)
        else:
            thread = threading.Thread(target=_finish, args=(steps,))
            thread.start()
            self._others.append(thread)

    def wait(self) -> None:
        for job in self._others:
            job.join()
        self._in_order.join()

    def _run_in_order(self) -> None:
        while True:
            _finish(self._in_order.get())
            self._in_order.task_done()


def _finish(steps: Iterator[None]) -> None:
    for _ in itertools.chain([None], steps):
        with DRAWING:
            pass
