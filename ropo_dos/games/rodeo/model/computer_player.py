"""A computer player with a person's reaction times. It sees only what is on the table."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, RATES, paying_hand
from ropo_dos.pc.events import DOWN, LEFT, RIGHT, UP
from ropo_dos.poker.cards import JOKER, RANKS, Card


class Reflexes(NamedTuple):
    """The least and the most ticks that each thing takes. A tick is 55 ms."""

    look: tuple[int, int] = (7, 12)  # from a card's appearance to the first key
    press: tuple[int, int] = (2, 4)  # from one key to the next


_CHOICE = 3  # A row is valued as if each card for it could be picked from so many.
_HEIGHT_COST, _ENTRY_COST, _KEY_COST, _DEAD_ROW_COST = 0.012, 0.015, 0.004, 0.25


class ComputerPlayer:
    def __init__(self, game: Game, seed: int, reflexes: Reflexes | None = None) -> None:
        self._game, self._reflexes = game, reflexes or Reflexes()
        self._random = random.Random(seed)
        self._card_number = 0
        self._wait = 0

    def key(self) -> str | None:
        """Call this after each tick. It returns the key that the player presses now, if any."""
        game = self._game
        if game.falling is None or game.sliding:
            return None
        if game.dealt != self._card_number:
            self._card_number, self._wait = game.dealt, self._ticks(self._reflexes.look)
        if self._wait:
            self._wait -= 1
            return None
        self._wait = self._ticks(self._reflexes.press) - 1
        card = game.falling
        keys, _, _ = max(self._routes(), key=lambda route: self._worth(card, *route))
        return keys[0] if keys else DOWN

    def _ticks(self, span: tuple[int, int]) -> int:
        return span[0] + int(self._random.random() * (span[1] - span[0] + 1))

    def _routes(self) -> Iterator[tuple[list[str], int, int]]:
        """The fewest keys to each chute and column that the card can reach before it stops."""
        game = self._game
        between_keys = sum(self._reflexes.press) / 2
        routes: list[tuple[list[str], int, int]] = [([], game.place.chute, game.place.column)]
        seen = {routes[0][1:]}
        for keys, chute, column in routes:
            yield keys, chute, column
            steps = (len(keys) * between_keys + game.pace - game.countdown) // game.pace
            level = game.place.level - steps
            if level < len(game.chutes[chute][column]):
                continue
            following = (chute + 1) % len(game.chutes)
            moves = {LEFT: (chute, column - 1), RIGHT: (chute, column + 1), UP: (following, column)}
            for key, to in moves.items():
                inside = 0 <= to[1] < CHUTE_WIDTH
                if inside and to not in seen and len(game.chutes[to[0]][to[1]]) <= level:
                    seen.add(to)
                    routes.append(([*keys, key], *to))

    def _worth(self, card: Card, keys: list[str], chute: int, column: int) -> float:
        piles, rules = self._game.chutes[chute], self._game.rules
        level = len(piles[column])
        if card == JOKER:
            return level
        if level == rules.rows - 1:
            return -100
        row = [pile[level] for pile in piles if len(pile) > level]
        promise = _promise([*row, card])
        worth = promise - _promise(row) - _KEY_COST * len(keys) - _HEIGHT_COST * level**2
        if len(row) == CHUTE_WIDTH - 1:
            worth += _HEIGHT_COST * level**2 + 0.05 if promise else -_DEAD_ROW_COST
        return worth - (_ENTRY_COST * (level + 1) if column + 1 == rules.column else 0)


def _promise(row: Sequence[Card]) -> float:
    ranks = tuple(sorted(card.rank for card in row))
    return _promise_of(ranks, len({card.suit for card in row}) <= 1)


@cache
def _promise_of(ranks: tuple[int, ...], suited: bool) -> float:
    """Roughly the chance that a row will pay, with a little extra for a high rate."""
    if len(ranks) == CHUTE_WIDTH:
        suits = "SSSSS" if suited else "HSSSS"
        hand = paying_hand([Card(*card) for card in zip(ranks, suits, strict=True)])
        return 0 if hand is None else 1 + min(RATES[hand], 50) / 250
    in_suit = 1 if not ranks else 0.25 if suited else 0
    draws = sorted(
        (_promise_of(tuple(sorted((*ranks, rank))), stays_suited), chance / len(RANKS))
        for stays_suited, chance in ((True, in_suit), (False, 1 - in_suit))
        if chance
        for rank in RANKS
    )
    expected = below = 0.0
    for promise, chance in draws:
        expected += promise * ((below + chance) ** _CHOICE - below**_CHOICE)
        below += chance
    return expected
