"""Where the user's files live, and how DOS names are matched there."""

from pathlib import Path

import platformdirs

_APP = "ropo-dos"


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False, roaming=True)


def find_file(folder: Path, name: str) -> Path | None:
    """The file of that name in any letter case, exact upper case first."""
    try:
        matches = [path for path in folder.iterdir() if path.name.upper() == name.upper()]
    except (FileNotFoundError, NotADirectoryError):
        return None
    return min(matches, key=lambda path: (not path.name.isupper(), path.name), default=None)
