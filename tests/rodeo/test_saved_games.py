"""A game outlives its process, and its score is counted once."""

import shutil

import pytest

from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.folder import GameFolder
from ropo_dos.games.rodeo.saves.journal import unfinished
from ropo_dos.storage import disk, files
from ropo_dos.storage.disk import data_folder
from ropo_dos.support.errors import RopoError
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import SAMPLES
from tests.support.hosting import all_settings
from tests.support.live import Live, replayed
from tests.support.playing import rodeo

RESUME = {"resume": True}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    return tmp_path / "game"


def scoring(folder, **more):
    live = Live(folder, **more)
    live.send("c x 1 1 n")
    live.score_a_row()
    return live


def counted(folder):
    """The scores in the ledger, and those in the records."""
    entries = GameFolder(folder, all_settings()).read().entries
    return [entry.score for entry in entries], [game.score for game in Book(disk).games()]


def test_a_resumed_game_goes_on_as_if_it_had_only_been_paused(folder, tmp_path):
    first = Live(folder, {options.EDITION: "registered"})
    first.send("c x 1 1 n y down esc enter p 3 2 y y h")
    first.let_the_computer_play(30)
    first.ticks(first.game.countdown)
    first.die()
    second = Live(folder, seed=99, record=tmp_path / "a.demo")
    assert "unfinished" in second.draw()
    assert "PAUSED" in second.send("r")
    assert (second.program.state.table.help, second.program.speaker.on) == (True, False)
    second.ticks(50)
    assert second.program.summary() == first.program.summary()
    second.send("x")
    first.worker.save = lambda job: None  # It plays on for comparison, and must write nothing.
    for live in (second, first):
        live.let_the_computer_play(60)
    assert second.program.summary() == first.program.summary()
    second.close()
    record = Book(disk).games()[0]
    for demo in (tmp_path / "a.demo", Book(disk).demo_path(record.id)):
        assert replayed(demo).result() == second.program.summary()
    assert (record.cards, record.jokers, unfinished(disk)) == (61, True, [])


def test_counting_leads_to_the_name_prompt(folder):
    (first := scoring(folder)).die()
    second = Live(folder)
    assert "CALL YOU" in second.send("c enter")
    second.send("T enter")
    assert counted(folder) == ([first.game.score],) * 2
    assert "WELCOME BACK" not in Live(folder).draw()


def test_later_and_closing_the_offer_both_keep_the_game(folder):
    scoring(folder).die()
    Live(folder).close()
    live = Live(folder)
    live.send("esc c x 1 1 n esc enter")
    assert "PAUSED" in live.send(Hotkey.HOME, "u r")
    assert live.game.score


def test_save_and_leave_counts_nothing_until_the_game_is_quit(folder, tmp_path):
    first = scoring(folder, record=tmp_path / "a.demo")
    first.send(Hotkey.HOME, "s")
    assert first.program.finished
    first.close()
    assert counted(folder) == ([], [])
    assert replayed(tmp_path / "a.demo").result()["over"] is False
    Live(folder, RESUME).close()
    assert counted(folder) == ([first.game.score],) * 2


def test_resume_with_nothing_saved_says_so_and_plays(folder):
    assert "no unfinished game" in Live(folder, RESUME).draw()


def test_a_game_belongs_to_its_folder_while_that_exists(folder):
    scoring(folder).die()
    assert f"--dir {folder}" in Live(None, RESUME).logged[0]
    shutil.rmtree(folder)
    assert Live(None, RESUME).game.score


def test_two_copies_cannot_both_have_a_game(folder):
    first = scoring(folder)
    assert "WELCOME BACK" not in Live(folder).draw()
    first.die()
    second, third = Live(folder), Live(folder)
    second.send("r")
    assert "Another running copy" in third.send("c")
    second.close()
    third.close()
    assert counted(folder) == ([first.game.score],) * 2


@pytest.mark.parametrize("leaving", ["esc enter T enter", "close"])
def test_a_kill_at_any_write_counts_the_score_once(folder, tmp_path, monkeypatch, leaving):
    scoring(folder).close()  # The ledger has a like entry already, which must not confuse it.
    live, moments = scoring(folder), []
    places = {"data": data_folder(), "game": folder}

    def remember():
        moments.append(tmp_path / f"moment-{len(moments)}")
        for name, path in places.items():
            shutil.copytree(path, moments[-1] / name)

    def save(path, data, real=files.save):
        remember()
        real(path, data)
        remember()

    with monkeypatch.context() as patch:
        patch.setattr(files, "save", save)
        live.close() if leaving == "close" else live.send(leaving)
    live.die()
    assert len(moments) >= 4
    for moment in moments:
        for name, path in places.items():
            shutil.rmtree(path)
            shutil.copytree(moment / name, path)
        for _ in range(2):
            Live(folder, RESUME).close()
        assert counted(folder) == ([live.game.score] * 2,) * 2, moment
        assert unfinished(disk) == []


def test_a_score_that_could_not_be_saved_is_counted_at_the_next_start(folder):
    live = scoring(folder)
    (folder / "ROPO.NEW").mkdir()
    live.send("esc enter T enter")
    live.close()
    (folder / "ROPO.NEW").rmdir()
    Live(folder, RESUME).close()
    assert counted(folder) == ([live.game.score],) * 2


def test_a_journal_cut_anywhere_resumes_or_is_set_aside(folder):
    scoring(folder).die()
    (path,) = unfinished(disk)
    whole, dealt = path.read_bytes(), []
    for length in [*range(0, len(whole), 13), len(whole)]:
        path.write_bytes(whole[:length] + bytes(length % 2 * 40))
        live = Live(folder, RESUME)
        if live.game:
            dealt.append(live.game.dealt)
            live.send("x p")
        else:
            assert "is kept as" in live.logged[0]
        live.die()
        assert bool(Live(folder).send("esc", Hotkey.HOME).count("Unfinished")) == bool(live.game)
    assert dealt == sorted(dealt)
    assert set(dealt) == {1, 2, 3, 4, 5}


def test_a_newer_journal_is_left_alone(folder):
    scoring(folder).die()
    (path,) = unfinished(disk)
    path.write_text(text := path.read_text().replace("# journal 2", "# journal 3"))
    assert "newer release" in Live(folder).logged[0]
    assert path.read_text() == text


def test_play_goes_on_when_the_journal_cannot_be_written(folder):
    data_folder().mkdir(parents=True)
    (data_folder() / "unfinished").touch()
    live = scoring(folder)
    live.close()
    assert ["not being saved" in line for line in live.logged] == [True]
    assert counted(folder) == ([live.game.score],) * 2


@pytest.mark.parametrize(
    ("sample", "expected"),
    [("records-1", ("stampede", 41, 36)), ("journal-2", ("classic", 41, 130))],
)
def test_a_released_journal_resumes(sample, expected):
    shutil.copytree(SAMPLES / "released" / sample, data_folder())
    game = Live(None, RESUME).game
    assert (game.mode, game.dealt, game.score) == expected


@pytest.mark.parametrize("value", ["7", '"ropo-demo 1"', "{"])
def test_a_bad_resume_line_is_refused(value):
    with pytest.raises(RopoError, match="line 5"):
        rodeo("", "deck AS\n0 set resume " + value)
