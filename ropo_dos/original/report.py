"""A comparison of two screens, in words, as JSON and as a picture."""

import itertools
from collections.abc import Sequence

import numpy as np

from ropo_dos.original.diff import Comparison, Difference, Specimen, with_paper_of
from ropo_dos.pc import colours, cp437, raster
from ropo_dos.pc.adapters import MDA, VGA
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen

_LISTED = 12  # More differences than this are summed up by row.
_GAP, _GAP_GREY = 18, 48
_CHARACTER_RING, _COLOUR_RING = (255, 0, 255), (0, 255, 255)


def as_lines(a: Specimen, b: Specimen, result: Comparison) -> list[str]:
    found = result.differences
    lines = [f"The same: all {COLUMNS * ROWS} cells look alike."]
    if found:
        characters, colours = sum(d.character for d in found), sum(d.colour for d in found)
        lines = [
            f"{len(found)} of {COLUMNS * ROWS} cells differ: {characters} in character, "
            f"{colours} in colour. Columns and rows count from 0."
        ]
    if not result.colours_count:
        lines.append("One is mono and one is colour, so only the characters count.")
    if len(found) <= _LISTED:
        for d in found:
            cells = ("'{}' {:02X}".format(*side.screen.cell(d.column, d.row)) for side in (a, b))
            lines.append(f"  column {d.column:2}, row {d.row:2}: {' against '.join(cells)}")
    else:
        for row, in_row in itertools.groupby(found, lambda d: d.row):
            lines.append(f"  row {row:2}: columns {_runs([d.column for d in in_row])}")
    return lines + [specimen.unsure_note for specimen in (a, b) if specimen.unsure_note]


def _runs(columns: Sequence[int]) -> str:
    """The columns 3, 4, 5 and 9 become "3-5 9"."""
    groups = itertools.groupby(enumerate(columns), lambda pair: pair[1] - pair[0])
    runs = [[column for _, column in group] for _, group in groups]
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def as_json(a: Specimen, b: Specimen, result: Comparison) -> dict[str, object]:
    def cell(specimen: Specimen, d: Difference) -> dict[str, object]:
        char, attribute = specimen.screen.cell(d.column, d.row)
        return {"char": char, "attribute": attribute}

    found = result.differences
    return {
        "same": not found,
        "different": len(found),
        "characters": sum(d.character for d in found),
        "colours": sum(d.colour for d in found),
        "colours_compared": result.colours_count,
        "cells": [{**d._asdict(), "a": cell(a, d), "b": cell(b, d)} for d in found],
        "unsure": {"a": a.unsure, "b": b.unsure},
    }


def side_by_side(a: Specimen, b: Specimen, differences: Sequence[Difference]) -> raster.Pixels:
    """Both screens, with a ring around each cell that differs."""
    characters = sum(difference.character for difference in differences)
    legends = (
        (f"■ {characters} differ in character", colours.LIGHT_MAGENTA),
        (f"■ {len(differences) - characters} differ in colour only", colours.LIGHT_CYAN),
    )
    specimens, halves = (with_paper_of(a, b), with_paper_of(b, a)), []
    for specimen, (legend, ink) in zip(specimens, legends, strict=True):
        captions = Screen()
        captions.centre(0, cp437.fit(specimen.label)[-COLUMNS:], colours.BRIGHT)
        captions.centre(1, legend, ink if differences else colours.NORMAL)
        above, below = np.split(raster.rgb(captions, VGA)[: 2 * VGA.cell_height], 2)
        pixels = raster.rgb(_as_vga(specimen), VGA)
        for difference in differences:
            _ring(pixels, difference)
        framed = np.pad(pixels, ((4, 4), (0, 0), (0, 0)), constant_values=_GAP_GREY)
        halves.append(np.concatenate([above, framed, below]))
    gap = np.full((len(halves[0]), _GAP, 3), _GAP_GREY, np.uint8)
    return np.concatenate([halves[0], gap, halves[1]], axis=1)


def _as_vga(specimen: Specimen) -> Screen:
    screen = Screen(bytes(specimen.screen), specimen.screen.bright_paper)
    if specimen.adapter is MDA:
        shown = (MDA.appearance(byte, screen.bright_paper) for byte in screen.cells[1::2])
        screen.cells[1::2] = bytes(seen.ink | seen.paper << 4 for seen in shown)
    return screen


def _ring(pixels: raster.Pixels, difference: Difference) -> None:
    top, left = difference.row * VGA.cell_height, difference.column * VGA.cell_width
    cell = pixels[top : top + VGA.cell_height, left : left + VGA.cell_width]
    cell[[0, -1]] = cell[:, [0, -1]] = _CHARACTER_RING if difference.character else _COLOUR_RING
