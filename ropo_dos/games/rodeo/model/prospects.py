"""What an unfinished row can be expected to pay, if each missing card is the best of some draws.

All of it is in whole numbers, so that the champion plays the same game on every platform.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, RATES, paying_hand
from ropo_dos.poker.cards import ACE, DECK, JACK, RANKS, SUITS, Card
from ropo_dos.poker.hands import Category

POINT = 100  # Worth is counted in hundredths of a point at Grandma's rates.

_STRAIGHTS = [{rank if rank > 1 else ACE for rank in range(low, low + 5)} for low in range(1, 11)]
_LOW_STAND_INS = (2, 7, 8, 9, 10)  # No straight has a two with a seven or a jack.


class Shape(NamedTuple):
    """All that matters about a row. Rows with the same prospects share one, so there are few."""

    ranks: tuple[int, ...]
    suited: bool


class Outlook(NamedTuple):
    draws: int  # Each missing card is taken to be the best of so many.
    dead_row: int  # This is the cost of a full row that does not pay.


def study() -> Iterator[None]:
    """A job's steps, which list every shape. Otherwise the first `worth` takes a frame."""
    shapes = {shape_of(())}
    for _ in range(CHUTE_WIDTH):
        following = set[Shape]()
        for shape in shapes:
            following.update(made for made, _ in _following(shape))
            yield
        shapes = following


def shape_of(row: Sequence[Card]) -> Shape:
    ranks = tuple(sorted([card.rank for card in row]))
    return _shape(ranks, len({card.suit for card in row}) <= 1)


@cache
def _shape(ranks: tuple[int, ...], suited: bool) -> Shape:
    distinct = set(ranks)
    if len(distinct) == len(ranks) and any(distinct <= straight for straight in _STRAIGHTS):
        return Shape(ranks, suited)
    low, high = iter(_LOW_STAND_INS), iter(range(JACK, ACE + 1))
    stand_ins: list[int] = []
    for rank in sorted(distinct, key=ranks.count):
        stand_ins += [next(high if rank >= JACK else low)] * ranks.count(rank)
    return Shape(tuple(sorted(stand_ins)), suited)


@lru_cache(maxsize=50_000)
def worth(shape: Shape, outlook: Outlook) -> int:
    if len(shape.ranks) == CHUTE_WIDTH:
        hand = _hand(shape)
        return -outlook.dead_row if hand is None else RATES[hand] * POINT
    total = sum(ways * value for value, _, ways in _best_draws(shape, outlook))
    return int(total // len(DECK) ** outlook.draws)


def aim(shape: Shape, outlook: Outlook) -> Category | None:
    """The hand from which most of the row's expected pay comes."""
    shares = _shares(shape, outlook)
    return max(shares, key=shares.__getitem__, default=None)


@lru_cache(maxsize=5000)
def _shares(shape: Shape, outlook: Outlook) -> Counter[Category]:
    if len(shape.ranks) == CHUTE_WIDTH:
        hand = _hand(shape)
        return Counter({} if hand is None else {hand: RATES[hand]})
    shares = Counter[Category]()
    for _, following, ways in _best_draws(shape, outlook):
        for hand, share in _shares(following, outlook).items():
            shares[hand] += share * ways
    return shares


def _best_draws(shape: Shape, outlook: Outlook) -> list[tuple[int, Shape, int]]:
    """Each shape that a card can make, with its worth and the ways in which it is the best draw."""
    ranked = sorted((worth(made, outlook), made, cards) for made, cards in _following(shape))
    draws, worse = [], 0
    for value, made, cards in ranked:
        draws.append((value, made, (worse + cards) ** outlook.draws - worse**outlook.draws))
        worse += cards
    return draws


@cache
def _following(shape: Shape) -> list[tuple[Shape, int]]:
    """Each shape that one more card can make, and how many cards of a deck make it."""
    in_suit = len(SUITS) if not shape.ranks else int(shape.suited)
    made = Counter[Shape]()
    for rank in RANKS:
        ranks = tuple(sorted((*shape.ranks, rank)))
        for suited, cards in ((True, in_suit), (False, len(SUITS) - in_suit)):
            if cards:
                made[_shape(ranks, suited)] += cards
    return list(made.items())


@cache
def _hand(shape: Shape) -> Category | None:
    suits = "SSSSS" if shape.suited else "HSSSS"
    return paying_hand([Card(*card) for card in zip(shape.ranks, suits, strict=True)])
