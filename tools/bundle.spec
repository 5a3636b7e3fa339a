# PyInstaller's recipe for the stand-alone build. tools/bundle.py runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

import bundle_licences
from bundle import ICON, NAME, WORK
from run import GAMES, ROOT

# The game uses none of these, and each would bring libraries or megabytes with it.
UNUSED_MODULES = """
    PIL _hashlib _ssl _uuid curses numpy.f2py numpy.testing pkg_resources pydoc pygame.font
    pygame.freetype pygame._freetype pygame.ftfont pygame.midi pygame.pypm readline setuptools ssl
    tkinter unittest
""".split()
UNUSED_FILES = "SDL2_ttf", "freetype", "portmidi", "freesansbold"
# These parts of a package's metadata name the folder that it was built in.
PRIVATE_FILES = "direct_url.json", "RECORD"
# Every Linux has these, and its graphics and sound drivers may need newer ones than we would bring.
FROM_THE_SYSTEM = "libgcc_s.so", "libstdc++.so", "libz.so"


def is_wanted(entry):
    return not Path(entry[0]).name.startswith(UNUSED_FILES + PRIVATE_FILES + FROM_THE_SYSTEM)


found = Analysis(
    [str(ROOT / "tools/bundle_main.py")],
    pathex=[str(ROOT)],
    hiddenimports=[f"ropo_dos.cli.{name}" for name in GAMES] + ["anyascii._data"],
    excludes=UNUSED_MODULES,
    datas=[
        (ROOT / "fonts", "ropo_dos/_data/fonts"),
        (ROOT / "original_data", "ropo_dos/_data/original_data"),
        (ROOT / "ropo_dos/original/learning/drive/probe/probe.com", "ropo_dos/original/learning/drive/probe"),
        *copy_metadata("ropo-dos"),
        *collect_data_files("anyascii"),
    ],
    module_collection_mode={"pygame": "py"},  # the LGPL asks that a user can replace it
)
binaries = list(filter(is_wanted, found.binaries))
bundle_licences.gather(WORK / "licences", [Path(source) for _, source, _ in binaries])

modules = PYZ(found.pure)
kinds = [("", False), ("-console", True)] if sys.platform == "win32" else [("", True)]
programs = [
    EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        contents_directory="lib",
        name=name + suffix,
        console=console,
        icon=str(ICON) if sys.platform == "win32" else None,
    )
    for name in GAMES
    for suffix, console in kinds
]
COLLECT(*programs, binaries, list(filter(is_wanted, found.datas)), name=NAME)
