"""Finds where a scene prints a value, such as the score or a name, and how it lines it up."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import mode
from typing import NamedTuple

import numpy as np

from ropo_dos.games.rodeo.look import items
from ropo_dos.games.rodeo.look.items import Facts, Text, Value, first_column
from ropo_dos.original.learning.fit.samples import Sample, explain, grouped, only_when
from ropo_dos.original.learning.frame import Cells, bytes_of
from ropo_dos.original.learning.observe.cells import boxed, is_blank, text_of
from ropo_dos.pc.screen import COLUMNS, Screen

_SHORTEST_CUT = 8  # A name that is cut shorter than this would match by chance.
_WORD = "[!-~]"
_MOST_WORDS = 30  # The words beside a value may take so many cells on each side.


class _Place(NamedTuple):
    row: int
    align: str
    anchor: int


@dataclass(eq=False, kw_only=True)
class _Showing(Sample):
    """A sample, with one place in which it prints a value."""

    row: int
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def before(self) -> Cells:
        return self.cells[self.row, : self.start]

    @property
    def after(self) -> Cells:
        return self.cells[self.row, self.end :]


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
            found += only_when(when, _fields(group, fact, names, like))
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
            replace(each, known=each.known & boxed(each.changes)) if each.is_overlay else each
            for each in samples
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
            for align, anchor in alignments([(showing.start, len(showing.text))]):
                showings.setdefault(_Place(showing.row, align, anchor), []).append(showing)

    def support(place: _Place) -> int:
        shown = Counter(showing.facts[fact] for showing in showings[place])
        return sum(2 * shown[value] > count for value, count in counts.items())

    def rank(place: _Place) -> tuple[int, bool, bool]:
        familiar = any(place == (text.at[1], text.align, text.at[0]) for text in like)
        return support(place), familiar, place.align == _likeliest_alignment(showings[place][0])

    found: list[Text] = []
    taken: set[_Showing] = set()
    good = [place for place in showings if support(place) >= max(2, 0.75 * len(counts))]
    for place in sorted(good, key=rank, reverse=True):
        if taken.isdisjoint(showings[place]):
            taken.update(showings[place])
            for when, part, after in _by_words_after(showings[place]):
                found += only_when(when, _texts(part, place, fact, names, after))
    return found


def _showings(sample: Sample, value: Value) -> Iterator[_Showing]:
    if isinstance(value, str):
        # Each length is tried from the longest down, since a long name may be cut.
        lengths = range(len(value), min(len(value), _SHORTEST_CUT) - 1, -1)
        forms = (re.escape(form[:n]) for n in lengths for form in (value, value.upper()))
        pattern = re.compile("|".join(forms))
    else:
        pattern = re.compile(rf"(?<![0-9])(?<![0-9],)(?:0*{value}|{value:,})(?![0-9]|,[0-9]{{3}})")
    for match in pattern.finditer(Screen(bytes_of(sample.cells)).text()):
        row, start = divmod(match.start(), COLUMNS + 1)
        if sample.known[row, start : start + len(match[0])].all():
            yield _Showing(**vars(sample), row=row, start=start, text=match[0])


def _likeliest_alignment(showing: _Showing) -> str:
    """When all values are equally long, room before a number is the sign of right alignment."""
    has_room = text_of(showing.before).endswith("  ")
    return items.RIGHT if showing.text[0].isdigit() and has_room else items.LEFT


def _by_words_after(showings: list[_Showing]) -> list[tuple[Facts, list[_Showing], Cells]]:
    """A status line that is printed in one go moves with its score, and differs by its facts."""
    usual = _moving_words([each.after for each in showings])

    def rest_of_line(showing: _Showing) -> Cells:
        return showing.after[: len(re.split(r" {8}| *$", text_of(showing.after))[0])]

    if all("sound" in each.facts for each in showings):
        parts = grouped(showings, ("dealer", "sound"))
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
    """The field at this place, as one text for each of its colourings."""
    before = _moving_words([each.before[::-1] for each in showings])[::-1]
    align = place.align
    if phrase := _centred_phrase(showings):
        (before, after), align = phrase, items.CENTRE
    extra = len(before) + len(after)
    spans = [(each.start - len(before), len(each.text) + extra) for each in showings]
    fitting = dict(alignments(spans))
    align = align if align in fitting else list(fitting)[-1]
    values = [(str(each.facts[fact]), each.text) for each in showings]
    padded = [len(shown) for _, shown in values if re.fullmatch("0[0-9]+", shown)]
    cut = [len(shown) for value, shown in values if len(shown) < len(value)]
    text = Text(
        f"{text_of(before)}{{{fact}}}{text_of(after)}",
        (fitting[align], place.row),
        0,
        align,
        digits=max(padded, default=0),
        commas=any("," in shown and value.isdigit() for value, shown in values),
        capitals=any(
            shown.isupper() and not value[: len(shown)].isupper() for value, shown in values
        ),
        longest=max(cut, default=COLUMNS),
        cursor=all(each.cursor == (each.end, each.row) for each in showings[1:]),
    )

    def inks(showing: _Showing) -> tuple[int, int]:
        """The attributes of the value and of the words around it."""
        row, start, end = showing.cells[place.row], showing.start, showing.end
        words = np.concatenate([row[start - len(before) : start], row[end : end + len(after)]])
        ink = int(row[start]) >> 8
        return ink, mode((words[~is_blank(words)] >> 8).tolist() or [ink])

    return [
        replace(text, when=when, attribute=words, value_attribute=None if ink == words else ink)
        for when, (ink, words) in explain(showings, inks, names)
    ]


def _centred_phrase(showings: Sequence[_Showing]) -> tuple[Cells, Cells] | None:
    """The words around the value, if they and it always have equal margins on both sides.

    Values of only two lengths fit a centred text and a left or right one equally well.
    """
    phrases, spans = [], []
    for each in showings:
        before = re.search(rf"( +)((?:{_WORD} {{0,2}})*)$", text_of(each.before))
        after = re.match(rf"((?: {{0,2}}{_WORD})*)( +)", text_of(each.after))
        if not (before and after) or abs(len(before[1]) - len(after[2])) > 1 or len(after[2]) < 3:
            return None
        start = each.start - len(before[2])
        phrases.append((each.before[start:], each.after[: len(after[1])]))
        spans.append((start, each.end + len(after[1]) - start))
    same_words = len({tuple(map(text_of, phrase)) for phrase in phrases}) == 1
    centred = any(align in (items.CENTRE, items.CENTRE_LEFT) for align, _ in alignments(spans))
    return phrases[0] if same_words and centred else None


def _moving_words(beside: Sequence[Cells]) -> Cells:
    """The words that move with a value, like POINTS after a score.

    `beside` has the cells of each showing from the value outwards, to the edge of the screen.
    """
    length, rooms = 0, set(map(len, beside))
    if len(rooms) > 1:
        room = min(_MOST_WORDS, *rooms)
        while length < room and len({int(cells[length]) & 0xFF for cells in beside}) == 1:
            length += 1
    # What the value is printed over, blanks or a line of dots, looks the same wherever it ends.
    words = re.sub(r"(\s+|(.)\2+\s*)$", "", text_of(beside[0][:length]))
    return beside[0][: len(words)]
