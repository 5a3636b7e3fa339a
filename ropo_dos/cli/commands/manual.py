"""`ropo manual`."""

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.support.assets import bundled


def add(main: Parser) -> None:
    main.command("manual", run, "print the players' manual, ROPO.DOC", "ropo manual")


def run(args: Args) -> None:
    print(bundled("original_data/ROPO.DOC").read_text("cp437"), end="")
