"""The table's picture: cards, big moments and aids."""

import pytest

from ropo_dos.games.rodeo import aids
from ropo_dos.games.rodeo.aids import Aids
from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS, LIMITS
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.games.rodeo.skins.ours.layout import FLOOR, TableLayout
from ropo_dos.pc import colours
from ropo_dos.pc.adapters import MDA, VGA
from ropo_dos.pc.program import View, picture
from ropo_dos.poker.cards import DECK, parse_cards
from ropo_dos.poker.shoe import Shoe
from ropo_dos.ui import options
from tests.support.hosting import all_settings
from tests.support.looks import LOOK
from tests.support.playing import JUNK, ROW, ROYAL, table

ALL_AIDS = Aids(landing_marker=True, next_card=True, four_colours=True)
LOOKS = pytest.mark.parametrize("look", [None, LOOK], ids=["ours", "learned"])


def drawn(played, helped=None, **view):
    played.program.state.preferences = Preferences(aids=lambda: helped or Aids())
    return picture(played.program, View(**view))


def cells(screen, box):
    rows, columns = range(box.top, box.top + box.height), range(box.left, box.left + box.width)
    return [screen.cell(column, row) for row in rows for column in columns]


def changed(one, other):
    return [(x, y) for y in range(25) for x in range(80) if one.cell(x, y) != other.cell(x, y)]


@pytest.mark.parametrize("chutes", CHUTE_COUNTS)
def test_at_every_depth_the_chutes_fill_the_height_and_every_card_is_whole(chutes):
    for rows in LIMITS["rows"]:
        played, layout = table("", f"rows {rows}", menu=f"{chutes} 1 n"), TableLayout(chutes, rows)
        cards = {Place(0, 2, rows - 1): played.game.falling}
        for index, chute in enumerate(played.game.chutes):
            for column, pile in enumerate(chute):
                pile += [DECK[(7 * n + column) % 52] for n in range(rows - 1 - 3 * (column == 3))]
                cards |= {Place(index, column, level): card for level, card in enumerate(pile)}
        top, floor = layout.box(Place(0, 0, rows - 1)), layout.box(Place(0, 0, 0))
        assert (top.top, floor.top + floor.height) == (0, FLOOR)
        for screen in drawn(played), drawn(played, mono=True):
            for place, card in cards.items():
                text = "".join(char for char, _ in cells(screen, layout.box(place)))
                assert card.pip in text
                assert card.face in text or str(card)[0] in text
                assert not any(map(str.isalnum, text[:: layout.box(place).width]))


@pytest.mark.parametrize("mono", [False, True])
@pytest.mark.parametrize("chutes", CHUTE_COUNTS)
def test_cards_stand_apart_with_margins_between_two_walls(chutes, mono):
    played, layout = table("", menu=f"{chutes} 1 n"), TableLayout(chutes, 8)
    for pile in played.game.chutes[-1][1:]:
        pile += parse_cards("TH")
    screen = drawn(played, mono=mono)
    inside = layout.columns(chutes - 1)
    line = screen.text().split("\n")[FLOOR - 2][inside.start - 1 : inside.stop + 1]
    card = {3: "▐10▌", 4: "▐T▌"}.get(chutes, " 10 ")
    assert (line[0], line.count(card), line[-1]) == ("║", 4, "║")


@pytest.mark.parametrize("adapter", [VGA, MDA], ids=["colour", "mono"])
def test_live_cards_are_white_and_unlike_falling_and_dead_ones(adapter):
    played = table(f"{ROW} +2 down +2 +28", "deck 2C 9D 4H KS 7C 4H 4H")
    screen, layout = drawn(played, mono=adapter.mono), TableLayout(1, 8)

    def with_sides(place):
        box = layout.box(place)
        return tuple(cells(screen, box._replace(left=box.left - 1, width=box.width + 2)))

    dead, live, falling = (with_sides(Place(0, 2, level)) for level in (0, 1, 5))
    assert len({dead, live, falling}) == 3
    attribute = dict(live)["4"]
    assert adapter.appearance(attribute, screen.bright_paper).paper == colours.WHITE


def test_a_club_is_not_the_colour_of_a_spade():
    box = TableLayout(4, 8).box(Place(0, 2, 7))
    club, spade = (dict(cells(table("", f"deck 8{s}", menu="4 3 n").screen, box)) for s in "CS")
    assert club["♣"] != spade["♠"]
    assert club["8"] == spade["8"]


@pytest.mark.parametrize("mono", [False, True])
def test_a_better_hand_changes_more_of_the_screen(mono):
    def size(cards):
        before, after = (drawn(table(keys, f"deck {cards}"), mono=mono) for keys in ("", ROW))
        return len(changed(before, after))

    pair, flush, royal = map(size, ("JC JD 2H 4S 7C", "2C 9C 4C KC 7C", "AS KS QS JS TS"))
    assert pair + 100 < flush < royal - 100


def test_a_pause_is_large_and_does_not_blink():
    screen = table("p", menu="2 1 n").screen
    assert (screen.text().count("█") > 30, screen.blinks()) == (True, False)


def test_the_pause_sign_never_hides_the_falling_card():
    for rows in (6, 8, 24):
        for level in range(rows):
            assert "♦" in table(f"+{14 * level} p", f"rows {rows}", "deck 7D").text


@pytest.mark.parametrize("wait", [1, 182])
def test_a_show_lasts_for_the_wait_and_leaves_sparks(wait):
    def text(ticks):
        return table(f"{ROW} +{ticks}", ROYAL, f"after_pay {wait}").text

    assert "ROYAL FLUSH PAYS 200" in text(wait - 1)
    assert ("PAYS" in text(wait), "☼" in text(wait)) == (False, True)


@pytest.mark.parametrize("jokers", [False, True])
def test_peeking_changes_nothing_that_a_seed_deals(jokers):
    plain, peeked = (Shoe(5, parse_cards("AS 2C")) for _ in range(2))
    for _ in range(200):
        assert peeked.peek(jokers) == peeked.peek(jokers) == plain.draw(jokers)
        peeked.draw(jokers)


@LOOKS
def test_the_marker_is_where_the_card_lands(look):
    keys, headers = "down +2", ("rows 7", f"deck {JUNK}")
    played = table(keys, *headers, look=look)
    marked = changed(drawn(played), drawn(played, Aids(landing_marker=True)))
    landed = table(f"{keys} down", *headers, look=look).screen
    assert "♦" in [landed.cell(*place)[0] for place in marked]
    assert len(marked) <= 20


@LOOKS
def test_the_marker_never_covers_the_falling_card(look):
    for tick in range(0, 98, 5):
        played = table(f"+{tick}", "rows 7", "deck 7D", look=look)
        plain, marked = drawn(played).text(), drawn(played, Aids(landing_marker=True)).text()
        assert marked.count("7") == plain.count("7")


@LOOKS
@pytest.mark.parametrize("mono", [False, True])
def test_the_next_card_shows_until_the_game_ends(look, mono):
    def added(keys):
        played = table(keys, "rows 7", "deck 2C QH", look=look)
        plain, helped = drawn(played, mono=mono), drawn(played, Aids(next_card=True), mono=mono)
        return {helped.cell(*place)[0] for place in changed(plain, helped)}

    assert {"Q", "♥"} <= added("")
    assert added("esc") == set()


@LOOKS
def test_four_colours_give_each_rank_its_suits_ink(look):
    def inks(helped):
        screens = [drawn(table("", "rows 7", f"deck 7{s}", look=look), helped) for s in "CDHS"]
        return {
            s.cell(x, y)[1]
            for s in screens
            for y in range(5)
            for x in range(32, 60)
            if s.cell(x, y)[0] == "7"
        }

    assert (len(inks(Aids())), len(inks(Aids(four_colours=True)))) == (2, 4)


@LOOKS
@pytest.mark.parametrize("chutes", CHUTE_COUNTS)
def test_a_modes_status_shows(look, chutes, monkeypatch):
    monkeypatch.setattr(Game, "status", "FIFTEEN LETTERS")
    played = table("", "rows 7", menu=f"{chutes} 1 n", look=look)
    assert all("FIFTEEN LETTERS" in drawn(played, on).text() for on in (Aids(), ALL_AIDS))


def test_aids_are_off_until_asked_for_and_are_then_named():
    settings = all_settings()
    assert aids.aids_from(settings).in_use == []
    settings.use(aids.NEXT_CARD, True)
    settings.use(options.REPEAT_DELAY, 150)
    assert aids.aids_from(settings).in_use == ["next card", "key repeat"]
