"""Measures the rules that the manual leaves open, such as the depth, the paces and the waits."""

from collections.abc import Sequence
from statistics import median, mode

from ropo_dos.games.rodeo.model.rules import ANY_COLUMN, DEALT, LANDED, LIMITS, Dealer, Rules
from ropo_dos.original.learning.observe.following import Deal, SeenGame
from ropo_dos.original.learning.recording import TIMED_CARD, USUAL_CYCLES
from ropo_dos.support.errors import RopoError


class CannotMeasure(RopoError):
    """A rule was not seen, or has a value that our game cannot play."""


def measure_rules(games: Sequence[SeenGame]) -> Rules:
    """The games must have been played at the usual cycles."""
    # Tones may take time, so only cards that fell with the sound on are used.
    stopped = [deal for game in games for deal in game.deals[:-1] if deal.is_plain]
    depths = [game.deals[-1].pile_height for game in games if game.toppled]
    measured = [
        ("rows", "the depth of a chute", mode(depths) if depths else None),
        *((d.name.lower(), f"{d.name.title()}'s pace", _pace(games, d)) for d in Dealer),
        ("after_stop", "the wait after a card stops", _wait([d for d in stopped if not d.row])),
        ("after_pay", "the wait after a hand", _wait([d for d in stopped if d.hand])),
        ("slide", "the time that a drop takes", _slide(stopped)),
    ]
    rules = Rules(column=_column(games), rotation=_rotation(stopped))
    for name, words, value in measured:
        if value is None:
            raise CannotMeasure(f"{words} could not be measured")
        whole, limits = int(value + 0.5), LIMITS[name]
        if whole not in limits:
            low, high = limits[0], limits[-1]
            raise CannotMeasure(f"{words} is {whole}, and our game plays {low} to {high}")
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


def _column(games: Sequence[SeenGame]) -> int | str:
    """A card may have moved before it was first seen, if a key was waiting for it."""
    columns = [deal.path[0].column + 1 for game in games for deal in game.deals]
    usual = mode(columns)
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


def _wait(deals: Sequence[Deal]) -> float | None:
    """A card that comes within the same tick has waited for a part of one."""
    waits = [deal.following.appeared - deal.landed for deal in deals if deal.dropped]
    return (median(waits) or 1) if waits else None


def _slide(deals: Sequence[Deal]) -> float | None:
    """Only the time in motion counts, since a program may take a while to read the key."""
    speeds = []
    for deal in deals:
        if deal.dropped and deal.touched:
            start = deal.seen_by(deal.dropped - 1)
            moves = [at for at in deal.path if at.tick >= deal.dropped]
            rows = deal.path[-1].top - start.top
            if rows > deal.game.geometry.entry_rise / 2:
                # The card may take one of its usual steps before the key is read.
                began_fast = moves[0].top - start.top > rows / 3
                is_sliding = len(moves) > 2 or (len(moves) == 2 and began_fast)
                ticks = deal.touched - moves[0].tick + 1 if is_sliding else 0
                speeds.append(ticks / rows)
    return deals[0].game.geometry.entry_rise * median(speeds) if speeds else None


def _rotation(deals: Sequence[Deal]) -> str:
    dealt = landed = 0
    for deal in deals:
        before = (deal.following.path[0].chute - 1) % len(deal.board)
        dealt += before == deal.path[0].chute
        landed += bool(deal.place and before == deal.place.chute)
    return LANDED if landed > dealt else DEALT
