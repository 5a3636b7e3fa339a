"""Writes a demo while a program runs."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from ropo_dos.engine.demo import DEMO_FILE, spell
from ropo_dos.engine.session import Toast
from ropo_dos.pc.events import Event
from ropo_dos.storage import outputs
from ropo_dos.support.errors import reason


class Recorder:
    """Each line goes to the file at once, so a kill leaves a demo that replays."""

    def __init__(self, path: Path, opening: str, post: Callable[[Toast], None]) -> None:
        self._file = outputs.begin(path, DEMO_FILE, opening.encode(errors="replace"))
        self._post = post

    def note(self, tick: int, event: Event) -> None:
        self._write(f"{tick} {spell(event)}\n")

    def close(self, tick: int) -> None:
        self._write(f"{tick} end\n")
        self._file.close()

    def _write(self, line: str) -> None:
        if self._file.closed:
            return
        try:
            self._file.write(line.encode(errors="replace"))  # A file's name may not be Unicode.
        except OSError as error:
            with contextlib.suppress(OSError):
                self._file.close()
            self._post(Toast(f"{self._file.name}: recording stopped: {reason(error)}."))
