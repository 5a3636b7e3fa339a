"""The player's money, open hand and statistics, and how a hand changes them."""

from dataclasses import dataclass, field
from typing import Annotated

from ropo_dos.games.caribstud.model import rules
from ropo_dos.games.caribstud.model.rules import ANTES, CHIPS, JACKPOT_FLOOR, Outcome, Result
from ropo_dos.poker.cards import Card, check_one_deck
from ropo_dos.poker.hands import HAND_SIZE, Category, Ranking
from ropo_dos.poker.shoe import Shoe

ACE_KING, NOTHING = "ACE-KING", "NOTHING"
MOST_MISTAKES = 100  # So many are kept for review.
COUNTS = range(10**18)  # A saved number must be one of these, unless its type gives another range.


def kind_of(hand: Ranking) -> str:
    if hand.category > Category.HIGH_CARD:
        return hand.category.label
    return ACE_KING if hand >= rules.LOWEST_QUALIFIER else NOTHING


@dataclass
class Statistics:
    dropped: int = 0
    won: int = 0  # This includes hands in which the dealer did not qualify.
    lost: int = 0
    tied: int = 0
    graded: int = 0  # This counts decisions made with the trainer or the quiz on.
    mistakes: int = 0
    mistake_cost: int = 0  # This is dollars times odds.DEALER_HANDS, which keeps it exact.
    player: dict[str, int] = field(default_factory=dict)
    dealer: dict[str, int] = field(default_factory=dict)

    @property
    def played(self) -> int:
        return self.won + self.lost + self.tied

    def count(self, result: Result) -> None:
        self.dropped += result.outcome is Outcome.DROPPED
        self.won += result.outcome in (Outcome.WON, Outcome.NOT_QUALIFIED)
        self.lost += result.outcome is Outcome.LOST
        self.tied += result.outcome is Outcome.TIED
        for kinds, hand in ((self.player, result.player), (self.dealer, result.dealer)):
            kinds[kind_of(hand)] = kinds.get(kind_of(hand), 0) + 1


@dataclass(frozen=True)
class Hand:
    player: tuple[Card, ...]
    dealer: tuple[Card, ...]  # The first is face up.

    def __post_init__(self) -> None:
        check_one_deck(self.player + self.dealer)


@dataclass(frozen=True)
class Decision:
    """What the player saw, and chose."""

    player: tuple[Card, ...]
    up: Card
    bet: bool

    def __post_init__(self) -> None:
        check_one_deck((*self.player, self.up))


@dataclass
class State:
    bankroll: int = CHIPS
    # The buy-in is the chips bought, less the chips cashed.
    buy_in: Annotated[int, range(-COUNTS.stop, COUNTS.stop)] = CHIPS
    jackpot: Annotated[int, COUNTS[JACKPOT_FLOOR:]] = JACKPOT_FLOOR
    ante: Annotated[int, ANTES] = ANTES[0]
    hand: Hand | None = None  # While there is one, the ante is on the table.
    trainer: bool = False
    sound: bool = True
    statistics: Statistics = field(default_factory=Statistics)
    quiz: bool = False
    sort: bool = False
    mistakes: list[Decision] = field(default_factory=list)  # The newest comes first.
    best_streak: int = 0  # This counts right answers in the drill.

    def __post_init__(self) -> None:
        del self.mistakes[MOST_MISTAKES:]

    @property
    def winnings(self) -> int:
        return self.bankroll + (self.ante if self.hand else 0) - self.buy_in

    @property
    def dealt(self) -> int:
        return self.statistics.dropped + self.statistics.played + bool(self.hand)

    @property
    def needed(self) -> int:
        """A deal needs enough for the ante and the bet."""
        return self.ante * (1 + rules.BET_ANTES)

    def deal(self, shoe: Shoe) -> None:
        cards = tuple(shoe.deal_from_one_deck(2 * HAND_SIZE))
        self.hand = Hand(cards[:HAND_SIZE], cards[HAND_SIZE:])
        self.bankroll -= self.ante
        self.jackpot += 1

    def decide(self, hand: Hand, bet: bool) -> Result:
        result = rules.settle(hand.player, hand.dealer, self.ante, bet, self.jackpot)
        self.bankroll += self.ante + result.net
        self.jackpot = max(self.jackpot - result.award, JACKPOT_FLOOR)
        self.statistics.count(result)
        self.hand = None
        return result

    def keep_mistake(self, mistake: Decision) -> None:
        self.mistakes = [mistake, *self.mistakes][:MOST_MISTAKES]

    def reset_statistics(self) -> None:
        """The chips in hand become the buy-in, so winnings start again from nothing."""
        self.buy_in += self.winnings
        self.statistics = Statistics()
