"""Hands and money in words."""

from fractions import Fraction

from ropo_dos.games.caribstud.model.rules import PAYOUTS, Outcome, Result
from ropo_dos.poker.hands import Category, Ranking

CENT = Fraction(1, 100)
_NAMES = dict(
    enumerate("Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split(), 2)  # noqa: SIM905
)


def dollars(amount: int, signed: bool = False) -> str:
    return f"{'-' if amount < 0 else '+' if signed and amount else ''}${abs(amount):,}"


def cents(amount: Fraction | float, signed: bool = False) -> str:
    return f"{'-' if amount < 0 else '+' if signed and amount else ''}${abs(float(amount)):,.2f}"


def small_sum(amount: Fraction) -> str:
    return cents(amount) if amount >= CENT else "under a cent"


def averages(bet: Fraction, ante: int) -> str:
    """What each choice comes to in dollars, given the bet's worth in antes."""
    betting = f"{'loses' if bet < 0 else 'wins'} {cents(abs(bet) * ante)}"
    if bet != -1 and betting == f"loses {cents(ante)}":
        betting = f"loses just {'under' if bet > -1 else 'over'} ${ante}"
    return f"betting {betting} on average, and dropping loses ${ante}"


def describe(hand: Ranking) -> str:
    first, second, third, fourth, _ = (_NAMES.get(rank, "Ace") for rank in hand.ranks)
    return {
        Category.HIGH_CARD: f"{first}-{second} high",
        Category.PAIR: f"a pair of {_plural(first)}",
        Category.TWO_PAIR: f"{_plural(first)} and {_plural(third)}",
        Category.THREE_OF_A_KIND: f"three {_plural(first)}",
        Category.STRAIGHT: f"a straight to the {first}",
        Category.FLUSH: f"a flush to the {first}",
        Category.FULL_HOUSE: f"{_plural(first)} full of {_plural(fourth)}",
        Category.FOUR_OF_A_KIND: f"four {_plural(first)}",
        Category.STRAIGHT_FLUSH: "a straight flush",
        Category.ROYAL_FLUSH: "a royal flush",
    }[hand.category]


def verdict(result: Result) -> str:
    """Both hands, and who won."""
    ours, theirs = describe(result.player), describe(result.dealer)
    if ours == theirs and result.outcome in (Outcome.WON, Outcome.LOST):
        pairs = zip(result.player.ranks, result.dealer.ranks, strict=True)
        mine, its = next((_NAMES[a], _NAMES[b]) for a, b in pairs if a != b)
        word = "win" if result.outcome is Outcome.WON else "lose"
        return f"You {word}: both have {ours}, then your {mine} to the dealer's {its}."
    return {
        Outcome.DROPPED: f"You dropped {ours}. The dealer had {theirs}.",
        Outcome.NOT_QUALIFIED: f"Dealer's {theirs} does not qualify. You had {ours}.",
        Outcome.WON: f"You win with {ours} over {theirs}.",
        Outcome.TIED: f"A tie: both have {ours}, card for card.",
        Outcome.LOST: f"You lose with {ours} to {theirs}.",
    }[result.outcome]


def sums(result: Result) -> str:
    """How the money adds up."""
    ante, bet, odds = result.ante, result.bet, PAYOUTS[result.player.category]
    if result.outcome is Outcome.DROPPED:
        return f"You give up the ${ante} ante."
    parts = {
        Outcome.NOT_QUALIFIED: f"Ante +${ante}, ${bet} bet returned",
        Outcome.WON: f"Ante +${ante}, ${bet} bet at {odds}:1 {dollars(bet * odds, True)}",
        Outcome.TIED: f"${ante} ante and ${bet} bet returned",
        Outcome.LOST: f"Ante -${ante}, bet -${bet}",
    }[result.outcome]
    jackpot = f", jackpot {dollars(result.award, True)}" if result.award else ""
    return f"{parts}{jackpot} = {dollars(result.net, True)}"


def _plural(name: str) -> str:
    return name + ("es" if name.endswith("x") else "s")
