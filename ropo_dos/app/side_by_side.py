"""Plays the owner's copy of the original in DOSBox, beside ours."""

import signal
import sys
import threading
from functools import partial
from pathlib import Path

from ropo_dos.app.owners_copy import OwnersCopy
from ropo_dos.app.playing import play, stage_for
from ropo_dos.engine.game import Arguments
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.hosts.window.window import desktop_size
from ropo_dos.original import dosbox, dosbox_builds
from ropo_dos.original.dosbox_process import LOG, CannotStart, DosboxProcess
from ropo_dos.pc.adapters import Adapter
from ropo_dos.pc.events import Close
from ropo_dos.storage.disk import data_folder
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError
from ropo_dos.support.system import shell_word
from ropo_dos.ui import options

_FRAME, _TITLE_BARS = 2, 80  # So many pixels stay free beside each window, and above and below.
_report = partial(print, sep="\n", flush=True)


def play_both(source: Path, dosbox_name: str | None, adapter: str | None) -> None:
    programs = dosbox_builds.find_programs(dosbox_name)
    stage = stage_for(RODEO, adapter, "windowed")
    files, notes = dosbox.read_copy(source)
    settings, desktop = stage.settings, desktop_size()
    scratch = dosbox.prepare(files, data_folder() / "dosbox")
    game, shots = scratch / dosbox.GAME, scratch / dosbox.SHOTS
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    box, build, size = _start_on_the_left(programs, scratch, options.adapter(settings), desktop)
    settings.use(options.FOCUS_PAUSE, False)
    settings.use(options.PICTURE, "stretched")
    settings.use(options.WIDTH, size[0])
    settings.use(options.HEIGHT, size[1])
    stage.position = desktop[0] // 2 + _FRAME, (desktop[1] - size[1]) // 2
    stage.screenshots = shots
    screenshot_key, quit_key = dosbox_builds.keys_of(build)
    _report(*notes, f"Playing a copy in {game}")
    _report(f"{screenshot_key} in {build}, or Ctrl+P in ours, saves a screenshot in {shots}")
    _report(f"Closing {build} ({quit_key}) ends the run.")

    def close_with_dosbox() -> None:
        box.wait()
        stage.worker.post(Close())

    threading.Thread(target=close_with_dosbox, daemon=True).start()
    try:
        play(RODEO, stage, Arguments(game), drops=OwnersCopy)
        if box.poll() is None and not stage.signals:
            say(f"Close {build} to finish.")
            box.wait()
        failed = (box.poll() or 0) > 0
    finally:
        box.end()
        _report(f"Kept: screenshots in {shots}, and scores in {game}")
        _report(f"Add the scores to your ledger with: ropo import {shell_word(game)}")
    if failed:
        raise RopoError(f"{build} failed. Its output is in {scratch / LOG}")


def _start_on_the_left(
    programs: list[str], scratch: Path, adapter: Adapter, desktop: tuple[int, int]
) -> tuple[DosboxProcess, str, tuple[int, int]]:
    """The first DOSBox that starts, with its build and the size of its window."""
    room, causes = (desktop[0] // 2 - 2 * _FRAME, desktop[1] - _TITLE_BARS), []
    for program in programs:
        build = dosbox_builds.build_of(program)
        size = dosbox.window_size(build, adapter, room)
        position = max(desktop[0] // 2 - _FRAME - size[0], 0), (desktop[1] - size[1]) // 2
        try:
            return dosbox.start(program, build, scratch, adapter, position, size), build, size
        except CannotStart as error:
            causes.append(str(error))
    raise RopoError("; ".join(causes))
