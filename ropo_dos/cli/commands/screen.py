"""`ropo screen`."""

from ropo_dos.cli import outputs
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.pc.adapters import VGA, adapter_named
from ropo_dos.support.console import say
from ropo_dos.ui.viewer import ScreenViewer


def add(main: Parser) -> None:
    summary = "show or convert a screen file or a DOSBox screenshot"
    parser = main.command("screen", run, summary, "ropo screen ROPO.SCR --png title.png")
    parser.add_argument("file", type=path, metavar="FILE", help="or a folder or ZIP with ROPO.SCR")
    parser.add_argument("--page", type=int, default=1, metavar="N", help="from 1")
    parser.add_display()
    outputs.add(parser)


def run(args: Args) -> None:
    from ropo_dos.app.playing import stage_for, watch
    from ropo_dos.app.screens import open_screen

    page, pages, note = open_screen(args.file, args.page)
    adapter = args.adapter or (page.adapter.name if page.adapter else None)
    if note:
        say(note)
    if outputs.wanted(args):
        outputs.check(args, [page.file])
        card = adapter_named(adapter or VGA.name)
        outputs.write(args, page.as_ega if page.as_ega and not card.mono else page.screen, card)
        if pages.total > 1:
            say(f"{args.file}: page {args.page} of {pages.total}. --page N gives another.")
        return
    hint = f"{pages.total} pages: PgUp and PgDn turn them, and Esc leaves."
    title = f"{args.file.name}: {pages.kind} (Esc leaves)"
    stage = stage_for(None, adapter, args.display)
    watch(title, ScreenViewer(pages, args.page - 1), stage, hint if pages.total > 1 else "")
