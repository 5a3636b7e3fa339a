"""The speaker on a real sound device. Without one it is silent, and nothing ever waits for one."""

import atexit
import contextlib
import threading
import time
from functools import lru_cache

import numpy as np

from ropo_dos.hosts.sound_device import BUFFER, PIECE, RATE, SoundDevice, sound_driver
from ropo_dos.pc import synth, tunes
from ropo_dos.pc.speaker import SILENCE

_FADE = round(synth.FADE_SECONDS * RATE)
_CACHED_LETTERS = 80  # Short tunes come again and again, and long ones are not worth their memory.
_LATE_SECONDS = 0.5  # A tune that has waited longer than this for the device is dropped.
_IDLE_SECONDS = 10.0  # An open device costs more than all else on a still screen, so it is let go.
_QUICK_SECONDS = 0.1  # One that took longer than this to open is kept.
_NOTHING = np.zeros(0, np.int16)


class Audio:
    def __init__(self, wanted: bool = True) -> None:
        self._changed = threading.Condition()  # It guards all of the fields below.
        self._device: SoundDevice | None = None
        self._queued = _NOTHING  # The device was last given these samples.
        self._tune, self._asked_at = _NOTHING, time.monotonic()
        self._closed = not wanted
        self._keeper = threading.Thread(target=self._keep_device, name="sound", daemon=True)
        if wanted:
            self._keeper.start()
            atexit.register(self._finish)

    def play(self, tune: str, volume: float) -> None:
        if self._closed:
            return
        samples = (_cached if len(tune) < _CACHED_LETTERS else _rendered)(tune, volume)
        with self._changed:
            self._tune, self._asked_at = samples, time.monotonic()
            if self._device:
                self._start(self._device)
            else:
                self._changed.notify()

    def close(self) -> None:
        self.play(SILENCE, 0)
        with self._changed:
            self._closed, is_open = True, bool(self._device)
            self._changed.notify()
        if is_open:
            self._keeper.join()

    def _finish(self) -> None:
        """pygame shuts SDL down at exit, which must not happen while a device is being opened."""
        self.close()
        self._keeper.join()

    def _start(self, device: SoundDevice) -> None:
        """Fade out the old tune from the very sample that it has reached, and begin the new."""
        with device.held():
            tail = _NOTHING
            if waiting := device.waiting:
                tail = self._queued[-waiting:][: _FADE + 1].copy()
                synth.fade_out(tail, _FADE, RATE)
            device.replace(_after(tail, self._tune[:PIECE]))
        device.add(self._tune[PIECE:])
        self._queued = _after(tail, self._tune)

    def _keep_device(self) -> None:
        """Have a device open whenever there may be something to play."""
        with contextlib.suppress(OSError), sound_driver():
            self._use_device()
            while self._wait_for_tune():
                try:
                    self._use_device()
                except OSError:  # It was there before, so the next tune tries again.
                    self._tune = _NOTHING
        self._closed = True

    def _wait_for_tune(self) -> bool:
        """Returns False if the speaker is closed instead."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._is_due())
        return not self._closed

    def _use_device(self) -> None:
        """Open a device, and close it after a long silence or at the end."""
        began = time.monotonic()
        with contextlib.closing(SoundDevice()) as device, self._changed:
            keep = time.monotonic() - began > _QUICK_SECONDS
            self._device, self._queued = device, _NOTHING
            if self._is_due():
                self._start(device)
            while not self._closed and (keep or self._until_idle() > 0):
                self._changed.wait(None if keep else self._until_idle())
            self._device = None
            self._changed.wait(4 * BUFFER / RATE)  # The last fade has yet to be heard.

    def _is_due(self) -> bool:
        return bool(len(self._tune)) and time.monotonic() - self._asked_at < _LATE_SECONDS

    def _until_idle(self) -> float:
        return self._asked_at + len(self._tune) / RATE + _IDLE_SECONDS - time.monotonic()


def _after(tail: synth.Samples, tune: synth.Samples) -> synth.Samples:
    return np.concatenate((tail, tune)) if len(tail) else tune


def _rendered(tune: str, volume: float) -> synth.Samples:
    if not volume:
        return _NOTHING
    return (synth.render(tunes.tones(tune), RATE) * np.float32(volume)).astype(np.int16)


_cached = lru_cache(maxsize=32)(_rendered)
