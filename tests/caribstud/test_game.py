import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ropo_dos.app.scenes import script
from ropo_dos.games.caribstud import saves
from ropo_dos.games.caribstud.model import wording
from ropo_dos.games.caribstud.model.rules import settle
from ropo_dos.games.caribstud.model.state import State
from ropo_dos.games.caribstud.program import CaribStud
from ropo_dos.games.caribstud.spec import CARIBSTUD
from ropo_dos.games.caribstud.store import NAME
from ropo_dos.pc.events import NAMED_KEYS, Click, Key
from ropo_dos.pc.program import View, picture
from ropo_dos.poker.cards import DECK, parse_cards
from ropo_dos.support.errors import RopoError
from tests.support.hosting import Bench, launch_in
from tests.support.playing import stud

ACE_KING, ACE_QUEEN = "AD KD 4H 3H 2H", "AD QD JH TH 9H"
FLUSH, ROYAL = "2S 5S 9S JS KS", "AS KS QS JS TS"


def money(played):
    return played.result["bankroll"], played.result["jackpot"]


def test_a_new_player():
    assert (*money(stud("")), stud("").result["ante"]) == (500, 10_000, 5)
    assert money(stud("enter enter")) == (495, 10_001)


@pytest.mark.parametrize(
    ("hand", "odds", "award", "left"),
    [
        ("AS KC 5S 3S 2S", 1, 0, 20_006),
        ("2S 2C 5S 7S 9C", 1, 0, 20_006),
        ("2S 2C 5S 5C 9C", 2, 0, 20_006),
        ("5S 5C 5D 7S 9C", 3, 0, 20_006),
        ("5S 6C 7S 8S 9C", 4, 0, 20_006),
        (FLUSH, 5, 50, 19_956),
        ("5S 5C 5D 7S 7C", 7, 100, 19_906),
        ("5S 5C 5D 5H 7C", 20, 500, 19_506),
        ("5S 6S 7S 8S 9S", 50, 2000, 18_006),
        (ROYAL, 100, 20_006, 10_000),
    ],
)
def test_payouts_and_awards(hand, odds, award, left):
    played = stud("right enter b", f"deck {hand} {ACE_KING}", "jackpot 20005")
    assert money(played) == (500 + 10 + 20 * odds + award, left)


@pytest.mark.parametrize(
    ("keys", "deck", "bankroll", "verdict", "sums"),
    [
        ("d", f"{ROYAL} {ACE_KING}", 495, "You dropped a royal flush", "You give up the $5 ante."),
        ("b", f"2S 3S 4C 5C 7C {ACE_QUEEN}", 505, "Ace-Queen high does not", "returned = +$5"),
        ("B", f"AS QC JC 9S 8S {ACE_KING}", 485, "You lose with Ace-Queen", "-$10 = -$15"),
        ("b", f"AS KC 4S 3S 2S {ACE_KING}", 500, "A tie", "returned = $0"),
        ("b", f"AS KC 5S 3S 2S {ACE_KING}", 515, "your Five to the dealer's Four", "1:1 +$10"),
        ("b esc", f"{FLUSH} {ACE_QUEEN}", 555, "You had a flush", "jackpot +$50 = +$55"),
        ("b esc", f"{FLUSH} 7C 7D 7H 3C 3D", 535, "Sevens full of Threes", "+$50 = +$35"),
    ],
)
def test_each_result_is_explained(keys, deck, bankroll, verdict, sums):
    played = stud(f"enter {keys} +12", f"deck {deck}")
    assert played.result["bankroll"] == bankroll
    assert verdict in played.text
    assert sums in played.text


def test_every_verdict_fits_its_line():
    rng = random.Random(5)
    deals = [rng.sample([c for c in DECK if c.rank in (3, 7, 8, 12)], 10) for _ in range(2000)]
    deals += [rng.sample(DECK, 10) for _ in range(2000)]
    results = [settle(d[:5], d[5:], 25, bet, 10**9) for d in deals for bet in (True, False)]
    assert max(len(line(r)) for r in results for line in (wording.verdict, wording.sums)) <= 80


def test_the_jackpot_never_falls_below_its_floor_and_pops_up_once():
    deck = f"deck {FLUSH} {ACE_KING}"
    assert "JACKPOT WINNER" in stud("enter b", deck).text
    assert stud("enter b", deck).result["jackpot"] == 10_000
    assert "WINNER" not in stud("enter b enter enter d +20", deck).text


def test_only_one_dealer_card_shows_until_the_end():
    def faces(keys):
        return stud(keys, f"deck {ROYAL} {ACE_KING}").text.split("\n")[9][15:].split()

    assert [faces(keys) for keys in ("enter +99", "enter x")] == [["A♦"], ["A♦"]]
    assert "♦" not in "".join(faces("enter +12"))
    assert faces("enter d +6") == ["A♦", "K♦", "4♥"]
    assert faces("enter d x") == ["A♦", "K♦", "4♥", "3♥", "2♥"]


def test_the_ante_stops_at_its_ends_and_holds_during_a_hand():
    antes = [
        stud(keys).result["ante"] for keys in ("left", "right " * 9, "right enter right left left")
    ]
    assert antes == [5, 25, 10]


def test_short_of_chips():
    assert money(stud("enter", "bankroll 15")) == (10, 10_001)
    short = stud("enter", "bankroll 14")
    assert (money(short), "Short of Chips" in short.text) == ((14, 10_000), True)
    assert money(stud("enter enter", "bankroll 14")) == (514, 10_000)
    assert not stud("enter esc", "bankroll 14").program.finished


def test_buying_and_cashing_in():
    assert [stud(keys).result["bankroll"] for keys in ("m b", "m c", "m c m c")] == [1000, 0, 0]
    assert "Finish this hand" in stud("enter m c", "bankroll 900").text


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("s", "Hands dealt"),
        ("i", "Ace-King"),
        ("p", "100:1"),
        ("j", "$10,000"),
        ("a", "Rose Software"),
        ("r", "free"),
    ],
)
def test_menu_pages(key, words):
    assert words in stud(f"M {key}").text
    assert stud(f"m {key} esc").screen == stud("").screen
    assert stud(f"m {key} esc esc").program.finished


def test_statistics_and_their_reset():
    keys, deck = "enter b enter d enter", f"deck 2S 2C 5S 7S 9C {ACE_KING}"
    state = stud(keys, deck).program.table.state
    counts = state.statistics
    assert (state.dealt, counts.dropped, counts.played, counts.won, state.winnings) == (
        3,
        1,
        1,
        1,
        10,
    )
    assert (sum(counts.player.values()), counts.dealer["ACE-KING"]) == (2, 1)
    assert stud(f"{keys} m s r enter", deck).program.table.state == state
    reset = stud(f"{keys} m s r y", deck).program.table.state
    assert (reset.dealt, reset.winnings, reset.bankroll, reset.buy_in) == (1, 0, 505, 510)


def test_the_trainer_is_off_at_first_and_then_hints_and_tallies():
    deck = "deck AS KD JH 8C 3S 9D"
    assert "Trainer" not in stud("enter +20", deck).text
    assert (
        "DROP. Betting loses $5.27 on average, and dropping loses $5." in stud("enter t", deck).text
    )
    assert "$0.27" in stud("t enter b m s", deck).text
    assert "0 in 1" in stud("t enter d m s", deck).text


def test_the_mouse_does_what_the_keys_do():
    clicks = "click:27:23 click:22:23 click:18:23 click:36:23 click:48:23 click:36:23 click:60:23"
    assert stud(f"{clicks} +20").screen == stud("right enter b enter d +20").screen
    assert stud("click:22:23 " * 5).result["ante"] == 5
    assert stud("click:72:23 click:35:8").result["bankroll"] == 1000
    assert stud("m click:0:0").screen == stud("").screen


@pytest.mark.parametrize(
    "header", ["deck AS 2C AS", "deck JK", "jackpot 9999", "bankroll -1", "rows 8", "controls 4"]
)
def test_bad_headers(caribstud, tmp_path, header):
    (tmp_path / "a").write_text(script("caribstud", header, ""))
    assert caribstud("replay", tmp_path / "a", "--json").refused("line 4")


EVENTS = st.lists(
    st.one_of(
        st.sampled_from([*NAMED_KEYS, *"bdmcsryjtoqgkvfah"]).map(lambda key: [Key(key)]),
        st.sampled_from(["enter b", "enter d", "m b", "m c"]).map(
            lambda keys: [*map(Key, keys.split())]
        ),
        st.builds(Click, st.integers(0, 79), st.integers(0, 24)).map(lambda click: [click]),
    ),
    min_size=20,
    max_size=80,
)


@given(st.integers(0, 10**6), st.integers(0, 600), st.booleans(), EVENTS)
def test_money_is_conserved(seed, money, lucky, groups):
    start = saves.Start(State(money, money), deck=parse_cards(ROYAL) * lucky)
    game = CaribStud(seed, start)
    state, pocket, house = start.state, 0, 0
    for event in (event for group in groups for event in group):
        hand, ante, jackpot, bankroll = state.hand, state.ante, state.jackpot, state.bankroll
        dropped = state.statistics.dropped
        game.handle(event)
        if hand and not state.hand:
            bet = state.statistics.dropped == dropped
            house -= settle(hand.player, hand.dealer, ante, bet, jackpot).net
        elif abs(state.bankroll - bankroll) == 500:
            pocket -= state.bankroll - bankroll
        assert pocket + house + state.bankroll + state.ante * bool(state.hand) == money
        assert min(state.bankroll, state.jackpot - 10_000) >= 0
        assert saves.from_json(saves.to_json(state)) == state
    assert "CARIBSTUD" in picture(game, View(mono=lucky)).text()


@contextlib.contextmanager
def running(folder):
    launch = launch_in(folder, 3)
    with CARIBSTUD.start(launch) as started:
        yield Bench(started.program, worker=launch.worker, beside=(started.companion,))


def test_every_action_is_saved_at_once(tmp_path):
    with running(tmp_path) as game:
        for key in ("right", "t", "enter", "b", "enter"):
            game.send(key)
            assert saves.from_json((tmp_path / NAME).read_text()) == game.program.table.state
    with running(tmp_path) as again:
        assert again.program.table.state == game.program.table.state
        assert again.program.table.state.hand


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        (saves.to_json(State())[:60], "damaged"),
        (saves.to_json(State(ante=7)), "ante"),
        (saves.to_json(State()).replace("null", '{"player": 1, "dealer": 2}'), "damaged"),
        (saves.to_json(State()).replace("[]", '[{"player": "AS", "up": ""}]'), "mistake"),
        (saves.to_json(State()).replace("[]", "[3]"), "damaged"),
    ],
)
def test_a_damaged_save_is_kept_and_explained(tmp_path, text, cause):
    (tmp_path / NAME).write_text(text)
    with running(tmp_path) as game:
        assert cause in " ".join(game.program.dialog.lines)
        game.send("enter enter")
    assert (tmp_path / f"{NAME}.kept-1").read_text() == text


@pytest.mark.parametrize(("field", "bankroll"), [("bankroll", 9480), ("purse", 500)])
def test_a_newer_save_is_read_if_it_can_be_and_never_written(tmp_path, field, bankroll):
    text = saves.to_json(State(9480)).replace('"version": 2', '"version": 3')
    (tmp_path / NAME).write_text(text := text.replace("bankroll", field) + " " * 100_000)
    with running(tmp_path) as game:
        assert "newer release" in game.logged[0]
        assert game.program.table.state.bankroll == bankroll
        game.send("enter enter b esc")
    assert [path.read_text() for path in tmp_path.glob(f"{NAME}*")] == [text]


def test_a_second_copy_is_turned_away(tmp_path):
    with running(tmp_path), pytest.raises(RopoError, match="already running"), running(tmp_path):
        pytest.fail("it ran")


def test_sound_that_was_switched_off_stays_off_in_the_next_run(tmp_path):
    with running(tmp_path) as game:
        game.send("right s")
        assert any(tune for tune, _ in game.played)
    with running(tmp_path) as again:
        again.send("right enter b")
        assert not any(tune for tune, _ in again.played)


@pytest.mark.parametrize(
    ("key", "deck", "counted"),
    [
        ("b", f"AS KC 4S 3S 2S {ACE_KING}", "tied"),
        ("b", f"AS KC 5S 3S 2S {ACE_KING}", "won"),
        ("b", f"2S 3S 4C 5C 7C {ACE_QUEEN}", "won"),
        ("b", f"AS QC JC 9S 8S {ACE_KING}", "lost"),
        ("d", f"{ROYAL} {ACE_KING}", "dropped"),
    ],
)
def test_each_hand_is_counted_once(key, deck, counted):
    counts = vars(stud(f"enter {key}", f"deck {deck}").program.table.state.statistics)
    assert {name: counts[name] for name in ("won", "lost", "tied", "dropped") if counts[name]} == {
        counted: 1
    }


def test_an_old_demos_notice_still_takes_the_first_key():
    headers = "notice It is damaged.", "notice It is kept."
    assert all(words in stud("", *headers).text for words in ("It is damaged.", "It is kept."))
    assert [stud(keys, *headers).result["hands_dealt"] for keys in ("enter", "enter enter")] == [
        0,
        1,
    ]


def test_the_bankroll_does_not_give_the_result_away_while_the_cards_turn():
    deck = f"deck AS KC 5S 3S 2S {ACE_KING}"
    bars = [
        stud(f"enter b +{ticks}", deck).text.split("\n")[23][1:15].strip() for ticks in (11, 12)
    ]
    assert bars == ["$485", "$515"]


def test_a_save_that_keeps_failing_is_told_once_and_again_on_leaving(tmp_path):
    with running(tmp_path) as game:
        (tmp_path / f".{NAME}.tmp").mkdir()  # in the way of the temporary file
        game.send("right right right")
        assert ["not saved" in line for line in game.logged] == [True]
        game.send("esc")
        assert ["not saved" in line for line in game.logged] == [True, True]
