"""Facts that take time to work out, and so are kept: each game's hands, and each daily's par.

Whatever the file lacks is worked out again, from a game's demo or from a daily's date.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable
from datetime import date

from ropo_dos.engine.demo import MAX_BYTES
from ropo_dos.engine.worker import Steps
from ropo_dos.games.rodeo.demos import resumed
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.modes import Daily, Mode
from ropo_dos.games.rodeo.model.rules import RATES, Dealer, Rules, hand_name
from ropo_dos.games.rodeo.par import Buckle, buckle_for, work_out_par
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.facts import Facts
from ropo_dos.games.rodeo.saves.record import GameRecord
from ropo_dos.poker.shoe import Shoe
from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import RopoError

HANDS = {hand_name(hand): rate for hand, rate in RATES.items()}  # The best is first.
_FILE = "tallies.json"


def keep_tallies(facts: dict[str, object], storage: Storage) -> None:
    """A key is a game's id or a daily's date. A failure only means more work later."""
    with contextlib.suppress(RopoError):
        Facts(_FILE, storage).update(facts)


def hands_in(game: Game) -> dict[str, int]:
    return Counter(hand_name(payout.hand) for payout in game.payouts)


class Tallies:
    def __init__(self, storage: Storage, stopping: Callable[[], bool] = lambda: False) -> None:
        self._storage, self._stopping = storage, stopping
        self._known = Facts(_FILE, storage).read()

    def hands(self, game: GameRecord) -> dict[str, int] | None:
        """How often each kind of hand paid, if that is known."""
        if game.hands <= 1:
            return {game.best_hand: 1} if game.hands else {}
        counts = self._known.get(game.id)
        return counts if isinstance(counts, dict) and _fits(counts, game) else None

    def lifetime(self, games: Iterable[GameRecord]) -> dict[str, int]:
        """Of a game whose hands are not known, only the best is counted."""
        counts = Counter[str]()
        for game in games:
            known = self.hands(game)
            counts.update({game.best_hand: 1} if known is None else known)
        return {name: counts[name] for name in HANDS}

    def par(self, day: date) -> int | None:
        par = self._known.get(day.isoformat())
        return par if type(par) is int and par >= 0 else None

    def buckle(self, daily: GameRecord) -> Buckle | None:
        par = self.par(date.fromisoformat(daily.daily))
        return None if par is None else buckle_for(daily.score, par)

    def work_out(self, games: Iterable[GameRecord] = (), days: Iterable[date] = ()) -> Steps[None]:
        """A job's steps. Each fact can be read as soon as it is found."""
        found: dict[str, object] = {}
        for game in games:
            if self.hands(game) is None and not self._stopping():
                yield
                with contextlib.suppress(RopoError, UnicodeError):  # The demo may be unreadable.
                    path = Book(self._storage).demo_path(game.id)
                    demo = files.read_limited(path, MAX_BYTES, "a demo").decode()
                    if _fits(counts := hands_in(resumed(demo).table.game), game):
                        found[game.id] = self._known[game.id] = counts
        for day in days:
            if self.par(day) is None and not self._stopping():
                par = yield from work_out_par(_game_of(Daily(day)))
                found[day.isoformat()] = self._known[day.isoformat()] = par.score
        if found:
            keep_tallies(found, self._storage)


def _game_of(daily: Daily) -> Game:
    return Game(Rules(), daily.chutes, daily.dealer, False, Shoe(daily.seed), Mode.ROUNDUP)


def _fits(counts: dict[str, int], game: GameRecord) -> bool:
    """Whether these hands make up the game's score. The file may hold anything in their place."""
    if any(type(count) is not int for count in counts.values()):
        return False
    points = sum(HANDS.get(name, 0) * count for name, count in counts.items())
    return (sum(counts.values()), points * Dealer[game.dealer]) == (game.hands, game.score)
