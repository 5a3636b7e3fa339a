"""`caribstud odds`."""

import json

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.games.caribstud.model import wording
from ropo_dos.games.caribstud.model.odds import DEALER_HANDS, DROP, bet_value, read_deal
from ropo_dos.games.caribstud.model.rules import ANTES, JACKPOT_FLOOR, jackpot_award
from ropo_dos.poker.hands import rank_hand


def add(main: Parser) -> None:
    example = 'caribstud odds "AS KD JH 8C 3S" --up 9D'
    parser = main.command("odds", run, "the exact value of betting a hand", example)
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="five, like 10h, Th or A♠")
    parser.add_argument("--up", required=True, metavar="CARD", help="the dealer's up card")
    parser.add_argument("--ante", type=int, choices=ANTES, default=5, help="in dollars (default 5)")
    parser.add_json()


def run(args: Args) -> None:
    hand, up = read_deal(" ".join(args.cards), args.up)
    bet, ranking = bet_value(hand, up), rank_hand(hand)
    best = "bet" if bet > DROP else "drop"
    if args.json:
        values = {"bet": float(bet), "drop": float(DROP), "best": best, "bet_exact": str(bet)}
        print(json.dumps(values))
        return
    cards = " ".join(card.face + card.pip for card in hand)
    print(f"{cards} ({wording.describe(ranking)}) against {up.face}{up.pip}")
    print(f"At a ${args.ante} ante, {wording.averages(bet, args.ante)}.")
    margin = wording.small_sum(abs(bet - DROP) * args.ante)
    print(f"{best.capitalize()}: it is better by {margin}, over all {DEALER_HANDS:,} dealer hands.")
    if award := jackpot_award(ranking.category, JACKPOT_FLOOR):
        print(f"A bet also wins at least {wording.dollars(award)} from the jackpot.")
