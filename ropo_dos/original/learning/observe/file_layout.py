"""Works out the layout of ROPO.DAT from files in which we know what was written.

Each test game starts with no file and signs one entry, so the first record of what it leaves has
a known name, score, dealer and number of chutes. The copy's own file shows how records follow one
another.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from ropo_dos.games.rodeo.look import score_file
from ropo_dos.games.rodeo.look.score_file import NAME, OTHER, SCORE, Block, Part, ScoreFile
from ropo_dos.games.rodeo.model.ledger import PLACES, Entry
from ropo_dos.legacy.scores.numbers import BINARY, DIGITS
from ropo_dos.pc import cp437

SAFE_SCORE = 9999  # Any form holds this much. `trial_layout` finds out how much more.
_SPACE = 0x20
_PADDED = ("", NAME, SCORE)  # At most one of these fields of a line has a fixed width.


class Signed(NamedTuple):
    entry: Entry
    file: bytes


class _Span(NamedTuple):
    start: int
    part: Part

    @property
    def end(self) -> int:
        return self.start + self.part.size


def infer_layout(
    signed: Sequence[Signed], original: bytes, champions: Sequence[Entry]
) -> ScoreFile | None:
    """The first layout that reads every test file rightly, and the copy's own as its screen did."""
    signed = [_as_stored(each) for each in signed]
    lengths = [len(each.entry.name) for each in signed]
    if len({each.entry.score for each in signed}) < 2 or 0 in lengths:
        return None
    candidates = [
        *_fixed_layouts(signed, original, champions),
        *_worst_first_layouts(signed, original, champions),
        *_free_layouts(signed),
    ]
    for layout in candidates:
        if not (layout.holds(NAME) and layout.holds(SCORE)):
            continue
        theirs = layout.read(original) or []
        ours = [[entry[:2] for entry in layout.read(each.file) or []] for each in signed]
        if ours == [[each.entry[:2]] for each in signed] and (
            not champions or [e.score for e in theirs] == [e.score for e in champions]
        ):
            longest = max(lengths + [len(entry.name) for entry in theirs])
            return replace(layout, original=original, longest_name=longest)
    return None


def _as_stored(signed: Signed) -> Signed:
    """The program may cut a name, and may put it in capitals."""
    name, file = cp437.encode(signed.entry.name), signed.file
    while name and name.upper() not in file.upper():
        name = name[:-1]
    at = file.upper().find(name.upper())
    return Signed(signed.entry._replace(name=cp437.decode(file[at : at + len(name)])), file)


def _fixed_layouts(
    signed: Sequence[Signed], original: bytes, champions: Sequence[Entry]
) -> Iterator[ScoreFile]:
    starts = {each.file.find(cp437.encode(each.entry.name)) for each in signed}
    if len(starts) > 1 or len({len(each.file) for each in signed}) > 1:
        return
    name_at, size = starts.pop(), max(len(signed[0].file), len(original))
    for name_step in _name_steps(name_at, size, original, champions):
        names = _name_spans(signed, name_at, name_step, original)
        for score in _score_spans(signed, names):
            first = min(score.start, names[0].start)
            if max(score.end, names[-1].end) - first <= name_step:
                start = max(min(first, size - PLACES * name_step), 0)
                yield _layout(signed, original, [(start, name_step, [*names, score])])
                continue
            # Otherwise all the names come before all the scores, or after them.
            score_start = min(score.start, names[0].start + PLACES * name_step)
            for step in range(score.part.size, score.part.size + 8):
                blocks = [(names[0].start, name_step, names), (score_start, step, [score])]
                blocks.sort(key=lambda block: block[0])
                if blocks[0][0] + PLACES * blocks[0][1] == blocks[1][0]:
                    yield _layout(signed, original, blocks)


def _worst_first_layouts(
    signed: Sequence[Signed], original: bytes, champions: Sequence[Entry]
) -> Iterator[ScoreFile]:
    """With its records turned round, such a file is like any other."""
    size = len(signed[0].file)
    for step in range(size // PLACES, max(size // PLACES - 4, 0), -1):
        for start in dict.fromkeys((size - PLACES * step, 0)):
            turned = [each._replace(file=_turned(each.file, start, step)) for each in signed]
            for layout in _fixed_layouts(turned, _turned(original, start, step), champions):
                yield replace(layout, worst_first=True)


def _turned(file: bytes, start: int, step: int) -> bytes:
    end = start + PLACES * step
    records = [file[at : at + step] for at in range(start, end, step)]
    return file[:start] + b"".join(reversed(records)) + file[end:]


def _name_steps(name_at: int, size: int, original: bytes, champions: Sequence[Entry]) -> list[int]:
    """How far it may be from one name to the next."""
    if len(champions) > 1 and champions[1].name:
        second = original.upper().find(cp437.encode(champions[1].name[:8]).upper(), name_at + 1)
        if second > 0:
            return [second - name_at]
    return [size // PLACES, size]


def _name_spans(signed: Sequence[Signed], at: int, step: int, original: bytes) -> list[_Span]:
    shortest = min(signed, key=lambda each: len(each.entry.name))
    width = max(len(each.entry.name) for each in signed)
    fill = shortest.file[at + width - 1]
    # The copy's own names may be longer than any that it lets us type.
    theirs = [original[at + place * step :][:step] for place in range(PLACES)]
    while all(each.file[at + width : at + width + 1] == bytes([fill]) for each in signed) and any(
        re.fullmatch(rb"[ -~]*[A-Za-z.']", name[: width + extra]) and len(name) >= width + extra
        for name in theirs
        for extra in (1, 2)
    ):
        width += 1
    spans = [_Span(at, Part(NAME, width, fill))]
    for back in (1, 2):  # The length may take two bytes, of which the second is 0.
        if at >= back and all(each.file[at - back] == len(each.entry.name) for each in signed):
            return [_Span(at - back, Part(score_file.NAME_LENGTH)), *spans]
    return spans


def _score_spans(signed: Sequence[Signed], names: Sequence[_Span]) -> Iterator[_Span]:
    """Each place and form that has our score in every file. Narrower forms come first."""
    paddings = (_SPACE, True), (ord("0"), True), (_SPACE, False), (0, False)
    parts = [Part(SCORE, form=form) for form in BINARY]
    parts += [Part(SCORE, width, *padding) for width in range(10, 3, -1) for padding in paddings]
    for part in parts:
        written = [(each.file, part.write(each.entry, 0)) for each in signed]
        for at in range(len(signed[0].file) - part.size + 1):
            end = at + part.size
            is_free = all(end <= name.start or name.end <= at for name in names)
            if is_free and all(file[at:end] == score for file, score in written):
                yield _Span(at, part)


def _layout(
    signed: Sequence[Signed], original: bytes, blocks: Sequence[tuple[int, int, list[_Span]]]
) -> ScoreFile:
    """Each block is its start, the size of its records, and what is known in its first record."""
    file, built = signed[0].file, []
    for start, step, spans in blocks:
        parts, at = [], start
        while at < start + step:
            span = next((span for span in spans if span.start == at), None)
            parts.append(span.part if span else _other_part(signed, original, at, step))
            at += parts[-1].size
        is_whole = len(file) >= start + PLACES * step
        built.append(
            Block(_joined(parts), file[start + step : start + 2 * step] if is_whole else b"")
        )
    end = blocks[-1][0] + PLACES * blocks[-1][1]
    whole = original if len(original) >= end else file
    return ScoreFile(tuple(built), 0, SAFE_SCORE, head=whole[: blocks[0][0]], tail=whole[end:])


def _other_part(signed: Sequence[Signed], original: bytes, at: int, step: int) -> Part:
    """The part for a byte of a fixed record that is neither name nor score."""
    seen = [each.file[at : at + 1] or b"\0" for each in signed]
    for first in (0, 1, ord("1")):  # A place counts from the byte 0, the byte 1 or the digit 1.
        counted = bytes(range(first, first + PLACES))
        if original[at::step][:PLACES] == counted and set(seen) == {counted[:1]}:
            return Part(score_file.PLACE, values=tuple(bytes([byte]) for byte in counted))
    return _value_part(signed, seen)


def _value_part(signed: Sequence[Signed], seen: Sequence[bytes]) -> Part:
    """Bytes may go by the dealer or the number of chutes. Others are written as they were seen."""
    for holding in (score_file.DEALER, score_file.CHUTES) if len(set(seen)) > 1 else ():
        pairs = {
            (getattr(each.entry, holding), raw) for each, raw in zip(signed, seen, strict=True)
        }
        keys = score_file.MEANINGS[holding]
        if sorted(key for key, _ in pairs) == sorted(keys):
            return Part(holding, values=tuple(dict(pairs)[key] for key in keys))
    return Part(OTHER, values=(seen[0],))


def _joined(parts: Sequence[Part]) -> tuple[Part, ...]:
    """Make one part of neighbours that hold the same."""
    joined: list[Part] = []
    for part in parts:
        if part.values and joined and joined[-1].holds == part.holds:
            values = zip(joined.pop().values, part.values, strict=True)
            part = Part(part.holds, values=tuple(old + new for old, new in values))
        joined.append(part)
    return tuple(joined)


def _free_layouts(signed: Sequence[Signed]) -> Iterator[ScoreFile]:
    """Lines of text in which the name or the score takes only the room that it needs."""
    file = signed[0].file
    body = file.rstrip(b"\x1a")
    lines = body.splitlines(keepends=True)
    for count, padded in product((len(lines) // PLACES, len(lines)), _PADDED):
        records = [_tokens(each, count, padded) for each in signed]
        if len(set(map(len, records))) > 1:
            continue
        parts = [_free_part(signed, tokens) for tokens in zip(*records, strict=True)]
        holdings = [part.holds for part in parts]
        if holdings.count(NAME) == holdings.count(SCORE) == 1:
            block = Block(_joined(parts), b"".join(lines[count : 2 * count]))
            yield ScoreFile((block,), 0, SAFE_SCORE, tail=file[len(body) :])


def _tokens(signed: Signed, lines: int, padded: str) -> list[bytes]:
    """The first record, as the name, words, numbers and single other bytes."""
    record = b"".join(signed.file.rstrip(b"\x1a").splitlines(keepends=True)[:lines])
    name = re.escape(cp437.encode(signed.entry.name))
    name += b" *" * (padded == NAME)
    number = b" *" * (padded == SCORE) + rb"\d+"
    return re.findall(b"%s|[A-Za-z]+|%s|." % (name, number), record, re.DOTALL)


def _free_part(signed: Sequence[Signed], tokens: Sequence[bytes]) -> Part:
    width = len(tokens[0])
    padded = Part(NAME, width), Part(SCORE, width, right=True)
    for part in (Part(NAME), Part(SCORE), *padded):
        if [part.write(each.entry, 0) for each in signed] == list(tokens):
            return part
    return _value_part(signed, tokens)


def trial_layout(layout: ScoreFile) -> ScoreFile:
    """The layout with the widest score that it might have, to be tried on the copy.

    A score that a game can reach looks the same in 16 bits as in 32 with two zero bytes after it.
    """
    blocks = []
    for block in layout.blocks:
        parts = list(block.parts)
        for at, (part, following) in enumerate(pairwise(block.parts)):
            spare = following.holds == OTHER and following.values[0][:2] == b"\0\0"
            if part.form == "int16" and spare:
                rest = replace(following, values=(following.values[0][2:],))
                parts[at : at + 2] = [replace(part, form="int32"), *([rest] if rest.size else [])]
        blocks.append(replace(block, parts=tuple(parts)))
    score = next(p for block in blocks for p in block.parts if p.holds == SCORE)
    limits = {"int16": 32_767, DIGITS: 10 ** (score.width or 8) - 1}
    highest = limits.get(score.form, 9_999_999 if score.form.endswith("single") else 99_999_999)
    return replace(layout, blocks=tuple(blocks), highest_score=min(highest, 99_999_999))


def trial_scores(layout: ScoreFile) -> list[int]:
    """One score of each length that the layout might hold, and one for each limit of 16 bits."""
    scores = (87_654_321, 7_654_321, 654_321, 76_543, 32_109, 4_321, 321)
    return [score for score in scores if score <= layout.highest_score]


def after_trial(safe: ScoreFile, page: Sequence[str]) -> ScoreFile:
    """Widen the layout as far as the copy's ledger showed the trial's scores rightly."""
    trial = trial_layout(safe)
    numbers = {int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", "\n".join(page))}
    best = max(numbers & set(trial_scores(trial)), default=0)
    if best <= SAFE_SCORE:
        return safe
    if best <= 32_767:
        return replace(safe, highest_score=32_767)
    return replace(trial, highest_score=10 ** len(str(best)) - 1)
