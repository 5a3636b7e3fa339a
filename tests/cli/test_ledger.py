"""`ropo ledger`, `ropo import`, and dropping a file on the window."""

import json
import subprocess
import zipfile
import zlib

import pytest

from ropo_dos.app.drops import DropHandler
from ropo_dos.engine.driver import Dropped
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.saves.reading import read_source
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.legacy import identify
from ropo_dos.storage.disk import data_folder
from tests.support.commands import ROPO, SAMPLES, posix_only, snapshot
from tests.support.hosting import Bench, all_settings, launch_in

FOREIGN = (SAMPLES / "ledgers/fixed-name-score.dat").read_bytes()
THREE = SAMPLES / "ledgers/fixed-three-entries.dat"
TITLE = (SAMPLES / "screens/text-1888.scr").read_bytes()
TWO_WAYS = b"".join(b"%-20s%7d%7d\r\n" % (b"Tex", 999 * n, 77 * n) for n in range(7, 0, -1))


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def scores(ropo, *args):
    return [entry["score"] for entry in ropo("ledger", "--json", *args).json["entries"]]


def test_the_ledger_command_says_where_and_creates_nothing(ropo, home):
    assert str(data_folder() / "ROPO.DAT") in ropo("ledger").out
    assert ropo("ledger", "--json").json["entries"] == []
    assert "layout columns,name=" in ropo("ledger", THREE).out
    assert not home.exists()


def test_a_folder_or_zip_in_any_case_at_any_depth(ropo, tmp_path):
    files = {
        "Games/Ropo/ropo.Dat": FOREIGN,
        "Games/Ropo/ROPO.new": ledger.encode([Entry("N", 5000)]),
    }
    for name, data in files.items():
        written(tmp_path / "dos" / name, data)
    files["__MACOSX/ROPO.DAT"] = b"junk"
    backslashes = {name.replace("/", "\\"): data for name, data in files.items()}
    for source in ("dos", zipped(tmp_path / "a.Zip", files), zipped(tmp_path / "b", backslashes)):
        assert scores(ropo, tmp_path / source) == [12840, 9120, 5000, 4406, 2750, 918, 260]


def test_bad_sources(ropo, tmp_path):
    good = zipped(tmp_path / "good.zip", {"ROPO.DAT": FOREIGN}).read_bytes()

    for source, cause in (
        (tmp_path / "missing", "no such file"),
        (zipped(tmp_path / "1.zip", {"A.TXT": b""}), "no ROPO.DAT"),
        (zipped(tmp_path / "2.zip", {"a/ROPO.DAT": b"", "b/ROPO.DAT": b""}), "both a and b"),
        (zipped(tmp_path / "3.zip", {"ROPO.DAT": bytes(20 << 20)}), "too large"),
        (written(tmp_path / "4.zip", good[:60]), "damaged or cut short"),
        (written(tmp_path / "5.zip", good[:45] + b"xx" + good[47:]), "damaged"),
        (zipped(tmp_path / "6.zip", {"ROPO.DAT": FOREIGN}, zipfile.ZIP_LZMA), "cannot read"),
        (written(tmp_path / "ROPO.EXE", b"MZ\xb0\x01".ljust(74_672, b"\0")), "a program"),
        (written(tmp_path / "7.dat", bytes(65537)), "64 KiB"),
    ):
        for command in ("ledger", "import"):
            assert ropo(command, source).refused(source, cause), cause
    assert not data_folder().exists()


@posix_only
def test_huge_input_is_refused_under_a_memory_cap(tmp_path):
    huge = tmp_path / "huge"
    with huge.open("wb") as file:
        file.truncate(3 << 30)
    for command in (["ledger"], ["screen", "--text"], ["replay", "--text"]):
        capped = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *ROPO, *command, huge]
        ran = subprocess.run(capped, capture_output=True, text=True)
        assert (ran.returncode, "too large" in ran.stderr) == (2, True)


def test_an_unreadable_ledger_is_dumped_for_a_bug_report(ropo, tmp_path):
    ran = ropo("ledger", written(tmp_path / "x", bytes(range(256)) * 30))
    assert ran.refused("--layout")
    assert (ran.out[:14], len(ran.out.splitlines())) == ("0000  00 01 02", 16)


def test_control_characters_never_reach_the_terminal(ropo, tmp_path):
    ran = ropo("ledger", written(tmp_path / "x", FOREIGN.replace(b"Tex    ", b"T\x1b[2J\x07x")))
    assert "918" in ran.out
    assert all(char.isprintable() or char == "\n" for char in ran.out + ran.err)


def test_the_1991_release_is_named(ropo, tmp_path, monkeypatch):
    assert identify.RELEASE[252, 0x3F0C8320] == "ROPO.DAT"
    source = zipped(tmp_path / "a.zip", {"ROPO.DAT": FOREIGN, "ROPO.SCR": TITLE})
    assert "1991 release" not in ropo("ledger", source).out
    for name, data in (("ROPO.DAT", FOREIGN), ("ROPO.SCR", TITLE)):  # stand-ins for the real files
        monkeypatch.setitem(identify.RELEASE, (len(data), zlib.crc32(data)), name)
    assert ropo("ledger", source).out.count("matches the 1991 release's") == 2
    assert "1991 release's ROPO.SCR" in ropo("screen", source, "--text").err


@pytest.mark.parametrize("layout", ["2", "columns,name=1-20,score=28-34"])
def test_an_ambiguous_ledger_is_shown_both_ways_and_a_choice_is_remembered(ropo, tmp_path, layout):
    path = written(tmp_path / "dos/ROPO.DAT", TWO_WAYS)
    ran = ropo("ledger", path, "--json")
    assert (ran.status, ran.out, "6993" in ran.err, "539" in ran.err) == (2, "", True, True)
    assert scores(ropo, path, "--layout", layout)[0] == 539
    assert GameFolder(path.parent, all_settings()).read().entries[0].score == 539
    path.write_bytes(TWO_WAYS.replace(b"539", b"600"))  # the original saves a new score
    assert scores(ropo, path)[0] == 600
    assert ropo("ledger", path, "--layout", "auto").status == 2
    assert ropo("ledger", path).status == 2


def test_real_scores_replace_the_champions_and_a_second_run_changes_nothing(ropo):
    folder = GameFolder(None, all_settings())
    folder.prepare()
    folder.add([Entry("Me", 4406, "1", "G")])
    before = (data_folder() / "ROPO.DAT").read_bytes()
    assert "Added: DUSTY 12840, Cactus Kate 9120, COLT 45 4406" in ropo("import", THREE).out
    assert [entry.name for entry in folder.read().entries] == [
        "DUSTY",
        "Cactus Kate",
        "Me",
        "COLT 45",
    ]
    assert (data_folder() / "ROPO.DAT.001.BAK").read_bytes() == before
    files = snapshot(data_folder())
    assert "Nothing changed" in ropo("import", THREE).out
    assert snapshot(data_folder()) == files


def test_import_says_what_did_not_fit_and_what_was_pushed_out(ropo, tmp_path):
    mine = ledger.encode([Entry("Hi", 5000), Entry("Lo", 10)])
    written(tmp_path / "mine/ROPO.DAT", mine)
    written(tmp_path / "mine/ROPO.DAT.001.BAK", b"older")
    out = ropo("import", written(tmp_path / "old.dat", FOREIGN), "--dir", tmp_path / "mine").out
    assert "Did not fit in the best seven: Slim 37" in out
    assert "Pushed out: Lo 10" in out
    backups = [(tmp_path / f"mine/ROPO.DAT.00{n}.BAK").read_bytes() for n in (1, 2)]
    assert backups == [b"older", mine]


def test_import_fits_names_keeps_copies_and_skips_wild_scores(ropo, tmp_path):
    long = "Wild Bill Hickok the Younger"
    rows = [("Big", 100_000_000), (long, 900), ("Tex", 500), ("Tex", 500), ("Al", 90), ("Debt", -5)]
    source = written(tmp_path / "x", "".join(f'"{n}",{s}\r\n' for n, s in rows).encode())
    written(tmp_path / "mine/ROPO.DAT", ledger.encode([Entry("Tex", 500)]))
    ran = ropo("import", source, "--dir", tmp_path / "mine", "--layout", 1)
    assert "Big 100000000, Debt -5" in ran.out
    assert "Nothing changed" in ropo("import", source, "--dir", tmp_path / "mine").out
    entries = GameFolder(tmp_path / "mine", all_settings()).read().entries
    assert [entry.name for entry in entries] == [long[:22], "Tex", "Tex", "Al"]


def test_import_into_a_dos_folder_goes_to_ropo_new(ropo, tmp_path):
    written(tmp_path / "dos/ROPO.DAT", THREE.read_bytes())
    ropo("import", written(tmp_path / "x", FOREIGN), "--dir", tmp_path / "dos")
    assert (tmp_path / "dos/ROPO.DAT").read_bytes() == THREE.read_bytes()
    assert scores(ropo, tmp_path / "dos/ROPO.NEW") == [2750, 918, 260, 37]


def test_the_title_is_offered_and_adopted_only_on_request(ropo, tmp_path):
    source = zipped(tmp_path / "a.zip", {"ROPO.DAT": FOREIGN, "ropo.scr": TITLE})
    assert "--title" in ropo("import", source).out
    assert not (data_folder() / "ROPO.SCR").exists()
    ropo("import", source, "--title")
    assert (data_folder() / "ROPO.SCR").read_bytes() == TITLE
    assert "--title" not in ropo("import", source).out


@pytest.fixture
def bench():
    launch = launch_in(None, 0, takes_drops=True)
    with RODEO.start(launch) as started:
        on_drop = DropHandler(launch, started)
        yield Bench(started.program, launch.settings, launch.worker, on_drop=on_drop)


def test_dropping_shows_the_entries_and_asks(bench, ropo, tmp_path):
    source = zipped(tmp_path / "a.zip", {"ROPO.DAT": FOREIGN, "ROPO.SCR": TITLE})
    assert "Got scores from 1991?" in bench.screen.text()
    assert "Señor Peña" in bench.send(Dropped(source))
    assert "EYESIGHT" in bench.send("n")
    assert scores(ropo)[0] == 6000
    assert "title screen?" in bench.send(Dropped(source), "y")
    assert "SAMPLE ROW" in bench.send("y enter c")
    assert "Señor Peña" in bench.send("x 1 1 n esc enter")
    assert scores(ropo)[0] == 12840


def test_dropping_something_doubtful(bench, ropo, tmp_path):
    assert "picture" in bench.send(Dropped(SAMPLES / "dosbox/testcard-cga-on.png"))
    assert "Reading 2" in bench.send("enter", Dropped(written(tmp_path / "x", TWO_WAYS)))
    bench.send("2 y enter")
    assert scores(ropo)[0] == 539


def test_reading_with_a_stated_layout_writes_nothing(tmp_path, home):
    source = read_source(written(tmp_path / "x", TWO_WAYS), all_settings(), "2")
    assert (source.ledgers[0].entries[0].score, home.exists()) == (539, False)


def test_two_files_dropped_together_are_both_offered(bench, ropo, tmp_path):
    for name, score in (("a", 7001), ("b", 7002)):
        bench.queue.append(Dropped(written(tmp_path / name, ledger.encode([Entry("N", score)]))))
    bench.draw()
    bench.worker.wait()
    bench.draw()
    assert "EYESIGHT" in bench.send("y enter y enter")
    assert scores(ropo) == [7002, 7001]


def test_import_remembers_a_stated_layout(ropo, tmp_path):
    path = written(tmp_path / "x", TWO_WAYS)
    assert "Tex 539" in ropo("import", path, "--layout", "2").out
    assert scores(ropo, path)[0] == 539


def test_a_zip_with_a_password_is_named_for_what_it_is(ropo, tmp_path):
    data = bytearray(zipped(tmp_path / "a.zip", {"ROPO.DAT": FOREIGN}).read_bytes())
    data[data.rindex(b"PK\x01\x02") + 8] |= 1  # the directory's flag for encryption
    assert ropo("ledger", written(tmp_path / "a.zip", data)).refused("it has a password")


HARD = json.loads((SAMPLES / "hard-ledgers/expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", HARD)
def test_hard_ledgers_are_printed_and_imported(ropo, name):
    path = SAMPLES / "hard-ledgers" / name
    expected = [{**entry, "name": entry["name"] or "STRANGER"} for entry in HARD[name]["entries"]]
    assert ropo("ledger", path, "--json").json["entries"] == expected
    ran = ropo("import", path, "--layout", 1)
    assert (ran.status, "cut short" in ran.err) == (0, False)
    if expected:
        assert ropo("ledger", "--json").json["entries"] == expected[: ledger.PLACES]
    else:
        assert "Nothing changed" in ran.out


def test_a_ledger_may_have_400_lines(ropo, tmp_path):
    lines = [b'"Player",%d,3,1991,12,25\r\n' % (37 * n) for n in range(401, 0, -1)]
    assert len(scores(ropo, written(tmp_path / "x", b"".join(lines[1:])))) == 400
    assert ropo("ledger", written(tmp_path / "x", b"".join(lines))).refused("400 lines")


def test_dropping_an_unsure_reading_says_so_and_enter_adds_nothing(bench, ropo):
    drop = Dropped(SAMPLES / "faults/high-word.dat")
    assert "unsure reading" in bench.send(drop)
    bench.send("enter")
    assert scores(ropo)[0] == 6000
    assert "Added: Opal R. 1200000" in bench.send(drop, "y")


@pytest.mark.parametrize("title", ["ROPO.SCR", "ropo.scr", "TITLE.SCR"])
def test_the_games_files_dropped_together(bench, ropo, tmp_path, title):
    for name, data in {"ROPO.DAT": FOREIGN, title: TITLE, "ROPO.DOC": b"A manual"}.items():
        bench.queue.append(Dropped(written(tmp_path / name, data)))
    bench.draw()
    bench.worker.wait()
    for _ in range(5):  # The dialogs come in any order: two questions, and three with only OK.
        shown = bench.draw()
        assert "not a ledger" not in shown
        bench.send("y" if "[ Yes ]" in shown else "o")
    assert (scores(ropo)[0], (data_folder() / "ROPO.SCR").read_bytes()) == (12840, TITLE)
    assert "title screen already" in bench.send(Dropped(tmp_path / title))


def test_a_dropped_score_file_may_end_in_scr(bench, tmp_path):
    assert "Add these" in bench.send(Dropped(written(tmp_path / "HIGH.SCR", FOREIGN)))
