"""`ropo export`."""

from ropo_dos.app.exporting import ONLY_IMPORTED, export_ledger
from ropo_dos.app.settings import read_settings
from ropo_dos.cli.commands.ledger import add_layout, readings, refuse_unreadable, unsure, warn
from ropo_dos.cli.looks import add_look, named_look
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.games.rodeo.look.choice import LEARNED
from ropo_dos.games.rodeo.saves.folder import GameFolder, Ledgers
from ropo_dos.games.rodeo.saves.reading import DAT, NEW, remember_layouts
from ropo_dos.storage import disk
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError


def add(main: Parser) -> None:
    summary = "write your ledger to a new file, in the learned layout of the original's ROPO.DAT"
    parser = main.command("export", run, summary, "ropo export NEW.DAT")
    parser.add_argument("file", type=path, metavar="FILE")
    parser.add_dir()
    add_look(parser)
    add_layout(parser)


def run(args: Args) -> None:
    name = named_look(args) or LEARNED
    for line in export_ledger(args.file, name, disk, lambda: _ledgers(args, name)):
        say(line)
    if not args.dir:
        say(ONLY_IMPORTED)


def _ledgers(args: Args, look: str) -> Ledgers:
    settings = read_settings()
    if args.dir and not args.dir.is_dir():
        raise RopoError(f"{args.dir}: there is no such folder")
    ledgers = GameFolder(args.dir, settings, look).read(args.layout)
    if args.dir and not ledgers.files:
        raise RopoError(f"{args.dir}: there is no {DAT} or {NEW} in it")
    remember_layouts(ledgers.files, settings)
    refuse_unreadable([file for file in ledgers.files if file.sure])
    for file in ledgers.files:
        if not file.sure:
            print(readings(file))
            raise unsure(file)
    warn(ledgers.files)
    return ledgers
