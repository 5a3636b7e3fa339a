"""The output options that `replay` and `screen` share."""

from collections.abc import Iterable
from pathlib import Path

from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.legacy.screens import PAGE_FILE
from ropo_dos.pc.adapters import Adapter
from ropo_dos.pc.screen import Screen
from ropo_dos.storage import outputs
from ropo_dos.support.console import say


def add(parser: Parser) -> None:
    parser.add_argument("--text", action="store_true", help="print the screen as 25 lines")
    parser.add_argument("--bin", type=path, metavar="FILE", help="write the 4000-byte page")
    parser.add_argument("--png", type=path, metavar="FILE", help="write the raw frame")


def wanted(args: Args) -> bool:
    return any(getattr(args, name, None) for name in ("text", "bin", "png", "json", "wav"))


def check(args: Args, inputs: Iterable[Path | None]) -> None:
    """Refuse now if any output cannot be written, so that a refusal leaves no file behind."""
    files, wav = [(args.bin, PAGE_FILE)], getattr(args, "wav", None)
    if args.png or wav:
        from ropo_dos.hosts.media import PNG_FILE, WAV_FILE  # These need numpy.

        files += [(args.png, PNG_FILE), (wav, WAV_FILE)]
    outputs.check(files, inputs)


def write(args: Args, screen: Screen, adapter: Adapter) -> None:
    if args.bin:
        outputs.write(args.bin, PAGE_FILE, bytes(screen))
        if screen.bright_paper:
            say(f"{args.bin}: a raw page cannot say that its blink bits mean bright paper.")
    if args.png:
        from ropo_dos.hosts.media import write_png
        from ropo_dos.pc.raster import rgb

        write_png(args.png, rgb(screen, adapter))
    if args.text:
        print(screen.text())
