"""Paths, shells and child programs, as each operating system wants them."""

import os
import re
import shlex
import sys
from pathlib import Path


def user_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises for an unknown user


def shell_word(text: object) -> str:
    """Quote a path for a command that the user will copy. cmd.exe knows only double quotes."""
    if sys.platform == "win32":
        return str(text) if re.fullmatch(r"[\w:\\/.-]+", str(text)) else f'"{text}"'
    return shlex.quote(str(text))


def child_environment() -> dict[str, str]:
    """The environment for another program, which must not load a stand-alone build's libraries."""
    environment = dict(os.environ)
    if ours := getattr(sys, "_MEIPASS", None):  # PyInstaller keeps them in this folder.
        for name in ("LD_LIBRARY_PATH", "PATH"):
            folders = environment.pop(name, "").split(os.pathsep)
            others = [folder for folder in folders if not Path(folder).is_relative_to(ours)]
            if any(others):
                environment[name] = os.pathsep.join(others)
    return environment
