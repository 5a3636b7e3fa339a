"""Guesses at text: fields between commas or line ends, fixed columns, or words."""

import functools
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, permutations, product

from ropo_dos.legacy.scores import grid
from ropo_dos.legacy.scores.content import DATE, LABEL, LETTER, WORD, Content, is_figure
from ropo_dos.legacy.scores.extract import UNUSED, Misfit, cell, entries_in, extract, line_spans
from ropo_dos.legacy.scores.layout import BLOCKS, COLUMNS, FIELDS, SPLITS, WORDS, Layout
from ropo_dos.legacy.scores.numbers import written
from ropo_dos.legacy.scores.surprise import COMMON, RARE, UNUSUAL, Guess, name_bits, table_bits

_MOST_FIELDS, _WIDEST = 12, 160  # These bound the time: fields in an entry, and columns in a line.
_PADDED_NUMBER = re.compile(r"(?:0|  +)\d")
_TOKEN = re.compile(
    rf"(?i)({DATE.pattern})|(\d[\d,.]*)|(\0)|({LABEL.pattern}|\b[GLB]\b)|([^\W\d]+)"
)

# A layout, its cost, the rest of each entry with a NUL for the name, and the text around the table.
_Cut = tuple[Layout, float, list[str], tuple[list[str], list[str]]]


def guesses(content: Content) -> Iterator[Guess]:
    for layout, bits, rests, around in chain(_line_cuts(content), _field_cuts(content)):
        try:
            rows, _ = extract(content, layout)
        except Misfit:
            continue
        names = [name for name, score in rows if score not in UNUSED]
        odd, lettered = [*map(name_bits, names)], [*filter(LETTER.search, names)]
        if not rows or 2 * len(lettered) < min(len(names), 4):
            continue  # This is not a list of names.
        shapes = [(_shape(rest), s in UNUSED) for rest, (_, s) in zip(rests, rows, strict=False)]
        counted = Counter(shape for shape, unused in shapes if not (unused and names))
        usual = counted.most_common(1)[0][0]
        unlike = sum(one != usual and (not unused or "w" in one) for one, unused in shapes)
        bits += table_bits(rows) + sum(map(_outside_bits, around)) + RARE * unlike
        # Other fields are common, but free text is not, and least of all before the name.
        bits += COMMON * (len(usual) - 1 + 2 * usual.count("w") + ("w" in usual.split("*")[0]))
        before, after = (_shape(" ".join(part)) for part in around)
        left_out = "w" in after or {"w", "n"} <= set(before) or {"l", "n"} <= set(after)
        unproven = len(names) == 1 and usual.strip("dn") != "*"  # The name may have more words.
        poor_fit = unproven or unlike > 0 or max(odd, default=0) >= RARE
        if bits < RARE * (min(len(rows), 6) + 1):  # Prose and random text cost more than this.
            whole_file = not any(chain(*around)) and not content.goes_on
            yield Guess(bits, layout, rows, poor_fit, left_out, whole_file)


@functools.lru_cache(maxsize=4096)
def _shape(text: str) -> str:
    """A sign for each date, number, name, label and run of words. Entries have one shape."""
    return re.sub("w+", "w", "".join(" dn*lw"[one.lastindex or 0] for one in _TOKEN.finditer(text)))


def _outside_bits(parts: list[str]) -> float:
    """Settings are a few small numbers and labels. Other words are more likely lost entries."""
    digits = len(re.findall(r"\d", re.sub(r"\b0+\b", "", " ".join(parts))))
    words = sum(1 if LABEL.search(part) else 3 for part in parts if LETTER.search(part))
    return digits + COMMON * (bool(digits or words) + words + math.log2(1 + len(parts)))


def _field_cuts(content: Content) -> Iterator[_Cut]:
    seen = []
    for split, blanks in product(SPLITS, (False, True)):
        fields = content.fields(split, 0, blanks)
        absent = split not in ("comma", "line") and SPLITS[split] not in (content.text or "")
        absent |= split == "space" and len(content.filled_lines) > 1
        if fields in seen or absent or len(fields) > 400 * _MOST_FIELDS:
            continue
        seen.append(fields)
        line_starts = {len(fields) - len(content.fields(split, skip, blanks)) for skip in range(5)}
        edited = not blanks and "" in map(str.strip, content.lines[:-2])
        for layout in _field_layouts(fields):
            entries = entries_in(fields[layout.lead :], layout)[: layout.count]
            after = fields[layout.lead + layout.count * layout.size :]
            marks = {layout.name[0]: "\0", layout.score[0]: ""}
            rests = [" ".join(marks.get(*pair) for pair in enumerate(one, 1)) for one in entries]
            # A table seldom starts in the middle of a line, and a program writes 0, not nothing.
            mid_line = layout.lead not in line_starts and len(fields) > len(content.lines)
            bits = UNUSUAL * (edited + mid_line)
            bits += RARE * any(one[layout.score[0] - 1 :][:1] == [""] for one in entries)
            # If each entry repeats one pattern of numbers and text, it is probably several.
            kinds = "".join("n" if one and written(one) is not None else "t" for one in entries[0])
            bits += COMMON * (1 if layout.kind == BLOCKS else 3 * (kinds in (kinds * 2)[1:-1]))
            to_end = not any(after) and layout.count == (len(fields) - layout.lead) // layout.size
            layout = replace(
                layout, split=split, blanks=blanks, count=0 if to_end else layout.count
            )
            yield layout, bits, rests, (fields[: layout.lead], after)


def _field_layouts(fields: list[str]) -> Iterator[Layout]:
    values, named = [*map(written, fields)], [bool(LETTER.search(field)) for field in fields]
    for size in range(2, min(_MOST_FIELDS, len(fields)) + 1):
        wordy = [at for at in range(size) if any(named[at::size])]
        for lead, at, score in product(range(size), wordy if len(wordy) < 6 else (), range(size)):
            name, count = (at - lead) % size, (len(fields) - lead) // size
            names, scores = named[lead + name :: size][:count], values[lead + score :: size][:count]
            if name != score and sum(map(bool, values[at::size])) <= 2 + count // 5:
                for run in grid.extents(scores, names):
                    spans, start = ((name + 1,) * 2, (score + 1,) * 2), lead + run.start * size
                    yield Layout(FIELDS, *spans, size, lead=start, count=len(run))
    for lead, size in product(range(min(_MOST_FIELDS, len(fields))), range(2, 6)):
        first_run = len(list(next(groupby(named[lead:]))[1]))
        for count in sorted({first_run, (len(fields) - lead) // size, 5, 7, 10} - {0, 1}):
            blocks = [slice(lead + at * count, lead + (at + 1) * count) for at in range(size)]
            for name, score in permutations(range(size), 2):
                # Only the blank names of unused entries, at the very end, may be missing.
                scores, last = values[blocks[score]], len(values[blocks[-1]])
                whole = last == count or (name == size - 1 and not any(scores[last:]))
                if whole and any(named[blocks[name]]) and None not in scores:
                    spans = (name + 1,) * 2, (score + 1,) * 2
                    yield Layout(BLOCKS, *spans, size, lead=lead, count=count)


def _line_cuts(content: Content) -> Iterator[_Cut]:
    lines = content.filled_lines
    layouts = chain(_column_layouts(lines), _word_layouts(lines))
    for layout, bits in layouts if max(map(len, lines)) <= _WIDEST else ():
        scores: list[int | None] = []
        named, rests = [], []
        for line in lines:
            name, score = line_spans(line, layout)
            # Where the name's column meets the score's, a name's digits may touch the score's.
            meeting = {name[0] - 1, name[1]} & {score[0] - 1, score[1]}
            edges = {at: line[at - 1 : at + 1] for at in (name[0] - 1, name[1], score[0] - 1) if at}
            torn = any(
                len(pair) == 2 and (pair.isalpha() or (pair.isdigit() and at not in meeting))
                for at, pair in edges.items()
            )
            number = cell(line, score)  # An unused row may have a name and no number at all.
            lacking = not number.strip() and (re.search(r"\d", line) or not any(scores))
            scores.append(None if torn or lacking else written(number))
            named.append(bool(LETTER.search(cell(line, name))))
            rest = line[: score[0] - 1] + " " * len(number) + line[score[1] :]
            rests.append(rest[: name[0] - 1] + "\0" + rest[name[1] :])
        for run in grid.extents(scores, named):
            # Lines of one length are columns. An editor may trim them, but then it trims them all.
            table, around = lines[run.start : run.stop], (lines[: run.start], lines[run.stop :])
            uneven = len(table) - max(Counter(map(len, table)).values())
            even = len(table) > 1 and uneven < min(3, len(table) / 2)
            ragged = RARE if any(line[-1] == " " for line in table) else COMMON
            more = COMMON + UNUSUAL * even if layout.kind == WORDS else ragged * (not even)
            more += UNUSUAL * uneven * even  # The odd line out is probably a setting.
            # A number that is padded in front has a column, whatever digits come after it.
            more += 2 * RARE * (layout.touching and any(map(_PADDED_NUMBER.match, table)))
            placed = replace(layout, skip=run.start, count=len(run) if run.stop < len(lines) else 0)
            yield placed, bits + more, rests[run.start : run.stop], around


def _column_layouts(lines: list[str]) -> Iterator[tuple[Layout, float]]:
    rows = [line for line in lines if LETTER.search(line) and re.search(r"\d", line)]
    starts = Counter(word.start() for row in rows for word in re.finditer(r"[^\W\d]+", row))
    for ((first, last), bits), (at, times) in product(grid.digit_spans(rows), starts.items()):
        if (3 * times >= len(rows) or at == last) and not first <= at + 1 <= last:
            while 1 < first > last - 7 and not any(row[first - 2 :][:1].strip() for row in rows):
                first -= 1  # A layout that is remembered must have room for larger scores.
            end = first - 1 if at < first else max(map(len, lines))
            end = min(end, at + grid.name_width([row[at:] for row in rows]))
            yield Layout(COLUMNS, (at + 1, end), (first, last)), bits


def _word_layouts(lines: list[str]) -> Iterator[tuple[Layout, float]]:
    """The name lies between the numbers, dates and labels that the lines start or end with."""
    for touching, pattern in WORD.items():
        words = [pattern.findall(line) for line in lines]
        rows = [[is_figure(word) or bool(LABEL.fullmatch(word)) for word in row] for row in words]
        ends = Counter((r.index(False), r[::-1].index(False)) for r in rows if False in r)
        fewer = product(ends.most_common(3), ((0, 0), (1, 0), (0, 1)))  # A name may have a number.
        for before, after in sorted({(a - c, b - d) for ((a, b), _), (c, d) in fewer}):
            for place in (*range(1, before + 1), *range(-after, 0))[:_MOST_FIELDS]:
                if min(before, after) >= 0:
                    spans = (before + 1, -after - 1), (place, place)
                    yield Layout(WORDS, *spans, touching=touching), UNUSUAL * touching
