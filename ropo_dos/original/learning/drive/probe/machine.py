"""The copy as it runs under the probe. `probe.asm` describes what is sent in each direction."""

import contextlib
import socket
import struct
import threading
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from ropo_dos.original.learning.frame import BLANK_FRAME, Cells, Frame, Tones
from ropo_dos.pc.events import BACKSPACE, DOWN, ENTER, ESC, LEFT, RIGHT, UP
from ropo_dos.pc.screen import COLUMNS, ROWS
from ropo_dos.support.errors import RopoError

SILENT_SECONDS = 20  # A DOSBox that sends nothing for so long is given up.
POLL_SECONDS = 0.1

_STATUS, _ENDED, _HELLO, _TONE = 0xFFFF, 0xFFFE, 0xFFFD, 0xFFFC
_HOLD, _SHIFT, _REAL = 1, 2, 4
_RELEASED = 0x8000  # A scan code's top bit says that the key has come up.
_LONGEST_PRESS = 4  # A key stays down for at most so many ticks.
_MISSED_COUNTS = 4  # The timer has counted about so far down when the probe reads it.
_TEXT_MODES = (2, 3, 7)
_GRAPHICS_TICKS = 55  # A program may pass through other modes while it looks at the hardware.
_NAMED_KEYS = {LEFT: 0x4B00, RIGHT: 0x4D00, UP: 0x4800, DOWN: 0x5000}
_NAMED_KEYS |= {ENTER: 0x1C0D, ESC: 0x011B, BACKSPACE: 0x0E08}
# Each row of the keyboard is listed under the scan code of its first key.
_KEY_ROWS = {2: "1234567890", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm", 57: " "}
_SCAN_CODES = {key: code for first, row in _KEY_ROWS.items() for code, key in enumerate(row, first)}
_NEEDS_REAL_KEYS = (
    ". It may read the keyboard itself, and this DOSBox cannot pass keys to such a "
    "program. DOSBox Staging (0.81 or later) and DOSBox-X can, so install one of those"
)


class RunFailed(RopoError):
    """This run of the copy can go no further. The message names the cause."""


class KeysIgnored(RunFailed):
    """Another build of DOSBox may do better."""


class Cancelled(Exception):
    """Learning was stopped from outside."""


class Machine:
    """A running copy. Its time stands still unless `step` is called."""

    def __init__(
        self, link: socket.socket, folder: Path, stop: threading.Event, clock: int
    ) -> None:
        """`clock` is the time of day at which the program starts, in ticks."""
        self.folder = folder  # This is the scratch copy, which the program may write to.
        self.film = [BLANK_FRAME]  # It has a frame for each tick.
        # While this is set, all of the probe's time is hidden from the program, which then runs at
        # half the speed. It is set at first, since many programs time the computer as they start.
        self.exact = True
        self.has_ended = False
        self._link, self._stop = link, stop
        self._received = bytearray()
        self._memory = BLANK_FRAME.cells.copy()  # The video card holds these cells.
        self._graphics_ticks = 0
        self._held: Frame | None = None  # The key of this frame is still down.
        greeting, self._has_real_keys = self._read("<HB")
        if greeting != _HELLO:
            raise RunFailed("DOSBox's serial port sent something other than our probe's greeting")
        self._send(struct.pack("<I", clock))

    @property
    def frame(self) -> Frame:
        return self.film[-1]

    def step(self, key: str | None = None) -> Frame:
        """Run for a tick. A key is pressed as the tick ends, so the next frame shows its effect.

        A real key stays down until something is drawn. To let it up early takes one more tick.
        """
        if held := self._held:
            is_seen = self.frame.cells is not held.cells
            if key or is_seen or self.frame.tick - held.tick >= _LONGEST_PRESS:
                self._held = None
                self._tick(None, _code(held.key) | _RELEASED)
                if not key:
                    return self.frame
        self._tick(key, _code(key))
        if key and self._has_real_keys:
            self._held = self.frame
        return self.frame

    def watch(self, ticks: int) -> Iterator[Frame]:
        """Run for up to so many ticks, taking each step only when its frame is asked for."""
        return (self.step() for _ in range(ticks))

    def keys_ignored(self, sign: str) -> KeysIgnored:
        advice = "" if self._has_real_keys else _NEEDS_REAL_KEYS
        return KeysIgnored(f"the program ignores our keys: {sign}{advice}")

    def _tick(self, key: str | None, code: int) -> None:
        flags = _HOLD * self.exact | _REAL * self._has_real_keys | _SHIFT * (key or "").isupper()
        self._send(struct.pack("<BH", flags, code))
        memory, is_drawn = self._memory, False
        pitches = [(0, self.frame.divisor)]
        while (first := self._read("<H")[0]) != _STATUS:
            if first == _ENDED:
                failed, self.has_ended = self._read("<B")[0], True
                raise RunFailed("DOS cannot start ROPO.EXE" if failed else _last_words(memory))
            count, value = self._read("<BH")
            if first == _TONE:
                pitches.append((count, value and value + _MISSED_COUNTS))
            else:
                memory.reshape(-1)[first : first + count], is_drawn = value, True
        mode, blink, at, length = self._read("<BBHB")
        self._check_mode(mode & 0x7F)
        cursor = (at % COLUMNS, at // COLUMNS) if at < ROWS * COLUMNS else None
        cells = self.frame.cells
        if is_drawn or self.frame.bright_paper == bool(blink):
            # A space that blinks looks like any other, and BASIC leaves many behind.
            cells = np.where((memory & 0xFF == 0x20) & bool(blink), memory & 0x7FFF, memory)
        tones = _tones(pitches, length)
        self.film.append(Frame(len(self.film), cells, cursor, not blink, tones, key))

    def _check_mode(self, mode: int) -> None:
        self._graphics_ticks = 0 if mode in _TEXT_MODES else self._graphics_ticks + 1
        if self._graphics_ticks > _GRAPHICS_TICKS:
            kind = "40-column" if mode < 2 else "graphics"
            raise RunFailed(f"it uses a {kind} mode ({mode:02X}h), and only 80x25 text can be read")

    def _send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):  # The next read tells why.
            self._link.sendall(data)

    def _read(self, form: str) -> tuple[int, ...]:
        size, silent = struct.calcsize(form), 0.0
        while len(self._received) < size:
            if self._stop.is_set():
                raise Cancelled
            if silent > SILENT_SECONDS:
                raise RunFailed(f"the program hung: its clock stood still for {SILENT_SECONDS} s")
            try:
                data = self._link.recv(4096)
            except TimeoutError:
                silent += POLL_SECONDS  # Time for which we were suspended does not count.
                continue
            except OSError:
                data = b""
            if not data:
                raise RunFailed("DOSBox closed while the program was running")
            self._received += data
        values = struct.unpack_from(form, self._received)
        del self._received[:size]
        return values


def _tones(pitches: list[tuple[int, int]], length: int) -> Tones:
    """`pitches` has the time of each reading of the divisor that differed from the last."""
    if not any(divisor for _, divisor in pitches):
        return ()
    starts = pitches[:1]
    for time, divisor in pitches[1:]:
        last = starts[-1][1]
        if not (divisor and last) or abs(divisor - last) > _MISSED_COUNTS:
            starts.append((time, divisor))
    spans = pairwise([*starts, (length, 0)])
    return tuple((max(end - start, 0), divisor) for (start, divisor), (end, _) in spans)


def _last_words(cells: Cells) -> str:
    lines = [line.strip() for line in Frame(0, cells).lines if line.strip()]
    return "the program ended by itself" + (f", after showing {lines[-1]!r}" if lines else "")


def _code(key: str | None) -> int:
    """The key as the BIOS has it: the scan code, and then the character."""
    if key is None:
        return 0
    return _NAMED_KEYS.get(key) or _SCAN_CODES[key.lower()] << 8 | ord(key)
