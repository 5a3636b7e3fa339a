import wave

import numpy as np


def read_wav(path):
    with wave.open(str(path)) as file:
        frames = np.frombuffer(file.readframes(file.getnframes()), np.int16)
        return frames[:: file.getnchannels()].astype(float), file.getframerate()


def pitch(samples, rate):
    size = 1 << 21
    spectrum = np.abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), size))
    return spectrum.argmax() * rate / size


def notes(samples, rate):
    """Each stretch of sound. A level that stands still is silence, even away from zero."""
    moving = np.flatnonzero(np.abs(np.diff(samples)) > 0.1 * np.abs(np.diff(samples)).max())
    runs = np.split(moving, np.flatnonzero(np.diff(moving) > 0.02 * rate) + 1)
    return [samples[run[0] : run[-1]] for run in runs if run[-1] - run[0] > 0.02 * rate]
