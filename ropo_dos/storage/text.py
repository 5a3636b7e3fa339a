"""Undoes what editors do to a text file's encoding."""

import codecs


def unicode_text(data: bytes) -> str | None:
    """The text, if the bytes are UTF-8 or UTF-16, with or without a byte order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:
        encoding = _unmarked_utf16(data) or "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _unmarked_utf16(data: bytes) -> str | None:
    """Recognised by a two-byte line end, in text that has no NUL character."""
    head = data[:4096]
    units = {head[at : at + 2] for at in range(0, len(head), 2)}
    if b"\0\0" in units:
        return None
    return "utf-16-le" if b"\n\0" in units else "utf-16-be" if b"\0\n" in units else None
