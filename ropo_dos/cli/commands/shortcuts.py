"""`ropo shortcuts`: entries in the applications menu of a Linux desktop."""

import re
import sys
import textwrap
from pathlib import Path

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.engine.game import GameSpec
from ropo_dos.games.registry import GAMES
from ropo_dos.storage import files
from ropo_dos.support.errors import RopoError


def add(main: Parser) -> None:
    summary = "add the games to the Linux applications menu"
    parser = main.command("shortcuts", run, summary, "ropo shortcuts", "ropo shortcuts --remove")
    parser.add_argument("--remove", action="store_true", help="take them out again")


def run(args: Args) -> None:
    import platformdirs

    from ropo_dos.hosts.window.icon import icon_png

    if sys.platform in ("win32", "darwin"):
        raise RopoError("shortcuts needs a Linux desktop. Here, make one in the file manager.")
    share = platformdirs.user_data_path()
    icon = share / "icons/hicolor/256x256/apps/ropo-dos.png"
    entries = {share / f"applications/ropo-dos-{game.command}.desktop": game for game in GAMES}
    if args.remove:
        for path, game in entries.items():
            title = game.title
            print(f"Removed {title}." if path.exists() else f"{title} is not in the menu.")
            path.unlink(missing_ok=True)
        icon.unlink(missing_ok=True)
        return
    texts = {path: _entry(game, icon) for path, game in entries.items()}
    _write(icon, icon_png())
    for path, game in entries.items():
        _write(path, texts[path].encode())
        print(f"Added {game.title}: {path}")


def _entry(game: GameSpec, icon: Path) -> str:
    """Name this copy by its full path, since a desktop's PATH is seldom the shell's."""
    if getattr(sys, "frozen", False):
        command = [str(Path(sys.executable).with_name(game.command))]
        window_class = game.command
    else:
        command = [sys.executable, "-P", "-m", f"ropo_dos.cli.{game.command}"]
        window_class = f"{game.command}.py"  # pygame takes it from the main script's name.
    for path in (command[0], str(icon)):
        if not path.isprintable():
            raise RopoError(f"{path}: a menu entry cannot hold this path")
    # TryExec hides the entry once the program is gone.
    entry = f"""\
        [Desktop Entry]
        Type=Application
        Name={game.title}
        Comment=A card game from the days of DOS
        Exec={" ".join(map(_argument, command))}
        TryExec={command[0]}
        Icon={icon}
        Terminal=false
        Categories=Game;CardGame;
        StartupWMClass={window_class}
    """
    return textwrap.dedent(entry).replace("\\", "\\\\")


def _argument(word: str) -> str:
    """Quote as the Desktop Entry Specification asks, which is not quite as a shell does."""
    if re.fullmatch(r"[\w/.-]+", word):
        return word
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    files.save(path, data)
