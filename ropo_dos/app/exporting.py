"""Writes the ledger for the original, for `ropo export` and for F2."""

from collections.abc import Callable
from pathlib import Path

from ropo_dos.games.rodeo.look import score_file
from ropo_dos.games.rodeo.look.choice import look_path, open_look
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.saves import exporting
from ropo_dos.games.rodeo.saves.folder import Ledgers
from ropo_dos.storage import outputs
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import RopoError

ONLY_IMPORTED = (
    "Scores made in DOSBox since you learned it are in this file only if you imported them."
)


def export_ledger(
    file: Path, name: str, storage: Storage, read: Callable[[], Ledgers]
) -> list[str]:
    """`name` is that of the look that knows the layout. Returns what the player should be told."""
    look = open_look(name, storage)
    layout = look and look.score_file
    if not layout:
        raise RopoError("the layout of ROPO.DAT is not known: run `ropo learn` on your copy")
    if misfit := layout.misfit():
        raise RopoError(f"{look_path(name, storage)}: in its score_file, {misfit}")
    data, entries, pushed_out = exporting.export(read(), layout)
    outputs.write(file, outputs.NEW_FILE, data)
    lines = [
        f"{entry.name} {entry.score} is written as {written.name} {written.score}, to fit."
        for entry, written in zip(entries, layout.read(data) or [], strict=True)
        if entry[:2] != (ledger.fit_name(written.name), written.score)
    ]
    if layout.holds(score_file.DEALER) and any(e.dealer == ledger.UNKNOWN for e in entries):
        lines.append("The file needs a dealer for each entry. Where none is known, it has Grandma.")
    if pushed_out:
        lines.append(f"These entries of your copy no longer rank: {ledger.listed(pushed_out)}.")
    return [
        *lines,
        f"Wrote {len(entries)} {'entry' if len(entries) == 1 else 'entries'} to {file}.",
        "In your DOS folder, keep the old ROPO.DAT under another name, then put this in its place.",
    ]
