"""The Python half of the browser's page, with no browser. Its tabs share a folder."""

import base64
import itertools
import json
from unittest import mock

from ropo_dos.app.web_page import WebPage
from ropo_dos.games.rodeo.model.rules import paying_hand
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.poker.hands import Category
from ropo_dos.poker.shoe import Shoe
from tests.support.playing import ROW


def _makes_the_ledger(seed):
    shoe = Shoe(seed)
    return paying_hand([shoe.draw() for _ in range(5)]) is Category.FULL_HOUSE


SEED, SCORE = next(filter(_makes_the_ledger, itertools.count())), 56
SCORING = f"c space 1 2 n {ROW.replace('+2', '+3')} +30"  # These keys score that against Luke.


class Tab:
    def __init__(self, folder, tabs=None, fragment=""):
        self.tabs = [] if tabs is None else tabs
        self.name, self.now, self.news = f"tab {id(self)}", 0.5 / TICK_HZ, {}
        self.tabs.append(self.name)
        self.page = WebPage(str(folder), self.name, fragment, lambda: self.now)
        with mock.patch("os.urandom", return_value=SEED.to_bytes(6)):
            self.page.work(self.tabs)
        self.settle()

    def settle(self):
        while True:
            self.news |= json.loads(self.page.turn())
            if not self.news["busy"]:
                return self.news["frame"]["text"]
            self.page.work(self.tabs)

    def close(self):
        """The game is told nothing, as when a browser closes a tab."""
        self.tabs.remove(self.name)

    def send(self, line):
        for word in line.split():
            if word[0] == "+":
                for _ in range(int(word)):
                    self.now += 1 / TICK_HZ
                    self.news |= json.loads(self.page.turn())
            else:
                self.page.press(" " if word == "space" else word)
                self.page.release(word)
            text = self.settle()
        return text

    def finish_a_game(self, name):
        self.send(f"{SCORING} esc +40 enter {' '.join(name)} enter")
        return self

    def drop(self, *paths):
        files = [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]
        self.page.drop((f.relative_to(paths[0].parent).as_posix(), f.read_bytes()) for f in files)
        return self.settle()

    def download(self, path):
        self.page.download()
        self.settle()
        path.write_bytes(base64.b64decode(self.news["download"]["data"]))
        return path
