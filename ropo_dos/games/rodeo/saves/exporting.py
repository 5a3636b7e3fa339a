"""Makes a ROPO.DAT for the original from a folder's ledger."""

from dataclasses import replace
from typing import NamedTuple

from ropo_dos.games.rodeo.look.score_file import ScoreFile
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves import matching, reading
from ropo_dos.games.rodeo.saves.folder import Ledgers, real
from ropo_dos.support.errors import RopoError


class Export(NamedTuple):
    data: bytes
    entries: list[Entry]  # They are spelled as in our ledger.
    pushed_out: list[Entry]  # These entries of the copy no longer rank.


def export(ledgers: Ledgers, layout: ScoreFile) -> Export:
    """The best of the ledger's real entries and the copy's own."""
    if ledgers.dat and not ledgers.dat.ours and layout.read(ledgers.dat.data) is not None:
        layout = replace(layout, original=ledgers.dat.data)  # It is newer than the look's.
    limits = matching.Limits(layout.longest_name, layout.highest_score)
    own = [e for e in layout.read(layout.original) or [] if e.score in ledger.SCORES]
    theirs = real([entry._replace(name=ledger.fit_name(entry.name)) for entry in own], limits)
    everyone = matching.merged(theirs, real(reading.usable_in(ledgers.files), limits), limits)
    entries = ledger.best(everyone)
    if not entries:
        raise RopoError("there are no scores to export: invented champions are left out")
    data = layout.write(entries)
    if [e.score for e in layout.read(data) or []] != [layout.fitted(e).score for e in entries]:
        raise RopoError("the look's layout does not read back what it writes: learn it again")
    return Export(data, entries, matching.split(theirs, entries, limits)[0])
