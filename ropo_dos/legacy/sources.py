"""A user's old game as a file, a folder or a ZIP, with names in any case at any depth."""

import contextlib
import copy
import os
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ropo_dos.legacy import identify, pkzip
from ropo_dos.storage.files import errors, read_limited, too_large
from ropo_dos.support.console import printable
from ropo_dos.support.errors import RopoError

if TYPE_CHECKING:
    import zipfile

MEMBER_LIMIT = 1 << 20
MOST_FILES = 20_000
_MOST_DIRECTORY_BYTES = 4 << 20
_STORED, _DEFLATED = 0, 8  # The later methods, bzip2 and LZMA, would unpack without a bound.
_CLUTTER = ("__MACOSX", ".git")


@dataclass(frozen=True)
class Member:
    parts: tuple[str, ...]  # This is its path inside the source.
    label: str  # Messages call it this.
    read: Callable[[int, str], bytes]  # This takes a limit, and the kind of file that is wanted.
    file: Path | None = None  # This is where it is on disk, which may be a ZIP.

    @property
    def name(self) -> str:
        return self.parts[-1].upper()


def loose_file(path: Path) -> Member:
    return Member((path.name,), str(path), partial(read_limited, path), path)


def is_container(path: Path) -> bool:
    with errors(path):
        if not path.is_file():
            return path.is_dir()
        with path.open("rb") as file:
            return path.suffix.upper() == ".ZIP" or identify.kind_of(file.read(4)) == identify.ZIP


@contextlib.contextmanager
def game_files(path: Path, wanted: tuple[str, ...]) -> Iterator[list[Member]]:
    """All that is in the shallowest folder that holds a wanted name, and below it."""
    source = contextlib.nullcontext(_walk(path, wanted)) if path.is_dir() else _unzipped(path)
    with source as members:
        homes = {member.parts[:-1] for member in members if member.name in wanted}
        if not homes:
            raise RopoError(f"{path}: there is no {wanted[0]} in it")
        depth = min(map(len, homes))
        home, *others = sorted(home for home in homes if len(home) == depth)
        if others:
            raise RopoError(
                f"{path}: {wanted[0]} is in both {printable('/'.join(home))} and "
                f"{printable('/'.join(others[0]))}. Name the one folder that you mean."
            )
        yield [
            replace(member, parts=member.parts[depth:])
            for member in members
            if member.parts[:depth] == home and len(member.parts) > depth
        ]


def holds(path: Path, name: str, *rivals: str) -> bool:
    """Whether this is a folder or ZIP with that file, and with none of its rivals higher up."""
    with contextlib.suppress(RopoError):
        if is_container(path):
            with game_files(path, (name, *rivals)) as members:
                return pick(members, name) is not None
    return False


def pick(members: list[Member], name: str) -> Member | None:
    """The file of that name in the game's own folder, exact upper case first."""
    matches = [member for member in members if len(member.parts) == 1 and member.name == name]
    return min(matches, key=lambda member: (member.parts != (name,), member.parts), default=None)


def _walk(top: Path, wanted: tuple[str, ...]) -> list[Member]:
    """Level by level, so that a huge tree is no trouble when the game is near its top."""
    members: list[Member] = []
    folders = [top]
    for count, folder in enumerate(folders):
        if len(members) + count > MOST_FILES:
            if any(member.name in wanted for member in members):
                break
            raise RopoError(f"{top}: too many files to search. Name the game's own folder.")
        entries = []
        with errors(top) if folder == top else contextlib.suppress(OSError):
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        for entry in entries:
            path = Path(entry)
            if not os.path.isdir(path):  # noqa: PTH112 - the others raise for a loop of links
                parts = path.relative_to(top).parts
                members.append(replace(loose_file(path), parts=parts, label=printable(str(path))))
            elif not entry.is_symlink() and entry.name not in _CLUTTER:
                folders.append(path)
    return members


@contextlib.contextmanager
def _unzipped(path: Path) -> Iterator[list[Member]]:
    import zipfile  # It is slow to import, and a plain start never needs it.

    with _zip_errors(path):
        _check_directory(path)
        archive = zipfile.ZipFile(path)
    with archive:
        members = []
        for info in archive.infolist():
            names = re.split(r"[/\\]", info.filename)
            parts = tuple(name for name in names if name not in ("", "."))
            if parts and parts[0] not in _CLUTTER and not info.filename.endswith(("/", "\\")):
                label = f"{path}: {printable(info.filename)}"
                read = partial(_read_zipped, archive, info, label)
                members.append(Member(parts, label, read, path))
        yield members


def _check_directory(path: Path) -> None:
    """zipfile would read a directory of any size into memory."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 66_000, 0))
        tail = file.read()
    for end in re.finditer(rb"PK\x05\x06.{8}(.{4})|PK\x06\x06.{36}(.{8})", tail, re.DOTALL):
        if int.from_bytes(end[1] or end[2], "little") > _MOST_DIRECTORY_BYTES:
            raise RopoError(f"{path}: the ZIP holds too many files")


def _read_zipped(
    archive: "zipfile.ZipFile", info: "zipfile.ZipInfo", label: str, limit: int, kind: str
) -> bytes:
    if info.file_size > limit:
        raise too_large(label, limit, kind)
    if info.flag_bits & 1:
        raise RopoError(f"{label}: it has a password. Unzip it first.")
    with _zip_errors(label):
        if info.compress_type in (pkzip.SHRUNK, pkzip.IMPLODED):
            return _read_old(archive, info)
        if info.compress_type not in (_STORED, _DEFLATED):
            raise RopoError(f"{label}: packed by a method that we cannot read. Unzip it first.")
        with archive.open(info) as file:
            return file.read(limit + 1)


def _read_old(archive: "zipfile.ZipFile", info: "zipfile.ZipInfo") -> bytes:
    """zipfile finds the packed bytes for us, if it is told that they are stored."""
    stored = copy.copy(info)
    stored.compress_type, stored.file_size = _STORED, info.compress_size
    del stored.CRC
    with archive.open(stored) as file:
        packed = file.read(2 * info.file_size + 1024)
    data = pkzip.unpack(info.compress_type, info.flag_bits, packed, info.file_size)
    if zlib.crc32(data) != info.CRC:
        raise ValueError("a wrong CRC")
    return data


@contextlib.contextmanager
def _zip_errors(label: object) -> Iterator[None]:
    from zipfile import BadZipFile

    damage = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
    try:
        with errors(label):
            yield
    except damage as error:
        raise RopoError(f"{label}: the ZIP is damaged or cut short") from error
