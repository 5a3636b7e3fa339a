"""Prints how long the computer player lasts, as the table in docs/modes.md."""

import argparse
import statistics

from ropo_dos.games.rodeo.model.computer_player import ComputerPlayer, Reflexes
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS, Dealer, Rules
from ropo_dos.pc.events import DOWN, LEFT, RIGHT, UP
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.poker.shoe import Shoe

MOST_MINUTES = 20
REFLEXES = {
    "good": Reflexes(),
    "quick": Reflexes((4, 7), (2, 2)),
    "slow": Reflexes((12, 20), (3, 5)),
}


def minutes(mode: Mode, chutes: int, dealer: Dealer, seed: int, reflexes: Reflexes) -> float:
    game = Game(Rules(), chutes, dealer, False, Shoe(seed), mode)
    player, ticks = ComputerPlayer(game, seed, reflexes), 0
    while not game.over and ticks < MOST_MINUTES * 60 * TICK_HZ:
        key = player.key()
        if key in (LEFT, RIGHT):
            game.slide(-1 if key == LEFT else 1)
        elif key == UP:
            game.jump()
        elif key == DOWN:
            game.drop()
        game.tick()
        ticks += 1
    return ticks / TICK_HZ / 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", type=Mode, default=Mode.STAMPEDE)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=10, help="for each cell of the table")
    parser.add_argument("--reflexes", choices=REFLEXES, default="good")
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.games)
    print("| Chutes |", " | ".join(dealer.name.title() for dealer in Dealer), "|")
    print("|---|---|---|---|")
    for chutes in CHUTE_COUNTS:
        cells = []
        for dealer in Dealer:
            times = [minutes(args.mode, chutes, dealer, s, REFLEXES[args.reflexes]) for s in seeds]
            within = sum(4 <= time <= 10 for time in times)
            median = statistics.median(times)
            cells.append(f"{median:.1f} ({min(times):.1f} to {max(times):.1f}), {within}")
        print(f"| {chutes} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
