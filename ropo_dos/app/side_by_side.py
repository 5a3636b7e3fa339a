"""Plays the owner's copy of the original in DOSBox, beside ours."""

import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from ropo_dos._base import RopoError, say, shell_word
from ropo_dos.app.drops import DropHandler
from ropo_dos.app.playing import play, stage_for
from ropo_dos.engine.game import Arguments
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.hosts.window.window import desktop_size
from ropo_dos.original import dosbox, dosbox_builds
from ropo_dos.pc.events import Close
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui import options

_FRAME, _TITLE_BARS = 2, 80  # pixels to leave beside each window, and above and below them


def play_both(
    source: Path, dosbox_name: str | None, adapter: str | None, report: Callable[[str], None]
) -> None:
    program = dosbox.find_dosbox(dosbox_name)
    stage = stage_for(RODEO, adapter, "windowed")
    game, settings = dosbox.read_copy(source), stage.settings
    desktop_width, desktop_height = desktop_size()
    # Each window is as large as half of the screen allows.
    width, height = dosbox.picture_size(options.adapter(settings))
    widest = min(desktop_width // 2 - 2 * _FRAME, (desktop_height - _TITLE_BARS) * width // height)
    size = widest, widest * height // width
    top = (desktop_height - size[1]) // 2
    scratch = dosbox.prepare(game, data_folder() / "dosbox")
    settings.use(options.FOCUS_PAUSE, False)
    settings.use(options.PICTURE, "stretched")
    settings.use(options.WIDTH, size[0])
    settings.use(options.HEIGHT, size[1])
    stage.position = desktop_width // 2 + _FRAME, top
    stage.screenshots = scratch.shots
    report("\n".join([*game.notes, f"Playing a copy in {scratch.game}"]))
    build = dosbox_builds.build_of(program)
    keys = dosbox_builds.keys_of(build)
    report(
        f"{keys.screenshot} in {build}, or Ctrl+P in ours, saves a screenshot in {scratch.shots}"
    )
    report(f"Closing {build} ({keys.quit}) ends the run.")

    left = desktop_width // 2 - _FRAME - size[0]
    room = size[0], size[1] + 1  # DOSBox rounds down, and would otherwise be a pixel narrower.
    box = dosbox.start(program, scratch, options.adapter(settings), (left, top), room)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))

    def close_with_dosbox() -> None:
        box.wait()
        stage.worker.post(Close())

    threading.Thread(target=close_with_dosbox, daemon=True).start()
    try:
        play(RODEO, stage, Arguments(scratch.game), drops=DropHandler)
        if box.poll() is None and not stage.signals:
            say(f"Close {build} to finish.")
            box.wait()
        failed = (box.poll() or 0) > 0
    finally:
        box.terminate()
        report(f"Kept: screenshots in {scratch.shots}, and scores in {scratch.game}")
        report(f"Add the scores to your ledger with: ropo import {shell_word(scratch.game)}")
    if failed:
        raise RopoError(f"{program}: it failed. Its output is in {scratch.folder / dosbox.LOG}")
