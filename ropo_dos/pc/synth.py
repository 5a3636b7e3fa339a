"""Renders tones as a small cone would: a band-limited square wave, filtered, without pops."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ropo_dos.pc.timer import TIMER_HZ
from ropo_dos.pc.tunes import Tone

Samples = NDArray[np.int16]

HIGH_PASS_HZ, LOW_PASS_HZ = 120, 4300
FADE_SECONDS = 0.002
_LEVEL = 0.25 * 32767  # This leaves room for the filters' overshoot.
_TABLE = 2048  # This is a power of two, so that a mask finds a place in it.


def render(tones: Iterable[Tone], rate: int) -> Samples:
    pieces = [np.zeros(0, np.int16)]
    seconds, done = 0.0, 0
    for tone in tones:
        seconds += tone.seconds
        count = round(seconds * rate) - done  # Rounding the total keeps long tunes in time.
        done += count
        pieces.append(_tone(tone.divisor, count, rate))
    return np.concatenate(pieces)


def fade_out(samples: Samples, end: int, rate: int) -> None:
    """Bring a sound smoothly to silence at `end`, in place."""
    if end < len(samples):
        ramp = _ramp(min(round(FADE_SECONDS * rate), end))[::-1]
        samples[end - len(ramp) : end] = samples[end - len(ramp) : end] * ramp
        samples[end:] = 0


def _tone(divisor: int, count: int, rate: int) -> Samples:
    if not divisor:
        return np.zeros(count, np.int16)
    places = np.arange(count) * (TIMER_HZ / divisor / rate) * _TABLE
    whole, cycle = places.astype(np.int64), _cycle(divisor, rate)
    before = whole & _TABLE - 1
    wave: NDArray[np.float64] = np.diff(cycle)[before] * (places - whole) + cycle[before]
    ramp = _ramp(min(round(FADE_SECONDS * rate), count // 2))
    wave[: len(ramp)] *= ramp
    wave[count - len(ramp) :] *= ramp[::-1]
    return np.rint(wave * _LEVEL).astype(np.int16)


@cache
def _ramp(count: int) -> NDArray[np.float64]:
    return np.sin(np.linspace(0, np.pi / 2, count)) ** 2


@lru_cache(maxsize=16)
def _cycle(divisor: int, rate: int) -> NDArray[np.float64]:
    """One period, built from the odd harmonics under half the rate as the filters pass them."""
    pitch = TIMER_HZ / divisor
    harmonics = np.arange(1, min(rate / 2 / pitch, _TABLE // 4), 2).astype(int)
    spin = 1j * harmonics * pitch
    gain = _butterworth(spin / LOW_PASS_HZ) * _butterworth(HIGH_PASS_HZ / spin)
    spectrum = np.zeros(_TABLE // 2 + 1, complex)
    spectrum[harmonics] = -1j * gain * 4 / (np.pi * harmonics) * _TABLE / 2
    cycle = np.fft.irfft(spectrum)
    return np.append(cycle, cycle[0])


def _butterworth(s: NDArray[np.complex128]) -> NDArray[np.complex128]:
    """The third-order low-pass response. Given 1/s, it is the high-pass."""
    return 1 / ((s + 1) * (s * s + s + 1))
