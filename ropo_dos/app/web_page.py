"""Runs the games in a browser's tab. web/page.js calls these methods, and nothing else."""

import contextlib
import json
import math
import os
import shutil
import time
from base64 import b64encode
from collections.abc import Callable, Iterable
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ropo_dos.app import backups, links
from ropo_dos.app.drops import DropHandler
from ropo_dos.app.home import Home
from ropo_dos.app.settings import EVERY_OPTION
from ropo_dos.engine.demo import MAX_BYTES, is_demo
from ropo_dos.engine.driver import Driver, Dropped, HostEvent
from ropo_dos.engine.game import Arguments, GameSpec, Launch
from ropo_dos.engine.session import Session
from ropo_dos.engine.worker import Worker
from ropo_dos.games.registry import GAMES
from ropo_dos.games.rodeo.look.model import FILE_NAME
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.hosts.web.controls import Controls, buttons_for
from ropo_dos.hosts.web.output import PageOutput
from ropo_dos.hosts.web.platform import Slices, TabStorage
from ropo_dos.pc.events import BACKSPACE, Click, Key, Suspend
from ropo_dos.pc.program import Input
from ropo_dos.storage.files import read_limited
from ropo_dos.storage.settings import Settings
from ropo_dos.support.errors import RopoError
from ropo_dos.ui import options
from ropo_dos.ui.dialogs import DialogOverlay, Item, text_dialog
from ropo_dos.ui.home_menu import HomeItem

_SLICE_SECONDS = 0.008  # A long job holds up the keys and the picture for about this long.
_OTHER_GAME = b"caribstud"  # Only it and its demos need numpy, which is a large download.
_HINT = "F1 Setup · F2 Home · Alt+Enter Full screen"
_FAREWELL = text_dialog("SO LONG, PARDNER", ["You can close this tab now."], [Item("{P}lay again")])


class WebPage:
    """Only `work` touches the player's files. There is nothing to show before its first call."""

    def __init__(
        self, folder: str, tab: str, fragment: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`fragment` follows the # of the page's address. It names a game or holds a demo."""
        self._storage, self._clock = TabStorage(Path(folder), tab), clock
        self._jobs = Slices()
        self._game = next((each for each in GAMES if each.name == fragment), RODEO)
        self._running = contextlib.ExitStack()
        self._home: Home | None = None  # It is None between games.
        self._driver: Driver
        self._news: dict[str, object] = {}
        self._started = False
        self._arriving: list[HostEvent] = []  # These wait for Rodeo Poker, which takes files.
        self._wants_numpy = False
        self.follow(fragment)

    def work(self, open_tabs: Iterable[str]) -> None:
        """Do one round of what needs the files."""
        self._storage.open_tabs = set(open_tabs)
        if self._storage.overtaken:
            raise RopoError("Another tab has gone on with this game.")
        if self._lacks_numpy:
            return
        if self._arriving and not (self._started and self._driver.on_drop):
            self._home, self._game = None, RODEO
            self._next_program()
        elif self._between_programs:
            self._next_program()
        while self._arriving:
            self._driver.catch_up()
            self._handle(self._arriving.pop(0))
        self._jobs.work(_SLICE_SECONDS)

    def turn(self) -> str:
        """Let time pass, and return the news as JSON."""
        news, wait = self._news, math.inf
        if not self._between_programs:
            driver, now = self._driver, self._clock()
            for typematic in self._controls.typematics:
                if again := typematic.repeat(driver.session.prompt(), now):
                    driver.handle(again, now)
                wait = min(wait, typematic.until_next(now))
            driver.advance(now)
            news["wait"] = min(wait, driver.show(now))
            prompt = driver.session.prompt()
            news["prompt"] = {
                "buttons": buttons_for(prompt),
                "steering": prompt.steering,
                "typing": prompt.input is Input.TEXT,
            }
        news["busy"] = self._between_programs or self._jobs.busy or bool(self._arriving)
        news["needsNumpy"] = self._lacks_numpy
        text = json.dumps(news)
        news.clear()
        return text

    def key(self, key: str, code: str, shift: bool) -> bool:
        """Returns whether the key was ours, and not the browser's."""
        prompt = self._driver.session.prompt()
        if meaning := self._controls.key(key, code, shift, prompt, self._clock()):
            self._handle(meaning)
        return bool(meaning)

    def press(self, button: str) -> None:
        self._handle(self._controls.button(button, self._driver.session.prompt(), self._clock()))

    def release(self, code_or_button: str) -> None:
        for typematic in self._controls.typematics:
            typematic.release(code_or_button, self._clock())

    def point(self, column: int, row: int) -> None:
        """A click on a screen that has just one way on takes that way."""
        prompt = self._driver.session.prompt()
        if prompt.mouse:
            self._handle(Click(column, row))
        elif len(prompt.choices) == 1:
            self._handle(Key(prompt.choices[0].key))

    def retype(self, erased: int, text: str) -> None:
        """A phone's keyboard edits a whole field, and does not report its keys."""
        for name in [*[BACKSPACE] * erased, *text]:
            if self._driver.session.prompt().input is Input.TEXT:
                self._handle(Key(name))

    def look_away(self, hidden: bool) -> None:
        for typematic in self._controls.typematics:
            typematic.clear()
        if hidden or self._driver.session.settings[options.FOCUS_PAUSE]:
            self._handle(Suspend())

    def drop(self, files: Iterable[tuple[str, Any]]) -> None:
        """Each file comes as its path and its bytes. A folder comes as the files inside it."""
        contents = {Path(name): bytes(data) for name, data in files}
        if Path(FILE_NAME) in contents:  # A phone cannot choose a folder, only the files in it.
            contents = {"look" / path: data for path, data in contents.items()}
        folder = self._storage.data_folder().with_name("opened")
        for top in sorted({folder / path.parts[0] for path in contents}):
            shutil.rmtree(top) if top.is_dir() else top.unlink(missing_ok=True)
            self._arriving.append(Dropped(top))
        for path, data in contents.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
            self._wants_numpy |= is_demo(data) and _OTHER_GAME in data.replace(b"\0", b"").lower()

    def follow(self, fragment: str) -> None:
        """The page was opened by a link, or one was pasted over its address."""
        if fragment not in ("", *(game.name for game in GAMES)):
            try:
                self.drop([("link.demo", links.demo_in(fragment))])
            except RopoError as error:
                self._arriving.append(text_dialog("A BAD LINK", [str(error)]))

    def share(self) -> None:
        def link() -> None:
            book = Book(self._storage)
            if not (games := book.games()):
                raise RopoError("Finish a game of Rodeo Poker first. You can then share it.")
            demo = read_limited(book.demo_path(games[0].id), MAX_BYTES, "a demo")
            self._news["link"] = links.fragment_for(demo)

        self._driver.worker.save(link)

    def download(self) -> None:
        def pack() -> None:
            data = b64encode(backups.packed(self._storage)).decode()
            self._news["download"] = {"name": f"ropo-{datetime.now():%Y-%m-%d}.zip", "data": data}

        self._driver.worker.save(pack)

    @property
    def _between_programs(self) -> bool:
        return not self._started or self._driver.finished

    @property
    def _lacks_numpy(self) -> bool:
        return self._wants_numpy and not find_spec("numpy")

    def _handle(self, event: HostEvent) -> None:
        self._driver.handle(event, self._clock())

    def _next_program(self) -> None:
        home, self._home = self._home, None
        self._running.close()
        if home and not home.following:
            self._show(Session(DialogOverlay(_FAREWELL), self._settings(), self._clock()))
            return
        self._game = home.following if home and home.following else self._game
        self._wants_numpy = self._game is not RODEO
        if self._lacks_numpy:
            return
        try:
            self._start(self._game)
        except RopoError:  # The other game allows one tab at a time.
            title, self._game = self._game.title, RODEO
            self._start(RODEO)
            lines = [f"{title} is open in another tab."]
            self._driver.worker.post(text_dialog(title.upper(), lines))

    def _settings(self) -> Settings:
        return Settings(self._storage, [*options.OPTIONS, *self._game.options], EVERY_OPTION)

    def _start(self, game: GameSpec) -> None:
        settings, worker, seed = self._settings(), Worker(self._jobs), int.from_bytes(os.urandom(6))
        launch = Launch(seed, Arguments(), settings, worker, datetime.now, game is RODEO)
        started = self._running.enter_context(game.start(launch))
        note = "Send a game as a link, keep your data, or open your 1991 copy"
        menu = HomeItem("y", "Share & files", note, lambda: self._news.update(openMenu=True))
        others = [(other, None) for other in GAMES if other is not game]
        self._home = Home(started.companion, others, launch, [menu])
        session = Session(started.program, settings, self._clock(), game.options, _HINT)
        session.companion, session.home = started.companion, self._home
        session.unused_rows = [options.PICTURE]
        self._show(session, worker)
        self._driver.on_drop = DropHandler(launch, started) if game is RODEO else None
        fragment = "" if game is RODEO else f"#{game.name}"
        self._news["game"] = {"title": game.title, "fragment": fragment}

        @self._running.callback
        def stop() -> None:
            self._driver.close()
            worker.stopping = True
            worker.wait()

    def _show(self, session: Session, worker: Worker | None = None) -> None:
        output = PageOutput(session.settings, self._news)
        self._driver = Driver(session, output, worker or Worker(self._jobs), lambda *_: "")
        self._controls, self._started = Controls(session.settings), True
