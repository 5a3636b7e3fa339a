"""Picks out of a game the frames that are worth explaining, and states the facts of each."""

from collections.abc import Sequence

from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import Facts, Spot, Value
from ropo_dos.games.rodeo.look.painting import ledger_facts
from ropo_dos.games.rodeo.model.laid import resting_cards
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, hand_name
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe.cells import (
    Mask,
    differ,
    group_by,
    is_blank,
    rectangle,
    squeezed,
    union,
)
from ropo_dos.original.learning.observe.following import Deal, SeenGame, Sighting

_SHORTEST_MESSAGE = 4  # A page must last for so many ticks to count as a message.


def table_facts(deal: Deal, at: Sighting | None = None) -> dict[str, Value]:
    """The facts as a card appears, or when it has been steered to `at`."""
    game, plan = deal.game, deal.game.plan
    paid = [earlier for earlier in game.deals[: deal.number] if earlier.hand]
    score = sum(earlier.points for earlier in paid)
    at = at or deal.path[0]
    facts: dict[str, Value] = {
        "chutes": plan.chutes,
        "dealer": plan.dealer.name,
        "help": game.switched("h", deal.number),
        "sound": not game.switched("s", deal.number),
        "score": score,
        "cards": deal.number + 1,
        "hands": len(paid),
        "dealt_to": deal.path[0].chute + 1,
        "chute": at.chute + 1,
        "column": at.column + 1,
        **(ledger_facts(plan.entries, score) if plan.entries is not None else {}),
    }
    if paid and paid[-1].hand:
        since = model.NEXT_CARD if paid[-1].following is deal else model.LATER
        facts |= {"hand": hand_name(paid[-1].hand), "points": paid[-1].points, "since": since}
    return facts


def paying_facts(deal: Deal) -> Facts:
    """The facts while the hand that this card made is being paid."""
    before = table_facts(deal, deal.path[-1])
    unchanged = {name: before[name] for name in ("cards", "dealt_to", "chute", "column")}
    return {**table_facts(deal.following), **unchanged, "since": model.PAYING}


def end_facts(game: SeenGame) -> Facts:
    last = game.deals[-1]
    return {**table_facts(last, last.path[-1]), "quit": not game.toppled}


def covered(deal: Deal, sightings: Sequence[Sighting]) -> Mask:
    """The cells that may be hidden by the cards at rest, or by this card where it was sighted."""
    game, height = deal.game, deal.game.geometry.chutes.card[1]
    corners = [game.corner(*laid.place) for laid in resting_cards(deal.board)]
    corners += [(at.left, at.top) for at in sightings]
    return union([_card_wide(game, corner, height) for corner in corners])


def settled(game: SeenGame) -> Mask:
    """All cells but those in which the last card may have taken one more step after Esc."""
    at, chutes = game.deals[-1].seen_by(game.ended or 0), game.geometry.chutes
    height = 0 if game.toppled else chutes.card[1] + chutes.fall
    return ~_card_wide(game, (at.left, at.top), height)


def _card_wide(game: SeenGame, corner: Spot, height: int) -> Mask:
    (left, top), slack = corner, game.geometry.slack
    return rectangle(left - slack, top, game.geometry.chutes.card[0] + 2 * slack, height)


def chute_area(game: SeenGame) -> Mask:
    """The chutes with their walls and floor, and all that is above them."""
    left, floor = game.corner(0, 0)
    right = game.corner(game.plan.chutes - 1, CHUTE_WIDTH)[0]
    return rectangle(left - 1, 0, right - left + 3, floor + game.geometry.chutes.card[1] + 1)


def same_pages(film: Sequence[Frame]) -> list[list[Frame]]:
    """The frames that show each different page."""
    pages = group_by(film, lambda frame: frame.cells.tobytes())
    return sorted(pages, key=lambda same: same[0].cells.tobytes())


def next_scene(game: SeenGame) -> Frame | None:
    return game.prompts[0][1] if game.prompts else game.ledger


def game_over(game: SeenGame) -> Frame | None:
    """What the copy shows between the end of a game and the next scene, if anything."""
    following = next_scene(game)
    if game.ended is None or following is None:
        return None
    table = game.film[game.ended]
    new = differ(following.cells, table.cells)
    candidates = []
    for same in same_pages(game.film[game.ended : following.tick]):
        ticks, frame = len(same), same[0]
        changed = differ(frame.cells, table.cells)
        says_over = squeezed(frame).count("OVER") > squeezed(table).count("OVER")
        is_next = (new & ~differ(frame.cells, following.cells)).sum() > 0.8 * new.sum()
        has_words = (changed & ~is_blank(frame.cells) & settled(game)).any()
        is_table = changed.mean() < 0.4
        if ticks >= _SHORTEST_MESSAGE and not is_next and has_words and (says_over or is_table):
            candidates.append((says_over, ticks, frame.tick))
    return game.film[max(candidates)[-1]] if candidates else None
