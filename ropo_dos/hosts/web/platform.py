"""Storage and jobs for one browser tab, which has no threads and shares its files with others.

Files are touched only in a round: web/files.js brings them up to date, calls us, and stores what
has changed, all in one transaction. No two tabs are in a round at once.
"""

import contextlib
import time
from collections import deque
from collections.abc import Collection, Iterator
from pathlib import Path

from ropo_dos.storage import disk


class TabStorage:
    """A lock is a file that names its tab. It counts for as long as that tab is open."""

    database = staticmethod(disk.database)

    def __init__(self, folder: Path, tab: str) -> None:
        self.open_tabs: Collection[str] = ()
        self._folder, self._tab = folder, tab
        self._held: set[Path] = set()

    def data_folder(self) -> Path:
        return self._folder

    config_folder = data_folder

    @property
    def overtaken(self) -> bool:
        """Whether another tab has one of our locks, since it could not tell that we are open."""
        return any(_owner(path) != self._tab for path in self._held)

    @contextlib.contextmanager
    def locked(self, path: Path, seconds: float = 0) -> Iterator[None]:
        """Waiting would not help, since no other tab can act before this round ends."""
        if path in self._held or _owner(path) in self.open_tabs:
            raise TimeoutError("another tab is using it")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self._tab, "ascii")
        self._held.add(path)
        try:
            yield
        finally:
            self._held.remove(path)
            path.unlink(missing_ok=True)


def _owner(lock: Path) -> str:
    return lock.read_text("ascii", "replace") if lock.exists() else ""


class Slices:
    """Runs jobs a few steps at a time. Those in order go first, since they are the saves."""

    def __init__(self) -> None:
        self._in_order: deque[Iterator[None]] = deque()
        self._others: deque[Iterator[None]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._in_order or self._others)

    def run(self, steps: Iterator[None], in_order: bool) -> None:
        (self._in_order if in_order else self._others).append(steps)

    def step(self) -> None:
        jobs = self._in_order or self._others
        try:
            next(jobs[0])
        except StopIteration:
            jobs.popleft()
        else:
            self._others.rotate(-1)

    def work(self, seconds: float) -> None:
        """Finish the saves, which belong in one round, and go on with the rest for this long."""
        deadline = time.monotonic() + seconds
        while self._in_order or (self._others and time.monotonic() < deadline):
            self.step()

    def wait(self) -> None:
        while self.busy:
            self.step()
