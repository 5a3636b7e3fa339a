"""A stated layout is followed exactly, and one from an earlier release keeps its meaning."""

import struct

import pytest

from ropo_dos.legacy.scores.layout import parse_layout
from ropo_dos.legacy.scores.reader import Unreadable, read_stated
from ropo_dos.support.errors import RopoError

ROWS = [("Tex", 900), ("Al", 35)]
NAMES = b"Tex\0\0\0Al\0\0\0\0"
FIRST_RELEASE = {
    "columns,name=1-5,score=6-9": b"Tex   900 7\r\nAl     35 8\r\n",
    "columns,name=1-5,score=6-9,skip=1,count=2": b"TOP\r\nTex   900\r\nAl     35\r\nX       1\r\n",
    "records=8,name=1-6,score=7-8:int16": b"Tex\0ld\x84\3Al    \x23\0\x1a",
    "records=8,name=3-8:counted,score=1-2:int16,skip=1": b"\2\x84\3\3Texas\x23\0\2Alxas",
    "records=9,name=1-6:counted16,score=7-9": b"\3\0Tex!900\2\0Al!! 35",
    "fields=3,name=1,score=3": b'"Tex",1,900\r\n"Al",2,35\r\n',
    "fields=2,name=2,score=1,blanks,split=line": b"900\r\nTex\r\n0\r\n\r\n35\r\nAl\r\n",
    "fields=2,name=1,score=2,split=space": b"Tex 900 Al 35 \r\n",
    "blocks=2,name=2,score=1,count=3": b"900\r\n35\r\n0\r\nTex\r\nAl\r\n\r\n",
    "words,name=1--2,score=-1": b"Tex 900\r\nAl 35\r\n",
}
LATER = {
    "arrays=2,name=5-10,score=1-2:int16": struct.pack("<2h", 900, 35) + NAMES,
    "arrays=2,name=1-6,score=15-18:int32": NAMES + struct.pack("<h2l", 1, 900, 35),
    "arrays=2,name=1-6,score=13-15,skip=1": b"\2" + NAMES + b"900 35",
    "records=5,name=1-3,score=4-5:signed16": b"Tex\x84\3Al \x23\0   \xff\xff",
    "records=7,name=1-3,score=4-7:counted": b"Tex\x03900Al \x02350",
    "fields=2,name=1,score=2,lead=3": b'1,0,3,"Tex",900,"Al",35\r\n',
    "words,name=2--1,score=1,touching": b"900Tex\r\n35Al\r\n",
}


@pytest.mark.parametrize(("text", "data"), (FIRST_RELEASE | LATER).items(), ids=range(17))
def test_a_stated_layout(text, data):
    reading = read_stated(data, parse_layout(text))
    assert (list(reading.rows), reading.warnings, str(reading.layout)) == (ROWS, (), text)


def test_a_stated_layout_reads_a_ledger_that_nobody_has_played():
    for data in (bytes(252), b"Anonymous".ljust(36, b"\0") * 7):
        assert read_stated(data, parse_layout("records=36,name=1-32,score=33:int32")).rows == ()


def test_what_is_left_over_is_mentioned():
    reading = read_stated(b"Tex900Al  35Bo", parse_layout("records=6,name=1-3,score=4-6"))
    assert (list(reading.rows), "left out" in reading.warnings[0]) == (ROWS, True)


@pytest.mark.parametrize(
    "text",
    ["columns,name=5-7,score=1-3", "columns,name=20-25,score=30-35", "arrays=9,name=1-5,score=6"],
)
def test_a_layout_that_does_not_fit_is_refused(text):
    with pytest.raises(Unreadable, match="the layout"):
        read_stated(b"Tex 900\r\nAl   35\r\n", parse_layout(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "rows",
        "records=36,name=1-40,score=3",
        "records=x,name=1,score=3",
        "arrays,name=1-20,score=21:int16",
        "columns,name=1-5",
        "fields=2,name=1,score=2:int16",
    ],
)
def test_a_bad_layout_gets_an_example(text):
    with pytest.raises(RopoError, match="example"):
        parse_layout(text)
