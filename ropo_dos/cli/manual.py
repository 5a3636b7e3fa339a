"""`ropo manual`."""

from ropo_dos._base import bundled
from ropo_dos.cli.common import Args


def run(args: Args) -> None:
    print(bundled("original_data/ROPO.DOC").read_text("cp437"), end="")
