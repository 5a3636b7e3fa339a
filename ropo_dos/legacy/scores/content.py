"""A score file cut into records, lines, fields or words, with an editor's changes undone."""

import csv
import re
import unicodedata

from ropo_dos.legacy.scores.layout import SPLITS
from ropo_dos.legacy.scores.vocabulary import is_extra
from ropo_dos.storage.text import unicode_text

CTRL_Z = "\x1a"
WORD = re.compile(r"(?<!\S)\d{1,3}(?:,\d{3})+(?!\S)|[^\s,]+")

_BINARY = re.compile("[\0-\x08\x0b\x0e-\x1f]")
_LAST_NUMBER = re.compile(r"(?:^| )(\d+)(?: (?! *\d+(?: |$))|$)")


class Content:
    def __init__(self, data: bytes) -> None:
        self.raw = data.decode("cp437")  # a character for each byte
        self.text = _text(data)  # None for binary data
        if self.text and self.text != self.raw[: len(self.text)] and "\n" not in self.text.strip():
            self.raw = self.text  # records of plain text, saved again in another encoding
        self.lines = re.split(r"\r{0,2}\n|\r", self.text or "")
        self.open_ended = bool(self.lines[-1].strip())  # the last line has no line end
        if not self.lines[-1]:
            self.lines.pop()

    def filled_lines(self, skip: int) -> list[str]:
        return [line.expandtabs() for line in self.lines if line.strip()][skip:]

    def records(self, size: int, skip: int, count: int) -> list[str]:
        """The last may be short."""
        body = self.raw[skip:][: size * count or None]
        return [body[at : at + size] for at in range(0, len(body), size)]

    def fields(self, split: str, skip: int, blank_lines: bool) -> list[str]:
        start = [at for at, line in enumerate(self.lines) if line.strip()][skip : skip + 1]
        fields = []
        for line in self.lines[start[0] if skip and start else 0 :]:
            if line.strip():
                fields += _split(line, SPLITS[split])
            elif blank_lines:
                fields.append("")
        return fields


def _text(data: bytes) -> str | None:
    text = unicode_text(data)
    if text is None or _BINARY.search(text.partition(CTRL_Z)[0].rstrip("\0")):
        body = data.partition(CTRL_Z.encode())[0].rstrip(b"\0")
        text = unicode_text(body) or body.decode("cp437")
    text = text.partition(CTRL_Z)[0].rstrip("\0")
    if "\n" not in text and len(data.partition(b"\x1a")[2].rstrip(b"\0\x1a")) > len(text) < 64:
        return None  # that Ctrl-Z was a byte of an early score
    # A stray control code in a name does not make binary data of a file that has lines.
    allowed = text.count("\n") // 3
    return unicodedata.normalize("NFC", text) if len(_BINARY.findall(text)) <= allowed else None


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [part.strip() for part in _LAST_NUMBER.split(line) if part.strip()]
    if delimiter == "\n":
        parts = [line]
    else:
        parts = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if line.rstrip(" ").endswith(delimiter):
            parts.pop()
    fields = []
    for part in parts:
        words = part.split()  # PRINT # puts several numbers side by side
        numbers = all(is_extra(word) and not word.isalpha() for word in words)
        fields += words if numbers and words and '"' not in line else [part.strip()]
    return fields
