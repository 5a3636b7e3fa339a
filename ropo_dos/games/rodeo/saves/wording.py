"""The records as lines of tables, for the console and for the screen."""

import math
from collections.abc import Mapping

from ropo_dos.games.rodeo.saves.record import ALTERED, LEARNED, GameRecord

_LINE = "{:<16} {:<8} {:>6} {:<7} {:>7} {:>5} {:<15} {:<4}"
HEADING = _LINE.format("DATE", "MODE", "CHUTES", "DEALER", "SCORE", "CARDS", "BEST HAND", "NOTE")
_HAND, _BAR = "{:<21}{:>10}  {}", 42
HANDS_HEADING = _HAND.format("HAND", "TIMES PAID", "").rstrip()
LEGEND = "* altered rules, + aids and P practice take no best.  L learned.  J jokers."


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def hand_lines(counts: Mapping[str, int], bar: str = "■") -> list[str]:
    """Each kind of hand has a bar, which is as long as its share of the commonest."""
    most = max(*counts.values(), 1)
    return [
        _HAND.format(
            name, f"{count:,}" if count else "-", bar * math.ceil(_BAR * count / most)
        ).rstrip()
        for name, count in counts.items()
    ]


def line(game: GameRecord) -> str:
    date, mode = game.date[:16].replace("T", " "), "daily" if game.daily else game.mode
    hand = game.best_hand.replace("BETTER PAIR", "BETTER")
    marks = {
        "*": game.rules_from == ALTERED,
        "+": game.aided,
        "P": game.practice,
        "L": game.rules_from == LEARNED,
        "J": game.jokers,
    }
    note = "".join(mark for mark, applies in marks.items() if applies)
    return _LINE.format(
        date, mode, game.chutes, game.dealer, game.score, game.cards, hand or "-", note
    )
