"""A guess is never stored, by any route, and an import can be taken back."""

import json
import re
import shutil
import struct
import sys

import pytest

from ropo_dos import api
from ropo_dos.engine.worker import Worker
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves import undo
from ropo_dos.games.rodeo.saves.folder import GameFolder, champions
from ropo_dos.games.rodeo.saves.store import FolderStore
from ropo_dos.hosts.threads import Threads
from ropo_dos.legacy.scores.reader import infer
from ropo_dos.storage import files
from ropo_dos.storage.disk import data_folder
from tests.cli.test_ledger import FOREIGN, THREE, TWO_WAYS, scores, written
from tests.support.commands import SAMPLES, snapshot
from tests.support.hosting import all_settings
from tests.support.looks import LOOK

FAULTS = SAMPLES / "faults"
EXPECTED = json.loads((FAULTS / "expected.json").read_text())
MINE = (FAULTS / "mine-ROPO.DAT").read_bytes()
MY_SCORES = [700, 600, 500, 400, 300, 200, 100]
UNSURE = {
    **{name: (FAULTS / f"{name}.dat").read_bytes() for name in ("misread", "high-word")},
    "eight entries": FOREIGN + b"%-26s%8d\r\n" % (b"Eighth", 5),
    "a heading": b"HIGH SCORES\r\n" + FOREIGN,
    "a number after": FOREIGN + b"3\r\n",
    "more after Ctrl-Z": FOREIGN + b"\x1a" + FOREIGN,
    "a binary header": b"\1\0\3" + (SAMPLES / "ledgers/random-int16.dat").read_bytes(),
    "two readings": TWO_WAYS,
}


def expected(name):
    """Dots that only fill a name's field are not part of it."""
    return [(re.sub(r"\.\.+", "", e["name"]), e["score"]) for e in EXPECTED[name]["entries"]]


@pytest.fixture
def mine():
    written(data_folder() / "ROPO.DAT", MINE)
    return GameFolder(None, all_settings())


@pytest.fixture
def answer(monkeypatch, capsys):
    """Puts somebody at a terminal, who gives this answer."""

    def give(text):
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        monkeypatch.setattr("builtins.input", lambda question: print(question) or text)

    return give


@pytest.mark.parametrize("name", EXPECTED)
def test_files_that_were_misread(name):
    found = api.read_ledger(FAULTS / name)
    assert (found.entries, found.sure) == (expected(name), name == "touching-digits.dat")


@pytest.mark.parametrize("line", ["{1:06}{0:28}\r\n", "{1:6}{0:28}\r\n", "{1:06}{0}\n"])
def test_fixed_columns_win_over_touching_digits(line):
    rows = expected("touching-digits.dat")
    reading = infer("".join(line.format(*row) for row in rows).encode())
    assert (list(reading.rows), reading.sure) == (rows, True)


@pytest.mark.parametrize("fill", [b".", b" ", b"\0"])
def test_seven_large_scores_keep_all_their_bytes(fill):
    rows = expected("full-names.dat")[:7]
    data = b"".join(
        name.encode().ljust(12, fill) + struct.pack("<i", score) for name, score in rows
    )
    assert list(infer(data).rows) == rows


@pytest.mark.parametrize("kind", UNSURE)
def test_with_nobody_to_ask_import_writes_nothing(ropo, home, tmp_path, kind):
    ran = ropo("import", written(tmp_path / "x", UNSURE[kind]))
    assert ran.refused("--layout", "ropo learn")
    assert ("Reading 1" in ran.out, home.exists()) == (True, False)


@pytest.mark.parametrize("kind", UNSURE)
def test_play_and_export_leave_an_unsure_file_out(ropo, tmp_path, kind):
    dos = written(tmp_path / "dos/ROPO.DAT", UNSURE[kind]).parent
    worker = Worker(Threads())
    store = FolderStore(GameFolder(dos, all_settings()), worker)
    assert store.load().entries == []
    assert "ropo ledger" in worker.inbox[0].text
    store.add(Entry("Me", 1))
    worker.wait()
    assert worker.inbox[-1].entries == [Entry("Me", 1)]
    assert (dos / "ROPO.NEW").read_bytes() == ledger.encode([Entry("Me", 1)])
    ran = ropo("export", tmp_path / "OUT.DAT", "--dir", dos, "--look", LOOK)
    assert ran.refused("--layout", "ropo learn")
    assert not (tmp_path / "OUT.DAT").exists()


def test_a_confirmed_reading_is_sure_from_then_on(ropo, tmp_path):
    dos = written(tmp_path / "dos/ROPO.DAT", UNSURE["high-word"]).parent
    assert ropo("ledger", dos, "--json").json["files"][0]["sure"] is False
    assert ropo("ledger", dos, "--json", "--layout", 1).json["files"][0]["sure"] is True
    assert GameFolder(dos, all_settings()).read().entries[0] == Entry("Opal R.", 1_200_000)


@pytest.mark.parametrize(
    ("kind", "text", "best"),
    [
        ("high-word", "Y", 1_200_000),
        ("high-word", "", 700),
        ("misread", "n", 700),
        ("two readings", "1", 6993),
        ("two readings", "y", 700),
    ],
)
def test_import_shows_the_reading_and_asks(ropo, mine, answer, tmp_path, kind, text, best):
    answer(text)
    path = written(tmp_path / "x", UNSURE[kind])
    ran = ropo("import", path)
    assert (ran.status, ran.out.index("Reading 1") < ran.out.index("/N]")) == (0, True)
    assert scores(ropo)[0] == best
    assert "as you stated" not in ropo("ledger", path).out


def test_undo_puts_back_the_ledger_once(ropo, mine, tmp_path):
    source = written(tmp_path / "x", FOREIGN)
    assert ropo("import", "--undo").refused("no import")
    ropo("import", source)
    assert "Nothing changed" in ropo("import", source).out
    assert "Put back: Mine500 500, Mine400 400," in ropo("import", "--undo").out
    assert (data_folder() / "ROPO.DAT").read_bytes() == MINE
    assert ropo("import", "--undo").refused("no import")


def test_undo_takes_back_only_the_last_import(ropo, mine):
    ropo("import", THREE)
    before = scores(ropo)
    ropo("import", FAULTS / "touching-digits.dat")
    ropo("import", "--undo")
    assert scores(ropo) == before


def test_undo_keeps_scores_played_since_even_if_they_were_pushed_out(ropo, mine, tmp_path):
    ropo("import", written(tmp_path / "x", ledger.encode([Entry("Big", 9000)] * 6)))
    for score in (800, 900, 9000):
        mine.add([Entry("Big", score)])
    ropo("import", "--undo")
    assert scores(ropo) == [9000, 900, 800, *MY_SCORES[:4]]


def test_champions_come_back_but_push_out_no_real_score(ropo):
    ropo("import", THREE)
    folder = GameFolder(None, all_settings())
    folder.add([Entry("Me", 5)])
    ropo("import", "--undo")
    assert folder.read().entries == [*champions()[:6], Entry("Me", 5)]


def test_undo_in_a_dos_folder(ropo, tmp_path):
    dos = written(tmp_path / "dos/ROPO.DAT", THREE.read_bytes()).parent
    ropo("import", FAULTS / "mine-ROPO.DAT", "--dir", dos)
    ropo("import", "--undo", "--dir", dos)
    assert scores(ropo, dos) == [12840, 9120, 4406]
    assert ropo("import", "--undo", "--dir", tmp_path / "typo").refused("no import")
    assert not (tmp_path / "typo").exists()


def test_an_import_that_fails_leaves_the_one_before_to_undo(ropo, mine, monkeypatch):
    def save(path, data, save=files.save):
        if path.name == "ROPO.DAT":
            raise OSError(28, "No space left on device")
        save(path, data)

    ropo("import", THREE)
    with monkeypatch.context() as patch:
        patch.setattr(files, "save", save)
        assert ropo("import", FAULTS / "touching-digits.dat").refused("no space")
    ropo("import", "--undo")
    assert scores(ropo) == MY_SCORES


@pytest.mark.parametrize(("note", "cause"), [(b"[1", "damaged"), (b'{"version": 2}', "newer")])
def test_a_note_that_cannot_be_used_changes_nothing_and_stops_no_save(ropo, mine, note, cause):
    ropo("import", THREE)
    written(data_folder() / undo.NAME, note)
    mine.add([Entry("Me", 99_999)])
    before = snapshot(data_folder())
    assert ropo("import", "--undo").refused(cause)
    assert (snapshot(data_folder()), scores(ropo)[0]) == (before, 99_999)


def test_version_1_of_the_note(ropo):
    shutil.copytree(SAMPLES / "released/undo-1", data_folder())
    ropo("import", "--undo")
    assert (data_folder() / "ROPO.DAT").read_bytes() == MINE
