import pytest
from hypothesis import given
from hypothesis import strategies as st

from ropo_dos.app.scenes import scene_names
from ropo_dos.app.screens import open_specimen
from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.messages import TitleChanged
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.scenes.base import SceneName
from ropo_dos.games.rodeo.scenes.menu import PASSWORD
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.pc.events import NAMED_KEYS, Click, Close, Key, Suspend
from ropo_dos.pc.program import View, picture
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.cards import JOKER, parse_cards
from tests.support.commands import ROOT
from tests.support.playing import ROW, ROYAL, rodeo, table

MDA_ATTRIBUTES = {0x00, 0x01, 0x07, 0x09, 0x0F, 0x70}
SCORED = f"{ROW} esc enter"


def is_mono(screen):
    return {attribute & 0x7F for attribute in screen.cells[1::2]} <= MDA_ATTRIBUTES


def names(played):
    return [entry[:2] for entry in played.program.state.start.entries]


@pytest.mark.parametrize("name", [name + mono for name in scene_names() for mono in ("", "-mono")])
def test_golden_screens(name, request):
    """Characters, attributes and the cursor. `--bless` rewrites them."""
    screen = open_specimen(name).screen
    attributes = [screen.cells[row * 160 + 1 : row * 160 + 160 : 2].hex() for row in range(25)]
    text = "\n".join([screen.text(), *attributes, f"cursor {screen.cursor}", ""])
    golden = ROOT / f"tests/golden/{name}.txt"
    if request.config.getoption("--bless"):
        golden.write_text(text, "utf-8")
    assert text == golden.read_text("utf-8")
    assert is_mono(screen) == name.endswith("-mono")


def test_the_monitor_test_shows_four_cards_and_m_chooses_mono():
    assert all(pip in rodeo("").text for pip in "♠♥♦♣")
    assert [is_mono(rodeo(key).screen) for key in ("m", "M", "c", "esc", "other")] == [
        1,
        1,
        0,
        0,
        0,
    ]


def test_the_title_is_our_file_with_a_tune_that_a_key_stops():
    data = (ROOT / "original_data/ROPO.SCR").read_bytes()
    assert [len(line) for line in data.split(b"\r\n")] == [80] * 23 + [0, 0]
    played = rodeo("c +5")
    assert played.text.split("\n")[5] == data.split(b"\r\n")[5].decode("cp437")
    assert played.tunes == [sounds.TUNES[sounds.TITLE]]
    assert rodeo("c +5 esc").sounds[-1] == (5, "")
    assert "CHUCK WAGON MENU" in rodeo("c esc").text


def test_any_title_is_coloured_by_class_and_a_coloured_one_is_left_alone():
    page = Screen()
    page.put(0, 0, "╔█♥ HOWDY", 7)

    def shown(key):
        return rodeo(key, f"title {TitleChanged(page).spelled()[1]}").screen

    assert len({shown("c").cell(column, 0)[1] for column in (0, 1, 2, 4)}) == 4
    page.put(4, 0, "H", 0x1E)
    assert shown("c").cell(4, 0) == ("H", 0x1E)
    assert is_mono(shown("m"))


def test_the_menu_ignores_other_keys_and_goes_back():
    game = rodeo("c x 0 5 enter y 2 4 enter backspace 3 1 backspace 2 1 left N").game
    assert (len(game.chutes), game.dealer) == (3, 2)
    assert rodeo("c x backspace 1 esc").program.finished


def test_only_the_registered_edition_asks_about_jokers():
    assert "JOKERS?" not in rodeo("c x").text
    assert "CARD KILLIN' JOKERS?" in rodeo("c x", "edition registered").text
    assert rodeo("c x 1 1 n", "edition registered").game is None


@pytest.mark.parametrize("edition", ["shareware", "registered"])
def test_the_daily_does_not_ask_about_jokers(edition):
    headers = f"edition {edition}", "daily 1991-07-04"
    assert "joker" not in rodeo("c x", *headers).text.lower()
    assert rodeo("c x n", *headers).game.jokers is False


def test_the_password_is_in_our_manual_and_registers(ropo):
    assert PASSWORD in ropo("manual").out
    assert "JOKERS?" in rodeo(f"c x R {' '.join(PASSWORD.lower())} x backspace enter").text
    assert "ain't it" in rodeo("c x r n o enter").text
    assert not rodeo("c x r a esc").program.finished


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("T e x x backspace enter", "Tex"),
        ("space space enter", "STRANGER"),
        ("T esc", "STRANGER"),
        ("T close", "STRANGER"),
        ("é ñ hash ♥ left Ő space 日 1 enter", "éñ#O Ri1"),
        ("И в а н space Щ у ж backspace к и н enter", "Ivan Shchukin"),
        ("Σ ο φ ί α enter", "Sofia"),
        ("щ " * 9 + "backspace enter", "shch" * 5),
        ("A " * 30 + "enter", "A" * 22),
    ],
)
def test_names(keys, name):
    assert names(table(f"{SCORED} {keys}", ROYAL)) == [(name, 200)]


@pytest.mark.parametrize("keys", ["close", "p close", "esc close", "esc esc esc space esc"])
def test_the_score_counts_however_the_game_is_left(keys):
    assert names(table(f"{ROW} {keys}", ROYAL)) == [("STRANGER", 200)]


def test_keys_meant_for_play_do_not_spill_into_the_name():
    assert names(table(f"{ROW} esc s p h left space A enter", ROYAL)) == [("A", 200)]


def test_who_enters_the_ledger():
    def full(seventh):
        return [f"ledger {score} OLD" for score in (900, 800, 700, 600, 500, 400, seventh)]

    assert "LEDGER OF LEGENDARY PLAYERS" in table("esc enter").text
    assert names(table("esc enter enter")) == []
    assert names(table(f"{SCORED} A enter", ROYAL, *full(200)))[-1] == ("OLD", 200)
    assert names(table(f"{SCORED} A enter", ROYAL, *full(199)))[-2:] == [("OLD", 400), ("A", 200)]
    assert names(table(f"{SCORED} A enter", ROYAL, "ledger 200 OLD")) == [("OLD", 200), ("A", 200)]


def test_the_longest_name_and_score_fit_the_page():
    text = table("esc enter", "ledger 99999999 Abcdefghijklmnopqrst #").text
    assert "Abcdefghijklmnopqrst #" in text
    assert "99999999" in text


def test_keys_at_the_ledger():
    ends = [table(f"esc enter {key}").program.finished for key in ("q", "E", "esc", "p", "enter")]
    assert ends == [True, True, True, False, False]
    assert "CHUCK WAGON MENU" in table("esc enter P").text


def test_a_new_game_inherits_nothing():
    headers = "edition registered", "deck AS KS QS JS TS 2C 3C"
    again = table(f"a h {ROW} x +18 down p esc enter esc p 2 3 n n", *headers, menu="1 1 y n")
    fresh = table("", headers[0], "deck 3C", "ledger 200 STRANGER", menu="2 3 n n")
    assert (again.result, again.screen) == (fresh.result, fresh.screen)


KEYS = [*NAMED_KEYS, *"1234ynpshamr é", *["left", "right", "down", "up"] * 6]
STEPS = st.lists(
    st.one_of(
        st.sampled_from([*map(Key, KEYS), Suspend(), Click(3, 3)]),
        st.sampled_from([Key("down"), 2, 2, 18]),
        st.characters().map(Key),
    ),
    min_size=40,
    max_size=150,
)


@given(st.integers(0, 99), st.integers(1, 4), st.integers(6, 24), st.booleans(), STEPS)
def test_random_keys_never_crash_a_scene_or_lose_a_card(seed, chutes, rows, mono, steps):
    deck = parse_cards("AS AS JK AS AS AS AS JK", jokers=True)
    program = Rodeo(seed, RodeoStart(True, Rules(rows, 3, 3, 2, 1), [Entry("A", 5)], deck=deck))
    for key in ("m" if mono else "c", " ", str(chutes), "3", "n", "y"):
        program.handle(Key(key))
    gone: dict[Game, dict] = {}
    for step in [*steps, Close()]:
        for event in [None] * step if isinstance(step, int) else [step]:
            game = program.game
            falling, blasts = game.falling, gone.setdefault(game, {})
            program.handle(event) if event else program.tick()
            if falling and not game.falling:
                if falling == JOKER and game.aftermath:
                    blasts[game.dealt] = 1 + bool(game.aftermath.victim)
                elif event in (Key("esc"), Close()):
                    blasts[game.dealt] = 1
            resting = sum(len(pile) for chute in game.chutes for pile in chute)
            assert game.dealt == resting + bool(game.falling) + 5 * len(game.payouts) + sum(
                blasts.values()
            )
        assert is_mono(picture(program, View())) == mono
        if program.finished:
            break


def test_a_jokers_blast_spreads_and_then_clears():
    def chute(ticks):
        keys, deck = f"down +2 down +{ticks}", "deck 2C JK 3C"
        text = table(keys, "edition registered", deck, menu="1 1 n y").text
        return "".join(line[32:63] for line in text.split("\n")[18:24])

    assert "☼" in chute(0)
    assert "▓" in chute(2)
    assert len({chute(ticks) for ticks in range(6)}) == 6
    assert chute(6).strip(" ·∙") == ""


def test_the_cursor_follows_the_name_and_makes_screens_differ():
    screen = table(f"{SCORED} T e x", ROYAL).screen
    column, row = screen.cursor
    assert screen.text().split("\n")[row][:column].endswith(" Tex")
    assert screen != Screen(bytes(screen))


def test_a_scene_may_change_on_a_tick():
    program = rodeo("c").program
    program.scene.tick = lambda: setattr(program.scene, "following", SceneName.MENU)
    assert program.tick()
    assert "CHUCK WAGON MENU" in picture(program, View()).text()


def test_only_the_latest_games_entry_is_called_legend():
    assert "is now legend" in table(f"{SCORED} A enter", ROYAL).text
    assert "didn't make the book" in table(f"{SCORED} A enter p 1 1 n esc enter", ROYAL).text


def test_a_title_with_bright_paper_keeps_it_in_a_recording():
    title = Screen()
    title.put(0, 0, "HOWDY", 0xF4)
    title.bright_paper = True
    shown = rodeo("c", *map(str, RodeoStart(title=title).headers())).screen
    assert (shown.bright_paper, shown.cell(0, 0)) == (True, ("H", 0xF4))
