"""Builds the games for this system as a folder and an archive in dist/. They need no Python.

python3 tools/run.py bundle
"""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from run import GAMES, ROOT

from ropo_dos.hosts.window.icon import icon_png
from ropo_dos.support.assets import bundled

_WINDOWS = sys.platform == "win32"
NAME = f"ropo-dos-{version('ropo-dos')}-{platform.system()}-{platform.machine()}".lower()
DIST = ROOT / "dist"
WORK = ROOT / "build" / NAME
ICON = WORK / "ropo-dos.png"

_START = {
    True: "Double-click ropo.exe or caribstud.exe. In a console, type ropo --help.",
    False: "Run ./ropo or ./caribstud. On Linux, ./ropo shortcuts adds them to the menu.",
}
_README = f"""RODEO POKER and CARIBSTUD

{_START[_WINDOWS]}
Keep the whole folder together. It can be anywhere, and nothing is written to it.

F1 is setup, and Alt+Enter leaves full screen. MANUAL.txt has the rules.

If you own the original and have DOSBox, run ropo learn ROPO.ZIP. From then on this game
looks, sounds and moves like your copy.

The folder "licences" has the terms of the libraries that come with the games.
"""


def build() -> Path:
    """Returns the archive."""
    folder = DIST / NAME
    WORK.mkdir(parents=True, exist_ok=True)
    ICON.write_bytes(icon_png())
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    paths = [f"--distpath={DIST}", f"--workpath={WORK}", "bundle.spec"]
    if subprocess.run([*command, *paths], cwd=ROOT / "tools").returncode:
        sys.exit("The build failed: PyInstaller's message is above.")
    if _WINDOWS:
        # A program either always opens a console or is never waited for, so each game has two.
        # A shell prefers `ropo.com` to `ropo.exe`, and Explorer shows the icon only on the second.
        for name in GAMES:
            (folder / f"{name}-console.exe").rename(folder / f"{name}.com")
        # Wine looks for the C library only beside the program. Windows always uses its own.
        for library in folder.glob("lib/ucrtbase.dll"):
            shutil.copy(library, folder)
    program = folder / ("ropo.com" if _WINDOWS else "ropo")
    if subprocess.run([program, "--version"], stdout=subprocess.DEVNULL).returncode:
        sys.exit(f"{program} was built but does not start. PyInstaller's warnings are above.")
    shutil.copy(ICON, folder)
    shutil.copytree(WORK / "licences", folder / "licences")
    (folder / "README.txt").write_text(_README, "utf-8")
    manual = bundled("original_data/ROPO.DOC").read_text("cp437")
    (folder / "MANUAL.txt").write_text(manual, "utf-8")
    return Path(shutil.make_archive(str(folder), "zip" if _WINDOWS else "gztar", DIST, NAME))


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(__doc__)
    print(build())
