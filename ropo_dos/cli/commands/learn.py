"""`ropo learn`."""

import contextlib
import json
import sys
import threading
from collections.abc import Callable, Iterator

from ropo_dos._base import RopoError, say
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.games.rodeo.look.choice import LEARNED
from ropo_dos.games.rodeo.spec import RODEO


def add(main: Parser) -> None:
    summary = "learn the original's screens, timing and ledger from your copy, using DOSBox"
    parser = main.command(
        "learn", run, summary, "ropo learn ROPO.ZIP", "ropo learn ROPO.ZIP --check"
    )
    parser.add_argument("path", type=path, metavar="PATH", help="ROPO.ZIP, or the game's folder")
    parser.add_argument("--check", action="store_true", help="only compare the look with the copy")
    parser.add_argument("--dosbox", metavar="PROGRAM", help="your DOSBox, if it is not on PATH")
    parser.shared(
        "--look", metavar="FOLDER", help="with --check, a look other than the learned one"
    )
    parser.add_json()


def run(args: Args) -> int:
    from ropo_dos.app.learning import Lesson, Stopped, settings_from
    from ropo_dos.app.settings import settings_for
    from ropo_dos.hosts.signals import closing_on_signals
    from ropo_dos.original.learning.report import PICTURE_FILE, TEXT_FILE

    look, stop = getattr(args, "look", None), threading.Event()
    if look and not args.check:
        raise RopoError("--look goes with --check. A new look is always saved in your data folder.")
    with closing_on_signals(lambda _: stop.set()) as signals:
        try:
            with _progress_bar() as progress:
                lesson = Lesson(args.path, args.dosbox, progress, stop, args.seed)
                report = lesson.check(look or LEARNED) if args.check else lesson.learn()
        except Stopped as error:
            say(f"ropo: {error}")
            return 128 + signals[0]
        print(json.dumps(report.as_json()) if args.json else "\n".join(report.lines()))
        if report.folder.is_dir():
            say(f"The report is {report.folder / TEXT_FILE}, with {PICTURE_FILE} beside it.")
        if not args.check:
            settings_for(RODEO).save(settings_from(report.look))
            say("`ropo` now plays in this look and by these rules. F1 switches back to ours.")
            say("To bring in the copy's scores too, give it to `ropo import`.")
    return 0


@contextlib.contextmanager
def _progress_bar() -> Iterator[Callable[[str, float], None]]:
    """A bar on a terminal, and elsewhere a line for each step."""
    from tqdm import tqdm

    form = "{desc:<36} {percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(
        total=100, bar_format=form, leave=False, disable=None, file=sys.stderr, delay=0.1
    ) as bar:
        last = ""

        def progress(doing: str, share: float) -> None:
            nonlocal last
            if not bar.disable:
                bar.set_description_str(doing, refresh=False)
                bar.update(100 * share - bar.n)
            elif doing != last:
                say(f"{doing}...")
            last = doing

        yield progress
