"""Plays all seven strategies over the same deals, a few hands at a time."""

import numpy as np

from ropo_dos.games.caribstud.model import odds, rules
from ropo_dos.games.caribstud.model.dealer_hands import Whole
from ropo_dos.games.caribstud.model.state import ACE_KING, kind_of
from ropo_dos.games.caribstud.model.strategies import COUNTED, STRATEGIES
from ropo_dos.poker.hands import HAND_SIZE
from ropo_dos.poker.shoe import Shoe

NAMES = tuple(STRATEGIES)
STAKE = rules.CHIPS  # Each strategy starts with this bankroll, and then plays on credit.

_HANDS_A_STEP = 250


class Trial:
    """The jackpot stays at its floor, where its worth is known exactly."""

    def __init__(self, shoe: Shoe, hands: int, ante: int) -> None:
        self._shoe = shoe
        self.ante, self.jackpot = ante, False  # Changing these needs no new cards.
        self.restart(hands)

    def restart(self, hands: int) -> None:
        self.hands, self.played = hands, 0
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

    def bankroll(self, name: str) -> Whole:
        """In dollars, at the start and after each hand so far."""
        won = self.ante * self._antes[: self.played + 1, NAMES.index(name)]
        return STAKE + won + self.jackpot * self._awards[: self.played + 1]

    def expected(self, name: str, hands: int) -> float:
        """The bankroll after so many hands, averaged over every possible run of cards."""
        each = self.jackpot * COUNTED.jackpot_dollars - self.ante * COUNTED.house_edge(name)
        return STAKE + hands * each

    def _play(self) -> None:
        cards = self._shoe.deal_from_one_deck(2 * HAND_SIZE)
        player, dealer, up = cards[:HAND_SIZE], cards[HAND_SIZE:], cards[HAND_SIZE]
        result = rules.settle(player, dealer, 1, True, rules.JACKPOT_FLOOR)
        hand, won = result.player, result.net - result.award
        worth_a_bet = hand >= rules.LOWEST_QUALIFIER
        if kind_of(hand) == ACE_KING:  # No other hand needs the count.
            worth_a_bet = odds.advantage(player, up) > 0
            self._counted_against.add(up.rank)
        bets = [rule(hand, up.rank) if rule else worth_a_bet for _, _, rule in STRATEGIES.values()]
        gains = [won if bet else odds.DROP for bet in bets]
        self._antes[self.played + 1] = self._antes[self.played] + gains
        self._awards[self.played + 1] = self._awards[self.played] + result.award
        self.played += 1
