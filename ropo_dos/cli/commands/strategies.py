"""`caribstud strategies`."""

import json
import textwrap

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.games.caribstud.model.rules import ANTES
from ropo_dos.games.caribstud.model.wording import cents


def add(main: Parser) -> None:
    summary, example = "the exact house edge of each strategy", "caribstud strategies --ante 10"
    parser = main.command("strategies", run, summary, example)
    parser.add_argument("--ante", type=int, choices=ANTES, default=5, help="in dollars (default 5)")
    parser.add_json()


def run(args: Args) -> None:
    from tqdm import tqdm

    from ropo_dos.games.caribstud.model.strategies import STRATEGIES, count

    counted = count(lambda sets: tqdm(sets, "Counting", unit=" hands", leave=False, disable=None))
    rows = []
    for name, lost in counted.antes_lost.items():
        edge = counted.house_edge(name)
        plain = -100 * edge * args.ante
        rows.append((name, lost, edge, plain, plain + 100 * counted.jackpot_dollars))
    if args.json:
        keys = "name", "antes_lost", "house_edge", "per_100_hands", "per_100_hands_with_jackpot"
        found = [dict(zip(keys, row, strict=True)) for row in rows]
        report = {"strategies": found, "deals": counted.deals, "ante": args.ante}
        print(json.dumps({**report, "jackpot_per_hand": counted.jackpot_dollars}))
        return
    print(f"Counted over all {counted.deals:,} deals.\n")
    print(f"{'':31}100 hands at a ${args.ante} ante")
    print(f"{'Strategy':16}{'House edge':>11}{'No jackpot':>13}{'With jackpot':>14}")
    for name, _, edge, plain, with_jackpot in rows:
        money = f"{cents(plain, True):>13}{cents(with_jackpot, True):>14}"
        print(f"{STRATEGIES[name].title:16}{edge:>11.3%}{money}")
    print()
    for title, method, _ in STRATEGIES.values():
        print(textwrap.fill(method, 79, initial_indent=f"{title:17}", subsequent_indent=" " * 17))
    print(
        f"\nThis game's jackpot is free, and worth {cents(counted.jackpot_dollars)} a hand at its "
        "floor,\nso a $5 ante favours the player. A casino charges for its jackpot, and its\n"
        "game does not."
    )
