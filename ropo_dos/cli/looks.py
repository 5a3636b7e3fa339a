"""The `--look` option, which several commands share."""

from pathlib import Path

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.choice import LEARNED, OURS, look_path, open_look
from ropo_dos.games.rodeo.look.model import FILE_NAME
from ropo_dos.storage import disk
from ropo_dos.storage.settings import Settings
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError


def add_look(parser: Parser) -> None:
    parser.shared("--look", metavar="LOOK", help=f"{OURS}, {LEARNED}, or the folder of a look")


def named_look(args: Args) -> str | None:
    """A look that is damaged gives way to ours, but one that is not there at all is a mistake."""
    name: str | None = getattr(args, "look", None)
    if name not in (None, OURS, LEARNED) and not (name and look_path(name, disk).exists()):
        raise RopoError(f"{name}: no such folder. A look is {OURS}, {LEARNED}, or a folder.")
    return name


def chosen_look(args: Args) -> str:
    return named_look(args) or str(Settings(disk, [options.LOOK])[options.LOOK])


def usable(name: str | None) -> tuple[str, list[Path]]:
    """The look, or ours if it cannot be loaded, and its files, which no output may replace."""
    name = name or OURS
    try:
        look = open_look(name, disk)
    except RopoError as error:
        say(f"{error}. Using our own look.")
        path = look_path(name, disk)  # Any file in the folder of a damaged look could be its page.
        return OURS, list((path.parent if path.name.lower() == FILE_NAME else path).glob("*"))
    return name, look.files if look else []
