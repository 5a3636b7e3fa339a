"""The real loop, session and worker, on a pretend host and clock."""

from datetime import datetime
from functools import partial

from ropo_dos.engine.driver import Driver
from ropo_dos.engine.game import Arguments, Launch
from ropo_dos.engine.session import Session
from ropo_dos.engine.worker import Worker
from ropo_dos.games.rodeo import options as rodeo_options
from ropo_dos.hosts.loop import Loop
from ropo_dos.hosts.media import save_screenshot
from ropo_dos.hosts.threads import Threads
from ropo_dos.pc.events import Close, Key
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from ropo_dos.storage.settings import Settings
from ropo_dos.ui import options


def all_settings(storage=disk):
    return Settings(storage, (*options.OPTIONS, *rodeo_options.OPTIONS))


def launch_in(
    folder, seed=0, worker=None, takes_drops=False, now=datetime.now, arguments=None, storage=disk
):
    arguments = Arguments(folder, **arguments or {})
    return Launch(
        seed, arguments, all_settings(storage), worker or Worker(Threads()), now, takes_drops
    )


class ScriptedHost:
    """Sends one of its keys or other events on each turn, and closes when it has none left."""

    hint, unused_rows = "", ()

    def __init__(self):
        self.keys, self.shown = [], []

    def show(self, screen, phase):
        self.shown.append(screen.text())

    def events(self, seconds, prompt):
        event = self.keys.pop(0) if self.keys else Close()
        yield Key(event) if isinstance(event, str) else event

    def play(self, tune, volume):
        pass

    def log(self, text):
        pass

    def close(self):
        pass


class Bench:
    hint = "F1 Setup"

    def __init__(self, program, settings=None, worker=None, frame=None, beside=(), **more):
        self.now, self.frame = 100.0, frame
        self.queue, self.played, self.logged, self.copied = [], [], [], []
        self.program, self.settings = program, settings or all_settings()
        self.worker = worker or Worker(Threads())
        rows = [option for option in rodeo_options.OPTIONS if option.label]
        self.session = Session(program, self.settings, self.now, rows, self.hint, *beside)
        shoot = partial(save_screenshot, data_folder() / "screenshots")
        self.driver = Driver(self.session, self, self.worker, shoot, **more)
        self.loop = Loop(self.driver, self, clock=lambda: self.now)
        self.draw()

    def events(self, seconds, prompt):
        if not self.queue:
            self.now += self.frame or seconds + 1e-6
        while self.queue:
            if event := self.queue.pop(0):
                yield event

    def show(self, screen, phase):
        self.screen, self.phase = screen, phase

    def play(self, tune, volume):
        self.played.append((tune, volume))

    def copy(self, text):
        self.copied.append(text)
        return "Copied."

    def log(self, text):
        self.logged.append(text)

    def draw(self):
        """Take in what has been posted and show the result, while the clock stands still."""
        for _ in range(2):
            self.queue.append(None)
            self.loop.turn()
        return self.screen.text()

    def send(self, *events, wait=True):
        """Text is a line of keys. With `wait`, the worker finishes its jobs after each event."""
        for event in events:
            for one in map(Key, event.split()) if isinstance(event, str) else [event]:
                self.queue.append(one)
                self.loop.turn()
                if wait:
                    self.worker.wait()
                self.draw()
        return self.draw()

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.loop.turn()
