"""A comparison of two screens, in words and as JSON."""

import itertools
from collections.abc import Sequence

from ropo_dos.original.diff import Comparison, Difference, Specimen
from ropo_dos.pc.screen import COLUMNS, ROWS

_LISTED = 12  # more differences than this are summed up by row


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
