"""Facts that take time to work out, and so are kept: each game's hands, and each daily's par.

Whatever the file lacks is worked out again, from a game's demo or from a daily's date.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from functools import partial

from ropo_dos.engine.demo import MAX_BYTES
from ropo_dos.games.rodeo.demos import resumed
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.modes import Daily, Mode
from ropo_dos.games.rodeo.model.rules import RATES, Dealer, Rules, hand_name
from ropo_dos.games.rodeo.par import work_out_par
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.facts import Facts
from ropo_dos.games.rodeo.saves.record import GameRecord
from ropo_dos.poker.shoe import Shoe
from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import RopoError

HANDS = {hand_name(hand): rate for hand, rate in RATES.items()}  # with their rates, best first
Steps = Generator[None, None, None]
_FILE = "tallies.json"


def keep_tallies(facts: dict[str, object], storage: Storage) -> None:
    """Each is named by a game's id or a daily's date. A failure only means more work later."""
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
        if isinstance(counts, dict) and all(type(count) is int for count in counts.values()):
            return counts if _fits(counts, game) else None
        return None

    def lifetime(self, games: Iterable[GameRecord]) -> dict[str, int]:
        """Of a game whose hands are not known, only the best is counted."""
        counts = Counter[str]()
        for game in games:
            known = self.hands(game)
            counts.update({game.best_hand: 1} if known is None else known)
        return {name: counts[name] for name in HANDS}

    def par(self, daily: Daily) -> int | None:
        par = self._known.get(daily.day.isoformat())
        return par if type(par) is int and par >= 0 else None

    def work_out(self, games: Iterable[GameRecord] = (), dailies: Iterable[Daily] = ()) -> Steps:
        """A job's steps. Each fact can be read as soon as it is found."""
        found: dict[str, object] = {}
        missing = [partial(self._count, game) for game in games if self.hands(game) is None]
        missing += [partial(_par_of, daily) for daily in dailies if self.par(daily) is None]
        for find in missing:
            if self._stopping():
                break
            facts = yield from find()
            found |= facts
            self._known |= facts
        if found:
            keep_tallies(found, self._storage)

    def _count(self, game: GameRecord) -> Generator[None, None, dict[str, object]]:
        yield
        with contextlib.suppress(RopoError, UnicodeError):  # The demo may be lost or damaged.
            demo = files.read_limited(Book(self._storage).demo_path(game.id), MAX_BYTES, "a demo")
            if _fits(counts := hands_in(resumed(demo.decode()).table.game), game):
                return {game.id: counts}
        return {}


def _par_of(daily: Daily) -> Generator[None, None, dict[str, object]]:
    game = Game(Rules(), daily.chutes, daily.dealer, False, Shoe(daily.seed), Mode.ROUNDUP)
    return {daily.day.isoformat(): (yield from work_out_par(game)).score}


def _fits(counts: dict[str, int], game: GameRecord) -> bool:
    """Whether these hands make up the game's score."""
    points = sum(HANDS.get(name, 0) * count for name, count in counts.items())
    return (sum(counts.values()), points * Dealer[game.dealer]) == (game.hands, game.score)
