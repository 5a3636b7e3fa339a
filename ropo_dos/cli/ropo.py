"""The `ropo` command. With no subcommand it plays Rodeo Poker."""

import sys
from collections.abc import Sequence

from ropo_dos.cli.commands import (
    compare,
    dosbox,
    export,
    importing,
    learn,
    ledger,
    manual,
    match,
    par,
    records,
    replay,
    screen,
    shortcuts,
)
from ropo_dos.cli.looks import add_look, named_look
from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.engine.game import Arguments
from ropo_dos.games.rodeo import options, start
from ropo_dos.games.rodeo.look.choice import LEARNED, OURS
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.support.errors import RopoError


def build_parser() -> Parser:
    parser = Parser(prog="ropo", description="Rodeo Poker: ride falling cards into poker hands.")
    examples = "ropo", "ropo --mode stampede", "ropo --windowed --adapter cga --dir ~/dos/ROPO"
    parser.runs(_play, *examples)
    parser.add_play(RODEO)
    parser.add_argument("--registered", action="store_true", help="the edition with jokers")
    modes = [mode.value for mode in Mode]
    parser.add_argument("--mode", type=str.lower, choices=modes, help="default classic")
    parser.add_argument("--daily", action="store_true", help="today's roundup, the same for all")
    parser.add_argument("--resume", action="store_true", help="ride on with an unfinished game")
    add_look(parser)
    ledger.add_layout(parser)
    for command in (
        learn,
        replay,
        par,
        screen,
        ledger,
        records,
        importing,
        export,
        compare,
        dosbox,
        match,
        manual,
        shortcuts,
    ):
        command.add(parser)
    return parser


def _play(args: Args) -> None:
    from ropo_dos.app.playing import stage_for
    from ropo_dos.app.switching import play_games

    if args.daily and args.mode not in (None, Mode.ROUNDUP):
        raise RopoError(f"--daily is a roundup, so it cannot go with --mode {args.mode}")
    stage = stage_for(RODEO, args.adapter, args.display)
    if args.dir and args.dir.exists() and not args.dir.is_dir():
        raise RopoError(f"{args.dir}: not a folder. `ropo import` takes a file or a ZIP.")
    if args.registered and stage.settings[options.EDITION] != start.REGISTERED:
        stage.settings.keep(options.EDITION, start.REGISTERED)
    if look := named_look(args):
        stage.settings.use(options.LOOK, OURS if look == OURS else LEARNED)
    arguments = Arguments(args.dir, args.seed, args.record, args.mode, args.daily, args.resume)
    arguments.layout = args.layout or None
    arguments.look_folder = None if look in (OURS, LEARNED) else look
    play_games(RODEO, stage, arguments)


def main(argv: Sequence[str] | None = None) -> int:
    return build_parser().main(argv)


if __name__ == "__main__":
    sys.exit(main())
