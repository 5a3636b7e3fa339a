"""What the page's Python does. tests/test_browser.py has what needs a real browser."""

import shutil
import zipfile
import zlib
from base64 import urlsafe_b64encode

import pytest

from ropo_dos.app import links
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.hosts.web.controls import Controls
from ropo_dos.hosts.web.platform import Slices, TabStorage
from ropo_dos.pc.events import Key
from ropo_dos.pc.program import Input, Prompt
from ropo_dos.storage import disk
from ropo_dos.storage.settings import Settings
from ropo_dos.support.errors import RopoError
from ropo_dos.ui import options
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import SAMPLES, snapshot
from tests.support.tabs import SCORE, SCORING, Tab

RELEASED = SAMPLES / "released"
BACKUP = RELEASED / "backup-1/ropo.zip"  # It has Tex's game, one unfinished, MDA and CaribStud.


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "browser/data"


def games_in(folder):
    return Book(TabStorage(folder, "")).games()


def names_in(folder):
    return [entry.name for entry in ledger.decode((folder / "ROPO.DAT").read_bytes())]


@pytest.mark.parametrize(
    ("key", "code", "kind", "meaning"),
    [
        ("p", "KeyR", Input.COMMANDS, Key("p")),
        ("з", "KeyP", Input.COMMANDS, Key("p")),
        ("з", "KeyP", Input.TEXT, Key("з")),
        ("é", "Digit2", Input.DIGITS, Key("2")),
        ("ArrowDown", "Numpad2", Input.DIGITS, Key("2")),
        ("4", "Numpad4", Input.STEERING, Key("left")),
        ("A", "KeyA", Input.STEERING, Key("left")),
        ("F1", "F1", Input.STEERING, Hotkey.SETUP),
        *((name, name, Input.COMMANDS, None) for name in ("F5", "F11", "F12", "Shift", "Dead")),
    ],
)
def test_keys_mean_what_they_do_in_the_window(key, code, kind, meaning):
    settings = Settings(disk)
    settings.use(options.STEERING, "wasd")
    assert Controls(settings).key(key, code, False, Prompt(kind), 0) == meaning


@pytest.mark.parametrize(("name", "repeats"), [("left", True), ("up", False), ("down", False)])
def test_a_resting_thumb_slides_a_card_but_never_jumps_or_drops_another(name, repeats):
    controls, prompt = Controls(Settings(disk)), Prompt(Input.STEERING)
    assert controls.button(name, prompt, 0) == Key(name)
    assert [each.repeat(prompt, 0.3) for each in controls.typematics] == [
        None,
        Key(name) if repeats else None,
    ]


def test_a_round_finishes_the_saves_and_leaves_a_long_job_for_later():
    jobs, done = Slices(), []
    jobs.run(iter(lambda: None, 1), in_order=False)
    for name in "ab":
        jobs.run(map(done.append, name * 2), in_order=True)
    jobs.work(0)
    assert ("".join(done), jobs.busy) == ("aabb", True)


def test_a_game_belongs_to_its_tab_until_that_closes(folder):
    first = Tab(folder)
    first.send(SCORING)
    assert "WELCOME BACK" not in Tab(folder, first.tabs).settle()
    first.close()
    assert f"{SCORE} points" in Tab(folder, first.tabs).settle()


def test_a_tab_that_another_could_not_see_stops_and_spoils_nothing(folder):
    first = Tab(folder)
    first.send(SCORING)
    Tab(folder).send("r")
    before = snapshot(folder)
    with pytest.raises(RopoError, match="Another tab"):
        first.send("down")
    assert snapshot(folder) == before


def test_caribstud_runs_in_one_tab_at_a_time(folder):
    first = Tab(folder, fragment="caribstud")
    assert first.news["game"] == {"title": "CaribStud", "fragment": "#caribstud"}
    assert "open in another tab" in Tab(folder, first.tabs, "caribstud").settle()


def test_quitting_says_goodbye_and_leads_back(folder):
    tab = Tab(folder).finish_a_game("Tex")
    assert "SO LONG" in tab.send("q")
    assert "EYESIGHT" in tab.send("p")


def test_a_friend_watches_a_link_and_plays_its_cards(folder, tmp_path):
    tab = Tab(folder).finish_a_game("Tex")
    tab.page.share()
    tab.settle()
    shared, own = links.demo_in(tab.news["link"]), next(folder.glob("demos/*")).read_bytes()
    assert (b"Sagebrush Sal" in own, b"Sagebrush Sal" in shared) == (True, False)
    assert shared.partition(b" set begin")[2] == own.partition(b" set begin")[2].partition(b"#")[0]
    friend = Tab(tmp_path / "friend/data", fragment=tab.news["link"])
    assert "THE END" in friend.send("w +100")
    assert "PRACTICE" in friend.send("esc p")
    assert f" {SCORE} " in friend.send(SCORING.partition(" n ")[2]).splitlines()[2]


def test_a_released_link_still_opens(folder):
    tab = Tab(folder, fragment=BACKUP.with_name("link.txt").read_text().strip())
    assert f" {SCORE} " in tab.send("w +100").splitlines()[2]


def packed(data):
    return "demo=" + urlsafe_b64encode(zlib.compress(data, 1)).decode()


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        (lambda: "demo", "damaged or cut short"),
        (lambda: "demo=é%20", "damaged or cut short"),
        (lambda: packed(b"ropo-demo 1\n9 end\n")[:-4], "damaged or cut short"),
        (lambda: packed(b"ropo-demo 9\n"), "demo version 1"),
        (lambda: packed(b"<b>hello</b>"), "not a demo"),
        (lambda: packed(bytes(links.MOST_BYTES + 1)), "that a link may"),
    ],
)
def test_a_bad_link_gets_a_message_and_the_game_goes_on(folder, fragment, words):
    tab = Tab(folder, fragment=fragment())
    assert words in " ".join(tab.settle().replace("║", "").split())
    assert "EYESIGHT" in tab.send("enter")


def test_a_whole_copy_is_imported_and_learning_is_left_to_a_desktop(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "ROPO.ZIP", "w") as archive:
        archive.writestr("ROPO.EXE", "MZ")
        archive.writestr("ROPO.DAT", ledger.encode([ledger.Entry("Old Hand", 9000)]))
    tab = Tab(folder, fragment="caribstud")
    text = tab.drop(tmp_path / "ROPO.ZIP")
    assert ("on a desktop" in text, "[ Learn ]" in text) == (True, False)
    tab.send("y")
    assert names_in(folder) == ["Old Hand"]


@pytest.mark.parametrize("form", ["folder", "zip", "loose"])
def test_a_look_is_taken_in_any_form(folder, tmp_path, form):
    look, tab = RELEASED / "look-1", Tab(folder)
    if form == "zip":
        shutil.make_archive(tmp_path / "look", "zip", RELEASED, look.name)
    paths = {"folder": [look], "zip": [tmp_path / "look.zip"], "loose": list(look.iterdir())}
    assert "is a look" in tab.drop(*paths[form])
    assert "EYESIGHT, PARDNER" not in tab.send("y enter")
    assert [(folder / "look" / p.name).read_bytes() for p in look.iterdir()] == [
        p.read_bytes() for p in look.iterdir()
    ]


def test_a_download_brings_everything_to_another_browser_once(folder, tmp_path):
    first = Tab(folder)
    first.drop(BACKUP)
    first.send("y enter")
    other = tmp_path / "other/data"
    tab = Tab(other)
    tab.drop(first.download(tmp_path / "again.zip"))
    tab.send("y enter")
    assert (games_in(other), names_in(other)) == (games_in(folder), ["Tex"])
    assert [game.score for game in games_in(other)] == [SCORE]
    assert tab.news["monitor"]["mono"]
    for name in (
        "CARIBSTD.SAV",
        "rider.json",
        *(p.relative_to(folder) for p in folder.glob("*/*")),
    ):
        assert (other / name).read_bytes() == (folder / name).read_bytes()
    before = snapshot(other)
    tab.drop(tmp_path / "again.zip")
    assert "Nothing in it needed adding" in tab.send("y")
    assert snapshot(other) == before
    assert "WELCOME BACK" in Tab(other).settle()


def test_bringing_data_back_replaces_nothing_unasked_and_keeps_what_it_replaces(folder):
    stud = Tab(folder, fragment="caribstud")
    stud.send("enter +30 d +30")
    stud.close()
    mine = (folder / "CARIBSTD.SAV").read_bytes()
    tab = Tab(folder).finish_a_game("Ann")
    tab.drop(BACKUP)
    assert "CaribStud bankroll" in tab.send("y")
    assert (len(games_in(folder)), sorted(names_in(folder))) == (2, ["Ann", "Tex"])
    assert (folder / "CARIBSTD.SAV").read_bytes() == mine
    tab.send("y")
    assert (folder / "CARIBSTD.SAV.kept-1").read_bytes() == mine
    assert (folder / "CARIBSTD.SAV").read_bytes() == zipfile.Path(
        BACKUP, "CARIBSTD.SAV"
    ).read_bytes()


def test_the_desktop_takes_a_backup_among_its_own_games(ropo):
    shutil.copytree(RELEASED / "records-1", disk.data_folder())
    before = ropo("records", "--json").json["games"]
    assert "Games added to your records: 1" in ropo("import", BACKUP).out
    newest, *rest = ropo("records", "--json").json["games"]
    assert (newest["score"], rest) == (SCORE, before)
    assert ropo("replay", newest["demo"], "--json").json["score"] == SCORE
    assert "Tex" in ropo("ledger").out


def altered(tmp_path, **changes):
    with zipfile.ZipFile(BACKUP) as old, zipfile.ZipFile(tmp_path / "b.zip", "w") as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, data)
    return tmp_path / "b.zip"


def test_a_newer_backup_is_refused(ropo, tmp_path):
    ropo("import", altered(tmp_path, **{"BACKUP.TXT": "ropo-backup 2\n"})).refused("newer release")
    assert not disk.data_folder().exists()


def test_the_sound_parts_of_a_damaged_backup_are_taken(ropo, tmp_path):
    damage = {"records.db": "junk", "CARIBSTD.SAV": "junk", "look/../../stray.json": "{}"}
    assert "b.zip" in ropo("import", altered(tmp_path, **damage)).out
    assert [game.score for game in games_in(disk.data_folder())] == [SCORE]
    assert not [*tmp_path.rglob("stray.json"), *tmp_path.rglob("CARIBSTD.SAV")]
