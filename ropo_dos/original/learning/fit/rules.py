"""Measures the rules that the manual leaves open, such as the depth, the paces and the waits."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ropo_dos.games.rodeo.model.rules import ANY_COLUMN, DEALT, LANDED, LIMITS, Dealer, Rules
from ropo_dos.original.learning.observe.cells import commonest
from ropo_dos.original.learning.observe.following import Deal, SeenGame
from ropo_dos.original.learning.recording import TIMED_CARD, USUAL_CYCLES
from ropo_dos.support.errors import RopoError

_WORDS = {
    "rows": "the depth of a chute",
    **{dealer.name.lower(): f"{dealer.name.title()}'s pace" for dealer in Dealer},
    "after_stop": "the wait after a card stops",
    "after_pay": "the wait after a hand",
    "slide": "the time that a drop takes",
}


class CannotMeasure(RopoError):
    """A rule was not seen, or has a value that our game cannot play."""


def measure_rules(games: Sequence[SeenGame]) -> Rules:
    usual = [game for game in games if game.plan.cycles == USUAL_CYCLES]
    dropped = [(deal, after) for deal, after in _pairs(usual) if deal.dropped]
    stops = [after.appeared - deal.landed for deal, after in dropped if not deal.row]
    pays = [after.appeared - deal.landed for deal, after in dropped if deal.hand]
    depths = [_last_pile(game) + 1 for game in usual if game.toppled]
    measured: dict[str, float | None] = {
        "rows": commonest(depths) if depths else None,
        **{dealer.name.lower(): _pace(usual, dealer) for dealer in Dealer},
        # A card that comes within the same tick has waited for a part of one.
        "after_stop": (median(stops) or 1) if stops else None,
        "after_pay": (median(pays) or 1) if pays else None,
        "slide": _slide(usual),
    }
    rules = Rules(column=_column(usual), rotation=_rotation(usual))
    for name, value in measured.items():
        if value is None:
            raise CannotMeasure(f"{_WORDS[name]} could not be measured")
        if (whole := int(value + 0.5)) not in LIMITS[name]:
            low, high = LIMITS[name][0], LIMITS[name][-1]
            raise CannotMeasure(f"{_WORDS[name]} is {whole}, and our game plays {low} to {high}")
        rules = rules.changed(name, str(whole))
    return rules


def speed_notes(games: Sequence[SeenGame]) -> list[str]:
    usual, faster = (
        _pace([game for game in games if game.plan.cycles == cycles], Dealer.GRANDMA)
        for cycles in (USUAL_CYCLES, 2 * USUAL_CYCLES)
    )
    if not (usual and faster and faster < 0.85 * usual):
        return []
    return [
        "The copy keeps time by a delay loop, so its speed depends on DOSBox's cycles: "
        f"Grandma's pace is {usual:.1f} ticks at {USUAL_CYCLES} and {faster:.1f} at "
        f"{2 * USUAL_CYCLES}. The rules are those at {USUAL_CYCLES}, which is DOSBox's usual speed."
    ]


def _last_pile(game: SeenGame) -> int:
    deal = game.deals[-1]
    return len(deal.board[deal.path[-1].chute][deal.path[-1].column])


def _column(games: Sequence[SeenGame]) -> int | str:
    """A card may have moved before it was first seen, if a key was waiting for it."""
    columns = [deal.path[0].column + 1 for game in games for deal in game.deals]
    usual = commonest(columns)
    return usual if columns.count(usual) > 0.9 * len(columns) else ANY_COLUMN


def _pace(games: Sequence[SeenGame], dealer: Dealer) -> float | None:
    """Ticks to fall one card's height. The first step is left out, as its wait may differ.

    A program that measures the computer as it starts may overshoot, so the fastest start counts.
    """
    paces = []
    for game in games:
        if game.timed_until and game.plan.dealer is dealer and len(game.deals) > TIMED_CARD:
            steps = [at for at in game.deals[TIMED_CARD].path[1:] if at.tick <= game.timed_until]
            if len(steps) > 1 and (rows := steps[-1].top - steps[0].top):
                ticks = steps[-1].tick - steps[0].tick
                paces.append(ticks / rows * game.geometry.chutes.pitch[1])
    return min(paces, default=None)


def _pairs(games: Sequence[SeenGame]) -> Iterator[tuple[Deal, Deal]]:
    """Each card with the next one, while the sound was on. Tones may take time."""
    for game in games:
        for card, (deal, after) in enumerate(pairwise(game.deals)):
            if not deal.switches and not game.switched("s", card):
                yield deal, after


def _slide(games: Sequence[SeenGame]) -> float | None:
    """Only the time in motion counts, since a program may take a while to read the key."""
    speeds = []
    for deal, _ in _pairs(games):
        if deal.dropped and deal.touched:
            start = [at for at in deal.path if at.tick < deal.dropped][-1]
            moves = deal.path[deal.path.index(start) + 1 :]
            rows = deal.path[-1].top - start.top
            if rows > games[0].geometry.entry_rise / 2:
                # The card may take one of its usual steps before the key is read.
                is_sliding = len(moves) > 2 or (
                    len(moves) == 2 and moves[0].top - start.top > rows / 3
                )
                ticks = deal.touched - moves[0].tick + 1 if is_sliding else 0
                speeds.append(ticks / rows)
    return games[0].geometry.entry_rise * median(speeds) if speeds else None


def _rotation(games: Sequence[SeenGame]) -> str:
    votes = {DEALT: 0, LANDED: 0}
    for deal, after in _pairs(games):
        before = (after.path[0].chute - 1) % len(deal.board)
        votes[DEALT] += before == deal.path[0].chute
        votes[LANDED] += bool(deal.place and before == deal.place.chute)
    return max(votes, key=lambda rotation: votes[rotation])
