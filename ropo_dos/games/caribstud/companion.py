"""What live play adds to CaribStud: saving, and its part of the F2 overlay."""

import copy
from functools import partial

from ropo_dos.engine.companion import Companion
from ropo_dos.engine.worker import Worker
from ropo_dos.games.caribstud.model.wording import dollars
from ropo_dos.games.caribstud.store import FileStore
from ropo_dos.games.caribstud.table import menu
from ropo_dos.games.caribstud.table.table import Table
from ropo_dos.pc.events import Event
from ropo_dos.ui.dialogs import Dialog
from ropo_dos.ui.home_menu import LOOK_BACK, HomeItem, HomeItems


class StudCompanion(Companion):
    manual = "CARIBSTD.DOC"

    def __init__(self, store: FileStore, table: Table, worker: Worker) -> None:
        self._store, self._table, self._post = store, table, worker.post
        self._saved = copy.deepcopy(table.state)

    def saw(self, event: Event) -> None:
        if self._table.state != self._saved or self._table.left:
            self._saved = copy.deepcopy(self._table.state)
            self._store.save(self._saved, last=self._table.left)

    def save(self) -> None:
        self._store.write(self._table.state)

    def home_items(self) -> HomeItems:
        item = partial(HomeItem, closes=False)
        ledger = item("l", "Ledger", "Your chips, what they cost and what you won", self._ledger)
        records = item("s", "Records", "The statistics of every hand so far", self._records)
        return {LOOK_BACK: [ledger, records]}

    def _ledger(self) -> None:
        state = self._table.state
        sums = (
            ("Chips in hand", dollars(state.bankroll)),
            ("On the table", dollars(state.ante if state.hand else 0)),
            ("Bought, less cashed", dollars(state.buy_in)),
            ("", "─" * 10),
            ("Winnings", dollars(state.winnings, True)),
        )
        self._post(Dialog("Your Ledger", [f"{name:20}{{{value:>14}}}" for name, value in sums]))

    def _records(self) -> None:
        streak = f"Your best streak in the drill is {{{self._table.state.best_streak}}}."
        self._post(Dialog("Your Records", [*menu.statistics(self._table.state).lines, streak]))
