"""Names files by what they are: the 1991 release, or something else altogether."""

import re
import zlib

# Sizes and CRC-32s from the Total DOS Collection's catalogue. We have not seen the files.
RELEASE = {
    (252, 0x3F0C8320): "ROPO.DAT",
    (1888, 0x6BFB2BD5): "ROPO.SCR",
    (74672, 0x1264B737): "ROPO.EXE",
    (12080, 0x10F62024): "ROPO.DOC",
}

PICTURE, ZIP = "a picture", "a ZIP archive"
_SIGNATURES = {
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0\0\0\0.{4}[\x0c\x28\x6c\x7c]\0\0\0": PICTURE,
    rb"RIFF....WEBP|\x0a[\x02-\x05]\x01[\x01\x02\x04\x08]\0\0\0\0": PICTURE,
    rb"PK\x03\x04|PK\x05\x06": ZIP,
    rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|..-lh\d-": "an archive that is not a ZIP",
    rb"MZ.[\0\x01]|\x7fELF": "a program",
    rb"%PDF-": "a PDF document",
    rb"RIFF....WAVE": "a sound recording",
    rb"ropo-demo ": "a demo",
    rb"version https://git-lfs": "a Git LFS pointer",
    rb"\0?(?:[ -~]\0)*\r\0\n\0[ -~\r]\0": "UTF-16 with no byte order mark (save it as UTF-8)",
}


def release_name(data: bytes) -> str | None:
    """Which file of the 1991 release has this size and CRC, if any."""
    return RELEASE.get((len(data), zlib.crc32(data)))


def release_note(name: str) -> str:
    return f"matches the 1991 release's {name} by size and CRC"


def kind_of(data: bytes) -> str | None:
    """What a file plainly is, when that is neither a ledger nor a screen."""
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    return None


def not_a_ledger(data: bytes) -> str | None:
    """Says what the file is, if it is plainly something other than a ledger."""
    release, kind = release_name(data), kind_of(data)
    if release and release != "ROPO.DAT":
        return f"this {release_note(release)}, and is not a ledger"
    return f"this is {kind}, not a ledger" if kind else None
