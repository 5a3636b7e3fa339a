"""The rule by which each card enters in a random column."""

import shutil
from collections import Counter

import pytest

from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.look.saving import look_files
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.rules import ANY_COLUMN, Dealer, Rules
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.poker.shoe import Shoe
from ropo_dos.storage import disk
from ropo_dos.support.errors import RopoError
from tests.support.commands import SAMPLES
from tests.support.hosting import all_settings
from tests.support.live import Live, replayed
from tests.support.playing import rodeo, table

RELEASED = SAMPLES / "released/any-column-1"
ANY = Rules(column=ANY_COLUMN)


def first_cards(rules, count):
    """Each is the first card of a new game from the same shoe."""
    shoe = Shoe(5)
    games = [Game(rules, 1, Dealer.BUCK, False, shoe) for _ in range(count)]
    return [game.falling for game in games], [game.place.column + 1 for game in games]


def test_every_column_is_used_evenly_and_the_cards_stay_the_same():
    cards, columns = first_cards(ANY, 2000)
    assert cards == first_cards(Rules(), 2000)[0]
    assert Counter(columns) == pytest.approx(dict.fromkeys(range(1, 6), 400), abs=60)


def test_columns_follow_on_after_drawn_cards_and_dictated_ones():
    columns = first_cards(ANY, 9)[1]
    headers = "seed 5", "column any"
    assert [table("", *headers, f"drawn {n}").game.place.column + 1 for n in range(9)] == columns
    games = [table("down +2 " * n, *headers, "columns 5 1", "columns 4").game for n in range(9)]
    assert [game.place.column + 1 for game in games] == [5, 1, 4, *columns[3:]]


def test_dictated_columns_do_not_override_a_fixed_one():
    assert table("", "columns 5").game.place.column + 1 == 3


@pytest.mark.parametrize("header", ["column some", "column 0", "columns 6", "columns any"])
def test_other_columns_are_refused(header):
    with pytest.raises(RopoError, match="a number from 1 to 5"):
        rodeo("", header)


def test_a_later_game_resumes_and_replays_with_its_columns():
    first = Live(use={options.RULES["column"]: ANY_COLUMN})
    first.send("c x 1 1 n down esc enter p 2 1 n")
    first.let_the_computer_play(12)
    first.ticks(first.game.countdown)
    first.die()
    second = Live(seed=99)
    second.send("r x")
    first.worker.save = lambda job: None  # It plays on for comparison, and must write nothing.
    for live in (second, first):
        live.let_the_computer_play(30)
    second.close()
    demo = Book(disk).demo_path(Book(disk).games()[0].id)
    assert replayed(demo).result() == {**first.program.summary(), "over": True}


def test_the_released_files_keep_their_meaning():
    chutes = replayed(RELEASED / "rodeo.demo").result()["chutes"]
    assert chutes == [[["8D"], [], ["5C", "5C"], [], ["2H"]]]
    look = load_look(RELEASED / "look")
    assert look.rules == ANY
    assert b'column = "any"' in look_files(look)["look.toml"]
    (path := all_settings().path).parent.mkdir(parents=True)
    shutil.copy(RELEASED / "settings.toml", path)
    assert options.rules_from(all_settings()) == ANY
