"""`ropo compare`."""

import json

from ropo_dos.app.scenes import scene_names
from ropo_dos.cli.looks import add_look, chosen_look
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.support.console import say


def add(main: Parser) -> None:
    summary = "compare two screens cell by cell (exit 0 same, 1 different, 2 trouble)"
    parser = main.command("compare", run, summary, "ropo compare ropo_000.png title --png both.png")
    kinds = "a screenshot, a screen file, a demo, or one of the scenes: " + ", ".join(scene_names())
    parser.add_argument("a", metavar="A", help=f"{kinds}. Add -mono for a scene in mono.")
    parser.add_argument("b", metavar="B", help="the same")
    parser.add_argument("--png", type=path, metavar="FILE", help="write both, with marks")
    add_look(parser)
    parser.add_json()


def run(args: Args) -> int:
    from ropo_dos.app.screens import open_specimen
    from ropo_dos.hosts.media import write_png
    from ropo_dos.original import diff, report

    look = chosen_look(args)
    a, b = open_specimen(args.a, look), open_specimen(args.b, look)
    for note in filter(None, (a.note, b.note)):
        say(note)
    result = diff.compare(a, b)
    if args.png:
        write_png(args.png, report.side_by_side(a, b, result.differences), [a.file, b.file])
    if args.json:
        print(json.dumps(report.as_json(a, b, result)))
    else:
        print("\n".join(report.as_lines(a, b, result)))
    return 1 if result.differences else 0
