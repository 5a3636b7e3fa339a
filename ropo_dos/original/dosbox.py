"""Starts the user's own copy of the original in their DOSBox, from a scratch folder."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ropo_dos.legacy import identify, sources
from ropo_dos.original.dosbox_builds import STAGING
from ropo_dos.original.dosbox_process import DosboxProcess
from ropo_dos.pc.adapters import CGA, Adapter
from ropo_dos.storage.files import unused_name
from ropo_dos.support.errors import RopoError, reason

Files = Mapping[tuple[str, ...], bytes]  # by path

MACHINES = {"vga": "vgaonly", "ega": "ega", "cga": "cga", "mda": "hercules"}
EXE = "ROPO.EXE"

_NEEDED = (EXE, "ROPO.SCR", "ROPO.DAT")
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
captures=shots
[capture]
capture_dir=shots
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
mount c game
c:
loadfix
cls
{{exe}}
"""


@dataclass(frozen=True)
class OwnersCopy:
    files: Files
    notes: list[str]


@dataclass(frozen=True)
class Scratch:
    folder: Path

    @property
    def game(self) -> Path:
        return self.folder / "game"

    @property
    def shots(self) -> Path:
        return self.folder / "shots"


def write_files(folder: Path, files: Files) -> None:
    for parts, data in files.items():
        target = folder.joinpath(*parts)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)


def prepare(game: OwnersCopy, parent: Path) -> Scratch:
    """Write a copy of the game to a new folder under `parent`."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        scratch = Scratch(unused_name(parent, "run-{:03}"))
        scratch.shots.mkdir(parents=True)
        write_files(scratch.game, game.files)
    except OSError as error:
        raise RopoError(f"{parent}: cannot copy the game there: {reason(error)}") from error
    return scratch


def read_copy(source: Path) -> OwnersCopy:
    if source.is_file() and source.name.upper() == EXE:
        source = source.parent
    if not source.exists():
        raise RopoError(f"{source}: no such file or folder")
    if not sources.is_container(source):
        raise RopoError(f"{source}: not a ZIP or a folder with {EXE} in it")
    files, notes, room = {}, [], _MOST_BYTES
    with sources.game_files(source, (EXE,)) as members:
        for member in members:
            if any(part == ".." or ":" in part or "\0" in part for part in member.parts):
                notes.append(f"{member.label}: left out, since its name leads outside the folder")
                continue
            try:
                files[member.parts] = data = member.read(_MOST_BYTES, "a file of the game")
            except RopoError as error:
                # The game can do without a dangling link or the like, but not without its own.
                if "/".join(member.parts).upper() in _NEEDED:
                    raise
                notes.append(f"{error}, so it is left out")
                continue
            room -= len(data)
            if room < 0 or len(files) > _MOST_FILES:
                raise RopoError(f"{source}: too much to copy. Name the game's own folder.")
            if release := identify.release_name(data):
                notes.append(f"{member.label}: {identify.release_note(release)}")
    return OwnersCopy(files, notes)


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
    scratch: Scratch,
    adapter: Adapter,
    position: tuple[int, int],
    size: tuple[int, int],
) -> DosboxProcess:
    """Returns once DOSBox has opened its window. Raises CannotStart if it does not."""
    is_staging = build == STAGING
    config = CONFIG.format(
        machine=MACHINES[adapter.name],
        exe=EXE,
        output="opengl",
        aspect="stretch" if is_staging else "false",
        position=position,
        # The other builds round down, and would otherwise be a pixel narrower.
        size=size if is_staging else (size[0], size[1] + 1),
    )
    variables = {"SDL_VIDEO_WINDOW_POS": "{},{}".format(*position)}
    process = DosboxProcess(program, scratch.folder, config, variables)
    try:
        for _ in process.starting():
            if (scratch.folder / _STARTED).exists():
                break
            time.sleep(0.05)
    except BaseException:
        process.end()
        raise
    return process
