"""`ropo ledger`. `ropo import` reports on files in the same words."""

import json
from collections.abc import Sequence

from ropo_dos.app.settings import read_settings
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.saves import reading
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.saves.reading import DAT, LedgerFile
from ropo_dos.legacy import identify
from ropo_dos.legacy.scores.layout import EXAMPLE
from ropo_dos.support.console import printable, say
from ropo_dos.support.errors import RopoError

_DUMP_BYTES, _SHOWN_ENTRIES = 256, 10
_LAYOUT = (
    f"how a foreign ledger is laid out, such as {EXAMPLE}, or the number of a reading that was "
    "offered. It is remembered for that file; `auto` forgets it."
)


def add(main: Parser) -> None:
    summary = "print your ledger, or the one in a file, folder or ZIP"
    parser = main.command("ledger", run, summary, "ropo ledger ROPO.ZIP --json")
    parser.add_argument("path", type=path, nargs="?", metavar="PATH")
    parser.add_json()
    parser.add_dir()
    add_layout(parser)


def add_layout(parser: Parser) -> None:
    parser.shared("--layout", help=_LAYOUT)


def run(args: Args) -> None:
    settings = read_settings()
    folder = GameFolder(args.dir, settings)
    if args.path:
        source = reading.read_source(args.path, settings, args.layout)
    elif args.dir and not args.dir.is_dir():
        raise RopoError(f"{args.dir}: there is no such folder")
    else:
        source = reading.Source(folder.read(args.layout).files)
    reading.remember_layouts(source.ledgers, settings)
    readable = [file for file in source.ledgers if not file.error]
    if readable or not source.ledgers:
        _print_ledger(args, readable, source.notes, str(folder.path / DAT))
    refuse_unreadable(source.ledgers, dump=not args.json)


def _print_ledger(args: Args, files: Sequence[LedgerFile], notes: list[str], usual: str) -> None:
    entries = reading.entries_of(files)
    warn(files)
    if args.json:
        scores = [{"name": entry.name, "score": entry.score} for entry in entries]
        print(json.dumps({"entries": scores, "files": list(map(_about, files))}))
        return
    for file in files:
        print(printable(f"{file.label}: {'' if file.ours else 'layout '}{file.layout}"))
    for note in [*notes, *release_notes(files)]:
        print(note)
    if not files:
        print(printable(f"{usual}: not there, so the ledger is blank"))
    print("\n".join(["", *ledger.table(entries)]) if entries else "\nNo entries.")


def _about(file: LedgerFile) -> dict[str, object]:
    return {
        "path": file.label,
        "layout": file.layout,
        "release_1991": file.release,
        "sure": file.sure,
        "warnings": file.warnings,
        "entries": [entry._asdict() for entry in file.entries],
    }


def release_notes(files: Sequence[LedgerFile]) -> list[str]:
    return [f"{file.label}: {identify.release_note(DAT)}" for file in files if file.release]


def warn(files: Sequence[LedgerFile]) -> None:
    for file in files:
        for warning in file.warnings:
            say(f"{file.label}: warning: {warning}")
        if len(file.choices) > 1:
            say(readings(file))
        if file.choices:
            which = "Reading 1" if len(file.choices) > 1 else "This reading"
            say(f"{which} is unsure, so play does not use it. {reading.how_to_choose(file)}")


def readings(file: LedgerFile) -> str:
    """The readings on offer, with their numbers."""
    lines = []
    for number, choice in enumerate(file.choices, 1):
        rest = len(choice.entries) - _SHOWN_ENTRIES
        table = ledger.table(choice.entries[:_SHOWN_ENTRIES]) + [f"and {rest} more"] * (rest > 0)
        lines += [f"Reading {number}: {choice.layout}", *table, ""]
    return "\n".join(lines)


def unsure(file: LedgerFile) -> RopoError:
    cause = file.error or f"{file.label}: the reading is unsure"
    return RopoError(f"{cause}, so nothing was written.\n{reading.how_to_choose(file)}")


def refuse_unreadable(files: Sequence[LedgerFile], dump: bool = False) -> None:
    """Raise the first error among the files. With `dump`, its first bytes are printed too."""
    file = next((file for file in files if file.error), None)
    if file is None:
        return
    if file.choices:
        say(readings(file))
        raise RopoError(f"{file.error}\n{reading.how_to_choose(file)}")
    if dump and file.data:
        _print_hex(file.data[:_DUMP_BYTES])
    if not file.unknown_layout:
        raise RopoError(file.error)
    known = f" It {identify.release_note(DAT)}: please send us that." if file.release else ""
    advice = f"Run `ropo learn` on your copy of the game, or state a layout: --layout {EXAMPLE}"
    raise RopoError(f"{file.error}\n{advice}{known}")


def _print_hex(data: bytes) -> None:
    for at in range(0, len(data), 16):
        row = data[at : at + 16]
        letters = "".join(chr(code) if 32 <= code < 127 else "." for code in row)
        print(f"{at:04x}  {row.hex(' '):47}  {letters}")
