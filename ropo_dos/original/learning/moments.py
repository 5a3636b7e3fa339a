"""Picks out of a visit the frames that are worth explaining, and states the facts of each."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from ropo_dos.games.rodeo.game import Place
from ropo_dos.games.rodeo.laid import FALLING, Laid, resting_cards
from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import Facts, Value
from ropo_dos.games.rodeo.look.painting import ledger_facts
from ropo_dos.games.rodeo.rules import CHUTE_WIDTH, RATES, hand_name
from ropo_dos.original.learning.cells import Mask, differ, is_blank, rectangle
from ropo_dos.original.learning.following import Deal, Follower, Sighting
from ropo_dos.original.learning.navigation import squeezed
from ropo_dos.original.learning.visits import Visit
from ropo_dos.original.probe.machine import Frame

_SHORTEST_MESSAGE = 4  # ticks


def follower_of(visit: Visit) -> Follower:
    assert visit.follower  # A visit has one from the moment that it starts.
    return visit.follower


def table_facts(visit: Visit, card: int, at: Sighting | None = None) -> dict[str, Value]:
    """The facts as a card appears, or when it has been steered to `at`."""
    plan, deal = visit.plan, visit.deals[card]
    paid = [(index, each.hand) for index, each in enumerate(visit.deals[:card]) if each.hand]
    score = sum(RATES[hand] for _, hand in paid) * plan.dealer
    at = at or deal.path[0]
    facts: dict[str, Value] = {
        "chutes": plan.chutes,
        "dealer": plan.dealer.name,
        "help": visit.switched("h", card),
        "sound": not visit.switched("s", card),
        "score": score,
        "cards": card + 1,
        "hands": len(paid),
        "dealt_to": deal.path[0].chute + 1,
        "chute": at.chute + 1,
        "column": at.column + 1,
        **(ledger_facts(plan.entries, score) if plan.entries is not None else {}),
    }
    if paid:
        index, hand = paid[-1]
        since = model.NEXT_CARD if index == card - 1 else model.LATER
        facts |= {"hand": hand_name(hand), "points": RATES[hand] * plan.dealer, "since": since}
    return facts


def paying_facts(visit: Visit, card: int) -> Facts:
    """The facts while the hand that this card made is being paid."""
    before, after = (
        table_facts(visit, card, visit.deals[card].path[-1]),
        table_facts(visit, card + 1),
    )
    unchanged = {name: before[name] for name in ("cards", "dealt_to", "chute", "column")}
    return {**after, **unchanged, "since": model.PAYING}


def end_facts(visit: Visit) -> Facts:
    facts = table_facts(visit, len(visit.deals) - 1, visit.deals[-1].path[-1])
    return {**facts, "quit": not visit.toppled}


def cards_in_view(visit: Visit, deal: Deal, at: Sighting, state: str = FALLING) -> list[Laid]:
    floor = follower_of(visit).corner(at.chute, at.column, 0)[1]
    card = Laid(deal.card, Place(at.chute, at.column, 0), state, at.top - floor)
    return [*resting_cards(deal.board), card]


def covered(visit: Visit, cards: Sequence[Laid]) -> Mask:
    """The cells that these cards may be hiding."""
    follower = follower_of(visit)
    (width, height), slack = follower.site.chutes.card, follower.site.slack
    mask = rectangle(0, 0, 0, 0)
    for _, place, _, lowered in cards:
        left, top = follower.corner(place.chute, place.column, place.level)
        mask |= rectangle(left - slack, top + lowered, width + 2 * slack, height)
    return mask


def chute_area(visit: Visit) -> Mask:
    """The chutes with their walls and floor, and all that is above them."""
    follower = follower_of(visit)
    left, floor = follower.corner(0, 0, 0)
    right = follower.corner(follower.count - 1, CHUTE_WIDTH, 0)[0]
    return rectangle(left - 2, 0, right - left + 4, floor + follower.site.chutes.card[1] + 1)


def paid_cards(visit: Visit) -> Iterator[tuple[int, list[Frame]]]:
    """Each card that made a hand, with the frames from its landing to the next card."""
    for card, (deal, following) in enumerate(zip(visit.deals, visit.deals[1:], strict=False)):
        if deal.hand and (film := visit.film[landing_tick(deal) : following.appeared]):
            yield card, film


def landing_tick(deal: Deal) -> int:
    return deal.touched or deal.dropped or deal.path[-1].tick


def lasting(film: Sequence[Frame]) -> list[tuple[int, Frame]]:
    """Each different page, with the number of ticks for which it was shown in all."""
    ordered = sorted(film, key=lambda frame: frame.cells.tobytes())
    pages = (list(same) for _, same in groupby(ordered, lambda frame: frame.cells.tobytes()))
    return [(len(same), same[0]) for same in pages]


def next_scene(visit: Visit) -> Frame | None:
    return visit.ending.prompts[0][1] if visit.ending.prompts else visit.ending.ledger


def parting(visit: Visit) -> Frame | None:
    """What the copy shows between the end of a game and the next scene, if anything."""
    following = next_scene(visit)
    if visit.ended is None or following is None:
        return None
    table = visit.film[visit.ended]
    new = differ(following.cells, table.cells)
    candidates = []
    for ticks, frame in lasting(visit.film[visit.ended : following.tick]):
        changed = differ(frame.cells, table.cells)
        says_over = squeezed(frame).count("OVER") > squeezed(table).count("OVER")
        is_next = (new & ~differ(frame.cells, following.cells)).sum() > 0.8 * new.sum()
        has_words = np.any(changed & ~is_blank(frame.cells) & settled(visit))
        is_table = changed.mean() < 0.4
        if ticks >= _SHORTEST_MESSAGE and not is_next and has_words and (says_over or is_table):
            candidates.append((says_over, ticks, frame.tick))
    return visit.film[max(candidates)[-1]] if candidates else None


def settled(visit: Visit) -> Mask:
    """All cells but those in which the last card may have taken one more step after Esc."""
    follower, ended = follower_of(visit), visit.ended or 0
    at = [sighting for sighting in visit.deals[-1].path if sighting.tick <= ended][-1]
    chutes, left = follower.site.chutes, follower.corner(at.chute, at.column, 0)[0]
    slack, height = follower.site.slack, 0 if visit.toppled else chutes.card[1] + chutes.fall
    return ~rectangle(left - slack, at.top, chutes.card[0] + 2 * slack, height)
