"""Code page 437 as the screen shows it: the control codes are pictures."""

import codecs
import unicodedata

_PICTURES = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
GLYPHS = (
    " "
    + _PICTURES
    + bytes(range(0x20, 0x7F)).decode()
    + "⌂"
    + bytes(range(0x80, 0x100)).decode("cp437")
)
_CODES = {ord(glyph): code for code, glyph in enumerate(GLYPHS)}
_LOOKALIKES = {
    **dict(zip("‘’´“”–—βμøØłŁđĐ", "'''\"\"--ßµoOlLdD", strict=True)),
    "œ": "oe",
    "Œ": "OE",
    "…": "...",
}


def decode(codes: bytes | bytearray) -> str:
    """One printable character for each byte."""
    return codecs.charmap_decode(codes, "strict", GLYPHS)[0]


def encode(text: str) -> bytes:
    """One byte for each character, with `?` for any that the code page lacks."""
    return codecs.charmap_encode(text, "replace", _CODES)[0]


def fit(text: str) -> str:
    """The nearest text that the code page can show: é stays, Ő becomes O, the rest `?`."""
    return "".join(map(_nearest, unicodedata.normalize("NFC", text)))


def _nearest(char: str) -> str:
    if ord(char) in _CODES:
        return char
    if char in _LOOKALIKES:
        return _LOOKALIKES[char]
    if unicodedata.category(char) == "Cc":
        return " "
    plain = [part for part in unicodedata.normalize("NFKD", char) if ord(part) in _CODES]
    return "".join(plain) or "?"
