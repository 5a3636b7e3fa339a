"""Finds the fields in rows that line up: lines of text, or records of equal size."""

import re
from collections.abc import Iterable, Iterator

from ropo_dos.legacy.scores import vocabulary
from ropo_dos.legacy.scores.evidence import CONTROL, LONGEST_NAME
from ropo_dos.legacy.scores.extract import cell
from ropo_dos.legacy.scores.layout import PADDED, PREFIXES, Span
from ropo_dos.legacy.scores.numbers import stored_score, written

_SAMPLE_ROWS = 16
_WIDEST_NUMBER = 16
_NUMERIC = set("0123456789,.- \0")
_SEPARATORS = set('",;:|$.-=│║ ')
_WORD = re.compile("[A-Za-zéñ]+|[0-9][0-9A-Za-z]|[A-Za-z][0-9]|[0-9]-|-[0-9]")
_NAME_LIKE = re.compile("[A-Za-z]")


def places(span: Span) -> range:
    return range(span[0] - 1, span[1])


class Grid:
    """Looks only at rows with letters in them, since unused entries may hold anything."""

    def __init__(self, rows: Iterable[str], binary: bool) -> None:
        lettered = [row for row in rows if _NAME_LIKE.search(row)][:_SAMPLE_ROWS]
        self.width = max(map(len, lettered), default=0)
        self.rows = [row.ljust(self.width) for row in lettered]
        self.binary = binary
        self.columns = ["".join(column) for column in zip(*self.rows, strict=True)]
        self.dates: set[int] = set()
        for pattern in vocabulary.DATES + (vocabulary.BARE_DATES if len(lettered) > 2 else ()):
            self.dates |= self._aligned(pattern, self.dates)
        self.dealers = self._dealers()
        self.numbers = self._numbers()
        self._subsets = {tuple(self.rows): self}

    def used(self, score: Span, number: str) -> "Grid":
        """Only the rows that have a score there: the others may hold stale names."""
        rows = tuple(row for row in self.rows if stored_score(cell(row, score), number))
        if rows not in self._subsets:
            self._subsets[rows] = Grid(rows, self.binary)
        return self._subsets[rows]

    def cells(self, span: Span) -> list[str]:
        return [cell(row, span) for row in self.rows]

    def written_scores(self) -> Iterator[tuple[Span, float]]:
        """Runs of digits, and at a cost their parts, since fields may touch."""
        for first, last in self.numbers:
            run_on = self._run_on_rows((first, last))
            if run_on >= max(len(self.rows) / 2, 2):
                continue  # these rows do not line up after all
            points = -3.0 * run_on
            yield (first, last), points
            for cut in range(first, last):
                if self.columns[cut].isdigit() and self.columns[cut - 1].isdigit():
                    level = cut == last - 1 and set(self.columns[cut]) <= set("1234")
                    level &= len(self.rows) > 4
                    yield (
                        (first, cut),
                        points + (min(1.3 * len(self.rows) - 9, -4.5) if level else -9),
                    )
                    yield (cut + 1, last), points - 8

    def names(self, score: Span, certain: bool) -> Iterator[tuple[Span, str, float]]:
        """Each field that could be the name, given a score whose edges may be certain."""
        taken = self.dates | set(places(score))
        fields = [span for span in self.numbers if not self._in_name(span)]
        numbers = {at for span in fields for at in places(span)}
        known = taken | self.dealers
        found = list(self._padded_names(known | numbers))
        for order, span in enumerate(found or self._padded_names(taken | numbers)):
            broken = self._broken_words(
                span, score, numbers | taken if certain else numbers - taken
            )
            if broken < max(len(self.rows) / 2, 2):
                yield span, PADDED, -min(order, 1) - 3 * broken
        if self.binary:
            yield from self._counted_names(known if found else taken)

    def _aligned(self, pattern: re.Pattern[str], taken: set[int]) -> set[int]:
        """The columns where the pattern starts at the same place in every row."""
        found: set[int] = set()
        for at in range(self.width):
            ends = [] if at in found else [pattern.match(row, at) for row in self.rows]
            span = range(at, max((match.end() for match in ends if match), default=at))
            unmatched = [
                row[at : span.stop]
                for row, match in zip(self.rows, ends, strict=False)
                if not match
            ]
            if taken.isdisjoint(span) and not (unmatched and self._in_use(unmatched, span)):
                found.update(span)
        return found

    @staticmethod
    def _in_use(cells: list[str], span: range) -> bool:
        """A long field may be blank in unused entries. A short one is not told from chance so."""
        return len(span) < 8 or any(text.strip(" \0") for text in cells)

    def _dealers(self) -> set[int]:
        letters = {
            at
            for at in self._aligned(vocabulary.DEALER_LETTER, set())
            if not any(row[at + 1 : at + 2].isalpha() for row in self.rows)
            and not all(row[at - 1 : at].isalpha() for row in self.rows)
        }
        whole_word = re.compile(f"(?:{vocabulary.DEALER.pattern})(?![a-z])|GRANDMA", re.IGNORECASE)
        return letters | self._aligned(whole_word, set())

    def _numbers(self) -> list[Span]:
        """The widest spans that hold a number in every row."""
        usable = [
            at not in self.dates and set(column) <= _NUMERIC
            for at, column in enumerate(self.columns)
        ]
        edges = [
            at for at, ok in enumerate(usable) if ok and any(map(str.isdigit, self.columns[at]))
        ]
        spans: list[Span] = []
        for first in edges:
            ends = [at + 1 for at in edges if first <= at < first + _WIDEST_NUMBER]
            for last in reversed(ends):
                if spans and last <= spans[-1][1]:
                    break
                start = first + 1 - ("-" in self.columns[first - 1] and self._signed(first - 1))
                if all(usable[first:last]) and self._holds_numbers((start, last)):
                    if not spans or start > spans[-1][1]:
                        spans.append((start, last))
                    break
        return spans

    def _signed(self, at: int) -> bool:
        return at >= 0 and set(self.columns[at]) == {"-", " "}

    def _holds_numbers(self, span: Span) -> bool:
        cells = self.cells(span)
        listed = span[0] > 1 and "," in self.columns[span[0] - 2] and "," in "".join(cells)
        filled = [text for text in cells if text.strip(" \0")]
        in_line = any("".join(column).isdigit() for column in zip(*filled, strict=True))
        numeric = None not in map(written, filled)
        return numeric and in_line and not listed and 2 * len(filled) > len(cells)

    def _run_on_rows(self, span: Span) -> int:
        """In how many rows digits run on past an edge, into something that is not a date."""
        return sum(
            row[edge - 1 : edge + 1].isdigit()
            for edge in (span[0] - 1, span[1])
            if 0 < edge < self.width and not self.dates & {edge - 1, edge}
            for row in self.rows
        )

    def _broken_words(self, span: Span, score: Span, numbers: set[int]) -> int:
        """In how many rows a word runs across an edge of the span."""
        count = 0
        for edge in (span[0] - 1, span[1]):
            if edge and (self.dealers | self.dates | numbers).isdisjoint((edge - 1, edge)):
                # One byte of a score may well be a letter, so there it takes both.
                first, stop = edge - 1 - (edge == score[1]), edge + 1 + (edge == score[0] - 1)
                count += sum(
                    bool(_WORD.fullmatch(row[first:stop].ljust(stop - first)))
                    for row in self.rows
                    if "\0" not in row[span[0] : edge]
                )
        return count

    def _in_name(self, span: Span) -> bool:
        """Digits that only some rows have, or that hang on one word, as in PLAYER 1, PLAYER 2."""
        cells = self.cells(span)
        stems = {row[max(span[0] - 4, 0) : span[0] - 1].removesuffix(" ")[-2:] for row in self.rows}
        after_word = [stem[-1:].isalnum() for stem in stems]
        stale = any("\0" in row[max(span[0] - 5, 0) : span[0] - 1] for row in self.rows)
        if not all(text.strip(" \0") for text in cells) or (stale and any(after_word)):
            return True
        return after_word == [True] and (len(set(cells)) == len(cells) or span[1] > span[0])

    def _padded_names(self, taken: set[int]) -> Iterator[Span]:
        at = 0
        while at < self.width:
            column = self.columns[at]
            letters = len(_NAME_LIKE.findall(column))
            if at in taken or 2 * letters < len(column) or CONTROL.search(column.replace("\0", "")):
                at += 1
                continue
            first, at = at, self._name_end(at, taken)
            while first and first - 1 not in taken and self._starts_earlier(first):
                first -= 1
            last = at
            while last > first + 1 and self._is_separator(last - 1):
                last -= 1
            yield first + 1, last

    def _starts_earlier(self, first: int) -> bool:
        """Names may be centred, or start with a digit or a mark."""
        column = self.columns[first - 1]
        if self.binary:
            return column.isascii() and column.isprintable() and any(map(str.isalpha, column))
        return not (len(set(column)) == 1 and (column[0] in _SEPARATORS or column[0] == ")"))

    def _is_separator(self, at: int) -> bool:
        column = self.columns[at]
        after_letter = all(row[at - 1].isalpha() for row in self.rows)
        marks = _SEPARATORS - set(" ." if after_letter else " ")
        if set(column) == {" "}:  # kept, unless a mark comes just before
            return len(set(self.columns[at - 1])) == 1 and self.columns[at - 1][0] in '",;:|'
        return len(set(column)) == 1 and column[0] in marks

    def _name_end(self, first: int, taken: set[int]) -> int:
        rows = self.rows
        for at in range(first + 1, min(first + LONGEST_NAME, self.width)):
            rows = [row for row in rows if row[at - 1] != "\0"]  # stale bytes follow a NUL
            if not rows or at in taken:
                return at
            if self.binary and any(CONTROL.match(row[at]) and row[at] != "\0" for row in rows):
                return at
            resumed = [row for row in rows if row[at - 1] == " " and row[at] != " "]
            after_gap = any(
                row[first:at].endswith("  ") and row[first:at].strip() for row in resumed
            )
            if after_gap and 2 * len(resumed) >= len(self.rows):
                return at
        return min(first + LONGEST_NAME, self.width)

    def _counted_names(self, taken: set[int]) -> Iterator[tuple[Span, str, float]]:
        for string, prefix in PREFIXES.items():
            for at in range(self.width - prefix if prefix else 0):
                lengths = [ord(char) for char in self.columns[at]]
                span = at + 1, at + prefix + max(lengths)
                if not 0 < max(lengths) <= LONGEST_NAME or span[1] > self.width:
                    continue
                if (prefix == 2 and self.columns[at + 1].strip("\0")) or taken & set(places(span)):
                    continue
                if (points := self._counted_points(at + prefix, lengths)) is not None:
                    yield span, string, points

    def _counted_points(self, first: int, lengths: list[int]) -> float | None:
        """A length is believable if the name stops there, or stale bytes of the last one follow."""
        points, before, level = 0.0, "", max(lengths) <= 4
        if len(lengths) > 2 and lengths == list(range(1, len(lengths) + 1)):
            return None  # ranks
        for row, length in zip(self.rows, lengths, strict=True):
            name, rest = row[first : first + length], row[first + length : first + length + 2]
            if CONTROL.search(name) or name.startswith(" "):
                return None
            stops = not rest[:1].isalnum() and not (rest[:1] == " " and rest[1:].isalnum())
            if name.endswith(" "):
                points -= 3 * (len(set(lengths)) > 1)
            elif name and (stops or (rest[0] == before[first + length :][:1] and not level)):
                points += 3
            else:
                points -= 3 * level
            before = row
        return points + (-7 if level else 3 * (len(set(lengths)) > 1))
