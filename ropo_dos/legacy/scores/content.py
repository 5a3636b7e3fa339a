"""A score file cut into lines, fields or words, with an editor's changes undone."""

import csv
import functools
import re
import unicodedata

from ropo_dos.legacy.scores.layout import SPLITS
from ropo_dos.legacy.scores.numbers import written
from ropo_dos.storage.text import CTRL_Z, text_before_ctrl_z

PADDING = " \0\r\n" + CTRL_Z
LETTER = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿĀ-ſА-я]")
CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")
WORD = {  # The key says whether digits at either end of a line may touch a name.
    False: re.compile(r"(?<!\S)\d{1,3}(?:,\d{3})+(?!\S)|[^\s,]+"),
    True: re.compile(r"(?<!\S)\d+|\d+(?=\s*$)|\S+?(?=\s|\d{0,15}\s*$)"),
}
LABEL = re.compile(  # These are dealers, levels, settings and hands.
    r"\b(?:GRANDMA|GRANDM|GRAN|LUKE|BUCK|LEVEL|STAGE|ROUND|WAVE|EASY|MEDIUM|HARD|NOVICE|EXPERT"
    r"|SOUND|MUSIC|SPEED|VERSION|TOP|SCORES?|OF A KIND|FLUSH|FULL HOUSE|STRAIGHT|PAIR)\b",
    re.IGNORECASE,
)
_DAY = r"(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])"
BARE_DATE = re.compile(rf"(?:19)?[89]\d{_DAY}|{_DAY}(?:19)?[89]\d")
_MONTH = "(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)"
DATE = re.compile(  # This takes in times of day too.
    r"(?:19|20)\d\d[-/.]\d\d[-/.]\d\d|\d?\d:\d\d(?::\d\d)?(?: ?[AP]M)?"
    rf"|(?:\d?\d[-/.][ \d]?\d[-/.]|\d?\d[- ]{_MONTH}[- ]|{_MONTH} [ \d]?\d,? )(?:19|20)?\d\d",
    re.IGNORECASE,
)

_BINARY = re.compile("[\0-\x08\x0b\x0e-\x1f]")
_LAST_NUMBER = re.compile(r"(?:^| )(\d+)(?: (?! *\d+(?: |$))|$)")
_RANK_OR_MARK = re.compile(r"#?\d\d?[.):]?|\d(?:st|nd|rd|th)|[-|:.$]+", re.IGNORECASE)


class Content:
    def __init__(self, data: bytes) -> None:
        self.raw = data.decode("cp437")  # This has a character for each byte.
        self.text = _text(data)  # This is None for binary data.
        if self.text and self.text != self.raw[: len(self.text)] and "\n" not in self.text.strip():
            self.raw = self.text  # These are records of plain text, saved in another encoding.
        self.lines = re.split(r"\r{0,2}\n|\r", self.text or "")
        self.open_ended = bool(self.lines[-1].strip())  # The last line has no line end.
        if not self.lines[-1]:
            self.lines.pop()
        self.filled_lines = [line.expandtabs() for line in self.lines if line.strip()]
        # A text goes on if there is more after its Ctrl-Z than BASIC leaves in its last block.
        after = data.partition(CTRL_Z.encode())[2]
        self.goes_on = bool(after.strip(PADDING.encode())) and bool(len(data) % 128)
        self.goes_on |= len(after.rstrip(PADDING.encode())) >= 128
        self.fields = functools.cache(self._fields)

    def _fields(self, split: str, skip: int, blank_lines: bool) -> list[str]:
        start = [at for at, line in enumerate(self.lines) if line.strip()][skip : skip + 1]
        fields = []
        for line in self.lines[start[0] if skip and start else 0 :]:
            if line.strip():
                fields += _split(line, SPLITS[split])
            elif blank_lines:
                fields.append("")
        return fields


def end_mark(raw: str, start: int) -> int:
    """BASIC ends a file with Ctrl-Z, and may leave stale bytes in the rest of its last 128."""
    last = len(raw) - (128 if len(raw) % 128 == 0 else 1)
    at = start if raw[start : start + 1] == CTRL_Z else raw.find(CTRL_Z, max(start, last))
    return len(raw) if at < 0 else at


def is_figure(word: str) -> bool:
    """Whether a word is a number, a date, a rank or a dividing mark."""
    return written(word) is not None or bool(DATE.fullmatch(word) or _RANK_OR_MARK.fullmatch(word))


def _text(data: bytes) -> str | None:
    text = text_before_ctrl_z(data)
    if "\n" not in text and len(data.partition(b"\x1a")[2].rstrip(b"\0\x1a")) > len(text) < 64:
        return None  # That Ctrl-Z was a byte of an early score.
    # A stray control code in a name does not make binary data of a file that has lines.
    allowed = text.count("\n") // 3
    return unicodedata.normalize("NFC", text) if len(_BINARY.findall(text)) <= allowed else None


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [part.strip() for part in _LAST_NUMBER.split(line) if part.strip()]
    parts = [line]
    if delimiter != "\n":
        parts = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if line.rstrip(" ").endswith(delimiter):
            parts.pop()
    fields = []
    for part in parts:
        words = part.split()  # PRINT # puts several numbers side by side.
        fields += words if words and all(map(is_figure, words)) and '"' not in line else [part]
    return [field.strip() for field in fields]
