"""What is remembered about one finished game, and which games are the bests."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from ropo_dos.games.rodeo.look.choice import rules_of
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import Dealer, Rules, hand_name
from ropo_dos.games.rodeo.scenes.state import Table
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.storage.protocol import Storage

# These say where a game's rules came from. The first two are standard.
OURS, LEARNED, ALTERED = "ours", "learned", "altered"
# A chosen seed, or a later try at a daily, makes a game practice. Both are stored as aids.
SEED, REPEAT = _PRACTICE = ("seed", "repeat")
_ACCESS = ("four colours", "key repeat")  # A game with these aids can still be a best.


class GameRecord(NamedTuple):
    id: str  # It names the game's demo.
    date: str  # It says when the game was counted, in ISO 8601 with the local offset.
    mode: str
    daily: str  # A daily roundup has its date here.
    chutes: int
    dealer: str
    jokers: bool
    score: int
    cards: int
    hands: int
    best_hand: str
    seconds: int  # Pauses do not count.
    rules: str  # `spelled_rules` gives them.
    rules_from: str
    aids: str  # Their names have commas between them.

    @property
    def standard(self) -> bool:
        return self.rules_from != ALTERED and not (self.aided or self.practice)

    @property
    def practice(self) -> bool:
        return any(aid in _PRACTICE for aid in self.aids.split(", "))

    @property
    def repeat(self) -> bool:
        """Whether its daily had been begun before."""
        return REPEAT in self.aids.split(", ")

    @property
    def aided(self) -> bool:
        return any(aid not in _ACCESS for aid in self.visible_aids)

    @property
    def visible_aids(self) -> list[str]:
        return [aid for aid in self.aids.split(", ") if aid not in ("", *_PRACTICE)]

    @property
    def contest(self) -> tuple[str, int, str, str]:
        """Games compete for a best only with those that agree in this."""
        return self.mode, self.chutes, self.dealer, self.rules


_STORED_TYPES = [str if kind is str else int for kind in GameRecord.__annotations__.values()]


def checked_record(values: Sequence[Any]) -> GameRecord:
    """Raises ValueError unless the stored values could be a game's."""
    if len(values) == len(_STORED_TYPES) and all(map(isinstance, values, _STORED_TYPES)):
        game = GameRecord(*values)
        if (
            all(value.isprintable() for value in game if isinstance(value, str))
            and datetime.fromisoformat(game.date).tzinfo
            and Mode(game.mode)
            and game.dealer in Dealer.__members__
            and game.rules_from in (OURS, LEARNED, ALTERED)
        ):
            return game._replace(jokers=bool(game.jokers))
    raise ValueError("not a game")


def record_of(table: Table, name: str, date: datetime, look: str, storage: Storage) -> GameRecord:
    """The record of a finished game. The table does not know the daily's date or the aids."""
    game = table.game
    return GameRecord(
        id=name,
        date=date.astimezone().isoformat(timespec="seconds"),
        mode=game.mode.value,
        daily="",
        chutes=len(game.chutes),
        dealer=game.dealer.name,
        jokers=game.jokers,
        score=game.score,
        cards=game.dealt,
        hands=len(game.payouts),
        best_hand="" if game.best_hand is None else hand_name(game.best_hand),
        seconds=round(table.ticks_played / TICK_HZ),
        rules=spelled_rules(game.rules, game.dealer),
        rules_from=_source_of(game.rules, game.dealer, look, storage),
        aids="",
    )


def _source_of(rules: Rules, dealer: Dealer, look: str, storage: Storage) -> str:
    spelled = spelled_rules(rules, dealer)
    if spelled == spelled_rules(Rules(), dealer):
        return OURS
    learned = rules_of(look, storage)
    return LEARNED if learned and spelled == spelled_rules(learned, dealer) else ALTERED


def spelled_rules(rules: Rules, dealer: Dealer) -> str:
    """The rules that bear on a game. The other dealers' paces do not."""
    return (
        f"rows {rules.rows}, column {rules.column}, pace {rules.pace(dealer)}, "
        f"after_stop {rules.after_stop}, after_pay {rules.after_pay}, slide {rules.slide}, "
        f"rotation {rules.rotation}"
    )


def bests(games: Sequence[GameRecord]) -> list[GameRecord]:
    """The best standard game of each contest. `games` are newest first; the older wins a tie."""
    rising = sorted(games, key=lambda game: game.score)
    found = {game.contest: game for game in rising if game.standard and game.score}
    return sorted(found.values(), key=lambda g: (g.mode, g.chutes, Dealer[g.dealer], g.rules))
