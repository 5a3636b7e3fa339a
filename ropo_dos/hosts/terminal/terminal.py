"""Runs a program in a POSIX terminal, and always leaves the terminal as it was."""

import base64
import contextlib
import os
import select
import signal
import termios
import time
import tty
from collections.abc import Callable, Iterator
from typing import Any

from ropo_dos.engine.driver import HostEvent
from ropo_dos.hosts.audio import Audio
from ropo_dos.hosts.terminal.folding import Folding
from ropo_dos.hosts.terminal.keys import CapsLockGuess, HoldGuard, KeyReader, Typed
from ropo_dos.hosts.terminal.painter import NO_COLOUR, ColourSetup, TerminalPainter, colours_of
from ropo_dos.pc.adapters import MDA, Phase
from ropo_dos.pc.events import DOWN, KEYPAD_ARROWS, Click, Close, Key, Suspend
from ropo_dos.pc.program import Prompt
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.storage.settings import Settings
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError
from ropo_dos.ui import options

_IN, _OUT = 0, 1
_FEWEST_ROWS = ROWS - 1
# This asks for the alternate screen, no wrapping, no cursor, and reports of focus.
_ENTER = "\x1b[?1049h\x1b[?7l\x1b[?25l\x1b[?1004h"
_MOUSE = {True: "\x1b[?1000h\x1b[?1006h", False: "\x1b[?1006l\x1b[?1000l"}
_LEAVE = _MOUSE[False] + "\x1b[?1004l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"


def check_terminal() -> None:
    if not (os.isatty(_IN) and os.isatty(_OUT)) or os.environ.get("TERM") == "dumb":
        raise RopoError("--terminal needs a terminal for input and output (over SSH: ssh -t)")


def _in_foreground() -> bool:
    try:
        return os.tcgetpgrp(_IN) == os.getpgrp()
    except OSError:  # It is not our controlling terminal, so no shell will take it from us.
        return True


class Terminal:
    hint = "F1 Setup  ·  F2 Front door  ·  Ctrl+C Quit"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._colours = colours_of(os.environ)
        self.unused_rows = [options.PICTURE, options.CRT, *options.AID_ROWS]
        if self._colours == NO_COLOUR:
            settings.use(options.ADAPTER, MDA.name)
            self.unused_rows += options.ADAPTER, options.MONITOR
        remote = "SSH_CONNECTION" in os.environ  # The speaker would sound in another room.
        if remote:
            self.unused_rows.append(options.VOLUME)
        self._audio = Audio(wanted=not remote)
        self._reader = KeyReader()
        self._guard = HoldGuard()
        self._caps_lock = CapsLockGuess()
        self._folding = Folding()
        self._modes: list[Any] | None = None  # These are put back on leaving.
        self._signals: list[int] = []
        self._handlers = {
            number: signal.signal(number, lambda caught, _: self._signals.append(caught))
            for number in (signal.SIGTSTP, signal.SIGCONT)
        }
        self._painter: TerminalPainter | None = None
        self._logged: list[str] = []  # These are printed once the terminal is restored.
        self._copied = ""  # The last text that was copied is printed then too.
        self._size = os.terminal_size((0, 0))
        self._corner, self._rows = (0, 0), ROWS
        self._ours = False  # It is the shell's while the game is suspended or in the background.
        self._fits = self._mouse = self._gone = False
        self._enter()

    def close(self) -> None:
        self._leave()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self._audio.close()
        for text in self._logged:
            say(text)
        if self._copied:
            self._write(self._copied + "\n")

    def log(self, text: str) -> None:
        self._logged.append(text)

    def copy(self, text: str) -> str:
        """A terminal may ignore this request, which is OSC 52, and it never answers."""
        self._write(f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a")
        self._copied = text
        return "Copied, if your terminal allows it. It is also printed when you leave."

    def play(self, tune: str, volume: float) -> None:
        self._audio.play(tune, volume)

    def show(self, screen: Screen, phase: Phase) -> None:
        settings = self._settings
        adapter, monitor = options.adapter(settings), str(settings[options.MONITOR])
        blink = bool(settings[options.BLINK])
        setup = ColourSetup(adapter, monitor, self._colours, blink, screen.bright_paper)
        if self._painter is None or self._painter.setup != setup:
            self._painter = TerminalPainter(setup, self._corner, self._rows)
        if self._fits and self._ours:
            page = self._folding.fold(screen) if self._rows < ROWS else screen
            self._write(self._painter.paint(page))

    def events(self, seconds: float, prompt: Callable[[], Prompt]) -> Iterator[HostEvent]:
        yield from self._signalled()
        if self._gone:
            yield Close()
        elif self._ours:
            yield from self._input(seconds, prompt)
        else:
            # Touching the terminal from the background would stop us, and `kill` with us.
            time.sleep(seconds)
            self._enter()

    def _input(self, seconds: float, prompt: Callable[[], Prompt]) -> Iterator[HostEvent]:
        if prompt().mouse != self._mouse:
            self._mouse = not self._mouse
            self._write(_MOUSE[self._mouse])
        deadline = min(self._reader.deadline, self._guard.deadline)
        data = self._read(max(min(seconds, deadline - time.monotonic()), 0))
        yield from self._signalled()
        if not self._ours:
            return
        if self._current_size() != self._size:
            self._measure()
            if not self._fits:
                yield Suspend()
        now = time.monotonic()
        if self._guard.due(now):
            yield Key(DOWN)
        for typed in self._reader.read(data, now):
            if isinstance(typed, Click):
                yield from self._on_the_page(typed)
            elif self._fits or isinstance(typed, Close):
                yield from self._meant(typed, prompt(), now)

    def _on_the_page(self, click: Click) -> Iterator[Click]:
        column, row = click.column - self._corner[0], click.row - self._corner[1]
        if self._fits and 0 <= column < COLUMNS and 0 <= row < self._rows:
            yield Click(column, self._folding.page_row(column, row) if self._rows < ROWS else row)

    def _meant(self, typed: Typed, prompt: Prompt, now: float) -> Iterator[HostEvent]:
        if isinstance(typed, Suspend) and not self._settings[options.FOCUS_PAUSE]:
            return
        if isinstance(typed, Key):
            self._caps_lock.see(typed)
        if isinstance(typed, Key) and prompt.steering:
            name = typed.command if self._caps_lock.on else typed.name
            name = options.steer(self._settings, name)
            # With Num Lock on, a terminal sends the keypad as plain digits.
            typed = Key(KEYPAD_ARROWS.get(name, name))
            if typed.name == DOWN:
                if self._guard.press(now):
                    yield typed
                return
        if self._guard.interrupt():
            yield Key(DOWN)
        yield typed

    def _signalled(self) -> Iterator[HostEvent]:
        while self._signals:
            caught = self._signals.pop(0)
            yield Suspend()
            if caught == signal.SIGTSTP:
                self._leave()
                os.kill(os.getpid(), signal.SIGSTOP)
            self._enter()

    def _enter(self) -> None:
        """Take the terminal over, unless the shell has it."""
        self._ours = _in_foreground()
        if not self._ours:
            return
        try:
            self._modes = self._modes or termios.tcgetattr(_IN)
            tty.setcbreak(_IN, termios.TCSANOW)
            modes = termios.tcgetattr(_IN)
            modes[0] &= ~(termios.IXON | termios.ICRNL)  # Ctrl+S must not freeze the picture.
            termios.tcsetattr(_IN, termios.TCSANOW, modes)
        except termios.error:
            self._gone = True
        self._mouse = False
        self._write(_ENTER)
        self._measure()

    def _leave(self) -> None:
        if self._modes is None:
            return
        # A shell takes the terminal back as soon as a launcher above us has stopped. Restoring it
        # after that would stop us half way, unless this signal is ignored.
        before = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        self._write(_LEAVE)
        if _in_foreground():
            with contextlib.suppress(termios.error):
                termios.tcsetattr(_IN, termios.TCSAFLUSH, self._modes)
        signal.signal(signal.SIGTTOU, before)
        self._modes, self._ours = None, False

    def _current_size(self) -> os.terminal_size:
        try:
            return os.get_terminal_size(_OUT)
        except OSError:
            return self._size

    def _measure(self) -> None:
        columns, rows = self._size = self._current_size()
        self._painter = None
        # A terminal that does not know its size says 0.
        self._fits = (columns >= COLUMNS and rows >= _FEWEST_ROWS) or not columns
        self._corner = max(columns - COLUMNS, 0) // 2, max(rows - ROWS, 0) // 2
        self._rows = _FEWEST_ROWS if rows == _FEWEST_ROWS else ROWS
        if not self._fits:
            self._write(
                f"\x1b[0m\x1b[2J\x1b[HPaused: this terminal is too small ({columns}x{rows}).\r\n"
                f"Enlarge it to {COLUMNS}x{_FEWEST_ROWS}, or press Ctrl+C to quit."
            )

    def _read(self, seconds: float) -> bytes:
        if not select.select([_IN], [], [], seconds)[0] or self._signals:
            return b""  # After a signal, the input may be the shell's.
        try:
            data = os.read(_IN, 4096)
        except OSError:
            data = b""
        self._gone |= not data
        return data

    def _write(self, text: str) -> None:
        data = text.encode()
        try:
            while data:
                data = data[os.write(_OUT, data) :]
        except OSError:
            self._gone = True
