"""Adds another ledger's scores to ours, takes them back, and adopts its title."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves import matching, reading, undo
from ropo_dos.games.rodeo.saves.folder import GameFolder, Ledgers, champions, real
from ropo_dos.games.rodeo.saves.reading import SCR, LedgerFile, Source
from ropo_dos.legacy.screens import parse_screen
from ropo_dos.storage import files
from ropo_dos.support.errors import RopoError, errors_at


class Report(NamedTuple):
    added: list[Entry]
    lines: list[str]  # The user should be told these.


def import_scores(folder: GameFolder, sources: Sequence[LedgerFile]) -> Report:
    """An unsure source adds nothing. Pass the choice that the user has agreed to in its place."""
    with folder.changing() as ledgers:
        limits = reading.limits_of([*sources, *ledgers.files])
        split = partial(matching.split, limits=limits)
        own = real(ledgers.own, limits)
        held = matching.merged(ledgers.fixed, own, limits)
        fresh, present = split(real(reading.usable_in(sources), limits), held)
        shown = ledger.best(held + fresh)
        too_low, added = split(fresh, split(shown, held)[0])
        groups = {"Added": added, "Already there": present}
        groups["Did not fit in the best seven"] = too_low
        outcome = ["Nothing changed."]
        if added:
            groups["Pushed out"] = split(ledger.best(held), shown)[0]
            groups["Invented champions replaced"] = [e for e in ledgers.own if e not in own]
            after = ledgers.extended(own, added)
            outcome = _back_up_ledger(ledgers)
            note = undo.LastImport(ledgers.target.name, ledgers.own, after)
            with undo.replacing(folder.path, note):
                outcome += [*folder.write(ledgers, after), f"Saved {ledgers.target}"]
    skipped = [entry for file in sources for entry in file.skipped]
    lines = _listed(groups | {f"Skipped, as outside 1 to {ledger.SCORES[-1]:,}": skipped})
    if changes := [change for file in sources for change in file.name_changes]:
        lines.append(f"Names changed to fit the ledger: {', '.join(changes)}")
    return Report(added, lines + outcome)


def undo_import(folder: GameFolder) -> list[str]:
    """Take back the last import that changed the ledger. Returns what the user should be told."""
    nothing = RopoError(f"{folder.path}: there is no import to take back")
    if not (folder.path / undo.NAME).exists():
        raise nothing
    with folder.changing() as ledgers:
        last = undo.last_import(folder.path)
        if last is None:
            raise nothing
        if last.file != ledgers.target.name:
            raise RopoError(f"{folder.path / last.file}: it no longer takes saves, so it stays")
        entries = last.caught_up(ledgers.own, champions()).without
        notes = _back_up_ledger(ledgers) + folder.write(ledgers, entries)
        (folder.path / undo.NAME).unlink()
        before, now = ledgers.entries, folder.read().entries
    groups = {"Taken out": (before, now), "Put back": (now, before)}
    changes = {title: matching.split(*pair, matching.Limits())[0] for title, pair in groups.items()}
    return [*_listed(changes), *notes, f"Saved {ledgers.target}"]


def title_on_offer(folder: GameFolder, source: Source) -> bool:
    """Whether the source has a title that we could take. Raises if it has one that is no good."""
    if source.title is None:
        return False
    label, data = source.title
    with errors_at(label):
        page = parse_screen(data).page(0)
    try:
        return page != folder.title()
    except RopoError:
        return True


def adopt_title(folder: GameFolder, data: bytes) -> list[str]:
    with folder.changing() as ledgers:
        old = files.find_file(folder.path, SCR)
        if old and ledgers.dos_folder:
            raise RopoError(f"{old}: this belongs to your DOS game, so it stays as it is")
        if old and old.is_symlink():
            raise RopoError(f"{old}: this is a link to a file elsewhere, so it stays as it is")
        lines = [f"Backup: {_back_up(old, old.read_bytes())}"] if old else []
        files.save(old or folder.path / SCR, data)
    return [*lines, f"The title is now {old or folder.path / SCR}"]


def _back_up(path: Path, data: bytes) -> Path:
    files.replaceable(path)  # A file that cannot be changed needs no backup.
    backup = files.unused_name(path.parent, path.name + ".{:03}.BAK")
    files.save(backup, data)
    return backup


def _back_up_ledger(ledgers: Ledgers) -> list[str]:
    file = ledgers.written
    return [f"Backup: {_back_up(ledgers.target, file.data)}"] if file and file.ours else []


def _listed(groups: dict[str, list[Entry]]) -> list[str]:
    return [f"{title}: {ledger.listed(group)}" for title, group in groups.items() if group]
