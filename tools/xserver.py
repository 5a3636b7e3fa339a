"""A private X server to run real windows on, for the tests and the benchmark."""

import contextlib
import os
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Found = TypeVar("Found")


def until(probe: Callable[[], Found | None], what: str, seconds: float = 60) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return found


class XServer:
    """Xvfb, and all that was started on it, stop when the block ends."""

    def __init__(self, width: int = 1024, height: int = 768, manager: bool = False) -> None:
        self.size = width, height
        self._manager = manager
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> Self:
        self.folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        self.env = {name: value for name, value in os.environ.items() if "SDL_" not in name}
        screen = "{}x{}x24".format(*self.size)
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-screen", "0", screen]
        server = self.start([*command, "-fbdir", str(self.folder)], stdout=subprocess.PIPE)
        self.server = server
        assert server.stdout
        display = f":{server.stdout.readline().decode().strip()}"
        self.env.update(DISPLAY=display, SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy")
        frame = self.folder / "Xvfb_screen0"
        header = struct.unpack(">20I", frame.read_bytes()[:80])
        shape = self.size[1], self.size[0], 4
        self.frame: NDArray[np.uint8] = np.memmap(
            frame, np.uint8, "r", header[0] + 12 * header[19], shape
        )
        if self._manager:
            ready = self.folder / "ready"
            self.start(["openbox", "--startup", f"touch {ready}"])
            until(ready.exists, "the window manager")
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def start(self, command: Sequence[str | Path], **options: Any) -> "subprocess.Popen[bytes]":
        quiet = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
        if "stderr" not in options:
            options["stderr"] = self._stack.enter_context((self.folder / "log").open("ab"))
        process = subprocess.Popen(command, **{"env": self.env, **quiet, **options})
        self._stack.enter_context(process)
        self._stack.callback(_stop, process)
        return process

    def xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    def focus(self, title: str) -> str:
        """Wait for a window, and give it the keyboard."""

        def focused() -> str | None:
            window = self.xdotool("search", "--onlyvisible", "--name", title).partition("\n")[0]
            self.xdotool("windowactivate" if self._manager else "windowfocus", window)
            return window if self.xdotool("getwindowfocus") == window else None

        return until(focused, f"a window called {title}")

    def geometry(self, window: str) -> tuple[int, int]:
        lines = self.xdotool("getwindowgeometry", "--shell", window).split()
        values = dict(line.split("=") for line in lines)
        return int(values["WIDTH"]), int(values["HEIGHT"])

    def pixels(self) -> NDArray[np.uint8]:
        """The whole display, by line, column and channel."""
        return np.array(self.frame[:, :, 2::-1])


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    try:
        process.wait(2)
    except subprocess.TimeoutExpired:
        process.kill()
