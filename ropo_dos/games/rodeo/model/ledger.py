"""The Ledger of Legendary Players, and ROPO.DAT format 1."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ropo_dos.pc import cp437
from ropo_dos.storage.text import dos_text
from ropo_dos.support.console import printable

PLACES = 7
NAME_LENGTH = 22
SCORES = range(1, 100_000_000)
STRANGER = "STRANGER"
UNKNOWN = "-"

_LINE_LENGTH = 34
_LINE = re.compile(r"([^\0-\x1f\x7f]{22})(?=.{8} . .$) *([1-9][0-9]*) ([1-4-]) ([GLB-])")
# An edit to a name moves the rest of its line out of the columns.
_MOVED_LINE = re.compile(r"([^\0-\x1f\x7f]*?)(?<![0-9])([1-9][0-9]{0,7}) +([1-4-]) +([GLB-])")
_SCORE_COLUMNS = re.compile(r".*(?=.{8} . .$) *[0-9]+ . .")
_NO_BREAK_SPACES = re.compile("[\xa0\u2007\u202f]")
_WINDOWS_NO_BREAK = re.compile("(á[1-4-]á[GLB-]|^á+)$")  # Its byte is á in code page 437.


class Entry(NamedTuple):
    name: str
    score: int
    chutes: str = UNKNOWN  # It is 1 to 4.
    dealer: str = UNKNOWN  # It is G, L or B.


def fit_name(name: str) -> str:
    """Fit a name to the file: to its letters, and to its length."""
    return spelled(name).strip()[:NAME_LENGTH].rstrip() or STRANGER


def spelled(name: str) -> str:
    """A name in the letters that the file can hold."""
    return re.sub(r"[^ ]+", lambda word: _spelled_word(word[0]), _NO_BREAK_SPACES.sub(" ", name))


def typed_letters(char: str) -> str:
    """What a key adds to a name. A letter of another script is kept for `spelled`."""
    text = cp437.fit(char)
    if not (char.isprintable() and all(map(_storable, text))):
        return ""
    return char if text == "?" else text


def _spelled_word(word: str) -> str:
    """A word that code page 437 cannot hold is transliterated whole, so that scripts do not mix."""
    text = cp437.fit(word)
    if text.count("?") > word.count("?"):
        from anyascii import anyascii  # It is slow to import, and few names need it.

        text = cp437.fit(anyascii(word)) or "?"
    # A control code would break the lines of the file.
    return "".join(char if _storable(char) else "?" for char in text)


def _storable(char: str) -> bool:
    code = cp437.encode(char)[0]
    return code >= 0x20 and code not in (0x7F, 0xFF)


def could_be_one_game(one: Entry, other: Entry) -> bool:
    """Whether the chutes and the dealers agree, as far as they are known."""
    return all(a == b or UNKNOWN in (a, b) for a, b in zip(one[2:], other[2:], strict=True))


def best(entries: Iterable[Entry]) -> list[Entry]:
    """Of equal scores, the one given first ranks higher."""
    return sorted(entries, key=lambda entry: -entry.score)[:PLACES]


def place_for(entries: Sequence[Entry], score: int) -> int | None:
    """Where a new score would stand, from 0."""
    place = sum(entry.score >= score for entry in entries)
    return place if score > 0 and place < PLACES else None


def listed(entries: Iterable[Entry]) -> str:
    """Names and scores, for a message."""
    return ", ".join(f"{entry.name} {entry.score}" for entry in entries)


def table(entries: Sequence[Entry]) -> list[str]:
    return [
        f"{place:2}. {entry.name:<{NAME_LENGTH}} {entry.score:>9}"
        + (f"  {entry.chutes} {entry.dealer}" if entry != Entry(*entry[:2]) else "")
        for place, entry in enumerate(entries, 1)
    ]


def encode(entries: Sequence[Entry]) -> bytes:
    lines = [f"{e.name:<{NAME_LENGTH}}{e.score:>8} {e.chutes} {e.dealer}" for e in entries]
    lines += [""] * (PLACES - len(lines))
    return b"".join(cp437.encode(line.ljust(_LINE_LENGTH)) + b"\r\n" for line in lines)


def decode(data: bytes) -> list[Entry] | None:
    """The entries, or None if this is not format 1.

    An editor's changes are allowed for, so a name may need `fit_name` before it is stored again.
    """
    # We write code page 437, in which a name's bytes may be valid UTF-8 by chance.
    for text in (dos_text(data), data.decode("cp437")):
        lines = re.split(r"\r{0,2}\n|\r", text.removesuffix("\x1a"))
        found = _match_lines([_plain_spaces(line) for line in lines if line])
        if found is not None and (found or len(lines) >= PLACES):
            return best(
                Entry(printable(m[1].strip()) or STRANGER, int(m[2]), m[3], m[4]) for m in found
            )
    return None


def _plain_spaces(line: str) -> str:
    if _WINDOWS_NO_BREAK.search(line):
        line = line.replace("á", " ")
    return _NO_BREAK_SPACES.sub(" ", line).expandtabs()


def _match_lines(lines: Sequence[str]) -> list[re.Match[str]] | None:
    """A match for each line in use, or None if the lines are not ours."""
    used = [line.rstrip(" ") for line in lines if line.strip(" ")]
    if len(used) > PLACES or any(len(line) > 4 * _LINE_LENGTH for line in used):
        return None
    exact = [_LINE.fullmatch(line) for line in used]
    matches = [
        match or _MOVED_LINE.fullmatch(line) for match, line in zip(exact, used, strict=True)
    ]
    found = [match for match in matches if match]
    if len(found) < len(used):
        return None
    # Another program's table may have the same fields. Its lines are all of one length, or else
    # have no columns, whereas an edit leaves ours ragged, with some trace of our columns.
    is_ragged = len(lines) == 1 or len(set(map(len, lines))) > 1
    has_our_columns = any(exact) or all(map(_SCORE_COLUMNS.fullmatch, used))
    return found if all(exact) or (is_ragged and has_our_columns) else None


def is_cut_short(data: bytes, entries: Sequence[Entry]) -> bool:
    """Whether a file that decodes is only the start of what we would have written."""
    whole = encode(entries)
    return len(data) < len(whole) and whole.startswith(data)
