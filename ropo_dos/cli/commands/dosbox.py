"""`ropo dosbox`."""

from ropo_dos.cli.parsing import Args, Parser, path


def add(main: Parser) -> None:
    summary = "run your copy of the original in DOSBox, beside ours"
    parser = main.command("dosbox", run, summary, "ropo dosbox ROPO.ZIP --adapter ega")
    parser.add_argument("path", type=path, metavar="PATH", help="ROPO.ZIP, or the game's folder")
    parser.add_argument("--dosbox", metavar="PROGRAM", help="your DOSBox, if it is not on PATH")
    parser.add_adapter()


def run(args: Args) -> None:
    from ropo_dos.app.side_by_side import play_both

    play_both(args.path, args.dosbox, args.adapter)
