"""Plays all seven strategies over the same deals, a few hands at a time."""

import numpy as np

from ropo_dos.games.caribstud.model import odds, rules, strategies
from ropo_dos.games.caribstud.model.dealer_hands import Whole
from ropo_dos.games.caribstud.model.state import ACE_KING, kind_of
from ropo_dos.poker.hands import HAND_SIZE
from ropo_dos.poker.shoe import Shoe

NAMES = tuple(strategies.DESCRIPTIONS)
STAKE = rules.CHIPS  # Each strategy starts with this bankroll, and then plays on credit.

_HANDS_A_STEP = 250


class Trial:
    """The jackpot stays at its floor, where its worth is known exactly."""

    def __init__(self, shoe: Shoe, hands: int) -> None:
        self.hands, self.played = hands, 0
        self._shoe = shoe
        # These are the totals after each hand. Every strategy bets the hands that the jackpot pays.
        self._antes = np.zeros((hands + 1, len(NAMES)), np.int64)
        self._awards = np.zeros(hands + 1, np.int64)
        self._counted_against: set[int] = set()

    @property
    def running(self) -> bool:
        return self.played < self.hands

    def step(self) -> None:
        """Play as many hands as fit well within a tick."""
        known = len(self._counted_against)
        for _ in range(min(_HANDS_A_STEP, self.hands - self.played, self.hands // 25)):
            self._play()
            if len(self._counted_against) > known:  # The first count against a rank is slow.
                return

    def bankroll(self, name: str, ante: int, jackpot: bool) -> Whole:
        """In dollars, at the start and after each hand so far."""
        end = self.played + 1
        return STAKE + ante * self._antes[:end, NAMES.index(name)] + jackpot * self._awards[:end]

    def _play(self) -> None:
        cards = self._shoe.deal_from_one_deck(2 * HAND_SIZE)
        player, dealer = cards[:HAND_SIZE], cards[HAND_SIZE:]
        result = rules.settle(player, dealer, 1, True, rules.JACKPOT_FLOOR)
        if kind_of(result.player) == ACE_KING:
            self._counted_against.add(dealer[0].rank)
        won = rules.antes_won(result.outcome, result.player.category)
        bets = strategies.choices(player, result.player, dealer[0])
        gains = [won if bets[name] else odds.DROP for name in NAMES]
        self._antes[self.played + 1] = self._antes[self.played] + gains
        self._awards[self.played + 1] = self._awards[self.played] + result.award
        self.played += 1


def expected(name: str, ante: int, jackpot: bool, hands: int) -> float:
    """The bankroll after so many hands, averaged over every possible run of cards."""
    counted = strategies.COUNTED
    return STAKE + hands * (jackpot * counted.jackpot_dollars - ante * counted.house_edge(name))
