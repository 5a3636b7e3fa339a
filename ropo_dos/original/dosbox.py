"""Starts the user's own copy of the original in their DOSBox, from a scratch folder."""

import time
from pathlib import Path

from ropo_dos.games.rodeo.saves.reading import DAT, EXE, SCR
from ropo_dos.legacy import identify, sources
from ropo_dos.original.dosbox_builds import STAGING
from ropo_dos.original.dosbox_process import DosboxProcess
from ropo_dos.pc.adapters import CGA, Adapter
from ropo_dos.storage.files import errors, unused_name
from ropo_dos.support.errors import RopoError

Files = dict[str, bytes]  # Each is under its path, which has slashes.

GAME, SHOTS = "game", "shots"  # These folders are inside a scratch folder.

_MACHINES = {"vga": "vgaonly", "ega": "ega", "cga": "cga", "mda": "hercules"}
_MOST_BYTES, _MOST_FILES = 64 << 20, 2000
_SMALLEST_STAGING_WINDOW = 640, 480
_STARTED = "STARTED"  # DOSBox makes this file to show that it has started.
# Each build ignores the lines that are meant for the others. DOSBox-X keeps its window's place
# only if that is set after it has started. Staging lays this file over the user's own, so the
# lines that would otherwise come from there are all stated. A program that is packed by EXEPACK
# needs `loadfix`.
CONFIG = f"""\
[sdl]
output={{output}}
windowresolution={{size[0]}}x{{size[1]}}
window_position={{position[0]}},{{position[1]}}
showmenu=false
[dosbox]
machine={{machine}}
captures={SHOTS}
[capture]
capture_dir={SHOTS}
default_image_capture_formats=raw
[render]
scaler=none
aspect={{aspect}}
glshader=sharp
integer_scaling=off
viewport=fit
[autoexec]
config -set "sdl windowposition={{position[0]}},{{position[1]}}"
mount d .
echo.>d:\\{_STARTED}
mount -u d
mount c {GAME}
c:
loadfix
cls
{{exe}}
"""


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def prepare(files: Files, parent: Path) -> Path:
    """Make a new scratch folder under `parent`, with a copy of the game in it."""
    with errors(parent, "cannot copy the game there"):
        parent.mkdir(parents=True, exist_ok=True)
        scratch = unused_name(parent, "run-{:03}")
        (scratch / SHOTS).mkdir(parents=True)
        write_files(scratch / GAME, files)
    return scratch


def read_copy(source: Path) -> tuple[Files, list[str]]:
    """Returns the game's files, and what to tell the owner about them."""
    if source.is_file() and source.name.upper() == EXE:
        source = source.parent
    if not source.exists():
        raise RopoError(f"{source}: no such file or folder")
    if not sources.is_container(source):
        raise RopoError(f"{source}: not a ZIP or a folder with {EXE} in it")
    files, notes, room = {}, [], _MOST_BYTES
    with sources.game_files(source, (EXE,)) as members:
        for member in members:
            name = "/".join(member.parts)
            if any(part == ".." or ":" in part or "\0" in part for part in member.parts):
                notes.append(f"{member.label}: left out, since its name leads outside the folder")
                continue
            try:
                files[name] = data = member.read(_MOST_BYTES, "a file of the game")
            except RopoError as error:
                # The game can do without a dangling link or the like, but not without its own.
                if name.upper() in (EXE, SCR, DAT):
                    raise
                notes.append(f"{error}, so it is left out")
                continue
            room -= len(data)
            if room < 0 or len(files) > _MOST_FILES:
                raise RopoError(f"{source}: too much to copy. Name the game's own folder.")
            if release := identify.release_name(data):
                notes.append(f"{member.label}: {identify.release_note(release)}")
    return files, notes


def window_size(build: str, adapter: Adapter, room: tuple[int, int]) -> tuple[int, int]:
    """The largest window that fits, in the shape in which every build shows text.

    DOSBox 0.74 cannot correct that shape to 4:3, and Staging rejects a small window.
    """
    width, height = adapter.size
    height *= 2 if adapter is CGA else 1
    widest = min(room[0], room[1] * width // height)
    least = _SMALLEST_STAGING_WINDOW if build == STAGING else (0, 0)
    return max(widest, least[0]), max(widest * height // width, least[1])


def start(
    program: str,
    build: str,
    scratch: Path,
    adapter: Adapter,
    position: tuple[int, int],
    size: tuple[int, int],
) -> DosboxProcess:
    """Returns once DOSBox has opened its window. Raises CannotStart if it does not."""
    is_staging = build == STAGING
    config = CONFIG.format(
        machine=_MACHINES[adapter.name],
        exe=EXE,
        output="opengl",
        aspect="stretch" if is_staging else "false",
        position=position,
        # The other builds round down, and would otherwise be a pixel narrower.
        size=size if is_staging else (size[0], size[1] + 1),
    )
    variables = {"SDL_VIDEO_WINDOW_POS": "{},{}".format(*position)}
    process = DosboxProcess(program, scratch, config, variables)
    try:
        for _ in process.starting():
            if (scratch / _STARTED).exists():
                break
            time.sleep(0.05)
    except BaseException:
        process.end()
        raise
    return process
