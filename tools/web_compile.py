"""Packs the Python code for the browser. tools/web.py runs this inside Pyodide.

Compiling takes most of a start there, and only Pyodide's own Python makes bytecode that suits it.
Bytecode is larger than source, so a library module stays source unless a start imports it.
"""

import importlib
import importlib.util
import marshal
import sys
import tempfile
import zipfile
from pathlib import Path

BUILD = Path("/build")
# A start imports these later, as it needs them.
ALSO = "sqlite3", "tomlkit", "cattrs", "zipfile", "encodings.cp437", "encodings.ascii"
# Neither the games nor their libraries use the parts of Python whose names begin like these.
UNUSED = (
    *("_pydecimal", "_pyio", "_pyrepl", "dbm", "doctest", "ftplib", "http", "imaplib", "mailbox"),
    *("multiprocessing", "optparse", "pdb", "pickletools", "pydoc", "smtplib", "unittest"),
    *("wsgiref", "xml"),
)
_AS_WRITTEN = "ropo_dos", "pyodide", "_pyodide"  # The rest lose their docstrings and assertions.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # This header of a .pyc asks for no source.


def pack(target: Path, files: dict[str, bytes], compiled: set[str]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in sorted(files.items()):
            if name in compiled:
                level = 0 if name.startswith(_AS_WRITTEN) else 2
                code = marshal.dumps(compile(data, name, "exec", dont_inherit=True, optimize=level))
                name, data = f"{name}c", importlib.util.MAGIC_NUMBER + _UNCHECKED + code
            archive.writestr(zipfile.ZipInfo(name), data)


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def main() -> None:
    standard = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(standard) as archive:
        names = (name for name in archive.namelist() if not name.startswith(UNUSED))
        library = {name: archive.read(name) for name in names}
    library |= files_in(BUILD / "library")
    games = files_in(BUILD / "games")
    sys.dont_write_bytecode = True
    sys.path += [str(BUILD / "library"), str(BUILD / "games")]
    for name in ALSO:
        importlib.import_module(name)
    importlib.import_module("ropo_dos.app.web_page").WebPage(tempfile.mkdtemp(), "", "").work([])
    stems = [name.replace(".", "/") for name in sys.modules]
    imported = {stem + end for stem in stems for end in (".py", "/__init__.py")}
    pack(BUILD / "library.zip", library, imported)
    pack(BUILD / "games.zip", games, {name for name in games if name.endswith(".py")})


if __name__ == "__main__":
    main()
