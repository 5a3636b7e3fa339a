"""Reads the copy's ledger: the entries on its page, their rows, and so the layout of its file."""

import re
from collections.abc import Sequence

from ropo_dos.games.rodeo.look.score_file import ScoreFile
from ropo_dos.games.rodeo.model.ledger import PLACES, Entry
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe import file_layout
from ropo_dos.original.learning.observe.following import SeenGame
from ropo_dos.original.learning.recording import Purpose

_TELLING = slice(8)  # So much of a name shows in any field, and is seldom met by chance.


def row_of(frame: Frame, entry: Entry) -> int | None:
    """The highest row with this name on it. A name of a letter or two could be anywhere."""
    name = entry.name[_TELLING].upper()
    rows = (row for row, line in enumerate(frame.lines) if name in line.upper())
    return next(rows, None) if len(name) > 3 else None


def rival_rows(game: SeenGame) -> list[int]:
    """The row of each place, if the ledger showed the rivals that the game began with."""
    page, entries = game.ledger, game.signed(game.plan.name)
    if page is None or not game.plan.entries:
        return []
    rows = {place: row_of(page, entry) for place, entry in enumerate(entries)}
    # Our own name, or the champion's, may be in a message too.
    rows = {at: row for at, row in rows.items() if at not in (0, game.place) and row}
    if len(rows) < 3:
        return []
    (first, top), *_, (last, bottom) = rows.items()
    pitch = ((bottom or 0) - (top or 0)) // (last - first)
    even = [(top or 0) + (place - first) * pitch for place in range(PLACES)]
    return even if pitch > 0 and all(even[at] == row for at, row in rows.items()) else []


def ledger_rows(games: Sequence[SeenGame], champion_rows: Sequence[int]) -> list[int]:
    """The row of each place, from the copy's own ledger if that is full, or else from ours."""
    if len(champion_rows) == PLACES:
        return list(champion_rows)
    return next(filter(None, map(rival_rows, games)), [])


def layout_seen(games: Sequence[SeenGame], original: bytes | None) -> ScoreFile | None:
    """The layout that the signing games' files show. The copy has yet to read one of ours."""
    files = [
        file_layout.Signed(game.entry(game.plan.name), game.file_after)
        for game in games
        if game.plan.purpose is Purpose.SIGNING and game.file_after and game.score and game.prompts
    ]
    return file_layout.infer_layout(files, original or b"", list(read_champions(games).values()))


def read_champions(games: Sequence[SeenGame]) -> dict[int, Entry]:
    """The copy's own entries, by row. Those that we signed show where names and scores stand."""
    tours = (game for game in games if game.plan.purpose is Purpose.TOUR and not game.prompts)
    page = next((game.ledger for game in tours if game.ledger), None)
    if page is None:
        return {}
    for game in (game for game in games if game.plan.purpose is Purpose.SIGNING):
        own = game.ledger
        rows = [
            (row, name, score)
            for row, line in enumerate(own.lines if own else [])
            if (name := re.search(re.escape(game.plan.name), line, re.I))
            and (score := re.search(rf"(?<![0-9/-])0*{game.score}(?![0-9/-])", line))
            and game.score > PLACES  # A smaller score could be taken for the place or the chutes.
        ]
        if rows:
            break
    else:
        return {}
    first, name, score = rows[0]
    champions = {}
    for row, line in list(enumerate(page.lines))[first:]:
        numbers = [m for m in re.finditer(r"\d[\d,]*", line) if _overlap(m, score)]
        if numbers and (points := int(numbers[0][0].replace(",", ""))):
            rest = line[: numbers[0].start()].ljust(numbers[0].end()) + line[numbers[0].end() :]
            words = re.finditer(r"[\w!-/](?: ?[\w!-/])*", rest[name.start() :])
            champions[row] = Entry(next(words, [""])[0].split("..")[0].strip(), points)
    return dict(list(champions.items())[:PLACES])


def _overlap(one: re.Match[str], other: re.Match[str]) -> bool:
    return one.start() < other.end() and other.start() < one.end()
