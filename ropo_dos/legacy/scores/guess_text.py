"""Layouts worth trying on text whose fields are set apart by commas, lines or spaces."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from ropo_dos.legacy.scores.content import WORD, Content
from ropo_dos.legacy.scores.evidence import Guess
from ropo_dos.legacy.scores.extract import USUAL_ROWS
from ropo_dos.legacy.scores.layout import BLOCKS, FIELDS, SPLITS, WORDS, Layout
from ropo_dos.legacy.scores.numbers import written
from ropo_dos.legacy.scores.vocabulary import is_extra

MOST_FIELDS = 9


def heading_lines(content: Content) -> list[int]:
    """How many lines might come before the entries: a title, or a count."""
    lines = content.filled_lines(0)
    titles = len(list(itertools.takewhile(lambda line: not any(map(str.isdigit, line)), lines[:3])))
    counted = bool(lines) and (written(lines[0]) or 0) in range(1, 21)
    return [0, *range(1, max(titles, counted) + 1)]


def field_guesses(content: Content, skip: int) -> Iterator[Guess]:
    lines = content.filled_lines(skip)
    seen = []
    for split, blanks in itertools.product(SPLITS, (False, True)):
        fields = content.fields(split, skip, blanks)
        absent = split not in ("comma", "line") and SPLITS[split] not in "".join(lines)
        if fields in seen or absent or (split == "space" and len(lines) > 1):
            continue
        seen.append(fields)
        for size in range(2, min(MOST_FIELDS, len(fields)) + 1):
            for kind, count in ((FIELDS, 0), (BLOCKS, 0), (BLOCKS, USUAL_ROWS)):
                shape = Layout(kind, (0, 0), (0, 0), size, split=split, skip=skip, count=count)
                yield from _column_choices(fields, replace(shape, blanks=blanks))


def _column_choices(fields: list[str], shape: Layout) -> Iterator[Guess]:
    """With the right number of fields to an entry, each column holds one kind of thing."""
    size, length = shape.size, shape.count or len(fields) // shape.size
    if shape.kind == FIELDS:
        columns = [fields[at::size] for at in range(size)]
    else:
        columns = [fields[at * length :][:length] for at in range(size)]
    kinds = [{written(field) is None for field in column if field.strip("0")} for column in columns]
    mixed = sum(len(kind) > 1 for kind in kinds)
    unusual = 2 * (shape.split == "space") + 3 * (shape.kind == BLOCKS and not shape.count)
    for name, score in itertools.permutations(range(size), 2):
        suits = True in kinds[name] and kinds[score] == {False} and mixed == (len(kinds[name]) > 1)
        # The end of a block of scores must not pass for the first name.
        if suits and (shape.kind == FIELDS or shape.count or not written(columns[name][0])):
            layout = replace(shape, name=(name + 1, name + 1), score=(score + 1, score + 1))
            yield Guess(layout, -unusual - 2 * mixed - sum(True in k for k in kinds[:name]))


def word_guesses(content: Content, skip: int) -> Iterator[Guess]:
    """The name lies between the numbers and dates that every line starts or ends with."""
    rows = [WORD.findall(line) for line in content.filled_lines(skip)]
    rows = rows[: len(rows) - (content.open_ended and len(rows) > 2)]
    rows = [row for row in rows if not all(map(is_extra, row))]
    if not rows or '"' in rows[0][0]:
        return
    before = min(len(list(itertools.takewhile(is_extra, row))) for row in rows)
    after = min(len(list(itertools.takewhile(is_extra, reversed(row)))) for row in rows)
    if before + after <= MOST_FIELDS:
        for place in (*range(1, before + 1), *range(-after, 0)):
            yield Guess(Layout(WORDS, (before + 1, -after - 1), (place, place), skip=skip), -2.5)
