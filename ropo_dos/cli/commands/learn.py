"""`ropo learn`."""

import contextlib
import json
import sys
import threading
from collections.abc import Callable, Iterator

from ropo_dos.cli.parsing import TROUBLE, Args, Parser, path
from ropo_dos.games.rodeo.look.choice import LEARNED
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError


def add(main: Parser) -> None:
    summary = "learn the original's screens, timing and ledger from your copy, using DOSBox"
    examples = "ropo learn ROPO.ZIP", "ropo learn ROPO.ZIP --keep ROPO.rec", "ropo learn ROPO.rec"
    parser = main.command("learn", run, summary, *examples)
    parser.add_argument(
        "path", type=path, metavar="PATH", help="ROPO.ZIP, the game's folder, or a recording"
    )
    parser.add_argument("--check", action="store_true", help="only compare the look with the copy")
    parser.add_argument(
        "--keep",
        type=path,
        metavar="FILE",
        help="also save the recording of the run, which holds the names in the copy's ledger",
    )
    parser.add_argument("--dosbox", metavar="PROGRAM", help="your DOSBox, if it is not on PATH")
    parser.shared(
        "--look", metavar="FOLDER", help="with --check, a look other than the learned one"
    )
    parser.add_json()


def run(args: Args) -> int:
    from ropo_dos.app.learning import HOLDS_NAMES, Learning
    from ropo_dos.app.settings import settings_for
    from ropo_dos.hosts.signals import closing_on_signals

    look, stop = getattr(args, "look", None), threading.Event()
    if look and not args.check:
        raise RopoError("--look goes with --check. A new look is always saved in your data folder.")
    with closing_on_signals(lambda _: stop.set()) as signals, _progress_bar() as progress:
        learning = Learning(args.path, args.dosbox, progress, stop, args.seed, args.keep)
        if args.check:
            report = learning.check(look or LEARNED)
            cause = report.failure or "the check did not confirm the look"
            outcome = [] if report.confirmed else [f"{args.path}: {cause}."]
        else:
            report, outcome = learning.learn(settings_for(RODEO))
    if not report.failure:
        print(json.dumps(report.as_json()) if args.json else "\n".join(report.lines()), flush=True)
    if not report.confirmed:
        say("ropo: " + "\n".join(outcome))
        return 128 + signals[0] if signals else TROUBLE
    if args.keep:
        outcome.append(f"The recording is {args.keep}. {HOLDS_NAMES}")
    if not args.check:
        outcome.append("F1 switches back to our look, and `ropo import` adds the copy's scores.")
    if report.folder.is_dir():
        outcome.append(f"The report is in {report.folder}.")
    say("\n".join(outcome))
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
