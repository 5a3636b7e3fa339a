"""Rebuild fonts/*.bin from the SeaBIOS VGA BIOS (Debian: apt install seabios)."""

import argparse
import hashlib
import sys
from pathlib import Path

FONTS = Path(__file__).resolve().parent.parent / "fonts"

# Glyph height: where the table is in seabios 1.16.2-1, and how its SHA-256 starts.
TABLES = {
    8: (0x91C0, "75c79a7e7fa423dd"),
    14: (0x83C0, "657ca6588b6bf729"),
    16: (0x73C0, "c7dd5990fa540164"),
}


def extract(bios: bytes, height: int) -> bytes:
    """Find a table by its checksum, since other builds of the BIOS keep it elsewhere."""
    known, digest = TABLES[height]
    for offset in (known, *range(len(bios))):
        table = bios[offset : offset + 256 * height]
        if hashlib.sha256(table).hexdigest().startswith(digest):
            return table
    sys.exit(f"build_fonts: this BIOS does not hold the 8x{height} table")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bios", nargs="?", type=Path, default=Path("/usr/share/seabios/vgabios-stdvga.bin")
    )
    parser.add_argument("--out", type=Path, default=FONTS)
    args = parser.parse_args()
    if not args.bios.is_file():
        sys.exit(f"build_fonts: {args.bios} is missing. Install seabios, or name the file.")
    for height in TABLES:
        target = args.out / f"cp437-8x{height}.bin"
        target.write_bytes(extract(args.bios.read_bytes(), height))
        print(target)


if __name__ == "__main__":
    main()
