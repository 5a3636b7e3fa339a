"""One DOSBox with no sound and, where its build allows, no window. It runs the probe."""

import contextlib
import shutil
import socket
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ropo_dos.original.dosbox import Files, write_files
from ropo_dos.original.dosbox_builds import STAGING, build_of
from ropo_dos.original.dosbox_process import DosboxProcess
from ropo_dos.original.learning.drive.probe.machine import (
    POLL_SECONDS,
    Cancelled,
    Machine,
    RunFailed,
)
from ropo_dos.storage.disk import cache_folder
from ropo_dos.support.errors import reason

# Each build of DOSBox ignores the lines that are meant for the others.
_CONFIG = """\
[sdl]
output={output}
texture_renderer=software
windowresolution=640x480
priority=normal,normal
waitonerror=false
pause_when_inactive=false
host_rate=23
[mouse]
mouse_capture=nomouse
[dosbox]
machine=svga_s3
memsize=4
[render]
frameskip=10
scaler=none
[cpu]
core=normal
cycles=fixed {cycles}
[mixer]
nosound=true
rate=8000
[midi]
mpu401=none
mididevice=none
[sblaster]
sbtype=none
oplmode=none
[speaker]
tandy=off
disney=false
[joystick]
joysticktype=none
[serial]
serial1=nullmodem server:127.0.0.1 port:{port} transparent:1 txdelay:0
[autoexec]
mount c game
mount d probe
c:
call d:\\again.bat
exit
"""
_AGAIN = b"@echo off\r\n:again\r\nrescan\r\nd:\\probe.com\r\nif not errorlevel 1 goto again\r\n"


class Launcher(NamedTuple):
    """One way to start a DOSBox."""

    program: str
    build: str
    variables: dict[str, str]  # These are added to its environment.


def launchers(program: str) -> Iterator[Launcher]:
    """The first has no window. The second uses the system's video driver, and so shows one."""
    build, silent = build_of(program), {"SDL_AUDIODRIVER": "dummy"}
    # Staging opens an OpenGL window, which SDL's dummy driver refuses.
    hidden = {"SDL_VIDEODRIVER": "offscreen" if build == STAGING else "dummy"}
    yield Launcher(program, build, silent | hidden)
    yield Launcher(program, build, silent)


class HiddenDosbox:
    """It can run the copy again after the copy has ended by itself. `close` leaves nothing."""

    def __init__(self, launcher: Launcher, cycles: int, stop: threading.Event) -> None:
        self.cycles = cycles
        self._launcher, self._stop = launcher, stop
        self._stack = contextlib.ExitStack()
        self.close = self._stack.close
        self._link: socket.socket | None = None
        with _scratch_errors():
            # A Flatpak cannot see the system's folder for temporary files.
            cache_folder().mkdir(parents=True, exist_ok=True)
            self._folder = Path(tempfile.mkdtemp(prefix="learn-", dir=cache_folder()))
        self._stack.callback(shutil.rmtree, self._folder, ignore_errors=True)

    def run(self, files: Files, clock: int) -> Machine:
        """Start a fresh scratch copy of `files`."""
        game = self._folder / "game"
        with _scratch_errors():
            for old in game.glob("*"):
                shutil.rmtree(old) if old.is_dir() else old.unlink()
            write_files(game, files)
            if self._link:
                self._link.sendall(b"\0")  # The probe waits for a byte before it runs again.
            else:
                self._link = self._start()
        return Machine(self._link, game, self._stop, clock)

    def _start(self) -> socket.socket:
        program, build, variables = self._launcher
        probe = Path(__file__).with_name("probe.com").read_bytes()
        write_files(self._folder / "probe", {"PROBE.COM": probe, "AGAIN.BAT": _AGAIN})
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(POLL_SECONDS)
            port = listener.getsockname()[1]
            output = "texture" if build == STAGING else "surface"
            config = _CONFIG.format(output=output, cycles=self.cycles, port=port)
            process = DosboxProcess(program, self._folder, config, variables)
            self._stack.callback(process.end)
            for _ in process.starting():
                if self._stop.is_set():
                    raise Cancelled
                with contextlib.suppress(TimeoutError):
                    link = self._stack.enter_context(listener.accept()[0])
                    break
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.settimeout(POLL_SECONDS)
        return link


@contextlib.contextmanager
def _scratch_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot run a scratch copy in {cache_folder()}: {reason(error)}"
        raise RunFailed(cause) from error
