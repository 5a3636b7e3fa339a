"""The game that the champion plays when the title is left idle. It has its own shoe."""

import random

from ropo_dos.games.rodeo.messages import BeginGame, Setup
from ropo_dos.games.rodeo.model.champion import Champion
from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.scenes.state import Preferences, RunState
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.pc.events import Key
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.ui.boxes import style_for

_MOST_TICKS = 1638  # This is a minute and a half.
_TICKS_OVER = 55  # A game that is over stays for three seconds.
_CAPTION = "The champion is riding. Any key saddles up, and F2 has modes and records."


class Exhibition:
    def __init__(self, live: RunState, number: int) -> None:
        """`number` picks the cards, the chutes and the dealer."""
        chance = random.Random(f"exhibition {number}")
        start = RodeoStart(rules=live.start.rules, entries=live.start.entries)
        preferences = Preferences(live.preferences.look)
        self._program = Rodeo(chance.getrandbits(48), start, preferences)
        dealer = chance.choice([Dealer.GRANDMA, Dealer.LUKE])
        setup = Setup(chance.choice([1, 2, 2, 3, 4]), dealer, mono=live.mono)
        self._program.handle(BeginGame(setup))
        assert self._program.state.table
        self._table = self._program.state.table
        self._player = Champion(self._table.game)

    @property
    def finished(self) -> bool:
        return self._table.ticks_played >= _MOST_TICKS or self._table.ticks_over >= _TICKS_OVER

    def tick(self) -> bool:
        changed = self._program.tick()
        if key := self._player.key():
            self._program.handle(Key(key))
        return changed or key is not None

    def draw(self, screen: Screen, view: View) -> None:
        self._program.draw(screen, view)
        screen.put(0, ROWS - 1, _CAPTION.center(COLUMNS), style_for(view).bar)
