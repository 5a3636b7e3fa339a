"""Pictures and sound as files. None of it needs a display or a sound device.

pygame is imported only to read or write a PNG, so that a replay can run without it.
"""

import io
import struct
import wave
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ropo_dos.pc import raster, synth, timer
from ropo_dos.pc.adapters import Adapter
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.tunes import duration, tones
from ropo_dos.storage import files, outputs
from ropo_dos.storage.outputs import NEW_FILE, FileKind
from ropo_dos.support.errors import RopoError

PNG_FILE = FileKind("a PNG picture", lambda head: head.startswith(b"\x89PNG\r\n\x1a\n"))
WAV_FILE = FileKind("a WAV file", lambda head: head[:4] + head[8:12] == b"RIFFWAVE")

_MOST_PIXELS = 40_000_000
WAV_RATE = 44_100
_WAV_MOST_SAMPLES = 2**31 - 64


def read_png(data: bytes) -> raster.Pixels:
    from ropo_dos.hosts.sdl import pygame

    width, height = struct.unpack(">II", data[16:24].rjust(8, b"\0"))
    if width * height > _MOST_PIXELS and data[12:16] == b"IHDR":
        raise RopoError(f"{width}x{height} is too large for a screenshot of a text screen")
    try:
        picture = pygame.image.load(io.BytesIO(data), "png")
    except pygame.error:
        raise RopoError("the picture is damaged or cut short") from None
    pixels = np.frombuffer(pygame.image.tobytes(picture, "RGB"), np.uint8)
    return pixels.reshape(picture.get_height(), picture.get_width(), 3)


def write_png(path: Path, pixels: raster.Pixels, inputs: Iterable[Path | None] = ()) -> None:
    from ropo_dos.hosts.sdl import pygame

    height, width, _ = pixels.shape
    picture = pygame.image.frombuffer(pixels.tobytes(), (width, height), "RGB")
    png = io.BytesIO()  # Given a path, pygame would print a failed write's error itself.
    pygame.image.save(picture, png, "png")
    outputs.write(path, PNG_FILE, png.getvalue(), inputs)


def save_screenshot(folder: Path, screen: Screen, adapter: Adapter) -> str:
    """Save a raw PNG, and the page beside it as `.bin`, under a new name. Says where."""
    with files.errors(folder, "cannot save a screenshot"):
        folder.mkdir(parents=True, exist_ok=True)
        path = files.unused_name(folder, "shot-{:03}.png", "shot-{:03}.bin")
    write_png(path, raster.rgb(screen, adapter))
    outputs.write(path.with_suffix(".bin"), NEW_FILE, bytes(screen))
    warning = ", which cannot hold bright paper" if screen.bright_paper else ""
    return f"Saved {path} and .bin{warning}"


def write_wav(
    path: Path, sounds: Sequence[tuple[int, str]], ticks: int, ring_out: bool = False
) -> None:
    """The speaker over a whole run. With `ring_out`, its last tune is let finish."""
    starts = [0, *(round(tick / timer.TICK_HZ * WAV_RATE) for tick, _ in sounds)]
    tunes = ["", *(tune for _, tune in sounds)]
    total = round(ticks / timer.TICK_HZ * WAV_RATE)
    if ring_out:
        total = max(total, starts[-1] + round(duration(tunes[-1]) * WAV_RATE))
    if total > _WAV_MOST_SAMPLES:
        raise RopoError(f"{path}: the demo is too long for a WAV file, which holds 13 hours")
    rendered = cache(lambda tune: synth.render(tones(tune), WAV_RATE))
    with outputs.writing(path, WAV_FILE) as file, wave.open(file, "wb") as wav:
        wav.setparams((1, 2, WAV_RATE, total, "NONE", ""))
        for tune, start, end in zip(tunes, starts, [*starts[1:], total], strict=True):
            samples = rendered(tune)[: end - start + 1].copy()
            synth.fade_out(samples, end - start, WAV_RATE)
            wav.writeframesraw(samples[: end - start].tobytes())
            for at in range(start + len(samples), end, WAV_RATE):
                wav.writeframesraw(bytes(2 * min(WAV_RATE, end - at)))
