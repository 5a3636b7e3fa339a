"""Reads any ledger file: ours, or a foreign one by a stated, learned or inferred layout."""

import contextlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING

from ropo_dos.games.rodeo.look.choice import LEARNED, open_look
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import STRANGER, Entry
from ropo_dos.games.rodeo.saves import matching
from ropo_dos.games.rodeo.saves.matching import Limits
from ropo_dos.legacy import identify, sources
from ropo_dos.legacy.sources import Member
from ropo_dos.storage.files import CannotRead
from ropo_dos.storage.protocol import Storage
from ropo_dos.storage.settings import LAYOUTS, Settings
from ropo_dos.support.console import printable
from ropo_dos.support.errors import RopoError

if TYPE_CHECKING:
    from ropo_dos.legacy.scores.reader import Reading

DAT, NEW, SCR, EXE, DOC = "ROPO.DAT", "ROPO.NEW", "ROPO.SCR", "ROPO.EXE", "ROPO.DOC"
LIMIT = 64 << 10
OUR_FORMAT = "ropo-dos format 1"
LEARNED_LAYOUT = "of the original, as learned"
AUTO = "auto"
STATE_OR_LEARN = "state a layout, or run `ropo learn` on your copy of the game"


@dataclass
class LedgerFile:
    label: str
    data: bytes = b""
    entries: list[Entry] = field(default_factory=list)  # The best is first.
    layout: str = ""
    ours: bool = False  # It is whole and in format 1, so we may write it.
    warnings: list[str] = field(default_factory=list)
    sure: bool = True  # If not, the entries are a guess. They may be shown, but not used unasked.
    limits: Limits = field(default_factory=Limits)
    error: str | None = None  # It says why there are no entries.
    out_of_reach: bool = False  # Its bytes could not be read, so it may well be sound.
    unknown_layout: bool = False  # It may be a ledger, in a layout that we cannot work out.
    choices: "list[LedgerFile]" = field(default_factory=list)  # These readings are on offer.
    layout_to_remember: str | None = None  # `remember_layouts` saves it.

    @property
    def release(self) -> bool:
        return identify.release_name(self.data) == DAT

    @property
    def usable(self) -> list[Entry]:
        """The entries as our ledger can hold them. A guess has none."""
        fitting = [entry for entry in self.entries if self.sure and entry.score in ledger.SCORES]
        return [entry._replace(name=ledger.fit_name(entry.name)) for entry in fitting]

    @property
    def name_changes(self) -> list[str]:
        """Says which names our ledger cannot hold as they are, and what they become."""
        names = dict.fromkeys(entry.name for entry in self.entries if entry.score in ledger.SCORES)
        fitted = {name: ledger.fit_name(name) for name in names}
        return [f"{old} to {new}" for old, new in fitted.items() if old != new]

    @property
    def skipped(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.score not in ledger.SCORES]


@dataclass
class Source:
    """What a user's file, folder or ZIP holds."""

    ledgers: list[LedgerFile]
    title: tuple[str, bytes] | None = None  # These are the label and bytes of its ROPO.SCR.
    notes: list[str] = field(default_factory=list)


def entries_of(files: Sequence[LedgerFile]) -> list[Entry]:
    """One file's entries in full, or the best seven of two."""
    lists = [[entry for entry in file.entries if entry.score > 0] for file in files]
    entries = _merged(lists, limits_of(files))
    return ledger.best(entries) if len(files) > 1 else entries


def usable_in(files: Sequence[LedgerFile]) -> list[Entry]:
    """All the usable entries of a ROPO.DAT and its ROPO.NEW, with each game once."""
    return _merged([file.usable for file in files], limits_of(files))


def limits_of(files: Sequence[LedgerFile]) -> Limits:
    """The tightest limits of those files that we are sure of."""
    names, scores = zip(Limits(), *(file.limits for file in files if file.sure), strict=True)
    return Limits(min(names), min(scores))


def _merged(lists: list[list[Entry]], limits: Limits) -> list[Entry]:
    return reduce(partial(matching.merged, limits=limits), lists, [])


def read_source(
    path: Path, settings: Settings, layout: str | None = None, look: str = LEARNED
) -> Source:
    if not sources.is_container(path):
        return Source([read_ledger(sources.loose_file(path), settings, layout, look)])
    with sources.game_files(path, (DAT, NEW)) as members:
        source = Source([])
        for name in (DAT, NEW):
            if member := sources.pick(members, name):
                stated = layout if name == DAT else None
                source.ledgers.append(read_ledger(member, settings, stated, look))
        for name in (SCR, EXE, DOC):
            if member := sources.pick(members, name):
                try:
                    data = member.read(sources.MEMBER_LIMIT, "a file of the game")
                except RopoError as error:
                    if name == SCR:
                        source.notes.append(str(error))
                    continue
                if release := identify.release_name(data):
                    source.notes.append(f"{member.label}: {identify.release_note(release)}")
                if name == SCR:
                    source.title = member.label, data
        return source


def read_ledger(
    member: Member, settings: Settings, layout: str | None = None, look: str = LEARNED
) -> LedgerFile:
    """Trouble with the file is returned, but a fault in `layout` is raised. Nothing is written."""
    file = LedgerFile(member.label)
    try:
        file.data = member.read(LIMIT, "a ledger")
    except RopoError as error:
        file.error = _other_file(member) or str(error)
        file.out_of_reach = isinstance(error, CannotRead)
        return file
    entries = ledger.decode(file.data)
    if entries is None:
        _read_foreign(file, settings, layout, look)
    else:
        file.entries, file.layout = entries, OUR_FORMAT
        file.ours = not ledger.is_cut_short(file.data, entries)
        file.warnings += [] if file.ours else ["it is cut short, so entries may be missing"]
    if layout and layout.isdecimal() and (file.choices or not file.error):
        return _chosen(file, layout)
    return file


def how_to_choose(file: LedgerFile) -> str:
    *others, last = (f"--layout {number}" for number in range(1, len(file.choices) + 1))
    if not others:
        return f"If it is right, confirm it with {last}. If not, {STATE_OR_LEARN}."
    return f"Choose one with {', '.join(others)} or {last}, {STATE_OR_LEARN}."


def _chosen(file: LedgerFile, number: str) -> LedgerFile:
    numbered = {str(place): choice for place, choice in enumerate(file.choices or [file], 1)}
    if number in numbered:
        return numbered[number]
    advice = how_to_choose(file) if file.choices else "It has only one, so leave --layout out."
    raise RopoError(f"{file.label}: reading {number[:20]} was not offered. {advice}")


def _other_file(member: Member) -> str | None:
    """ROPO.EXE and most pictures are too large for a ledger, but that is not what is wrong."""
    with contextlib.suppress(RopoError):
        if cause := identify.not_a_ledger(member.read(sources.MEMBER_LIMIT, "a ledger")):
            return f"{member.label}: {cause}"
    return None


def remember_layouts(files: Sequence[LedgerFile], settings: Settings) -> None:
    """Save each layout that the user stated and that worked. Trouble becomes a file's warning."""
    for file in files:
        if layout := file.layout_to_remember:
            try:
                settings.save({f"{LAYOUTS}.{key}": layout for key in _keys(file)})
            except RopoError as error:
                file.warnings.append(str(error))


def _keys(file: LedgerFile) -> list[str]:
    """A file is known by its bytes, or by its place and size once the original has rewritten it."""
    place = str(Path(file.label).resolve()).encode(errors="replace")
    hashed = {"bytes": file.data, "path": place}
    return [f"{kind}-{len(file.data)}-{zlib.crc32(data):08x}" for kind, data in hashed.items()]


def _read_foreign(file: LedgerFile, settings: Settings, stated: str | None, look: str) -> None:
    # Most starts have no foreign file, and do not pay for importing the inference.
    from ropo_dos.legacy.scores.layout import parse_layout
    from ropo_dos.legacy.scores.reader import Ambiguous, Unreadable, infer, read_stated

    known = settings.table(LAYOUTS)
    remembered = next(
        (str(known[key]) for key in _keys(file) if isinstance(known.get(key), str)), AUTO
    )
    if stated is None and remembered != AUTO:
        with contextlib.suppress(RopoError):
            _fill(file, read_stated(file.data, parse_layout(remembered)))
            file.layout += " (as you stated)"
            return
    if stated == AUTO and remembered != AUTO:
        file.layout_to_remember = AUTO
    if stated in (None, AUTO) and _read_as_learned(file, look, settings.storage):
        return
    # What is stated may be a layout, `auto`, or the number of a reading that was offered.
    is_layout = stated not in (None, AUTO) and not str(stated).isdecimal()
    layout = parse_layout(str(stated)) if is_layout else None
    try:
        found = read_stated(file.data, layout) if layout else infer(file.data)
        _fill(file, found)
        if not found.sure:
            file.choices = [_choice(file, one) for one in (found, *found.rivals)]
    except Ambiguous as error:
        file.error, file.sure = f"{file.label}: {error}", False
        file.choices = [_choice(file, one) for one in error.readings]
    except RopoError as error:
        file.error, file.unknown_layout = f"{file.label}: {error}", isinstance(error, Unreadable)
    if layout and not file.error:
        file.layout_to_remember = file.layout


def _read_as_learned(file: LedgerFile, in_use: str, storage: Storage) -> bool:
    """Whether the file is in the layout of the look in use, or of the one that was learned."""
    for name in dict.fromkeys((in_use, LEARNED)):
        with contextlib.suppress(RopoError):
            look = open_look(name, storage)
            layout = look and look.score_file
            if layout and (entries := layout.read(file.data)) is not None:
                file.entries = [entry._replace(name=entry.name or STRANGER) for entry in entries]
                file.layout = LEARNED_LAYOUT
                file.limits = Limits(layout.longest_name, layout.highest_score)
                return True
    return False


def _choice(file: LedgerFile, reading: "Reading") -> LedgerFile:
    """The file as it is once the user has chosen this reading, which settles the doubts."""
    choice = _fill(LedgerFile(file.label, file.data), replace(reading, warnings=(), sure=True))
    choice.layout_to_remember = choice.layout if reading.layout else AUTO
    return choice


def _fill(file: LedgerFile, reading: "Reading") -> LedgerFile:
    file.entries = [Entry(printable(row.name) or STRANGER, row.score) for row in reading.rows]
    file.layout = str(reading.layout or "no entries in use")
    file.warnings += reading.warnings
    file.sure, file.limits = reading.sure, matching.seeming_limits(file.entries)
    return file
