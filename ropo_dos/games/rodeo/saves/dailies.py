"""The daily's history, and the short result that a player can paste to a friend."""

from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS, Mode
from ropo_dos.games.rodeo.saves.record import ALTERED, GameRecord


def result_text(game: GameRecord, par: int | None, buckle: str = "", streak: int = 0) -> str:
    """It suits any game, and gives away no card. Post it in a `Copy` for the clipboard."""
    kind = f"daily {game.daily}" if game.daily else game.mode
    score = [f"{game.score:,} point{'s' * (game.score != 1)}"]
    score += [f"par {par:,} ({100 * game.score // par}%)"] if par else []
    score += [f"{buckle.lower()} buckle"] if buckle else []
    of = f"/{ROUNDUP_CARDS}" if game.mode == Mode.ROUNDUP else ""
    feats = [f"{game.cards}{of} card{'s' * bool(of or game.cards != 1)}"]
    feats += [f"best hand {game.best_hand.lower()}"] if game.best_hand else []
    feats += [f"{streak}-day streak"] if streak > 1 else []
    terms = [f"{game.chutes} chute{'s' * (game.chutes > 1)}", game.dealer.capitalize()]
    marks = {
        "jokers": game.jokers,
        "practice": game.practice,
        "with aids": game.aided,
        "altered rules": game.rules_from == ALTERED,
    }
    terms += [mark for mark, applies in marks.items() if applies]
    return f"Rodeo Poker {kind} ({', '.join(terms)})\n{', '.join(score)}\n{', '.join(feats)}"
