"""`caribstud` with no command plays the game."""

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.engine.game import Arguments
from ropo_dos.games.caribstud.spec import CARIBSTUD


def add(parser: Parser) -> None:
    parser.runs(run, "caribstud", "caribstud --windowed --adapter mda")
    parser.add_play(CARIBSTUD)


def run(args: Args) -> None:
    from ropo_dos.app.playing import stage_for
    from ropo_dos.app.switching import play_games

    stage = stage_for(CARIBSTUD, args.adapter, args.display)
    play_games(CARIBSTUD, stage, Arguments(args.dir, args.seed, args.record))
