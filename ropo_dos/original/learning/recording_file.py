"""A recording as a file: a line with the format's version, and then JSON compressed by xz.

The JSON has the fields of `Recording`. A run's film is a list of frames, each with only what
changed, and any other frame of the run is written as its tick. Bytes are in base 85.
"""

import json
import lzma
import re
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from cattrs import BaseValidationError
from cattrs.preconf.json import JsonConverter, make_converter

from ropo_dos.original.learning.frame import BLANK_FRAME, Frame, Tones
from ropo_dos.original.learning.observe.cells import stretches
from ropo_dos.original.learning.recording import Recording, Run
from ropo_dos.storage.files import read_limited, too_large
from ropo_dos.storage.outputs import FileKind
from ropo_dos.support.errors import RopoError

VERSION = 1
_HEAD = re.compile(rb"ropo-recording (\d{1,9})\n")
_MOST_BYTES, _MOST_JSON_BYTES, _MOST_FRAMES = 8 << 20, 64 << 20, 300_000

RECORDING = FileKind("a recording of `ropo learn`", lambda head: bool(_HEAD.match(head)))


@dataclass
class _Change:
    """A frame, with the cells that differ from the frame before it."""

    # Each of these is the number of a cell, and then the values from that cell on.
    cells: tuple[tuple[int, ...], ...] = ()
    cursor: tuple[int, int] | None = None
    bright_paper: bool = False
    tones: Tones = ()
    key: str | None = None


def is_recording(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return RECORDING.recognises(file.read(32))
    except OSError:
        return False


def recording_bytes(recording: Recording) -> bytes:
    converter = _converter([])
    data = converter.unstructure(replace(recording, runs=[]))
    data["runs"] = [
        converter.unstructure(replace(run, film=[]), Run)
        | {"film": converter.unstructure(_changes(run.film), list[_Change])}
        for run in recording.runs
    ]
    text = json.dumps(data, separators=(",", ":"))
    return b"ropo-recording %d\n" % VERSION + lzma.compress(text.encode())


def read_recording(path: Path) -> Recording:
    data = read_limited(path, _MOST_BYTES, "a recording")
    head = _HEAD.match(data)
    if not head:
        raise RopoError(f"{path}: this is not {RECORDING.name}")
    if int(head[1]) > VERSION:
        raise RopoError(f"{path}: this recording is from a newer release (version {int(head[1])})")
    try:
        unpacker = lzma.LZMADecompressor(memlimit=4 * _MOST_JSON_BYTES)
        text = unpacker.decompress(data[head.end() :], _MOST_JSON_BYTES)
        if len(text) == _MOST_JSON_BYTES:
            raise too_large(path, _MOST_JSON_BYTES, "a recording once it is unpacked")
        if not unpacker.eof:
            raise RopoError(f"{path}: the recording is cut short")
        return _recording(json.loads(text))
    except (
        *(lzma.LZMAError, BaseValidationError, RecursionError, OverflowError),
        *(ValueError, LookupError, TypeError),
    ) as error:
        raise RopoError(f"{path}: the recording is damaged") from error


def _recording(data: Any) -> Recording:
    film: list[Frame] = []
    converter, runs = _converter(film), []
    if sum(len(run["film"]) for run in data["runs"]) > _MOST_FRAMES:
        raise ValueError("no run of `ropo learn` has so many frames")
    for run in data["runs"]:
        film[:] = _film(converter.structure(run["film"], list[_Change]))
        runs.append(replace(converter.structure(run | {"film": []}, Run), film=list(film)))
    return replace(converter.structure(data | {"runs": []}, Recording), runs=runs)


def _converter(film: list[Frame]) -> JsonConverter:
    """It looks ticks up in `film`, which holds the frames of the run that is being read."""
    converter = make_converter(omit_if_default=True)
    converter.register_unstructure_hook(Frame, lambda frame: frame.tick)
    converter.register_structure_hook(Frame, lambda tick, _: film[tick])
    return converter


def _changes(film: list[Frame]) -> list[_Change]:
    changes = []
    for before, frame in pairwise(film):
        cells = frame.cells.ravel()
        changed = [] if frame.cells is before.cells else stretches(cells != before.cells.ravel())
        spans = tuple((start, *cells[start:stop].tolist()) for start, stop in changed)
        changes.append(_Change(spans, frame.cursor, frame.bright_paper, frame.tones, frame.key))
    return changes


def _film(changes: list[_Change]) -> list[Frame]:
    film = [BLANK_FRAME]
    for change in changes:
        cells = film[-1].cells.copy() if change.cells else film[-1].cells
        for start, *values in change.cells:
            cells.reshape(-1)[start : start + len(values)] = values
        film.append(
            Frame(len(film), cells, change.cursor, change.bright_paper, change.tones, change.key)
        )
    return film
