"""Tunes, written in BASIC's PLAY notation.

`O` octave, `<` and `>`, `L` length, `T` tempo, notes `A` to `G` with `#`, `+` or `-`, `N` note
number, `P` pause, dots, and `MN`, `ML` and `MS`. `MF` and `MB` are accepted and change nothing.

A tune that was heard and not composed is a list of hertz and ticks instead, like `523x2 0x0.5`.
"""

import re
from functools import cache
from typing import NamedTuple

from ropo_dos.pc.timer import TICK_HZ, divisor_for

_COMMAND = re.compile(r"(M[NLSFB]|[A-G][#+-]?|[OLTNP<>])(\d*)(\.*)")
_HEARD = re.compile(r"([0-9]{1,5})x([0-9]{1,3}(?:\.[0-9]{1,2})?)")
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"": 0, "#": 1, "+": 1, "-": -1}
_SOUNDING = {"MN": 7 / 8, "ML": 1.0, "MS": 3 / 4}
_RANGES = {"O": (0, 6), "L": (1, 64), "T": (32, 255), "N": (0, 84), "P": (1, 64)}
_MOST_DOTS = 32  # So many make the shortest note last over an hour.
_A440 = 34  # N34 is the A of octave 2.


class Tone(NamedTuple):
    """A timer divisor held for a time. Divisor 0 is silence."""

    divisor: int
    seconds: float


@cache
def tones(tune: str) -> tuple[Tone, ...]:
    if "x" in tune and not _HEARD.sub("", tune).strip():
        notes = [(int(hertz), float(ticks)) for hertz, ticks in _HEARD.findall(tune)]
        return tuple(Tone(hertz and divisor_for(hertz), ticks / TICK_HZ) for hertz, ticks in notes)
    text = tune.upper().replace(" ", "")
    if _COMMAND.sub("", text):
        raise ValueError(f"not PLAY notation: {tune!r}")
    state = {"O": 4, "L": 4, "T": 120}
    sounding = _SOUNDING["MN"]
    played: list[Tone] = []
    for command, digits, dots in _COMMAND.findall(text):
        if command[0] == "M":
            sounding = _SOUNDING.get(command, sounding)
        elif command in "<>":
            state["O"] = min(max(state["O"] + (1 if command == ">" else -1), 0), 6)
        elif command in state:
            state[command] = _number(command, digits)
        else:
            note, length = _note(command, digits, state["O"], state["L"])
            if len(dots) > _MOST_DOTS:
                raise ValueError(f"a note takes at most {_MOST_DOTS} dots")
            seconds = 240 / (state["T"] * length) * 1.5 ** len(dots)
            share = sounding if note else 0.0
            divisor = divisor_for(440 * 2 ** ((note - _A440) / 12))
            played += [Tone(divisor, seconds * share), Tone(0, seconds * (1 - share))]
    return tuple(tone for tone in played if tone.seconds)


def duration(tune: str) -> float:
    return sum(tone.seconds for tone in tones(tune))


def _note(command: str, digits: str, octave: int, length: int) -> tuple[int, int]:
    """The note's number, 0 for a rest, and its length."""
    if command == "N":
        return _number("N", digits), length
    if command == "P":
        return 0, _number("P", digits)
    note = octave * 12 + _SEMITONES[command[0]] + _ACCIDENTALS[command[1:]] + 1
    return note, _number("L", digits) if digits else length


def _number(command: str, digits: str) -> int:
    low, high = _RANGES[command]
    if not digits or not low <= int(digits) <= high:
        raise ValueError(f"PLAY's {command} takes {low} to {high}, not {digits!r}")
    return int(digits)
