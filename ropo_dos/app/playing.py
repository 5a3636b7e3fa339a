"""Runs a game, or anything else that can be watched, in the window or the terminal."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ropo_dos._base import RopoError, say
from ropo_dos.app.front_door import FrontDoor, GameInFolder
from ropo_dos.app.settings import read_settings
from ropo_dos.engine.companion import Companion
from ropo_dos.engine.demo import Header
from ropo_dos.engine.game import GameSpec, Launch, Started
from ropo_dos.engine.recording import DEMO_FILE, Recorder
from ropo_dos.engine.session import Session, Toast
from ropo_dos.engine.worker import Worker
from ropo_dos.hosts.host import Host
from ropo_dos.hosts.loop import Loop
from ropo_dos.hosts.signals import closing_on_signals
from ropo_dos.pc.events import Notice
from ropo_dos.pc.program import Program
from ropo_dos.storage import outputs
from ropo_dos.storage.folders import data_folder
from ropo_dos.storage.settings import Settings
from ropo_dos.ui import options
from ropo_dos.ui.dialogs import Dialog, DialogOverlay, text_dialog

_ERROR_TICKS = 182  # ten seconds


@dataclass
class Stage:
    """Where a program is shown, and with which settings."""

    settings: Settings
    terminal: bool = False
    other_games: Sequence[GameInFolder] = ()  # those that the front door leads to
    position: tuple[int, int] | None = None  # of the window
    screenshots: Path = field(default_factory=lambda: data_folder() / "screenshots")
    worker: Worker = field(default_factory=Worker)
    signals: list[int] = field(default_factory=list)  # those that were caught while it ran


def settings_for(game: GameSpec[Any] | None) -> Settings:
    """Read the host's settings and this game's, and say what is wrong with them."""
    return read_settings([*options.OPTIONS, *(game.options if game else ())])


def stage_for(game: GameSpec[Any] | None, adapter: str | None, display: str | None) -> Stage:
    """`adapter` and `display` override the settings for this run only."""
    settings = settings_for(game)
    if adapter:
        settings.use(options.ADAPTER, adapter)
    if display in ("fullscreen", "windowed"):
        settings.use(options.FULLSCREEN, display == "fullscreen")
    return Stage(settings, terminal=display == "terminal")


def play(
    game: GameSpec[Any],
    stage: Stage,
    folder: Path | None = None,
    seed: int | None = None,
    record: Path | None = None,
    drops: Callable[[Launch, Started], Callable[[Path], Dialog]] | None = None,
) -> GameSpec[Any] | None:
    """Play until the player leaves and all is saved. Returns the other game, if that was asked for.

    `drops` makes a handler for dropped files.
    """
    outputs.check([(record, DEMO_FILE)])
    settings, worker, open_host = stage.settings, stage.worker, _checked_host(stage)
    seeded, seed = seed is not None, int.from_bytes(os.urandom(6)) if seed is None else seed
    launch = Launch(seed, folder, settings, worker, bool(drops) and not stage.terminal, seeded)
    is_new = folder and not folder.exists()
    with _supervised(stage), game.start(launch) as started:
        if folder and is_new and folder.exists():
            say(f"Made the folder {folder}.")
        with _opened(open_host(game.title), stage) as host:
            rows = [option for option in game.options if option.label]
            door = FrontDoor(started.companion or Companion(), stage.other_games, worker)
            session = Session(
                started.program,
                settings,
                time.monotonic(),
                rows,
                host.hint,
                started.companion,
                door,
                host.unused_rows,
            )
            loop = Loop(session, host, worker, stage.screenshots)
            loop.on_drop = drops(launch, started) if drops else None
            if record:
                first = {"game": game.name, "seed": seed, "adapter": settings[options.ADAPTER]}
                headers = [Header(name, str(value)) for name, value in first.items()]
                loop.recorder = Recorder(record, [*headers, *started.headers], worker.post)
            loop.run()
    return None if stage.signals else door.following


def watch(title: str, program: Program, stage: Stage, hint: str = "") -> None:
    """Show something that must change no file."""
    stage.settings.read_only = True
    with _supervised(stage), _opened(_checked_host(stage)(title), stage) as host:
        now, unused = time.monotonic(), host.unused_rows
        session = Session(program, stage.settings, now, (), hint, unused_rows=unused)
        Loop(session, host, stage.worker, stage.screenshots).run()


def show_error(title: str, message: str) -> None:
    """Tell a player who has no console. The window closes by itself, in case nobody is there."""
    from ropo_dos.hosts.sdl import pygame

    stage = Stage(Settings())
    stage.settings.use(options.FULLSCREEN, False)
    try:
        watch(title, DialogOverlay(text_dialog(title, [message]), _ERROR_TICKS), stage)
    except RopoError:
        if sys.platform != "linux":  # the system's own box needs no working window
            with contextlib.suppress(pygame.error):
                pygame.display.message_box(title, message, "error")


def _checked_host(stage: Stage) -> Callable[[str], Host]:
    """Refuse a host that cannot work, before any file is made. The result opens it by title."""
    if not stage.terminal:
        from ropo_dos.hosts.window.window import Window, open_display

        open_display()
        return lambda title: Window(title, stage.settings, stage.position)
    if sys.platform == "win32":
        raise RopoError("--terminal needs Linux, macOS or WSL")
    from ropo_dos.hosts.terminal.terminal import Terminal, check_terminal

    check_terminal()
    return lambda _: Terminal(stage.settings)


@contextlib.contextmanager
def _opened(host: Host, stage: Stage) -> Iterator[Host]:
    """Close the host first and wait for the saves after, so that no frozen picture is left."""
    try:
        yield host
    finally:
        settings, worker = stage.settings, stage.worker
        try:
            host.close()
        finally:
            # A first run saves even with no changes, so that there is a file to read and edit.
            if (changes := settings.take_unsaved()) or settings.is_new:
                worker.save(partial(settings.save, changes))
            worker.stopping.set()
            worker.wait()


@contextlib.contextmanager
def _supervised(stage: Stage) -> Iterator[None]:
    """Keep signals from cutting a save short, and print what came too late for the screen."""
    with closing_on_signals(stage.worker.post) as stage.signals:
        try:
            yield
        finally:
            for posted in list(stage.worker.inbox):
                if isinstance(posted, Toast | Notice):
                    say(posted.text)
                elif isinstance(posted, Exception):
                    raise posted
