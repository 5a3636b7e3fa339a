"""The `ropo` command's grammar."""

import sys
from collections.abc import Sequence

from ropo_dos.cli import common
from ropo_dos.cli.common import Commands, Parser, path
from ropo_dos.cli.scenes import SCENES

_LAYOUT = (
    "how a foreign ledger is laid out, such as records=36,name=1-32,score=33:int32, or the number "
    "of a reading that was offered. It is remembered for that file; `auto` forgets it."
)


def build_parser() -> Parser:
    parser = Parser(prog="ropo", description="Rodeo Poker: ride falling cards into poker hands.")
    parser.runs("rodeo:play", "ropo", "ropo --windowed --adapter cga --dir ~/dos/ROPO")
    parser.set_defaults(game="rodeo")
    parser.add_play()
    parser.add_argument("--registered", action="store_true", help="the edition with jokers")
    parser.shared("--layout", help=_LAYOUT)
    commands = Commands(parser)
    commands.add_replay("ropo")
    _add_files(commands)
    _add_comparing(commands)
    commands.add("manual", "manual:run", "print the players' manual, ROPO.DOC", "ropo manual")
    return parser


def _add_files(commands: Commands) -> None:
    summary = "show or convert a screen file or a DOSBox screenshot"
    screen = commands.add("screen", "screen:run", summary, "ropo screen ROPO.SCR --png title.png")
    screen.add_argument("file", type=path, metavar="FILE", help="or a folder or ZIP with ROPO.SCR")
    screen.add_argument("--page", type=int, default=1, metavar="N", help="from 1")
    screen.add_display()
    screen.add_outputs()

    summary = "print your ledger, or the one in a file, folder or ZIP"
    ledger = commands.add("ledger", "ledger:show", summary, "ropo ledger ROPO.ZIP --json")
    ledger.add_argument("path", type=path, nargs="?", metavar="PATH")
    ledger.add_json()

    summary = "add the scores in a file, folder or ZIP to your ledger"
    adding = commands.add("import", "ledger:add", summary, "ropo import ROPO.ZIP --title")
    adding.add_argument("path", type=path, metavar="PATH")
    adding.add_argument("--title", action="store_true", default=None, help="adopt its ROPO.SCR")
    adding.add_argument("--no-title", dest="title", action="store_false", help="do not offer to")
    for parser in (ledger, adding):
        parser.add_dir()
        parser.shared("--layout", help=_LAYOUT)


def _add_comparing(commands: Commands) -> None:
    summary = "compare two screens cell by cell (exit 0 same, 1 different, 2 trouble)"
    example = "ropo compare ropo_000.png title --png both.png"
    compare = commands.add("compare", "compare:run", summary, example)
    sides = "a screenshot, a screen file, a demo, or one of our scenes: " + ", ".join(SCENES)
    compare.add_argument("a", metavar="A", help=f"{sides}. Add -mono for a scene in mono.")
    compare.add_argument("b", metavar="B", help="the same")
    compare.add_argument("--png", type=path, metavar="FILE", help="write both, with marks")
    compare.add_json()

    summary = "run your copy of the original in DOSBox, beside ours"
    dosbox = commands.add("dosbox", "dosbox:run", summary, "ropo dosbox ROPO.ZIP --adapter ega")
    dosbox.add_argument("path", type=path, metavar="PATH", help="ROPO.ZIP, or the game's folder")
    dosbox.add_argument("--dosbox", metavar="PROGRAM", help="your DOSBox, if it is not on PATH")
    dosbox.add_adapter()

    summary = "match our rules to the original by a short checklist; it asks unless given answers"
    example = "ropo match --rows 10 --column 3 --grandma 7.5 --luke 4 --buck 2"
    match = commands.add("match", "match:run", summary, "ropo match", example)
    match.add_argument("--rows", metavar="N", help="how many cards deep a chute is")
    match.add_argument("--column", metavar="N", help="where cards enter, 1 to 5")
    for dealer in ("grandma", "luke", "buck"):
        match.add_argument(
            f"--{dealer}", metavar="SECONDS", help="a card's time to reach the floor"
        )


def main(argv: Sequence[str] | None = None) -> int:
    return common.main(build_parser(), argv)


if __name__ == "__main__":
    sys.exit(main())
