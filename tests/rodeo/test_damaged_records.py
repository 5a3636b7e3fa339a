"""A damaged records.db is kept, and every game is found again."""

import errno
import random
import shutil

import pytest

from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.journal import unfinished
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import SAMPLES
from tests.support.live import Live, replayed
from tests.support.permissions import forbid_writing

PAGE = 4096


def released(name):
    shutil.copytree(SAMPLES / "released" / name, data_folder())
    shutil.rmtree(data_folder() / "unfinished", ignore_errors=True)
    return Book(disk, warn=lambda text: None)


def flipped(data, bit):
    damaged = bytearray(data)
    damaged[bit // 8] ^= 1 << bit % 8
    return damaged


def test_no_flipped_bit_changes_a_game():
    book = released("records-1-noted")
    games, whole = book.games(), book.path.read_bytes()
    used = [bit for bit in range(8 * len(whole)) if whole[bit // 8]]
    header = [
        8 * 16,
        8 * 18 + 1,
        8 * 19 + 1,
        8 * 47,
        8 * 60,
        8 * 63,
        8 * 63 + 1,
    ]  # formats, versions
    for bit in header + random.Random(1).sample(used, 40):
        book.path.write_bytes(flipped(whole, bit))
        assert book.games() == games, bit
        book.add(new := games[0]._replace(id="new"), "")
        assert book.games() == [new, *games], bit
        book.demo_path("new").unlink()


@pytest.mark.parametrize("name", ["records-1", "records-1-noted"])
@pytest.mark.parametrize("page", [0, 2, 3])
def test_rows_are_found_without_the_header_an_index_or_any_demo(name, page):
    book = released(name)
    games, data = book.games(), bytearray(book.path.read_bytes())
    data[page * PAGE : (page + 1) * PAGE] = b"\xff" * PAGE
    book.path.write_bytes(data)
    shutil.rmtree(book.demos)
    assert book.games() == games
    assert (data_folder() / "records.db.kept-1").read_bytes() == data


def test_a_row_with_a_damaged_id_is_not_a_second_game():
    book = released("records-1")
    games, whole = book.games(), book.path.read_bytes()
    book.path.write_bytes(flipped(whole, 8 * (whole.index(games[0].id.encode()) + 20)))
    assert book.games() == games


@pytest.mark.parametrize("rest", [b"", b"howdy" * 99])
def test_demos_without_a_note_give_their_games_by_replay(ropo, rest):
    book = released("records-1")
    games = book.games()
    book.path.write_bytes(rest)
    assert "records.db.kept-1" in ropo("records").err
    assert {game._replace(date="") for game in book.games()} == {
        game._replace(date="") for game in games
    }
    assert ropo("records").err == ""


def test_the_released_notes_give_whole_records_and_their_demos_keep_their_scores():
    book = released("records-1-noted")
    games = book.games()
    assert [(game.practice, bool(game.daily)) for game in games] == [(1, 0), (0, 1), (0, 0)]
    book.path.write_bytes(b"")
    assert sorted(book.games()) == sorted(games)
    for game in games:
        assert replayed(book.demo_path(game.id)).result()["score"] == game.score > 0


def test_game_over_and_the_front_door_both_rebuild():
    book = released("records-1")
    book.path.write_bytes(b"howdy")
    live = Live(None, {"mode": "roundup"})
    live.send("c x 1 1 n esc enter")
    assert ("rebuilt with 3 games" in live.logged[0], unfinished(disk)) == (True, [])
    book.path.write_bytes(b"howdy")
    shown = live.send(Hotkey.HOME, "r")
    assert (shown.count("roundup"), "rebuilt with 4 games" in live.logged[1]) == (2, True)


def test_on_a_full_disk_the_games_are_shown_and_the_file_stays(ropo, monkeypatch):
    released("records-1").path.write_bytes(b"howdy")
    forbid_writing(monkeypatch, data_folder(), errno.ENOSPC)
    ran = ropo("records", "--json")
    assert (len(ran.json["games"]), "no space" in ran.err) == (3, True)
    assert Book(disk).path.read_bytes() == b"howdy"
