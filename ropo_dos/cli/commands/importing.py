"""`ropo import`."""

from ropo_dos.app import backups
from ropo_dos.app.settings import read_settings, settings_for
from ropo_dos.cli.commands import ledger
from ropo_dos.cli.console import ask
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.games.rodeo.saves import importing, reading
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.saves.reading import LedgerFile
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.support.console import printable, say
from ropo_dos.support.errors import RopoError

_YES = ("y", "yes")


def add(main: Parser) -> None:
    summary = "add the scores in a file, folder or ZIP, or a browser's backup, to yours"
    examples = "ropo import ROPO.ZIP --title", "ropo import --undo"
    parser = main.command("import", run, summary, *examples)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("path", type=path, nargs="?", metavar="PATH")
    what.add_argument("--undo", action="store_true", help="take back the last import")
    parser.add_argument("--title", action="store_true", default=None, help="adopt its ROPO.SCR")
    parser.add_argument("--no-title", dest="title", action="store_false", help="do not offer to")
    parser.add_dir()
    ledger.add_layout(parser)


def run(args: Args) -> None:
    if args.path and backups.is_backup(args.path):
        _restore(args)
        return
    settings = read_settings()
    folder = GameFolder(args.dir, settings)
    if args.undo:
        print("\n".join(importing.undo_import(folder)))
        return
    source = reading.read_source(args.path, settings, args.layout)
    reading.remember_layouts(source.ledgers, settings)
    ledger.refuse_unreadable([file for file in source.ledgers if file.sure])
    for at, file in enumerate(source.ledgers):
        if not (agreed := file if file.sure else _agreed_reading(file)):
            print("Nothing changed.")
            return
        source.ledgers[at] = agreed
    ledger.warn(source.ledgers)
    if folder.prepare() and args.dir:
        print(f"Made the folder {args.dir}.")
    report = importing.import_scores(folder, source.ledgers)
    print("\n".join([*source.notes, *ledger.release_notes(source.ledgers), *report.lines]))
    try:
        if args.title is not False and importing.title_on_offer(folder, source) and source.title:
            if args.title or ask(f"Use {source.title[0]} as your title screen? [y/N]") in _YES:
                print("\n".join(importing.adopt_title(folder, source.title[1])))
            else:
                print("Its ROPO.SCR can be your title screen: import again with --title.")
    except RopoError as error:
        if args.title:
            raise
        say(f"{error}. The title stays as it is.")


def _restore(args: Args) -> None:
    folder = GameFolder(args.dir, settings_for(RODEO))
    lines, differing = backups.restore(args.path, folder)
    print("\n".join(map(printable, lines)))
    if differing and ask(f"{backups.question(differing)} [y/N]") in _YES:
        print("\n".join(map(printable, backups.restore(args.path, folder, replace=True).lines)))
    elif differing:
        print(f"You keep your own: {', '.join(differing)}.")


def _agreed_reading(file: LedgerFile) -> LedgerFile | None:
    """Show an unsure file's readings and ask. The answer holds for this import only."""
    for warning in file.warnings:
        print(f"{file.label}: {warning}")
    print(ledger.readings(file))
    answers = {str(number): choice for number, choice in enumerate(file.choices, 1)}
    keys, question = list(answers), "Which reading is right? Enter adds none."
    if not file.error:  # The first reading is the likeliest.
        answers |= dict.fromkeys(_YES, file.choices[0])
        keys[0], question = "y", "This is a guess. Add reading 1 to your ledger?"
    answer = ask(f"{question} [{'/'.join(keys)}/N]")
    if answer is None:
        raise ledger.unsure(file)
    return answers.get(answer)
