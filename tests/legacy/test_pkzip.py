"""ZIPs as PKZIP 1 made them. Info-ZIP's unzip vouches for the packers that these tests use."""

import random
import struct
import subprocess
import zlib

import pytest

from ropo_dos.legacy import sources
from ropo_dos.support.errors import RopoError
from tests.support.commands import ROOT, SAMPLES, needs

LEDGER = (SAMPLES / "ledgers/fixed-name-score.dat").read_bytes()
LONG = (ROOT / "original_data/ROPO.DOC").read_bytes() * 2 + bytes(700)
LONG += bytes(random.Random(1).choices(b"abcdefgh", k=60_000))


def packed(fields):
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def shrink(data):
    table, free, fields = {}, list(range(8191, 256, -1)), []
    width, code = 9, data[0]
    for byte in [*data[1:], None]:
        if (code, byte) in table:
            code = table[code, byte]
            continue
        while code >> width:
            fields += [(256, width), (1, width)]
            width += 1
        fields.append((code, width))
        if not free:
            fields += [(256, width), (2, width)]
            parents = {before for before, _ in table}
            table = {key: each for key, each in table.items() if each in parents}
            free = sorted(set(range(257, 8192)) - set(table.values()), reverse=True)
        table[code, byte] = free.pop()
        code = byte
    return packed(fields)


def tree(short):
    """A complete code of three lengths, and its description."""
    quarter = 1 << (short - 1)
    lengths = [short + 2] * 2 * quarter + [short] * quarter + [short + 1] * quarter
    runs = [(length - 1) | 0xF0 for length in lengths[::16]]
    codes, value, last = {}, 0, short
    for length, symbol in sorted((length, symbol) for symbol, length in enumerate(lengths)):
        value, last = value << (length - last), length
        codes[symbol] = [(1 - int(bit), 1) for bit in f"{value:0{length}b}"]
        value += 1
    return [(byte, 8) for byte in (len(runs) - 1, *runs)], codes


def implode(data, flags):
    (literal_tree, literals), (small_tree, small) = tree(7), tree(5)
    fields = literal_tree * bool(flags & 4) + small_tree * 2
    low, shortest, at = 7 if flags & 2 else 6, 3 if flags & 4 else 2, 0
    while at < len(data):
        start = data.rfind(data[at : at + 4], max(at - (64 << low), 0), at + 3)
        length = 0
        most = min(300, len(data) - at) if 0 <= start < at else 0
        while length < most and data[at + length] == data[start + length]:
            length += 1
        if length < 4:
            fields += [(1, 1), *(literals[data[at]] if flags & 4 else [(data[at], 8)])]
            at += 1
            continue
        distance, extra = at - start - 1, length - shortest
        fields += [
            (0, 1),
            (distance % (1 << low), low),
            *small[distance >> low],
            *small[min(extra, 63)],
        ]
        fields += [(extra - 63, 8)] * (extra >= 63)
        at += length
    return packed(fields)


def zip_of(data, method, flags):
    body, name = shrink(data) if method == 1 else implode(data, flags), b"ROPO.DAT"
    facts = struct.pack(
        "<5H3I2H", 10, flags, method, 0, 0x1751, zlib.crc32(data), len(body), len(data), 8, 0
    )
    local = b"PK\x03\x04" + facts + name + body
    entry = b"PK\x01\x02\x0b\0" + facts + bytes(14) + name
    return (
        local + entry + b"PK\x05\x06" + struct.pack("<4H2IH", 0, 0, 1, 1, len(entry), len(local), 0)
    )


def read(path):
    with sources.game_files(path, ("ROPO.DAT",)) as (member,):
        return member.read(1 << 20, "a file")


METHODS = pytest.mark.parametrize(("method", "flags"), [(1, 0), (6, 0), (6, 2), (6, 4), (6, 6)])


@needs("unzip")
@METHODS
def test_we_read_what_unzip_reads(tmp_path, method, flags):
    path = tmp_path / "ROPO.ZIP"
    for data in (LEDGER, LONG):
        path.write_bytes(zip_of(data, method, flags))
        assert subprocess.run(["unzip", "-p", path], capture_output=True, check=True).stdout == data
        assert read(path) == data


@METHODS
def test_damage_is_never_read_as_data(tmp_path, method, flags):
    whole, path, refused = zip_of(LEDGER, method, flags), tmp_path / "ROPO.ZIP", 0
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            assert read(path) == LEDGER
        except RopoError:
            refused += 1
    assert refused > 100
