"""Plays the owner's copy of the original in DOSBox, beside ours."""

import signal
import sys
import threading
from collections.abc import Callable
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

_FRAME, _TITLE_BARS = 2, 80  # pixels to leave beside each window, and above and below them


def play_both(
    source: Path, dosbox_name: str | None, adapter: str | None, report: Callable[[str], None]
) -> None:
    programs = dosbox_builds.find_programs(dosbox_name)
    stage = stage_for(RODEO, adapter, "windowed")
    game, settings = dosbox.read_copy(source), stage.settings
    desktop = desktop_size()
    scratch = dosbox.prepare(game, data_folder() / "dosbox")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    box, build, size = _start_on_the_left(programs, scratch, options.adapter(settings), desktop)
    settings.use(options.FOCUS_PAUSE, False)
    settings.use(options.PICTURE, "stretched")
    settings.use(options.WIDTH, size[0])
    settings.use(options.HEIGHT, size[1])
    stage.position = desktop[0] // 2 + _FRAME, (desktop[1] - size[1]) // 2
    stage.screenshots = scratch.shots
    report("\n".join([*game.notes, f"Playing a copy in {scratch.game}"]))
    keys = dosbox_builds.keys_of(build)
    report(
        f"{keys.screenshot} in {build}, or Ctrl+P in ours, saves a screenshot in {scratch.shots}"
    )
    report(f"Closing {build} ({keys.quit}) ends the run.")

    def close_with_dosbox() -> None:
        box.wait()
        stage.worker.post(Close())

    threading.Thread(target=close_with_dosbox, daemon=True).start()
    try:
        play(RODEO, stage, Arguments(scratch.game), drops=OwnersCopy)
        if box.poll() is None and not stage.signals:
            say(f"Close {build} to finish.")
            box.wait()
        failed = (box.poll() or 0) > 0
    finally:
        box.end()
        report(f"Kept: screenshots in {scratch.shots}, and scores in {scratch.game}")
        report(f"Add the scores to your ledger with: ropo import {shell_word(scratch.game)}")
    if failed:
        raise RopoError(f"{build} failed. Its output is in {scratch.folder / LOG}")


def _start_on_the_left(
    programs: list[str], scratch: dosbox.Scratch, adapter: Adapter, desktop: tuple[int, int]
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
