"""Runs the command that the arguments name, and turns its trouble into a message and a status."""

import contextlib
from collections.abc import Sequence

from ropo_dos.cli.console import no_console, safe_output
from ropo_dos.cli.parsing import TROUBLE, Args, Parser
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError, reason


def run(parser: Parser, argv: Sequence[str] | None) -> int:
    args = Args(dir=None, adapter=None, display=None, layout=None)
    try:
        with safe_output():
            parser.parse_args(argv, args)
            return int(args.run(args) or 0)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    except RopoError as error:
        message = str(error)
    except MemoryError:
        message = "there is not enough memory"
    except OSError as error:
        message = f"{error.filename or 'output'}: {reason(error)}"
    say(f"{parser.prog}: {message}")
    playing = args.run is parser.get_default("run")
    if playing and args.display != "terminal" and no_console():
        with contextlib.suppress(RopoError):
            from ropo_dos.app.playing import show_error

            show_error(parser.prog, message)
    return TROUBLE
