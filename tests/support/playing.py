"""Plays a game from a line of keys. `+N` lets N ticks pass, and `click:3:4` clicks."""

import itertools

from ropo_dos.app.replays import open_replay
from ropo_dos.app.scenes import script
from ropo_dos.engine.demo import parse_demo
from ropo_dos.games.rodeo.model.rules import paying_hand
from ropo_dos.poker.shoe import Shoe

ROW = " +2 ".join("left " * 4 + "right " * column + "down" for column in range(5))
ROYAL = "deck AS KS QS JS TS"
JUNK = "2C 9D 4H KS 7C"


def _pays_at_once(seed):
    shoe = Shoe(seed)
    return paying_hand([shoe.draw() for _ in range(5)])


PAYING_SEED = next(filter(_pays_at_once, itertools.count()))


class Played:
    def __init__(self, game, keys, headers, look=None):
        self.replay = open_replay(parse_demo(script(game, "\n".join(headers), keys)), look=look)
        self.sounds = self.replay.playback.run()
        self.program = self.replay.playback.program
        self.result = self.replay.result()

    @property
    def screen(self):
        return self.replay.frame()

    @property
    def text(self):
        return self.screen.text()

    @property
    def game(self):
        return self.program.game

    @property
    def tunes(self):
        return [tune for _, tune in self.sounds if tune]


def rodeo(keys, *headers, look=None):
    return Played("rodeo", keys, headers, look and str(look))


def table(keys, *headers, menu="1 1 n", look=None):
    """Starts at tick 0 with the first card in the air."""
    return rodeo(f"c space {menu} {keys}", *headers, look=look)


def stud(keys, *headers):
    return Played("caribstud", keys, headers)
