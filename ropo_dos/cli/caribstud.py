"""The `caribstud` command. With no subcommand it plays the game."""

import sys
from collections.abc import Sequence

from ropo_dos.cli.commands import odds, replay, strategies
from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.engine.game import Arguments
from ropo_dos.games.caribstud.spec import CARIBSTUD


def build_parser() -> Parser:
    parser = Parser(prog="caribstud", description="Caribbean Stud poker, with an exact trainer.")
    parser.runs(_play, "caribstud", "caribstud --windowed --adapter mda")
    parser.add_play(CARIBSTUD)
    for command in (replay, odds, strategies):
        command.add(parser)
    return parser


def _play(args: Args) -> None:
    from ropo_dos.app.playing import stage_for
    from ropo_dos.app.switching import play_games

    stage = stage_for(CARIBSTUD, args.adapter, args.display)
    play_games(CARIBSTUD, stage, Arguments(args.dir, args.seed, args.record))


def main(argv: Sequence[str] | None = None) -> int:
    return build_parser().main(argv)


if __name__ == "__main__":
    sys.exit(main())
