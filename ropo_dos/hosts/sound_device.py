"""SDL's queue of samples for a sound device, which pygame does not offer.

pygame's mixer will not do. It stops every thread while it opens a device, and it cannot say which
sample it has reached, which is needed to end a tone without a click.
"""

import contextlib
import ctypes
import sys
import threading
from collections.abc import Iterator
from functools import cache

from ropo_dos.hosts.sdl import LIBRARY
from ropo_dos.pc.synth import Samples

RATE = 48_000
BUFFER = 512  # The device takes so many samples at once. Half as many run dry on a busy machine.
PIECE = 8192  # So many samples can be queued without keeping the device waiting.

_INIT_AUDIO = 0x10
_SIGNED_16_BITS = 0x8010 if sys.byteorder == "little" else 0x9010
_ALSA = "libasound.so.2"  # If this were written in the call, PyInstaller would bundle a copy.
_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)
# A window that has just closed may still be starting its sound when the next one starts its own.
_ONE_AT_A_TIME = threading.Lock()


class _Spec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("samples", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", ctypes.c_void_p),
        ("userdata", ctypes.c_void_p),
    )


class SoundDevice:
    def __init__(self) -> None:
        """Open the default device, which may take seconds. Raises OSError if there is none."""
        wanted = _Spec(RATE, _SIGNED_16_BITS, 1, 0, BUFFER)
        self._id = _slow_call("SDL_OpenAudioDevice", None, 0, ctypes.byref(wanted), None, 0)
        if not self._id:
            raise OSError("there is no sound device")
        _slow_call("SDL_PauseAudioDevice", self._id, 0)

    def close(self) -> None:
        _slow_call("SDL_CloseAudioDevice", self._id)

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Inside this block the device takes no samples, so it must be short."""
        _quick_calls().SDL_LockAudioDevice(self._id)
        try:
            yield
        finally:
            _quick_calls().SDL_UnlockAudioDevice(self._id)

    @property
    def waiting(self) -> int:
        """How many samples the device has yet to take."""
        return int(_quick_calls().SDL_GetQueuedAudioSize(self._id)) // 2

    def replace(self, samples: Samples) -> None:
        """Play these in place of the samples that are waiting."""
        _quick_calls().SDL_ClearQueuedAudio(self._id)
        self.add(samples)

    def add(self, samples: Samples) -> None:
        """Play these after the samples that are waiting. Each piece holds the device briefly."""
        for start in range(0, len(samples), PIECE):
            piece = samples[start : start + PIECE].tobytes()
            _quick_calls().SDL_QueueAudio(self._id, piece, len(piece))


@contextlib.contextmanager
def sound_driver() -> Iterator[None]:
    """Devices are opened and closed inside this block, on its thread. It may raise OSError."""
    if sys.platform == "linux":
        # ALSA prints complaints of its own when it is tried in vain.
        with contextlib.suppress(OSError):
            ctypes.CDLL(_ALSA).snd_lib_error_set_handler(_SAY_NOTHING)
    if _slow_call("SDL_InitSubSystem", _INIT_AUDIO):
        raise OSError("there is no sound driver")
    try:
        yield
    finally:
        _slow_call("SDL_QuitSubSystem", _INIT_AUDIO)


def _slow_call(name: str, *arguments: object) -> int:
    """SDL crashes if two threads start or stop its sound at once."""
    with _ONE_AT_A_TIME:
        return int(getattr(_slow_calls(), name)(*arguments))


@cache
def _slow_calls() -> ctypes.CDLL:
    """Other threads run during these."""
    return ctypes.CDLL(LIBRARY)


@cache
def _quick_calls() -> ctypes.PyDLL:
    """These keep Python's lock, so that no other thread gets in while the device is held."""
    return ctypes.PyDLL(LIBRARY)
