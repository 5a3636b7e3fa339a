"""The trip to DOSBox and back loses, doubles and invents nothing."""

import pytest

from ropo_dos import api
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.look.score_file import Block, Part, ScoreFile
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves import reading
from ropo_dos.games.rodeo.saves.exporting import export as exported
from ropo_dos.games.rodeo.saves.folder import GameFolder, champions
from ropo_dos.storage.disk import data_folder
from tests.cli.test_ledger import written
from tests.original.test_file_layout import CHAMPIONS, WRITERS, learned
from tests.support.commands import SAMPLES
from tests.support.hosting import all_settings
from tests.support.looks import LOOK, edited

LAYOUT = load_look(LOOK).score_file
THEIRS = LAYOUT.read(LAYOUT.original)
LONG = Entry("Twenty-Two Letter Name", 2000, "2", "L")


@pytest.fixture
def dos(tmp_path):
    return GameFolder(written(tmp_path / "dos/ROPO.DAT", LAYOUT.original).parent, all_settings())


@pytest.fixture
def export(ropo, tmp_path):
    def run(*args):
        (tmp_path / "OUT.DAT").unlink(missing_ok=True)
        ran = ropo("export", tmp_path / "OUT.DAT", *args)
        assert (ran.status, "keep the old ROPO.DAT" in ran.err) == (0, True), ran
        return (tmp_path / "OUT.DAT").read_bytes()

    return run


def pairs(entries):
    return [entry[:2] for entry in entries]


@pytest.mark.parametrize("installed", [True, False], ids=["learned", "given with --look"])
@pytest.mark.parametrize("new", [Entry("Me", 2000, "1", "G"), LONG, LONG._replace(score=40_000)])
def test_a_score_that_went_to_dosbox_shows_once(ropo, dos, export, tmp_path, new, installed):
    look = edited(data_folder() if installed else tmp_path, "= 99999999", "= 32767")
    dos.add([new])
    wanted = pairs(ledger.best([*THEIRS, new]))
    first = export("--dir", dos.path, "--look", look)
    written(dos.path / "ROPO.DAT", first)
    assert pairs(dos.read().entries) == api.read_ledger(dos.path).entries == wanted
    assert export("--dir", dos.path, "--look", look) == first
    ropo("import", dos.path)
    assert pairs(GameFolder(None, all_settings()).read().entries) == wanted
    assert "Nothing changed" in ropo("import", dos.path / "ROPO.DAT").out


@pytest.mark.parametrize("kind", WRITERS)
def test_two_trips_in_each_layout_of_the_period(dos, monkeypatch, kind):
    layout = learned(WRITERS[kind])
    monkeypatch.setattr(reading, "open_look", lambda *_: Look(score_file=layout))
    written(dos.path / "ROPO.DAT", layout.original)
    mine = [LONG, Entry('"Doc", Jr.', 50_000, "4", "B"), Entry("Peña 45", 1900, "1", "G")]
    dos.add(mine)
    before = dos.read().entries
    assert [e.score for e in before] == [e.score for e in ledger.best(CHAMPIONS + mine)]
    for _ in range(2):
        written(dos.path / "ROPO.DAT", exported(dos.read(), layout).data)
        assert dos.read().entries == before
    assert layout.misfit() is None


def test_a_second_game_with_the_same_name_and_score_is_kept(dos, export):
    edited(data_folder())
    for count in (2, 3):
        dos.add([THEIRS[1]])
        assert dos.read().entries.count(THEIRS[1]) == count
        written(dos.path / "ROPO.DAT", export("--dir", dos.path))
        assert dos.read().entries.count(THEIRS[1]) == count


def test_names_that_only_start_alike_and_other_dealers_are_other_games(dos):
    edited(data_folder())
    others = [THEIRS[0]._replace(name="The Mesquite Kid II"), THEIRS[1]._replace(dealer="G")]
    written(dos.path / "ROPO.NEW", ledger.encode(others))
    assert dos.read().entries[:4] == [THEIRS[0], others[0], THEIRS[1], others[1]]


def test_an_export_has_the_copys_entries_and_no_champion(export):
    edited(data_folder())
    assert export() == LAYOUT.original
    folder = GameFolder(None, all_settings())
    folder.prepare()
    assert export() == LAYOUT.original
    me = Entry("Me", 200, "1", "G")
    folder.add([me])
    assert LAYOUT.read(export()) == [*THEIRS[:5], me, THEIRS[5]]


def test_champions_of_an_earlier_export_do_not_come_back(ropo, dos, export):
    edited(data_folder())
    written(dos.path / "ROPO.DAT", LAYOUT.write([*champions()[:6], Entry("Me", 9)]))
    assert pairs(LAYOUT.read(export("--dir", dos.path))) == [("Me", 9)]
    assert "Added: Me 9\n" in ropo("import", dos.path / "ROPO.DAT").out


def test_entries_made_in_dosbox_since_the_learning_keep_their_dates(dos, export):
    edited(data_folder())
    later = LAYOUT.original.replace(b"Greenhorn Gus", b"Greenhorn Sue").replace(b"08-09", b"09-10")
    written(dos.path / "ROPO.DAT", later)
    assert export("--dir", dos.path) == later


def test_a_folder_with_no_ledger_is_an_error(ropo, tmp_path):
    edited(data_folder())
    for folder in (tmp_path / "typo", tmp_path):
        assert ropo("export", tmp_path / "OUT.DAT", "--dir", folder).refused(folder)
    assert not (tmp_path / "OUT.DAT").exists()


def test_a_layout_whose_limits_do_not_fit_is_refused(ropo, tmp_path):
    written(data_folder() / "ROPO.DAT", ledger.encode([LONG._replace(score=70_000)]))
    ran = ropo("export", tmp_path / "OUT.DAT", "--look", SAMPLES / "faults/look-narrow")
    assert ran.refused("look-narrow", "longest_name")
    assert not (tmp_path / "OUT.DAT").exists()


@pytest.mark.parametrize(
    ("part", "most"),
    [
        (Part("score", form="int16"), 65_535),
        (Part("score", width=4), 9999),
        (Part("score", form="mbf-single"), 1 << 24),
        (Part("score", form="ieee-single"), 1 << 24),
    ],
)
def test_the_most_that_a_score_may_be(part, most):
    blocks = (Block((Part("name", 12), part), b""),)
    fitting = ScoreFile(blocks, 12, most)
    assert fitting.misfit() is None
    assert fitting.read(fitting.write([Entry("A", 99_999_999)])) == [Entry("A", most)]
    assert f"at most {most}" in ScoreFile(blocks, 12, most + 1).misfit()
