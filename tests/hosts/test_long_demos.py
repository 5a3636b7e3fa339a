"""A small link can describe a very long game. The page does only a little of it at a time."""

import json
from collections import Counter

import pytest

from ropo_dos.app import links
from ropo_dos.engine import demo, watching
from ropo_dos.games.caribstud.program import CaribStud
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.hosts.web.platform import Slices
from ropo_dos.poker.cards import parse_cards
from ropo_dos.poker.shoe import Shoe
from ropo_dos.support.errors import RopoError
from tests.support.tabs import Tab

OLD, NEW = "ropo-demo 1\n", "ropo-demo 1\nmenu pointing\n"
GAME = NEW + "0 set begin 1 grandma\n"
LONG, STEPS_A_ROUND = 3000, 50


def resume(text):
    return f"0 set resume {json.dumps(text)}\n"


def link_to(text):
    return links.fragment_for(text.encode())


@pytest.fixture
def tab(tmp_path, monkeypatch):
    """Its rounds are measured in steps, and not in seconds."""

    def work(jobs, seconds):
        for _ in range(STEPS_A_ROUND):
            if jobs.busy:
                jobs.step()

    monkeypatch.setattr(Slices, "work", work)
    monkeypatch.setattr(watching, "_MOST_STEPS", 200)
    return Tab(tmp_path / "data")


@pytest.fixture
def work(tab, monkeypatch):
    """It counts the lines, ticks, events and draws in each call to the page."""
    counts, calls = Counter(), []

    def counting(owner, name, note):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: note() or method(*given))

    for name in ("work", "turn", "press"):
        counting(tab.page, name, lambda: calls.append(None))
    for owner, name in (
        (demo._Parser, "read"),
        (Rodeo, "tick"),
        (Rodeo, "handle"),
        (CaribStud, "handle"),
        (Shoe, "draw"),
    ):
        counting(owner, name, lambda: counts.update([len(calls)]))
    return counts


@pytest.mark.parametrize(
    "text",
    [
        OLD + f"{LONG} end\n",
        OLD + "0 x\n" * LONG,
        OLD + "game caribstud\n" + "0 x\n" * LONG,
        NEW + "\n" * LONG,
        NEW + "drawn 9999999\n",
        NEW + resume(f"{GAME}0 p\n{LONG} end\n"),
        NEW + resume(GAME) * LONG,
    ],
    ids=["idle", "keys", "caribstud", "blank", "drawn", "resumed", "often resumed"],
)
def test_a_long_demo_opens_and_plays_a_little_at_a_time(tab, work, text):
    tab.page.follow(link_to(text))
    assert "holds a game" in tab.settle()
    assert "Esc Out" in tab.send("w +2 right +2")
    assert 0 < max(work.values()) < LONG / 10


def test_the_player_can_stop_the_opening(tab, work):
    tab.page.follow(link_to(OLD + "9999999 end\n"))
    tab.page.work(tab.tabs)
    assert "Stop" in json.loads(tab.page.turn())["frame"]["text"]
    assert "EYESIGHT" in tab.send("esc")
    assert work.total() < LONG


def test_a_resumed_game_cannot_resume_another(ropo, tmp_path):
    (tmp_path / "a.demo").write_text(NEW + resume(NEW + resume(GAME)))
    assert ropo("replay", tmp_path / "a.demo", "--json").refused("nothing called 'resume'")


def test_a_game_that_no_link_could_hold_is_not_shared():
    assert len(links.demo_in(link_to("\n" * links.MOST_BYTES))) == links.MOST_BYTES
    with pytest.raises(RopoError, match="too long for a link"):
        link_to("\n" * (links.MOST_BYTES + 1))


@pytest.mark.parametrize(
    "text",
    [
        NEW + "deck AS\n" * 15_000,
        NEW + "deck" + " AS" * 40_000,
        NEW + "".join(f"0 set name {n}\n" for n in range(10_001)),
        NEW + resume(GAME + "0 h\n" * 30_000),
    ],
    ids=["headers", "one header", "set lines", "resumed"],
)
def test_a_demo_file_may_have_long_headers_and_many_messages(ropo, tmp_path, text):
    (tmp_path / "a.demo").write_text(text)
    assert ropo("replay", tmp_path / "a.demo", "--json").json["over"] is False


@pytest.mark.parametrize("drawn", [0, 1, 2, 3, 1002, 2503])
def test_passing_over_cards_leaves_the_shoe_as_drawing_them_does(drawn):
    shoe = Shoe(7, parse_cards("AS KS"))
    for _ in range(drawn):
        shoe.draw()
    other = shoe.rewound(drawn)
    assert [(other.draw(), other.drawn) for _ in range(9)] == [
        (shoe.draw(), shoe.drawn) for _ in range(9)
    ]
