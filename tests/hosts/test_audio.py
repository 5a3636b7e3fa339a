"""The speaker on SDL's sound drivers, and on devices that are slow, missing or let go."""

import subprocess
import sys
import threading

import numpy as np
import pytest
from xserver import until

from ropo_dos.hosts import audio, sound_device
from ropo_dos.hosts.sound_device import RATE, SoundDevice
from ropo_dos.pc import synth, tunes

LOW = "T32 O1 A1"
CUT_SHORT = f"""
import time
from ropo_dos.hosts.audio import Audio
audio = Audio()
while not audio._device:
    time.sleep(0.01)
for cut in range(20):
    audio.play("{LOW}", 1)
    time.sleep(0.02 + cut / 700)
audio.close()
"""


@pytest.fixture
def devices(monkeypatch):
    """SDL's dummy device, which opens only when `may_open` is set and notes what happens to it."""

    class Watched(SoundDevice):
        may_open, missing, log = threading.Event(), False, []

        def __init__(self):
            assert self.may_open.wait(30)
            if self.missing:
                self.log.append("missing")
                raise OSError
            super().__init__()
            self.log.append("open")

        def replace(self, samples):
            super().replace(samples)
            self.log += ["tune"] * (len(samples) > RATE // 100)

        def close(self):
            super().close()
            self.log.append("closed")

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(audio, "SoundDevice", Watched)
    monkeypatch.setattr(audio, "_LATE_SECONDS", 60)
    return Watched


def test_no_sound_device_means_silence_and_no_complaints(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none such")
    code = "from ropo_dos.hosts.audio import Audio; a = Audio(); a.play('A', 1); a.close()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_tones_that_cut_each_other_short_do_not_click(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "raw"))
    subprocess.run([sys.executable, "-c", CUT_SHORT], check=True, capture_output=True, timeout=60)
    heard = np.append(np.fromfile(tmp_path / "raw", np.int16), [0] * 4)
    whole = synth.render(tunes.tones(LOW), RATE).astype(int)
    assert np.abs(heard).max() > 5000
    assert np.abs(np.diff(heard, 3)).max() < 1.5 * np.abs(np.diff(whole, 3)).max()


def test_nothing_waits_for_a_slow_device(devices):
    speaker = audio.Audio()
    speaker.play(LOW, 1)
    speaker.close()
    assert devices.log == []
    devices.may_open.set()
    speaker._finish()
    assert devices.log == ["open", "closed"]


@pytest.mark.parametrize(("late", "heard"), [(60, ["tune"]), (0, [])])
def test_a_tune_waits_for_the_device_but_not_for_long(devices, monkeypatch, late, heard):
    monkeypatch.setattr(audio, "_LATE_SECONDS", late)
    speaker = audio.Audio()
    speaker.play(LOW, 1)
    devices.may_open.set()
    until(lambda: speaker._device, "the device")
    speaker.close()
    assert devices.log == ["open", *heard, "closed"]


def test_an_idle_device_is_let_go_and_the_next_tune_brings_it_back(devices, monkeypatch):
    monkeypatch.setattr(audio, "_IDLE_SECONDS", 0.01)
    monkeypatch.setattr(audio, "_QUICK_SECONDS", 60)
    devices.may_open.set()
    speaker = audio.Audio()
    until(lambda: "closed" in devices.log, "the device")
    devices.missing = True
    speaker.play(LOW, 1)
    until(lambda: "missing" in devices.log and not len(speaker._tune), "the device")
    devices.missing = False
    speaker.play(LOW, 1)
    until(lambda: "tune" in devices.log, "the device")
    speaker.close()
    assert devices.log == ["open", "closed", "missing", "open", "tune", "closed"]


def test_sdl_is_started_and_stopped_by_one_thread_at_a_time(monkeypatch):
    locked = []

    class Sdl:
        def __getattr__(self, name):
            return lambda *_: locked.append(sound_device._ONE_AT_A_TIME.locked()) or "Open" in name

    monkeypatch.setattr(sound_device, "_slow_calls", Sdl)
    with sound_device.sound_driver():
        sound_device.SoundDevice().close()
    assert (len(locked) >= 5, set(locked)) == (True, {True})
