"""Reads the notes that the speaker played from a film."""

from collections.abc import Sequence
from typing import NamedTuple

from ropo_dos.original.learning.frame import Frame
from ropo_dos.pc.timer import TICK_HZ, TIMER_HZ

_HIGHEST_HERTZ = 15_000  # BASIC plays a rest as a note that is too high to hear.
_TIMES_A_TICK = 1024 / TICK_HZ
_SAME_PITCH = 1.015  # Readings of one tone are this close, and a semitone is 1.06.


class Note(NamedTuple):
    tick: int  # It began in the frame of this tick.
    hertz: int
    ticks: float  # It lasted so long.
    rest: float  # So many silent ticks came before it.


def same_pitch(one: int, other: int) -> bool:
    return max(one, other) <= min(one, other) * _SAME_PITCH


def notes_in(film: Sequence[Frame]) -> list[Note]:
    notes: list[Note] = []
    rest = 0.0
    for frame in film:
        for length, divisor in frame.tones or [(_TIMES_A_TICK, 0)]:
            ticks, hertz = length / _TIMES_A_TICK, round(TIMER_HZ / divisor) if divisor else 0
            if not 0 < hertz <= _HIGHEST_HERTZ:
                rest += ticks
            elif notes and not rest and same_pitch(hertz, notes[-1].hertz):
                notes[-1] = notes[-1]._replace(ticks=notes[-1].ticks + ticks)
            else:
                notes.append(Note(frame.tick, hertz, ticks, rest))
                rest = 0.0
    return notes
