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


def files_of(name: str | None) -> list[Path]:
    """What no output may replace. Any file in the folder of a damaged look could be its page."""
    try:
        look = open_look(name or OURS, disk)
    except RopoError:
        path = look_path(name or OURS, disk)
        return list((path.parent if path.name.lower() == FILE_NAME else path).glob("*"))
    return look.files if look else []


def usable(name: str | None) -> str:
    """Ours, in place of a look that cannot be loaded."""
    try:
        open_look(name or OURS, disk)
    except RopoError as error:
        say(f"{error}. Using our own look.")
        return OURS
    return name or OURS
