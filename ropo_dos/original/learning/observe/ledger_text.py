"""Reads the copy's ledger: the entries on its page, their rows, and so the layout of its file."""

import re
from collections.abc import Iterator, Sequence

from ropo_dos.games.rodeo.look.score_file import ScoreFile
from ropo_dos.games.rodeo.model.ledger import PLACES, Entry
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe import file_layout
from ropo_dos.original.learning.observe.following import SeenGame
from ropo_dos.original.learning.recording import Purpose

_NAME_START = 8  # So much of a name shows in any field, and is seldom met by chance.


def row_of(frame: Frame, entry: Entry) -> int | None:
    """The highest row with this name on it. A name of a letter or two could be anywhere."""
    name = entry.name[:_NAME_START].upper()
    rows = (row for row, line in enumerate(frame.lines) if name in line.upper())
    return next(rows, None) if len(name) > 3 else None


def rival_rows(game: SeenGame) -> list[int]:
    """The row of each place, if the ledger showed the rivals that the game began with."""
    page, entries = game.ledger, game.signed(game.plan.name)
    if page is None or not game.plan.entries:
        return []
    rows = {
        place: row
        for place, entry in enumerate(entries)
        # Our own name, or the champion's, may be in a message too.
        if place not in (0, game.place) and (row := row_of(page, entry))
    }
    if len(rows) < 3:
        return []
    (first, top), *_, (last, bottom) = rows.items()
    pitch = (bottom - top) // (last - first)
    even = [top + (place - first) * pitch for place in range(PLACES)]
    return even if pitch > 0 and all(even[at] == row for at, row in rows.items()) else []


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
    signed = next(_signed_lines(games), None)
    if page is None or signed is None:
        return {}
    first, name_start, (score_start, score_end) = signed
    champions = {}
    for row, line in enumerate(page.lines[first:], first):
        numbers = re.finditer(r"\d[\d,]*", line)
        score = next((n for n in numbers if n.start() < score_end and score_start < n.end()), None)
        if score and (points := int(score[0].replace(",", ""))):
            rest = line[: score.start()].ljust(score.end()) + line[score.end() :]
            name = re.search(r"[\w!-/](?: ?[\w!-/])*", rest[name_start:])
            champions[row] = Entry(name[0].split("..")[0].strip() if name else "", points)
    return dict(list(champions.items())[:PLACES])


def _signed_lines(games: Sequence[SeenGame]) -> Iterator[tuple[int, int, tuple[int, int]]]:
    """The row of each line that we signed, with the start of its name and the span of its score."""
    for game in games:
        # A smaller score could be taken for the place or the chutes.
        if game.plan.purpose is Purpose.SIGNING and game.ledger and game.score > PLACES:
            for row, line in enumerate(game.ledger.lines):
                name = re.search(re.escape(game.plan.name), line, re.I)
                score = re.search(rf"(?<![0-9/-])0*{game.score}(?![0-9/-])", line)
                if name and score:
                    yield row, name.start(), score.span()
