"""Finds names that recur at equal distances in binary data. They show where a table is."""

import re
from itertools import product, takewhile
from typing import NamedTuple

from ropo_dos.legacy.scores.content import CONTROL, LABEL, LETTER, end_mark
from ropo_dos.legacy.scores.extract import USUAL_ROWS, read_name
from ropo_dos.legacy.scores.grid import name_width
from ropo_dos.legacy.scores.surprise import COMMON, RARE, UNUSUAL

_SIZES = range(4, 300)  # The largest has room for Pascal's longest string and some numbers.
_TRIED, _KEPT = 12, 6  # These bound the time: places that are read, and columns that are kept.
# These match where a word or a row of dashes starts, and where a name would be part of some text.
_START = re.compile(r"(?<![A-Za-z'])[A-Za-z](?=[\w. \0])|[A-Z][a-z]|(?<![!-~])[-.*?_<][-.*?_a-z]")
_IN_TEXT = re.compile(r"(?<=[A-Za-z][A-Za-z])[A-Z]{2}|(?<=[A-Za-z][A-Za-zÀ-ÿ])[a-z]| ")
_AFTER_WORD = re.compile(r"(?<=[A-Za-z][. '-]|[.'] )(?<!\d\. )")
_RUNS_ON = re.compile("(?<=[A-Za-z])[a-z]{2}|(?<=[A-Z])[A-Z]{3}")


class NameColumn(NamedTuple):
    starts: range  # Each name's field starts at one of these, even if it is blank.
    prefix: int  # So many bytes give each name's length.
    width: int  # The field can take up no more than this.
    names: list[str]
    earned: list[float]  # These are the bits that each row earns by looking like a name.
    proof: float  # These are the bits that the length bytes earn by matching the text.

    @property
    def marks(self) -> str:
        return "".join("n" if bits > 0 else " " for bits in self.earned)

    def worth(self) -> float:
        """A wrong distance finds the same names with holes between them, or short scraps."""
        cost = COMMON * self.marks.strip().count(" ") + RARE * (self.starts.step < 8)
        usual = UNUSUAL * (len(self.starts) == USUAL_ROWS)
        return sum(max(bits, 0) for bits in self.earned) + usual - cost


def name_columns(raw: str) -> list[NameColumn]:
    end = end_mark(raw, len(raw) // 2)
    starts = [match.start() for match in _START.finditer(raw, 0, end)]
    places: dict[tuple[int, int], list[int]] = {}
    for index, at in enumerate(starts):
        for size in (other - at for other in starts[index + 1 : index + 9]):
            places.setdefault((size, at % size), []).append(at)
    tried = sorted(places.items(), key=lambda item: (-len(item[1]), item[0]))[:_TRIED]
    seeds = [(size, found[len(found) // 2]) for (size, _), found in tried]
    seeds += [(size, at + 1) for size, at in seeds[:2]]  # Each score may end in a letter's code.
    # One or two names show no distance, so the usual numbers of rows are tried as well.
    sizes = [end // rows for rows in (USUAL_ROWS, 10, 5, 1) if rows > 1 or end < 80]
    seeds += product(sizes + [size for size, _ in seeds[:2]], starts[:3] + starts[-1:])
    found = [_column(raw, *seed) for seed in product(seeds, (0, 1, 2)) if seed[0][0] in _SIZES]
    columns = {(one.starts, one.prefix): one for one in found if one}.values()
    # If length bytes match the text after them, that text is not also read as padded names.
    proven = {(at + 1, c.starts.step) for c in columns if c.proof > UNUSUAL for at in c.starts}
    firsts = [(c.starts[c.earned.index(max(c.earned))], c.starts.step) for c in columns]
    free = [c for c, first in zip(columns, firsts, strict=True) if c.prefix or first not in proven]
    ranked = sorted(free, key=NameColumn.worth, reverse=True)[:_KEPT]
    return [column for column in ranked if column.worth() >= ranked[0].worth() / 3 - RARE]


def _column(raw: str, seed: tuple[int, int], prefix: int) -> NameColumn | None:
    """The column that grows both ways from a seed, which is a distance and one name's place."""

    def fits(at: int) -> bool:
        name = read_name(raw[at : at + (size if prefix else 1)], prefix)
        return name is not None and not CONTROL.search(name)

    size, middle = seed[0], seed[1] - prefix
    before = list(takewhile(fits, range(middle, -1, -size)))
    if not before or (prefix and raw[middle] == " "):
        return None
    starts = range(before[-1], max(takewhile(fits, range(middle, len(raw), size))) + 1, size)
    cells = [raw[at : at + size] for at in starts]
    whole = (end_mark(raw, middle + 1) - before[-1]) // size + 1
    width = size if prefix else min(name_width(cells[:whole]), size)
    names = [read_name(cell[:width], prefix) or "" for cell in cells]
    lengths = [_length_earns(cell, prefix) if prefix else 0 for cell in cells]
    earned, seen = [], set()
    for at, name, length in zip(starts, names, lengths, strict=True):
        starts_late = _IN_TEXT.match(raw, at) or _AFTER_WORD.match(raw, at)
        torn = name and not prefix and (starts_late or _RUNS_ON.match(raw, at + len(name)))
        # A name that was seen before earns half, since it may be a stale copy.
        earned += [-1 if torn else (_name_earns(name) + length) / (1 + (name[:3] in seen))]
        seen.add(name[:3])
    proof = sum(dict(zip(names, lengths, strict=True)).values())
    column = NameColumn(starts, prefix, width, names, earned, proof)
    return column if max(earned) > 0 and proof > -RARE else None


def _name_earns(name: str) -> float:
    """One byte in five is a letter by chance. Only three count, so long text has no advantage."""
    if LABEL.match(name) or (len(name) > 2 and not name.strip("-.*?_ ")):
        return UNUSUAL  # This is hardly a player, but it shows where the table is.
    junk = len(re.findall(r"[^ -~À-ÿ]", name))
    letters = len(LETTER.findall(name))
    return COMMON * min(letters - junk, 3) + bool(letters) - junk


def _length_earns(cell: str, prefix: int) -> float:
    """A length earns bits if the text stops there. A small one may as well be a level."""
    length, end = ord(cell[0]), prefix + ord(cell[0])
    if not cell[prefix:end].strip() or length > 31 or cell[end - 1 : end] == " ":
        return -RARE * (0 < length < 10)  # Only a name that is padded to one length ends in spaces.
    stops = not re.match(r" ?[A-Za-z0-9]|[-.']", cell[end:])
    return UNUSUAL * stops + (COMMON if length > 4 and prefix == 1 else -COMMON * (length < 3))
