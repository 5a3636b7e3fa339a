"""The three builds of DOSBox: where their installers put them, and which keys they use."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from ropo_dos.support.errors import RopoError
from ropo_dos.support.system import child_environment

CLASSIC, STAGING, DOSBOX_X = "DOSBox", "DOSBox Staging", "DOSBox-X"
_NAMES = ("dosbox", "dosbox-staging", "dosbox-x")

# Patterns inside an installer's folder, in lower case. A build's version may be part of a name.
_ON_WINDOWS = ("dosbox*/dosbox.exe", "dosbox*/dosbox-x.exe")
_ON_MACOS = ("dosbox*.app/contents/macos/dosbox", "dosbox*.app/contents/macos/dosbox-x")
# These find the program in a folder or a macOS application that the user has named.
_IN_ITS_FOLDER = tuple(
    pattern for name in _NAMES for pattern in (name, f"{name}.exe", f"contents/macos/{name}")
)
_FLATPAKS = ("io.github.dosbox-staging", "com.dosbox_x.dosbox-x")
_VERSION_SECONDS = 5
_WHERE_TO_GET_ONE = {
    "win32": "Install DOSBox Staging from dosbox-staging.org, or DOSBox-X from dosbox-x.com",
    "darwin": "Install DOSBox Staging from dosbox-staging.org, or by `brew install dosbox-staging`",
    "linux": "Install your system's package `dosbox` (`sudo apt install dosbox` on Debian or "
    "Ubuntu), or DOSBox Staging from dosbox-staging.org",
}


def find_programs(wanted: str | None) -> list[str]:
    """The DOSBox that was named, or else every one that is installed. A Flatpak has a launcher."""
    on_path = map(shutil.which, [wanted] if wanted else _NAMES)
    paths = [Path(path) for path in on_path if path]
    for folder, patterns in [(Path(wanted), _IN_ITS_FOLDER)] if wanted else _places(sys.platform):
        paths += [path for pattern in patterns for path in _programs(folder, pattern)]
    programs: dict[tuple[Path, str], str] = {}
    for path in paths:
        # Every snap is a link to one launcher, which goes by the name that it was called by.
        programs.setdefault((path.resolve(), path.name), str(path.absolute()))
    if programs:
        return list(programs.values())
    if wanted:
        raise RopoError(f"{wanted}: there is no DOSBox program there")
    advice = _WHERE_TO_GET_ONE.get(sys.platform, _WHERE_TO_GET_ONE["linux"])
    raise RopoError(
        f"DOSBox is not on PATH, nor where installers put it.\n{advice}. "
        "If you have one, name it with --dosbox PROGRAM."
    )


def build_of(program: str) -> str:
    """Staging is often called plain `dosbox`, so a program whose path does not tell is asked."""
    path = Path(program).resolve()
    named = _build_named(Path(program).name) or _build_named("/".join(path.parts[-4:]))
    return named or _build_named(_version(program)) or CLASSIC


def keys_of(build: str, platform: str = sys.platform) -> tuple[str, str]:
    """The keys that take a screenshot and that quit, until the user maps others."""
    if build == DOSBOX_X:
        return "F11+P" if platform == "win32" else "F12+P", "Ctrl+F9"
    held = "Cmd" if build == STAGING and platform == "darwin" else "Ctrl"
    return f"{held}+F5", f"{held}+F9"


def _places(platform: str) -> list[tuple[Path, tuple[str, ...]]]:
    """Where installers put DOSBox, which is seldom on PATH, with the patterns that find it."""
    home, environ = Path(os.path.expanduser("~")), os.environ  # noqa: PTH111 - it never raises
    if platform == "win32":
        folders = [environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)")]
        if local := environ.get("LOCALAPPDATA"):
            folders += f"{local}/Programs", local
        folders.append(environ.get("SYSTEMDRIVE", "C:") + "/")
        return [(Path(folder), _ON_WINDOWS) for folder in folders if folder]
    if platform == "darwin":
        applications = _ON_MACOS + tuple(f"dosbox*/{pattern}" for pattern in _ON_MACOS)
        return [
            (Path("/Applications"), applications),
            (home / "Applications", applications),
            *((Path(prefix, "bin"), _NAMES) for prefix in ("/opt/homebrew", "/usr/local")),
        ]
    data = Path(environ.get("XDG_DATA_HOME") or home / ".local/share")
    return [
        (home / ".local/bin", _NAMES),
        (Path("/snap/bin"), _NAMES),
        (data / "flatpak/exports/bin", _FLATPAKS),
        (Path("/var/lib/flatpak/exports/bin"), _FLATPAKS),
    ]


def _programs(folder: Path, pattern: str) -> list[Path]:
    any_case = "".join(f"[{char}{char.upper()}]" if char.isalpha() else char for char in pattern)
    try:
        found = sorted(folder.glob(any_case), reverse=True)  # The later version comes first.
        return [path for path in found if path.is_file() and os.access(path, os.X_OK)]
    except OSError:
        return []


def _build_named(text: str) -> str | None:
    text = text.lower().replace(" ", "-")
    if "dosbox-x" in text:
        return DOSBOX_X
    return STAGING if "dosbox-staging" in text else None


def _version(program: str) -> str:
    try:
        ran = subprocess.run(
            [program, "-version"],
            env=child_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_VERSION_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return (ran.stdout + ran.stderr).decode(errors="replace")
