"""Layouts worth trying on rows that line up: columns of text, or binary records."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ropo_dos.legacy.scores.content import CTRL_Z, Content
from ropo_dos.legacy.scores.evidence import CONTROL, Guess
from ropo_dos.legacy.scores.extract import PADDING, USUAL_ROWS
from ropo_dos.legacy.scores.grid import Grid
from ropo_dos.legacy.scores.guess_binary import binary_guesses
from ropo_dos.legacy.scores.layout import COLUMNS, RECORDS, Layout
from ropo_dos.legacy.scores.numbers import DIGITS

WIDEST = 160
_SIZES = range(5, 129)
_SMALLEST_UNPROVEN = 14
_HEADERS = (0, 1, 2, 4)
_SECTOR = 128
_NOWHERE = (0, 0)
_WORD_START = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9][A-Za-z0-9.]")


def column_guesses(content: Content, skip: int) -> Iterator[Guess]:
    lines = content.filled_lines(skip)
    if content.open_ended and len(lines) > 2 and len(lines[-1]) < min(map(len, lines[:-1])):
        lines.pop()  # perhaps cut short
    if max(map(len, lines), default=0) > WIDEST:
        return
    # Lines of fixed width are all one length, unless an editor has trimmed them.
    ragged = len(set(map(len, lines))) > 1
    doubt = ragged * (7 if any(line.endswith(" ") for line in lines) else 3)
    shape = Layout(COLUMNS, _NOWHERE, _NOWHERE, skip=skip)
    for layout, points in _guesses(Grid(lines, binary=False), shape):
        yield Guess(layout, points - doubt)


def record_guesses(content: Content) -> Iterator[Guess]:
    """A size that does not fill the file is tried too, to tell a file that is cut short."""
    for skip in _HEADERS:
        header = int.from_bytes(content.raw[:skip].encode("cp437", "replace"), "little")
        if skip and not 0 < header <= 10:  # a header is a count of entries
            continue
        body = content.raw[skip:]
        for size in _likely_sizes(body):
            for count in _counts(body, size) or [0]:
                records = [r for r in content.records(size, skip, count) if len(r) == size]
                binary = any(map(CONTROL.search, records)) or content.text is None
                shape = Layout(RECORDS, _NOWHERE, _NOWHERE, size, skip=skip, count=count)
                odd = 4 * bool(skip) + 0.5 * bool(count) + 6 * (size < 12) + 6 * (len(records) > 20)
                odd -= 4 * (USUAL_ROWS * size in (len(body), *_marked_ends(body)))
                for layout, points in _guesses(Grid(records, binary), shape):
                    yield Guess(layout, points - odd)


def _likely_sizes(body: str) -> list[int]:
    """Those that give the usual count, and those at which the starts of words recur."""
    ends = [len(body), *_marked_ends(body)]
    starts = {match.start() for match in _WORD_START.finditer(body, 0, min(ends))}
    echoes = {size: sum(at + size in starts for at in starts) for size in _SIZES}
    most = max(echoes.values())
    sizes = [
        size for size in sorted(_SIZES, key=echoes.__getitem__)[-4:] if 2 * echoes[size] > most
    ]
    usual = [end // USUAL_ROWS for end in ends if end % USUAL_ROWS == 0]
    if most < 2:  # the file may be padded, or an editor may have added a line end or trimmed spaces
        shortest = len(body) - _SECTOR if len(body) % _SECTOR == 0 else len(body)
        usual += range(shortest // USUAL_ROWS, len(body) // USUAL_ROWS + 2)
    sizes = [
        size for size in sizes + usual if size >= _SMALLEST_UNPROVEN or echoes.get(size, 0) > 2
    ]
    return [size for size in dict.fromkeys(sizes) if size in _SIZES]


def _marked_ends(body: str) -> list[int]:
    """A Ctrl-Z in the last sector may end the file, or be a byte of a number."""
    last_sector = range(max(len(body) - _SECTOR, 1), len(body))
    return [at for at in last_sector if body[at] == CTRL_Z != body[at - 1]][:4]


def _counts(body: str, size: int) -> list[int]:
    """0 if whole records fill the file, and each count that stale bytes could follow."""
    rest = body[len(body) - len(body) % size :]
    ends = {end for end in _marked_ends(body) if end % size == 0}
    if any(not body[end:].strip(PADDING) for end in ends):
        return [end // size for end in ends]
    usual = USUAL_ROWS * size
    if len(body) % _SECTOR == 0 and 0 < len(body) - usual < _SECTOR and body[usual:].strip(PADDING):
        ends.add(usual)
    return [0] * (not rest.strip(PADDING) or rest.startswith(CTRL_Z)) + [
        end // size for end in ends
    ]


def _guesses(grid: Grid, shape: Layout) -> Iterator[Guess]:
    if not grid.rows:
        return
    for score, points in grid.written_scores():
        # In binary data, a lone digit is more likely a byte of something else.
        points += 6 * (shape.kind == RECORDS and (score[1] > score[0] or not grid.binary))
        for name, string, more in grid.used(score, DIGITS).names(score, False):
            layout = replace(shape, name=name, score=score, string=string, number=DIGITS)
            yield Guess(layout, points + more)
    if shape.kind == RECORDS:
        yield from binary_guesses(grid, shape)
