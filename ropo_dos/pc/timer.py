"""The 8253 timer, which paces the BIOS tick and pitches the speaker."""

TIMER_HZ = 1_193_182
TICK_HZ = TIMER_HZ / 65_536


def divisor_for(hertz: float) -> int:
    """The whole 16-bit divisor that BASIC loads for a pitch."""
    return min(max(int(TIMER_HZ / hertz), 1), 0xFFFF)


def as_clock(ticks: int) -> str:
    """A length of time in minutes and seconds, like 2:05."""
    return "{}:{:02}".format(*divmod(round(ticks / TICK_HZ), 60))


class Ticker:
    """Counts BIOS ticks from readings of a monotonic clock, so that errors never add up."""

    def __init__(self, now: float) -> None:
        self._start = now
        self._count = 0

    def due(self, now: float, most: int, slept: int = 0) -> int:
        """How many ticks to run now, when the host may have `slept` through some on purpose.

        More than `most` others mean a stall, whose time is dropped.
        """
        count = int((now - self._start) * TICK_HZ)
        passed, self._count = count - self._count, count
        return passed if passed <= slept + most else max(slept, 1)

    def until_next(self, now: float) -> float:
        return max(self._start + (self._count + 1) / TICK_HZ - now, 0.0)
