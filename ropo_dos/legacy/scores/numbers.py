"""The ways in which DOS programs stored a score."""

import math
import re
import struct
from collections.abc import Callable
from typing import NamedTuple

DIGITS, COUNTED, SIGNED = "digits", "counted", "signed16"

_WRITTEN = re.compile(r"\$?([-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?(?:[ED][-+]?\d\d?)?)[!#%&]?")


def written(text: str) -> int | None:
    """A whole number as PRINT, WRITE or PRINT USING gives it. Blank is 0."""
    text = text.strip(" \0").lstrip(".*")  # Dots lead to a score, and PRINT USING adds stars.
    match = _WRITTEN.fullmatch(text) if len(text) <= 24 and text.isascii() else None
    if match is None:
        return None if text else 0
    return _whole(float(match[1].replace(",", "").replace("D", "E")))


def _whole(value: float) -> int | None:
    return int(value) if math.isfinite(value) and value.is_integer() and abs(value) < 1e15 else None


def _excess_128(exponent: int, mantissa: bytes) -> int | None:
    """Microsoft Binary and Turbo Pascal reals differ only in where the exponent stands."""
    if not exponent:
        return None if any(mantissa) else 0
    bits, top = int.from_bytes(mantissa, "little"), 1 << (8 * len(mantissa) - 1)
    return _whole(math.ldexp((bits | top) / top, exponent - 129) * (-1 if bits & top else 1))


class Binary(NamedTuple):
    size: int
    read: Callable[[bytes], int | None]  # This gives None for what is no whole number.


BINARY = {
    "int16": Binary(2, lambda raw: int.from_bytes(raw, "little")),
    "int32": Binary(4, lambda raw: int.from_bytes(raw, "little", signed=True)),
    "mbf-single": Binary(4, lambda raw: _excess_128(raw[3], raw[:3])),
    "ieee-single": Binary(4, lambda raw: _whole(struct.unpack("<f", raw)[0])),
    "real48": Binary(6, lambda raw: _excess_128(raw[0], raw[1:])),
    "mbf-double": Binary(8, lambda raw: _excess_128(raw[7], raw[:7])),
    "ieee-double": Binary(8, lambda raw: _whole(struct.unpack("<d", raw)[0])),
}
SIZES = {form: binary.size for form, binary in BINARY.items()} | {SIGNED: 2}
FORMS = (DIGITS, COUNTED, *SIZES)


def read_number(cell: str, form: str) -> int | None:
    """The cell has a code page 437 character for each byte. None if it is no whole number."""
    if form == DIGITS:
        return written(cell.lstrip(" \0").partition("\0")[0])  # Stale digits may follow a NUL.
    raw = cell.encode("cp437", "replace")
    if form == COUNTED:
        return written(cell[1 : 1 + raw[0]]) if raw and raw[0] < len(raw) else None
    return int.from_bytes(raw, "little", signed=True) if form == SIGNED else BINARY[form].read(raw)
