"""The records as lines of tables, for the console and for the screen."""

from ropo_dos.games.rodeo.saves.record import ALTERED, LEARNED, GameRecord

_LINE = "{:<16} {:<8} {:>6} {:<7} {:>7} {:>5} {:<15} {:<4}"
HEADING = _LINE.format("DATE", "MODE", "CHUTES", "DEALER", "SCORE", "CARDS", "BEST HAND", "NOTE")
_HAND = "{:<21}{:>10}"
HANDS_HEADING = _HAND.format("HAND", "TIMES PAID")
LEGEND = "* altered rules, + aids and P practice take no best.  L learned.  J jokers."


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def hand_line(name: str, count: int) -> str:
    return _HAND.format(name, f"{count:,}" if count else "-")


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
