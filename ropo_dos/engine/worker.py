"""Hands slow work to the platform, so that a slow disk or a held lock never stops the picture."""

import contextlib
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import Protocol, TypeVar

from ropo_dos.engine.session import SessionEvent, Toast
from ropo_dos.support.errors import RopoError

T = TypeVar("T")
# Work that may be long is a generator. It yields wherever a frame may be drawn, and returns a T.
Steps = Generator[None, None, T]
# The text that a job returns, or the RopoError that it raises, is shown as a toast.
Job = Callable[[], str | Steps[str | None] | None]


def result_of(outcome: T | Steps[T]) -> Steps[T]:
    """Use it with `yield from`, on what a function returns that may or may not work in steps."""
    return (yield from outcome) if isinstance(outcome, Generator) else outcome


def finish(steps: Steps[T]) -> T:
    """Take all of a job's steps now, where there is no picture to keep moving."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


class Jobs(Protocol):
    """How a platform runs jobs: on threads, or a few steps at a time between frames."""

    @property
    def busy(self) -> bool: ...

    def run(self, steps: Iterator[None], in_order: bool) -> None:
        """Return at once, and take all the steps later. Jobs `in_order` follow one another."""

    def wait(self) -> None:
        """Return when every job has ended."""


class InputReleased:
    """This follows all that a job of `before_input` has posted."""


class Worker:
    """Jobs never touch the session. They `post` to the inbox, which the driver empties."""

    def __init__(self, jobs: Jobs) -> None:
        self.inbox: deque[SessionEvent | InputReleased | Exception] = deque()
        self.post = self.inbox.append
        self.stopping = False  # The player has left, so a long job should give up.
        self.input_holds = 0
        self._jobs = jobs
        self._put_off: deque[Job] = deque()

    @property
    def busy(self) -> bool:
        return self._jobs.busy

    def save(self, job: Job) -> None:
        """Run a short job after all those that were given before it."""
        self.start_saves()
        self._jobs.run(self._steps(job), in_order=True)

    def save_after_frame(self, job: Job) -> None:
        """Like `save`, but the job starts only when the next frame has been shown.

        A job that runs beside the drawing keeps trading Python's lock with it, which costs CPU.
        """
        self._put_off.append(job)

    def start_saves(self) -> None:
        """Start the jobs that `save_after_frame` has put off."""
        with contextlib.suppress(IndexError):  # Another thread may take the last one.
            while self._put_off:
                self._jobs.run(self._steps(self._put_off.popleft()), in_order=True)

    def wait(self) -> None:
        self.start_saves()
        self._jobs.wait()

    def start(self, job: Job) -> None:
        """Run a job that may be long, in such a way that saves do not wait for it."""
        self._jobs.run(self._steps(job), in_order=False)

    def before_input(self, job: Job, in_order: bool = False) -> None:
        """Run a job whose outcome decides what the next key means. Until then the keys wait."""

        def steps() -> Iterator[None]:
            yield from self._steps(job)
            self.post(InputReleased())

        self.input_holds += 1
        self._jobs.run(steps(), in_order)

    def _steps(self, job: Job) -> Iterator[None]:
        try:
            if text := (yield from result_of(job())):
                self.post(Toast(text))
        except RopoError as error:
            self.post(Toast(str(error)))
        except Exception as fault:  # This is a bug, which the driver raises again.
            self.post(fault)
