"""Chooses where to put each card, so as to see as many kinds of paid hand as it can."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ropo_dos.games.rodeo.model.game import Chute
from ropo_dos.games.rodeo.model.rules import hand_name, paying_hand
from ropo_dos.poker.cards import ACE, JACK, Card
from ropo_dos.poker.hands import HAND_SIZE, Category, rank_hand

Wishes = Mapping[str, float]  # This says how much each hand is wanted, by its name.
# The manual pays nothing for this hand, and the check must see that the copy agrees.
LOW_PAIR = "LOW PAIR"

# The sizes of the groups of equal rank that a hand needs.
_GROUPS = {
    Category.FOUR_OF_A_KIND: (4,),
    Category.FULL_HOUSE: (3, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.TWO_PAIR: (2, 2),
}
# A rough chance of getting one more of the cards that a hand needs, given a choice of rows.
_SUIT_CHANCE, _RUN_CHANCE, _RANK_CHANCE = 0.5, 0.42, 0.33
_HEIGHT_COST = 0.012


def choose_column(
    board: Sequence[Chute], card: Card, start: tuple[int, int], wishes: Wishes, fill_rows: bool
) -> tuple[int, int]:
    """The best chute and column. Of those that are equally good, the nearest to `start`."""

    def merit(target: tuple[int, int]) -> tuple[float, int]:
        chute, column = target
        level = len(board[chute][column])
        row = [pile[level] for pile in board[chute] if len(pile) > level]
        gain = _promise([*row, card], wishes) - _promise(row, wishes)
        if len(row) == HAND_SIZE - 1 and not fill_rows:
            gain = -100
        keys = (chute - start[0]) % len(board) + abs(column - start[1])
        return round(gain - _HEIGHT_COST * level**2, 6), -keys

    targets = [(chute, column) for chute in range(len(board)) for column in range(HAND_SIZE)]
    return max(targets, key=merit)


def _promise(row: Sequence[Card], wishes: Wishes) -> float:
    """What a row may come to be worth."""
    if len(row) == HAND_SIZE:
        if hand := paying_hand(row):
            return wishes[hand_name(hand)]
        return wishes.get(LOW_PAIR, -0.1) if rank_hand(row)[0] is Category.PAIR else -0.1
    paying = (wishes[hand_name(hand)] * chance for hand, chance in _chances(row).items())
    return max(wishes.get(LOW_PAIR, 0) * _low_pair_chance(row), *paying)


def _low_pair_chance(row: Sequence[Card]) -> float:
    pairs = len(row) - len({card.rank for card in row})
    is_low = all(card.rank < JACK for card in row)
    return (pairs + len(row)) / (2 * HAND_SIZE) if is_low and pairs <= 1 else 0.0


def _chances(row: Sequence[Card]) -> dict[Category, float]:
    room, ranks = HAND_SIZE - len(row), Counter(card.rank for card in row)
    sizes = [*sorted(ranks.values(), reverse=True), 0, 0]
    missing = {
        hand: sum(max(want - have, 0) for want, have in zip(groups, sizes, strict=False))
        for hand, groups in _GROUPS.items()
    }
    high = max((count for rank, count in ranks.items() if rank >= JACK), default=0)
    missing[Category.PAIR] = max(2 - high, 0)
    # A hand that is certain is still not paid, so it counts for a little less.
    chances = {
        hand: 0.8 * _RANK_CHANCE**count if count <= room else 0.0 for hand, count in missing.items()
    }
    if len({card.suit for card in row}) <= 1:
        chances[Category.FLUSH] = _SUIT_CHANCE**room
    runs = (set(ranks), {1 if rank == ACE else rank for rank in ranks})
    if sizes[0] <= 1 and any(max(run, default=0) - min(run, default=0) < HAND_SIZE for run in runs):
        chances[Category.STRAIGHT] = _RUN_CHANCE**room
    return chances
