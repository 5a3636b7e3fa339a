"""Key repeat. As on a PC only the latest key repeats, but letting it go resumes the one before."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from ropo_dos.pc.program import Prompt

Held = TypeVar("Held")


class Typematic(Generic[Held]):
    def __init__(self, timing: Callable[[], tuple[float, float]]) -> None:
        """`timing` gives the seconds before the first repeat and between the rest."""
        self._timing = timing
        self._interval = 0.0
        self._held: dict[object, Held | None] = {}  # The latest switch comes last.
        self._prompt: Prompt | None = None
        self._next = 0.0

    def press(self, switch: object, meaning: Held | None, prompt: Prompt, now: float) -> None:
        """With no meaning, the switch only keeps the others from repeating while it is down."""
        self._follow(prompt)
        self._held.pop(switch, None)
        self._held[switch] = meaning
        self._start(now)

    def release(self, switch: object, now: float) -> None:
        if self._held and switch == list(self._held)[-1]:
            self._start(now)  # The full delay, so that a tap is not undone at once.
        self._held.pop(switch, None)

    def clear(self) -> None:
        self._held.clear()

    def until_next(self, now: float) -> float:
        return max(self._next - now, 0.0) if self._held and self._latest else math.inf

    def repeat(self, prompt: Prompt, now: float) -> Held | None:
        if not self._held:
            return None
        self._follow(prompt)
        if not self._latest or now < self._next:
            return None
        self._next = max(self._next + self._interval, now)
        return self._latest

    @property
    def _latest(self) -> Held | None:
        return next(reversed(self._held.values()), None)

    def _start(self, now: float) -> None:
        delay, self._interval = self._timing()
        self._next = now + delay

    def _follow(self, prompt: Prompt) -> None:
        """A key held into another prompt was not meant for it, and stops."""
        if prompt != self._prompt:
            self._prompt = prompt
            self.clear()
