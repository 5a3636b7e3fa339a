"""Starts and ends one DOSBox, of any build."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from ropo_dos.support.errors import RopoError, reason
from ropo_dos.support.system import child_environment

LOG = "dosbox.log"
START_SECONDS = 30

# This comes before the caller's lines. Each build ignores the lines that are meant for the others.
# Staging lays the file over the user's own, so their autoexec is replaced. The layout is stated
# because the host's would choose another code page, and so would `us` in DOSBox 0.74.
# NO87 and 87 tell Microsoft's and Borland's programs that there is no coprocessor, as in most home
# PCs of 1991. With DOSBox's, a delay loop in BASIC runs 24 times as fast.
COMMON_CONFIG = """\
[sdl]
fullscreen=false
[dosbox]
autoexec_section=overwrite
startup_verbosity=quiet
working directory option=noprompt
quit warning=false
fastbioslogo=true
startbanner=false
[dos]
keyboardlayout=none
keyboard_layout=us
[autoexec]
@echo off
set NO87=x
set 87=N
"""
_OUR_WINDOW_VARIABLES = ("SDL_NO_SIGNAL_HANDLERS", "SDL_FRAMEBUFFER_ACCELERATION")


class CannotStart(RopoError):
    """Another DOSBox may do better. The message names the program and the cause."""


class DosboxProcess:
    """It runs in `folder`, so that no path of the user's appears in its commands."""

    def __init__(
        self, program: str, folder: Path, config: str, variables: Mapping[str, str]
    ) -> None:
        self._name, self._folder = Path(program).name, folder
        environment = {**child_environment(), **variables}
        for name in _OUR_WINDOW_VARIABLES:
            environment.pop(name, None)
        command, flags = [program, "-conf", "dosbox.conf"], 0
        if sys.platform == "win32":  # Each start would open a console.
            command, flags = [*command, "-noconsole"], subprocess.CREATE_NO_WINDOW
        try:
            (folder / "dosbox.conf").write_text(COMMON_CONFIG + config)
            with (folder / LOG).open("wb") as log:
                self._process = subprocess.Popen(
                    command,
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    creationflags=flags,
                    start_new_session=True,
                )
        except OSError as error:
            raise CannotStart(f"cannot start {self._name}: {reason(error)}") from error
        self.poll, self.wait = self._process.poll, self._process.wait

    def starting(self) -> Iterator[None]:
        """Yields while the caller waits for a first sign of life, and raises if none can come."""
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            has_closed = self.poll() is not None
            yield
            if has_closed:
                raise CannotStart(f"{self._name} closed as it started{self._last_words()}")
        raise CannotStart(f"{self._name} gave no sign of life in {START_SECONDS} s")

    def end(self) -> None:
        """A Flatpak's DOSBox outlives its launcher, so the whole group of processes is ended."""
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def _last_words(self) -> str:
        """With no console, DOSBox 0.74 on Windows writes to two files of its own."""
        logs = (self._folder / name for name in (LOG, "stdout.txt", "stderr.txt"))
        text = "".join(log.read_text(errors="replace") for log in logs if log.exists())
        return "".join(f", saying {line!r}" for line in text.strip().splitlines()[-1:])
