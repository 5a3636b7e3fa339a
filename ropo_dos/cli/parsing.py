"""The argument parser, which runs the chosen command and has the options that several take."""

import argparse
import contextlib
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

from ropo_dos.cli.console import no_console, safe_output
from ropo_dos.engine.demo import SEEDS
from ropo_dos.engine.game import GameSpec
from ropo_dos.pc.adapters import ADAPTERS
from ropo_dos.support.console import printable, say
from ropo_dos.support.errors import RopoError, reason, whole_number
from ropo_dos.support.system import user_path

TROUBLE = 2

Args = argparse.Namespace
Run = Callable[[Args], int | None]  # It returns the exit status, if that is not 0.


class Parser(argparse.ArgumentParser):
    def main(self, argv: Sequence[str] | None) -> int:
        """Run the command that the arguments name. Trouble becomes a message and a status."""
        args = Args(dir=None, adapter=None, display=None, layout=None)
        try:
            with safe_output():
                self.parse_args(argv, args)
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
        say(f"{self.prog}: {message}")
        playing = args.run is self.get_default("run")
        if playing and args.display != "terminal" and no_console():
            with contextlib.suppress(RopoError):
                from ropo_dos.app.playing import show_error

                show_error(self.prog, message)
        return TROUBLE

    def error(self, message: str) -> NoReturn:
        self.exit(TROUBLE, f"{self.prog}: {printable(message)}\nSee `{self.prog} --help`.\n")

    def runs(self, run: Run, *examples: str) -> "Parser":
        """Name the function that carries this command out, and the examples for its help."""
        self.set_defaults(run=run)
        self.epilog = "example:\n" + "".join(f"  {example}\n" for example in examples)
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        return self

    def command(self, name: str, run: Run, summary: str, *examples: str) -> "Parser":
        parser = self._commands.add_parser(name, help=summary, description=summary)
        return parser.runs(run, *examples)

    @cached_property
    def _commands(self) -> "argparse._SubParsersAction[Parser]":
        return self.add_subparsers(title="commands", metavar="[COMMAND]", prog=self.prog)

    def shared(self, *flags: str, **settings: Any) -> None:
        """An option that may stand before a subcommand's name or after it."""
        self.add_argument(*flags, default=argparse.SUPPRESS, **settings)

    def add_dir(self) -> None:
        self.shared("--dir", type=path, metavar="FOLDER", help="the game folder to use")

    def add_adapter(self) -> None:
        self.shared("--adapter", type=str.lower, choices=ADAPTERS, help="video card (default vga)")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print JSON")

    def add_display(self) -> None:
        self.add_adapter()
        for name, text in (
            ("fullscreen", "fill the screen (the default)"),
            ("windowed", "use a window"),
            ("terminal", "use this terminal, with no window"),
        ):
            self.shared(f"--{name}", dest="display", action="store_const", const=name, help=text)

    def add_play(self, game: GameSpec) -> None:
        self.set_defaults(game=game)
        self.add_dir()
        self.add_display()
        self.add_argument("--seed", type=_seed, metavar="N", help="deal the same cards each time")
        self.add_argument("--record", type=path, metavar="DEMO", help="record a demo")
        self.add_argument("--version", action=_Version, nargs=0, help="print the version")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print("ropo-dos", version("ropo-dos"))
        parser.exit()


def path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return user_path(text)


def _seed(text: str) -> int:
    try:
        return whole_number(text, SEEDS, "a seed")
    except RopoError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
