"""Picks out of a game the frames that are worth explaining, and states the facts of each."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import Facts, Value
from ropo_dos.games.rodeo.look.painting import ledger_facts
from ropo_dos.games.rodeo.model.game import Place
from ropo_dos.games.rodeo.model.laid import FALLING, Laid, resting_cards
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, RATES, hand_name
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe.cells import Mask, differ, is_blank, rectangle, squeezed
from ropo_dos.original.learning.observe.following import Deal, SeenGame, Sighting

_SHORTEST_MESSAGE = 4  # ticks


def table_facts(game: SeenGame, card: int, at: Sighting | None = None) -> dict[str, Value]:
    """The facts as a card appears, or when it has been steered to `at`."""
    plan, deal = game.plan, game.deals[card]
    paid = [(index, each.hand) for index, each in enumerate(game.deals[:card]) if each.hand]
    score = sum(RATES[hand] for _, hand in paid) * plan.dealer
    at = at or deal.path[0]
    facts: dict[str, Value] = {
        "chutes": plan.chutes,
        "dealer": plan.dealer.name,
        "help": game.switched("h", card),
        "sound": not game.switched("s", card),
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


def paying_facts(game: SeenGame, card: int) -> Facts:
    """The facts while the hand that this card made is being paid."""
    before, after = (
        table_facts(game, card, game.deals[card].path[-1]),
        table_facts(game, card + 1),
    )
    unchanged = {name: before[name] for name in ("cards", "dealt_to", "chute", "column")}
    return {**after, **unchanged, "since": model.PAYING}


def end_facts(game: SeenGame) -> Facts:
    facts = table_facts(game, len(game.deals) - 1, game.deals[-1].path[-1])
    return {**facts, "quit": not game.toppled}


def cards_in_view(game: SeenGame, deal: Deal, at: Sighting, state: str = FALLING) -> list[Laid]:
    floor = game.corner(at.chute, at.column, 0)[1]
    card = Laid(deal.card, Place(at.chute, at.column, 0), state, at.top - floor)
    return [*resting_cards(deal.board), card]


def covered(game: SeenGame, cards: Sequence[Laid]) -> Mask:
    """The cells that these cards may be hiding."""
    (width, height), slack = game.geometry.chutes.card, game.geometry.slack
    mask = rectangle(0, 0, 0, 0)
    for _, place, _, lowered in cards:
        left, top = game.corner(place.chute, place.column, place.level)
        mask |= rectangle(left - slack, top + lowered, width + 2 * slack, height)
    return mask


def chute_area(game: SeenGame) -> Mask:
    """The chutes with their walls and floor, and all that is above them."""
    left, floor = game.corner(0, 0, 0)
    right = game.corner(game.plan.chutes - 1, CHUTE_WIDTH, 0)[0]
    return rectangle(left - 1, 0, right - left + 3, floor + game.geometry.chutes.card[1] + 1)


def paid_cards(game: SeenGame) -> Iterator[tuple[int, list[Frame]]]:
    """Each card that made a hand, with the frames from its landing to the next card."""
    for card, (deal, following) in enumerate(zip(game.deals, game.deals[1:], strict=False)):
        if deal.hand and (film := game.film[deal.landed : following.appeared]):
            yield card, film


def lasting(film: Sequence[Frame]) -> list[tuple[int, Frame]]:
    """Each different page, with the number of ticks for which it was shown in all."""
    ordered = sorted(film, key=lambda frame: frame.cells.tobytes())
    pages = (list(same) for _, same in groupby(ordered, lambda frame: frame.cells.tobytes()))
    return [(len(same), same[0]) for same in pages]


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
    for ticks, frame in lasting(game.film[game.ended : following.tick]):
        changed = differ(frame.cells, table.cells)
        says_over = squeezed(frame).count("OVER") > squeezed(table).count("OVER")
        is_next = (new & ~differ(frame.cells, following.cells)).sum() > 0.8 * new.sum()
        has_words = np.any(changed & ~is_blank(frame.cells) & settled(game))
        is_table = changed.mean() < 0.4
        if ticks >= _SHORTEST_MESSAGE and not is_next and has_words and (says_over or is_table):
            candidates.append((says_over, ticks, frame.tick))
    return game.film[max(candidates)[-1]] if candidates else None


def settled(game: SeenGame) -> Mask:
    """All cells but those in which the last card may have taken one more step after Esc."""
    ended = game.ended or 0
    at = [sighting for sighting in game.deals[-1].path if sighting.tick <= ended][-1]
    chutes, left = game.geometry.chutes, game.corner(at.chute, at.column, 0)[0]
    slack, height = game.geometry.slack, 0 if game.toppled else chutes.card[1] + chutes.fall
    return ~rectangle(left - slack, at.top, chutes.card[0] + 2 * slack, height)
