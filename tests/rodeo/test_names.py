"""Names that the ledger cannot hold, and ledgers whose names were edited."""

import pytest

from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves.folder import GameFolder, champions
from tests.support.commands import SAMPLES
from tests.support.editors import saved_again
from tests.support.hosting import all_settings

OURS = ledger.encode(champions())
TEX = Entry("Tex", 7000, "4", "B")


@pytest.mark.parametrize(
    ("name", "fitted"),
    [("Σοφία", "Sofia"), ("José Щукин", "José Shchukin"), ("Łódź", "Lódz"), ("Who?", "Who?")],
)
def test_a_word_is_transliterated_only_if_it_must_be(name, fitted):
    assert ledger.fit_name(name) == fitted


def test_import_lists_every_name_that_it_changed(ropo, tmp_path):
    out = ropo("import", SAMPLES / "faults/cyrillic.dat").out
    assert "fit the ledger: Иван to Ivan, Пётр to Petr, Анна to Anna, 李明 to LiMing\n" in out
    names = [entry["name"] for entry in ropo("ledger", "--json").json["entries"]]
    assert names == ["Ivan", "Petr", "Anna", "José", "Zoë", "LiMing", "Bob"]
    assert "Nothing changed" in ropo("import", SAMPLES / "faults/cyrillic.dat").out
    (tmp_path / "a").write_bytes(OURS.replace(b"Sagebrush Sal", b"Wild Bill Hickok the Younger"))
    assert "the Younger to Wild Bill Hickok the Y\n" in ropo("import", tmp_path / "a").out


@pytest.mark.parametrize(("sample", "first"), [("nbsp", "Sagebrush Sal"), ("renamed", "Sal")])
def test_an_edited_ledger_stays_ours(tmp_path, sample, first):
    expected = [TEX, champions()[0]._replace(name=first), *champions()[1:6]]
    for form, data in saved_again((SAMPLES / f"faults/{sample}-ROPO.DAT").read_bytes()).items():
        (tmp_path / "ROPO.DAT").write_bytes(data)
        assert GameFolder(tmp_path, all_settings()).add([TEX]) == []
        assert (tmp_path / "ROPO.DAT").read_bytes() == ledger.encode(expected), form


@pytest.mark.parametrize(
    "data",
    [
        ledger.encode([Entry("Texas", 7000, "4", "B")]).replace(b"Texas", b"Tex"),
        ledger.encode([TEX]).replace(b" ", b"\xa0"),
        b"Tex\t\t\t  7000 4 B\n",
    ],
    ids=["the only name", "no-break spaces of Windows", "tabs"],
)
def test_other_edits(data):
    assert ledger.decode(data) == [TEX]


def test_a_save_says_which_edited_name_it_changed(tmp_path):
    (tmp_path / "ROPO.DAT").write_bytes(OURS.replace(b"Sagebrush Sal", "Иван".encode()))
    assert "Иван to Ivan" in GameFolder(tmp_path, all_settings()).add([TEX])[0]
    assert ledger.decode((tmp_path / "ROPO.DAT").read_bytes())[1] == ("Ivan", 6000, "4", "B")


@pytest.mark.parametrize("line", ["{:20}{:8} 4 B", "{:24}{:<6} 4 B", "{} {} 4 B"])
def test_another_programs_table_of_the_same_fields_is_not_ours(line):
    rows = [line.format(*entry) for entry in (("Dusty", 123456), ("Al", 90), ("Tex", 5))]
    assert ledger.decode("\r\n".join([*rows, ""]).encode()) is None
