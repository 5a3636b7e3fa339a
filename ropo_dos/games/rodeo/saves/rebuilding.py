"""Finds every game again, from the demos and from what is left of a damaged database."""

import contextlib
import json
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from ropo_dos.engine.demo import MAX_BYTES, parse_demo
from ropo_dos.games.rodeo.demos import resumed
from ropo_dos.games.rodeo.look.choice import LEARNED
from ropo_dos.games.rodeo.model.modes import Daily
from ropo_dos.games.rodeo.saves.record import GameRecord, checked_record, record_of
from ropo_dos.storage import files
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import RopoError

_NOTE = "# record 1 "  # The number is the note's version.
# SQLite's header of one of our rows begins with its size, four texts and a small number.
_ROW_START = re.compile(rb"(?=[\x10-\x14][\x0d-\x7f]{4}[\x01\x09])")
_NUMBER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)  # Each serial type has this many bytes.
_FIELDS = len(GameRecord._fields)


def note_of(game: GameRecord) -> str:
    """The last line of a game's demo, which is a comment that holds its record."""
    return f"{_NOTE}{json.dumps(game)}\n"


def surviving_games(database: bytes, demos: Path, storage: Storage) -> list[GameRecord]:
    """Oldest first. Where a demo and a row disagree, the demo is right."""
    rows: dict[str, GameRecord] = {}
    rowids: dict[str, int] = {}
    for rowid, row in _rows_in(database):
        rows.setdefault(row.id, row)
        rowids.setdefault(row.id, rowid)
    paths = {path.stem: path for path in sorted(demos.glob("*.demo"))}
    without_demo = [row for row in rows.values() if row.id not in paths]
    games = []
    for name, path in paths.items():
        try:
            games.append(_from_demo(path, [rows[name]] if name in rows else without_demo, storage))
        except (RopoError, ValueError):
            games += [rows[name]] if name in rows else []
    # A row whose id is damaged matches a known game in its rowid and all its other values.
    known = {(rowids.get(game.id), game[1:]) for game in games}
    for row in without_demo:
        if known.isdisjoint({(None, row[1:]), (rowids[row.id], row[1:])}):
            known.add((rowids[row.id], row[1:]))
            games.append(row)
    # Games of the same second keep the order in which they were recorded.
    by_content = {row[1:]: rowids[row.id] for row in rows.values()}
    games.sort(key=lambda game: rowids.get(game.id) or by_content.get(game[1:], 0))
    return sorted(games, key=lambda game: datetime.fromisoformat(game.date))


def _from_demo(path: Path, rows: list[GameRecord], storage: Storage) -> GameRecord:
    """A demo with no note is replayed. One of `rows` may give what a replay cannot."""
    began = datetime.strptime(path.stem[:15], "%Y%m%d-%H%M%S")
    text = files.read_limited(path, MAX_BYTES, "a demo").decode()
    with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
        noted = checked_record(json.loads(text.rpartition(_NOTE)[2]))
        if noted.id == path.stem:
            return noted
    table = resumed(text).table
    if not table.game.over:
        raise RopoError(f"{path}: not a finished game")
    game = record_of(table, path.stem, began, LEARNED, storage)
    for row in rows:
        kept = game._replace(
            date=row.date, daily=row.daily, rules_from=row.rules_from, aids=row.aids
        )
        if row.id == game.id or row[1:] == kept[1:]:
            return kept
    seed, days = parse_demo(text).seed, (began.date(), began.date() - timedelta(1))
    return game._replace(
        date=(began + timedelta(seconds=game.seconds)).astimezone().isoformat(),
        daily=next((day.isoformat() for day in days if Daily(day).seed == seed), ""),
    )


def _rows_in(data: bytes) -> Iterator[tuple[int, GameRecord]]:
    """Each row that can be read, with its rowid.

    SQLite gives up at the first damaged page, so this looks for the rows in the bytes themselves.
    """
    for found in _ROW_START.finditer(data):
        with contextlib.suppress(ValueError, IndexError):
            start = found.start()
            values = list(_values_at(data, start))
            game = checked_record(values[:_FIELDS])
            # An index has the rowid as a last value. A table has it just before the row.
            high, low = data[start - 2 : start]
            in_front = (high - 0x80) * 0x80 + low if high >= 0x80 else low
            yield int(values[_FIELDS]) if values[_FIELDS:] else in_front, game


def _values_at(data: bytes, start: int) -> Iterator[int | str]:
    """SQLite's record format is a header of serial types, and then the values."""
    at, kind = start + data[start], 0
    for byte in data[start + 1 : at]:
        kind = kind << 7 | byte & 0x7F
        if byte >= 0x80:
            continue
        is_number = kind < len(_NUMBER_SIZES)
        size = _NUMBER_SIZES[kind] if is_number else (kind - 12) // 2
        value = data[at : at + size]
        yield (1 if kind == 9 else int.from_bytes(value)) if is_number else value.decode("ascii")
        at, kind = at + size, 0
