"""Opens the settings file on the desktop, knowing every option of the host and the games."""

from collections.abc import Iterable

from ropo_dos.engine.game import GameSpec
from ropo_dos.games.registry import GAMES
from ropo_dos.storage import disk
from ropo_dos.storage.settings import Option, Settings
from ropo_dos.support.console import say
from ropo_dos.ui import options

EVERY_OPTION = (*options.OPTIONS, *(option for game in GAMES for option in game.options))


def read_settings(wanted: Iterable[Option] = ()) -> Settings:
    """Read the wanted options, and say what is wrong with them or with the file."""
    settings = Settings(disk, wanted, others=EVERY_OPTION)
    for problem in settings.problems:
        say(problem)
    return settings


def settings_for(game: GameSpec | None) -> Settings:
    """Read the host's settings and this game's."""
    return read_settings([*options.OPTIONS, *(game.options if game else ())])
