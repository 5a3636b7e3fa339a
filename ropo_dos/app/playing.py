"""Runs a game, or anything else that can be watched, in the window or the terminal."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ropo_dos.app.home import GameInFolder, Home
from ropo_dos.app.settings import settings_for
from ropo_dos.engine.demo import DEMO_FILE, Header, opening
from ropo_dos.engine.driver import Driver
from ropo_dos.engine.game import Arguments, GameSpec, Launch
from ropo_dos.engine.recording import Recorder
from ropo_dos.engine.session import Session, Toast
from ropo_dos.engine.worker import Worker
from ropo_dos.hosts.loop import Host, Loop
from ropo_dos.hosts.media import save_screenshot
from ropo_dos.hosts.signals import closing_on_signals
from ropo_dos.hosts.threads import Threads
from ropo_dos.pc.events import Notice
from ropo_dos.pc.program import Program
from ropo_dos.storage import disk, outputs
from ropo_dos.storage.settings import Settings
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError
from ropo_dos.ui import options
from ropo_dos.ui.dialogs import DialogOverlay, text_dialog

if TYPE_CHECKING:
    from ropo_dos.app.owners_copy import OwnersCopy

_ERROR_TICKS = 182  # This is ten seconds.


@dataclass
class Stage:
    """Where a program is shown, and with which settings."""

    settings: Settings
    terminal: bool = False
    other_games: Sequence[GameInFolder] = ()  # F2 leads to these.
    position: tuple[int, int] | None = None  # This is where the window opens.
    screenshots: Path = field(default_factory=lambda: disk.data_folder() / "screenshots")
    worker: Worker = field(default_factory=lambda: Worker(Threads()))
    signals: list[int] = field(default_factory=list)  # These were caught while it ran.

    def driver(self, session: Session, host: Host) -> Driver:
        return Driver(session, host, self.worker, partial(save_screenshot, self.screenshots))


def stage_for(game: GameSpec | None, adapter: str | None, display: str | None) -> Stage:
    """`adapter` and `display` override the settings for this run only."""
    settings = settings_for(game)
    if adapter:
        settings.use(options.ADAPTER, adapter)
    if display in ("fullscreen", "windowed"):
        settings.use(options.FULLSCREEN, display == "fullscreen")
    return Stage(settings, terminal=display == "terminal")


def play(
    game: GameSpec, stage: Stage, arguments: Arguments, drops: "type[OwnersCopy] | None" = None
) -> GameSpec | None:
    """Play until the player leaves and all is saved. Returns the other game, if it is asked for."""
    outputs.check([(arguments.record, DEMO_FILE)])
    settings, worker, open_host = stage.settings, stage.worker, _checked_host(stage)
    seed = int.from_bytes(os.urandom(6)) if arguments.seed is None else arguments.seed
    takes_drops, folder = bool(drops) and not stage.terminal, arguments.folder
    launch = Launch(seed, arguments, settings, worker, datetime.now, takes_drops)
    is_new = folder and not folder.exists()
    with _supervised(stage), game.start(launch) as started:
        if folder and is_new and folder.exists():
            say(f"Made the folder {folder}.")
        with _opened(open_host(game.title), stage) as host:
            handler = drops(launch, started) if drops else None
            items = handler.home_items() if handler else []
            home = Home(started.companion, stage.other_games, launch, items)
            session = Session(started.program, settings, time.monotonic(), game.options, host.hint)
            session.companion, session.home = started.companion, home
            session.unused_rows = host.unused_rows
            driver = stage.driver(session, host)
            driver.on_drop = handler
            if arguments.record:
                adapter = Header("adapter", str(settings[options.ADAPTER]))
                text = opening(game.name, seed, [adapter, *started.headers])
                driver.recorder = Recorder(arguments.record, text, worker.post)
            Loop(driver, host).run()
    return None if stage.signals else home.following


def watch(title: str, program: Program, stage: Stage, hint: str = "") -> None:
    """Show something that must change no file."""
    stage.settings.read_only = True
    with _supervised(stage), _opened(_checked_host(stage)(title), stage) as host:
        now, unused = time.monotonic(), host.unused_rows
        session = Session(program, stage.settings, now, (), hint, unused_rows=unused)
        Loop(stage.driver(session, host), host).run()


def show_error(title: str, message: str) -> None:
    """Tell a player who has no console. The window closes by itself, in case nobody is there."""
    from ropo_dos.hosts.sdl import pygame

    stage = Stage(Settings(disk))
    stage.settings.use(options.FULLSCREEN, False)
    try:
        watch(title, DialogOverlay(text_dialog(title, [message]), _ERROR_TICKS), stage)
    except RopoError:
        if sys.platform != "linux":  # The system's own box needs no working window.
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
            worker.stopping = True
            worker.wait()


@contextlib.contextmanager
def _supervised(stage: Stage) -> Iterator[None]:
    """Keep signals from cutting a save short, and print what came too late for the screen."""
    with closing_on_signals(stage.worker.post) as stage.signals:
        try:
            yield
        finally:
            for posted in list(stage.worker.inbox):
                if isinstance(posted, Notice) or (isinstance(posted, Toast) and posted.logged):
                    say(posted.text)
                elif isinstance(posted, Exception):
                    raise posted
