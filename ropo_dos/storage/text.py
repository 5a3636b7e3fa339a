"""Turns a file's bytes into text, whether DOS wrote it or an editor has saved it again."""

import codecs

CTRL_Z = "\x1a"  # DOS takes this for the end of a text.


def dos_text(data: bytes) -> str:
    """Unicode if the bytes are marked or are valid UTF-8, and otherwise code page 437."""
    text = unicode_text(data)
    return data.decode("cp437") if text is None else text


def text_before_ctrl_z(data: bytes) -> str:
    """The text without its padding, or the stale bytes that may follow its end."""
    # In UTF-16, the byte for Ctrl-Z may be half of another character.
    text = unicode_text(data) or dos_text(data.partition(CTRL_Z.encode())[0])
    return text.partition(CTRL_Z)[0].rstrip("\0")


def unicode_text(data: bytes) -> str | None:
    """None unless the bytes are UTF-8 or marked UTF-16. TOML and JSON can be nothing else."""
    try:
        return data.decode("utf-16" if has_utf16_mark(data) else "utf-8-sig")
    except UnicodeDecodeError:
        return None


def has_utf16_mark(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
