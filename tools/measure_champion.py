"""Prints the champion's mean score in a roundup, or the minutes that he lasts in a stampede."""

import argparse
import statistics

from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.worker import finish
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS, Dealer, Rules
from ropo_dos.games.rodeo.par import work_out_par
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.poker.shoe import Shoe


def cell(mode: Mode, chutes: int, dealer: Dealer, seeds: range) -> str:
    games = (Game(Rules(), chutes, dealer, False, Shoe(seed), mode) for seed in seeds)
    pars = [finish(work_out_par(game)) for game in games]
    if mode is Mode.ROUNDUP:
        scores = [par.score for par in pars]
        return f"{statistics.mean(scores):,.0f} ({min(scores):,} to {max(scores):,})"
    times = [parse_demo(par.demo).ticks[-1] / TICK_HZ / 60 for par in pars]
    return f"{statistics.median(times):.1f} ({min(times):.1f} to {max(times):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", type=Mode, choices=(Mode.ROUNDUP, Mode.STAMPEDE))
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=10, help="for each cell of the table")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.games)
    print("| Chutes |", " | ".join(dealer.name.title() for dealer in Dealer), "|")
    print("|---|---|---|---|")
    for chutes in CHUTE_COUNTS:
        cells = (cell(args.mode, chutes, dealer, seeds) for dealer in Dealer)
        print(f"| {chutes} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
