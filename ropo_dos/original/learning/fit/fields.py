"""Finds where a scene prints a value, such as the score or a name, and how it lines it up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ropo_dos.games.rodeo.look import items
from ropo_dos.games.rodeo.look.items import Facts, Text, Value, first_column
from ropo_dos.original.learning.fit.samples import Sample, explain, grouped
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe.cells import boxed, commonest, is_blank, text_of
from ropo_dos.pc.screen import COLUMNS

_SHORTEST_CUT = 8  # A name that is cut shorter than this would match by chance.
_WORD = "[!-~]"
_MOST_WORDS = 30  # cells on either side of the value


class _Place(NamedTuple):
    row: int
    align: str
    anchor: int


class _Showing(NamedTuple):
    """A value as one sample prints it."""

    sample: Sample
    row: int
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_fields(
    samples: Sequence[Sample],
    fact: str,
    names: Sequence[str] = (),
    like: Sequence[Text] = (),
    moves_with: str | None = None,
) -> list[Text]:
    """Find the fields, and take their cells away from the samples.

    The colour of a field may depend on the facts in `names`, and its place on `moves_with`. Where
    the samples allow more than one alignment, that of a field in `like` is taken.
    """
    found = _fields(samples, fact, names, like)
    if not found and moves_with:
        for when, group in grouped(samples, [moves_with]):
            part = _fields([samples[at] for at in group], fact, names, like)
            found += [replace(text, when={**when, **text.when}) for text in part]
    for sample in samples:
        sample.cover(found)
    return found


def find_new_fields(
    samples: Sequence[Sample], facts: Sequence[str], like: Sequence[Text]
) -> list[Text]:
    """The fields of something that is drawn over a scene, without those of the scene beneath."""
    found: list[Text] = []
    for fact in facts:
        fresh = [
            sample
            if sample.beneath is None
            else replace(sample, known=sample.known & boxed(sample.changes))
            for sample in samples
        ]
        found += find_fields(fresh, fact, like=like, moves_with="chutes")
        for sample in samples:
            sample.cover(found)
    return found


def alignments(spans: Sequence[tuple[int, int]]) -> Iterator[tuple[str, int]]:
    """Each alignment and anchor that would put texts at these starts, given their lengths."""
    for align in items.ALIGNMENTS:
        anchors = {start - first_column(align, 0, length) for start, length in spans}
        if len(anchors) == 1:
            yield align, anchors.pop()


def _fields(
    samples: Sequence[Sample], fact: str, names: Sequence[str], like: Sequence[Text]
) -> list[Text]:
    """A field is a place that shows the fact's value, for nearly every value that it had."""
    telling = [sample for sample in samples if sample.facts.get(fact, "") != ""]
    counts = Counter(sample.facts[fact] for sample in telling)
    if len(counts) < 2:
        return []
    showings: dict[_Place, list[_Showing]] = {}
    for sample in telling:
        for showing in _showings(sample, sample.facts[fact]):
            for align in items.ALIGNMENTS:
                anchor = showing.start - first_column(align, 0, len(showing.text))
                showings.setdefault(_Place(showing.row, align, anchor), []).append(showing)

    def support(place: _Place) -> int:
        shown = Counter(showing.sample.facts[fact] for showing in showings[place])
        return sum(2 * shown[value] > count for value, count in counts.items())

    def rank(place: _Place) -> tuple[int, bool, bool]:
        familiar = any(place == (text.at[1], text.align, text.at[0]) for text in like)
        return support(place), familiar, place.align == _likeliest_alignment(showings[place])

    found: list[Text] = []
    taken: set[tuple[int, int, int]] = set()
    good = [place for place in showings if support(place) >= max(2, 0.75 * len(counts))]
    for place in sorted(good, key=rank, reverse=True):
        spots = {(id(each.sample), each.row, each.start) for each in showings[place]}
        if not spots & taken:
            taken |= spots
            found += [
                replace(text, when={**when, **text.when})
                for when, part, after in _by_words_after(showings[place])
                for text in _texts(part, place, fact, names, after)
            ]
    return found


def _showings(sample: Sample, value: Value) -> Iterator[_Showing]:
    page = text_of(sample.cells)
    if isinstance(value, str):
        # Each length is tried from the longest down, since a long name may be cut.
        lengths = range(len(value), min(len(value), _SHORTEST_CUT) - 1, -1)
        forms = (re.escape(form[:n]) for n in lengths for form in (value, value.upper()))
        pattern = re.compile("|".join(forms))
    else:
        pattern = re.compile(rf"(?<![0-9])(?<![0-9],)(?:0*{value}|{value:,})(?![0-9]|,[0-9]{{3}})")
    lines = "\n".join(page[at : at + COLUMNS] for at in range(0, len(page), COLUMNS))
    for match in pattern.finditer(lines):
        row, start = divmod(match.start(), COLUMNS + 1)
        if sample.known[row, start : start + len(match[0])].all():
            yield _Showing(sample, row, start, match[0])


def _likeliest_alignment(showings: Sequence[_Showing]) -> str:
    """When all values are equally long, room before a number is the sign of right alignment."""
    showing = showings[0]
    before = text_of(showing.sample.cells[showing.row])[: showing.start]
    return items.RIGHT if showing.text[0].isdigit() and before.endswith("  ") else items.LEFT


def _by_words_after(showings: list[_Showing]) -> list[tuple[Facts, list[_Showing], Cells]]:
    """A status line that is printed in one go moves with its score, and differs by its facts."""
    usual = _words(showings, 1)

    def rest_of_line(showing: _Showing) -> Cells:
        cells = showing.sample.cells[showing.row, showing.end :]
        return cells[: len(re.split(r" {8}| *$", text_of(cells))[0])]

    if all("sound" in each.sample.facts for each in showings):
        groups = grouped([each.sample for each in showings], ("dealer", "sound"))
        parts = [(when, [showings[at] for at in group]) for when, group in groups]
        lines = [(when, part, rest_of_line(part[0])) for when, part in parts]
        moves = any(len({each.end for each in part}) > 1 for _, part in parts)
        if moves and all(
            len(words) > len(usual) and all(np.array_equal(rest_of_line(e), words) for e in part)
            for _, part, words in lines
        ):
            return lines
    return [({}, showings, usual)]


def _texts(
    showings: list[_Showing], place: _Place, fact: str, names: Sequence[str], after: Cells
) -> list[Text]:
    before = _words(showings, -1)
    align = place.align
    if phrase := _centred_phrase(showings):
        (before, after), align = phrase, items.CENTRE
    extra = len(before) + len(after)
    spans = [(each.start - len(before), len(each.text) + extra) for each in showings]
    fitting = dict(alignments(spans))
    align = align if align in fitting else list(fitting)[-1]
    values = [(str(each.sample.facts[fact]), each.text) for each in showings]
    text = Text(
        f"{text_of(before)}{{{fact}}}{text_of(after)}",
        (fitting[align], place.row),
        0,
        align,
        digits=max((len(s) for _, s in values if s.isdigit() and s[0] == "0" != s), default=0),
        commas=any("," in shown and value.isdigit() for value, shown in values),
        capitals=any(
            shown.isupper() and not value[: len(shown)].isupper() for value, shown in values
        ),
        cursor=all(each.sample.cursor == (each.end, each.row) for each in showings[1:]),
    )
    if cuts := [len(shown) for value, shown in values if len(shown) < len(value)]:
        text = replace(text, longest=max(cuts))
    by_sample = {each.sample: each for each in showings}

    def inks(sample: Sample) -> tuple[int, int]:
        """The attributes of the value and of the words around it."""
        showing, row = by_sample[sample], sample.cells[place.row]
        start, end = showing.start, showing.end
        words = np.concatenate([row[start - len(before) : start], row[end : end + len(after)]])
        ink = int(row[start]) >> 8
        return ink, commonest((words[~is_blank(words)] >> 8).tolist() or [ink])

    return [
        replace(text, when=when, attribute=words, value_attribute=None if ink == words else ink)
        for when, (ink, words) in explain(list(by_sample), inks, names)
    ]


def _centred_phrase(showings: Sequence[_Showing]) -> tuple[Cells, Cells] | None:
    """The words around the value, if they and it always have equal margins on both sides.

    Values of only two lengths fit a centred text and a left or right one equally well.
    """
    phrases, spans = [], []
    for each in showings:
        cells, line = each.sample.cells[each.row], text_of(each.sample.cells[each.row])
        before = re.search(rf"( +)((?:{_WORD} {{0,2}})*)$", line[: each.start])
        after = re.match(rf"((?: {{0,2}}{_WORD})*)( +)", line[each.end :])
        if not (before and after) or abs(len(before[1]) - len(after[2])) > 1 or len(after[2]) < 3:
            return None
        start = each.start - len(before[2])
        phrases.append((cells[start : each.start], cells[each.end : each.end + len(after[1])]))
        spans.append((start, each.end + len(after[1]) - start))
    same_words = len({tuple(map(text_of, phrase)) for phrase in phrases}) == 1
    centred = any(align in (items.CENTRE, items.CENTRE_LEFT) for align, _ in alignments(spans))
    return phrases[0] if same_words and centred else None


def _words(showings: Sequence[_Showing], side: int) -> Cells:
    """The cells on one side of the value that move with it, like POINTS after a score."""
    edges = [each.end if side > 0 else each.start for each in showings]
    rows = [each.sample.cells[each.row] for each in showings]
    beside = [
        row[edge:] if side > 0 else row[:edge][::-1] for row, edge in zip(rows, edges, strict=True)
    ]
    length = 0
    if len(set(edges)) > 1:
        room = min(_MOST_WORDS, *map(len, beside))
        while length < room and len({int(cells[length]) & 0xFF for cells in beside}) == 1:
            length += 1
    # What the value is printed over, blanks or a line of dots, looks the same wherever it ends.
    words = text_of(beside[0][:length])
    length = len(re.sub(r"(\s+|(.)\2+\s*)$", "", words))
    return np.asarray(beside[0][:length][::side])
