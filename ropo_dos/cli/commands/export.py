"""`ropo export`."""

from ropo_dos.app.settings import read_settings
from ropo_dos.cli.commands.ledger import add_layout, readings, refuse_unreadable, unsure, warn
from ropo_dos.cli.looks import add_look, named_look
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.games.rodeo.look import score_file
from ropo_dos.games.rodeo.look.choice import LEARNED, look_path, open_look
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import UNKNOWN
from ropo_dos.games.rodeo.saves import exporting
from ropo_dos.games.rodeo.saves.folder import GameFolder, Ledgers
from ropo_dos.games.rodeo.saves.reading import DAT, NEW, remember_layouts
from ropo_dos.storage import disk, outputs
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
    look = open_look(name, disk)
    layout = look and look.score_file
    if not layout:
        raise RopoError("the layout of ROPO.DAT is not known: run `ropo learn` on your copy")
    if misfit := layout.misfit():
        raise RopoError(f"{look_path(name, disk)}: in its score_file, {misfit}")
    data, entries, pushed_out = exporting.export(_ledgers(args, name), layout)
    outputs.write(args.file, outputs.NEW_FILE, data)
    for entry, written in zip(entries, layout.read(data) or [], strict=True):
        if entry[:2] != (ledger.fit_name(written.name), written.score):
            say(f"{entry.name} {entry.score} is written as {written.name} {written.score}, to fit.")
    if layout.holds(score_file.DEALER) and any(entry.dealer == UNKNOWN for entry in entries):
        say("The file needs a dealer for each entry. Where none is known, it has Grandma.")
    if pushed_out:
        say(f"These entries of your copy no longer rank: {ledger.listed(pushed_out)}.")
    count = f"{len(entries)} {'entry' if len(entries) == 1 else 'entries'}"
    say(f"Wrote {count} to {args.file}.")
    say("In your DOS folder, keep the old ROPO.DAT under another name, then put this in its place.")
    if not args.dir:
        say(
            "Scores made in DOSBox since you learned it are in this file only if you imported them."
        )


def _ledgers(args: Args, look: str) -> Ledgers:
    settings = read_settings()
    if args.dir and not args.dir.is_dir():
        raise RopoError(f"{args.dir}: there is no such folder")
    ledgers = GameFolder(args.dir, settings, look).read(args.layout)
    if args.dir and not ledgers.files:
        raise RopoError(f"{args.dir}: there is no {DAT} or {NEW} in it")
    remember_layouts(ledgers.files, settings)
    refuse_unreadable([file for file in ledgers.files if file.sure], dump=False)
    for file in ledgers.files:
        if not file.sure:
            print(readings(file))
            raise unsure(file)
    warn(ledgers.files)
    return ledgers
