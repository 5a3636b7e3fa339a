"""Learning the layout of ROPO.DAT, from writers that stand for programs of the period."""

import struct
from functools import cache

import pytest

from ropo_dos.games.rodeo.look.score_file import pack_number
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.legacy.scores.numbers import BINARY
from ropo_dos.original.learning.observe import file_layout
from ropo_dos.original.learning.observe.file_layout import Signed

DEALERS = {"G": b"Grandma", "L": b"Luke", "B": b"Buck"}
BLANK = Entry("", 0, "0", "-")
CHAMPIONS = [
    Entry(name, score, chutes, dealer)
    for name, score, chutes, dealer in zip(
        ("Old Ned", "Sagebrush Sukey", "Flo", "Kid 2", "Tuck", "Zeke Jr.", "Hob"),
        (2450, 1800, 1275, 840, 512, 160, 45),
        "4321432",
        "BBLLGGB",
        strict=True,
    )
]
SIGNED = [
    Entry("Dusty", 12, "1", "G"),
    Entry("Al", 150, "2", "L"),
    Entry("Abcdfghijklmnorstuvwxyabcdfghijklmnorstuvw", 87, "3", "B"),
    Entry("Kit Colt", 9, "4", "G"),
    Entry("Hank", 300, "1", "B"),
    Entry("Rio Bonita", 31, "2", "G"),
]


def name(entry, width):
    return entry.name[:width].encode()


def each(record):
    return lambda entries: b"".join(record(entry, place) for place, entry in enumerate(entries))


def real(entry, form):
    return pack_number(entry.score, form) if entry.score else bytes(BINARY[form].size)


WRITERS = {
    "columns": each(lambda e, _: b"%-28s%6d\r\n" % (name(e, 28), e.score)),
    "capitals": each(lambda e, _: b"%06d%-30s" % (e.score, name(e, 30).upper())),
    "ranked": each(
        lambda e, at: (
            b"%d %-22s %-7d%s%s\r\n"
            % (at + 1, name(e, 22), e.score, e.chutes.encode(), e.dealer.encode())
        )
    ),
    "c struct": each(lambda e, _: struct.pack("<32shh", name(e, 31), e.score, int(e.chutes))),
    "pascal": each(lambda e, _: struct.pack("<30p", name(e, 29)) + real(e, "real48")),
    "basic": each(lambda e, _: real(e, "mbf-single") + name(e, 32).ljust(32)),
    "header": lambda entries: (
        b"RP10" + each(lambda e, _: struct.pack("<20sd", name(e, 19), e.score))(entries)
    ),
    "worst first": lambda entries: (
        b"ROPO10\x1a"
        + b"".join(struct.pack("<i31s", e.score, name(e, 30)) for e in reversed(entries))
    ),
    "names first": lambda entries: (
        b"".join(name(e, 32).ljust(32) for e in entries)
        + b"".join(struct.pack("<i", e.score) for e in entries)
    ),
    "scores first": lambda entries: (
        b"".join(struct.pack("<h", e.score) for e in entries)
        + b"".join(name(e, 34).ljust(34) for e in entries)
    ),
    "write": lambda entries: (
        each(lambda e, _: b'"%s",%d\r\n' % (name(e, 20), e.score))(entries) + b"\x1a"
    ),
    "write more": each(
        lambda e, _: (
            b'"%s",%d,"%s",%s\r\n' % (name(e, 22), e.score, DEALERS[e.dealer], e.chutes.encode())
            if e.score
            else b""
        )
    ),
    "print using": each(lambda e, _: b"%7d %s\r\n" % (e.score, name(e, 24)) if e.score else b""),
    "padded name": each(lambda e, _: b"%-21s%d \r\n" % (name(e, 20), e.score)),
    "print": each(lambda e, _: b"%s\r\n %d \r\n" % (name(e, 25), e.score) if e.score else b""),
}


@cache
def learned(write, champions=CHAMPIONS):
    signed = [Signed(entry, write([entry, *[BLANK] * 6])) for entry in SIGNED]
    return file_layout.infer_layout(signed, write(champions) if champions else b"", champions)


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("count", [7, 3, 0])
def test_what_we_write_is_what_the_program_would_have(kind, count):
    entries = [
        Entry(f"RIDER {'X' * at}", 9000 - 1234 * at, str(at % 4 + 1), "GLB"[at % 3])
        for at in range(1, count + 1)
    ]
    layout = learned(WRITERS[kind])
    file = layout.write(entries)
    assert file == WRITERS[kind](entries + [BLANK] * (7 - count))
    assert [entry[:2] for entry in layout.read(file) or []] == [entry[:2] for entry in entries]


@pytest.mark.parametrize("kind", ["columns", "c struct", "pascal", "write"])
def test_it_needs_no_file_to_start_from(kind):
    assert learned(WRITERS[kind], ()).write(CHAMPIONS) == WRITERS[kind](CHAMPIONS)


def test_a_scrambled_file_has_no_layout():
    assert (
        learned(lambda entries: bytes(byte ^ 0x55 for byte in WRITERS["columns"](entries))) is None
    )


def test_another_kind_of_file_is_not_read_by_the_layout():
    for kind in WRITERS:
        layout = learned(WRITERS[kind])
        for other in WRITERS.keys() - {kind}:
            read = layout.read(WRITERS[other](CHAMPIONS))
            assert not read or [entry.score for entry in read] == [e.score for e in CHAMPIONS], (
                kind,
                other,
            )


@pytest.mark.parametrize(
    ("shown", "form", "highest"),
    [
        ("87,654,321 76543", "int32", 99_999_999),
        ("11007 32109", "int16", 32_767),
        ("", "int16", 9999),
    ],
)
def test_only_the_copys_own_ledger_tells_32_bits_from_16(shown, form, highest):
    safe = learned(each(lambda e, _: struct.pack("<32si", name(e, 31), e.score)))
    kept = file_layout.after_trial(safe, [shown])
    assert [part.form for part in kept.blocks[0].parts if part.holds == "score"] == [form]
    assert kept.highest_score == highest


@pytest.mark.parametrize("form", BINARY)
def test_every_form_of_number_reads_back(form):
    for score in (1, 2, 255, 256, 9999, 32_767):
        assert BINARY[form].read(pack_number(score, form)) == score
