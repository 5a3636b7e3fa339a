"""Explaining pages as layers and fields."""

import numpy as np
import pytest

from ropo_dos.games.rodeo.model.laid import DEAD, FALLING, RESTING
from ropo_dos.original.learning.fit.faces import fit_faces
from ropo_dos.original.learning.fit.fields import find_fields
from ropo_dos.original.learning.fit.layers import fit_layers
from ropo_dos.original.learning.fit.samples import Sample, drawn
from ropo_dos.original.learning.observe.cells import cells_of, differ
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.cards import DECK

BLANK = cells_of(Screen())


def page(draw, **facts):
    screen = Screen()
    screen.fill(0, 0, 80, 25, 0x17, "░")
    draw(screen, **facts)
    return Sample(facts, cells_of(screen))


def fitted(samples, names):
    fields = find_fields(samples, "score")
    return [*fit_layers(samples, names), *fields]


SCORES = {
    "left": lambda s, score: s.put(3, 5, f"SCORE: {score:<8}", 0x1F),
    "right": lambda s, score: s.put(3, 5, f"SCORE{score:>8}", 0x1F),
    "zeros": lambda s, score: s.put(3, 5, f"{score:07}", 0x70),
    "words after": lambda s, score: s.marked(3, 5, f"{{{score}}} POINTS".ljust(20), 0x17, 0x1E),
    "words before": lambda s, score: s.put(3, 5, f"${score}".rjust(10), 0x1F),
    "centred": lambda s, score: s.put(3, 5, f"SCORE {score}".center(20), 0x1F),
    "twice": lambda s, score: [s.put(3, row, f"{score:>6}", 0x1F) for row in (5, 20)],
}


@pytest.mark.parametrize("kind", SCORES)
def test_a_score_is_drawn_rightly_at_lengths_that_were_never_seen(kind):
    items = fitted([page(SCORES[kind], score=score) for score in (0, 3, 25, 48, 114)], ())
    for score in (7, 1234, 98765):
        wanted = page(SCORES[kind], score=score)
        assert not differ(drawn(items, wanted.facts, BLANK), wanted.cells).any()


def test_a_centred_text_is_known_by_its_margins():
    def draw(screen, score):
        screen.put(20, 5, f"You got {score} points".center(40), 0x1F)

    for seen in ((25, 114), (3, 25)):
        items = fitted([page(draw, score=score) for score in seen], ())
        for score in (7, 48, 300, 1234):
            assert not differ(
                drawn(items, {"score": score}, BLANK), page(draw, score=score).cells
            ).any()


def table(screen, chutes, dealer, score):
    screen.fill(30, 2, 10 * chutes, 20, 0x07)
    screen.put(2, 10, dealer.ljust(8), 0x1E)
    screen.put(2, 12, f"{score:>5}", 0x1F)


def test_settings_that_were_never_seen_together_are_drawn_together():
    seen = [(1, "LUKE"), (2, "LUKE"), (4, "LUKE"), (1, "BUCK"), (2, "BUCK")]
    samples = [page(table, chutes=c, dealer=d, score=s) for c, d in seen for s in (0, 25)]
    wanted = page(table, chutes=4, dealer="BUCK", score=3)
    items = fitted(samples, ("chutes", "dealer"))
    assert not differ(drawn(items, wanted.facts, BLANK), wanted.cells).any()


def test_a_half_drawn_frame_and_a_clock_do_not_become_layers():
    samples = [page(table, chutes=1, dealer=d, score=0) for d in ("LUKE", "BUCK") for _ in range(8)]
    for second, sample in enumerate(samples):
        sample.cells[0, 79] = 0x0741 + second
    samples[0].cells[10] = 0x0720
    base, *layers = fit_layers(samples, ("dealer",))
    assert [np.count_nonzero(np.frombuffer(layer.page, "<u2")) for layer in layers] == [3]
    assert drawn([base, *layers], {"dealer": "LUKE"}, BLANK)[10, 2] == 0x1E00 | ord("L")


def test_a_box_hides_what_is_beneath_even_where_it_looked_the_same():
    screen = Screen()
    screen.box(30, 10, 20, 5, 0x07)
    items = fit_layers([Sample({}, cells_of(screen), beneath=BLANK)], ())
    busy = page(lambda screen: None).cells
    shown = drawn(items, {}, busy)
    assert (shown[12, 40], shown[12, 20]) == (0x0720, busy[12, 20])


def test_a_shadow_darkens_whatever_it_falls_on():
    def shadowed(char):
        screen = Screen()
        screen.fill(0, 0, 80, 25, 0x17, char)
        beneath = cells_of(screen).copy()
        screen.fill(32, 11, 20, 5, 0x08, char)
        screen.box(30, 10, 20, 5, 0x5F)
        return Sample({}, cells_of(screen), beneath=beneath)

    wanted = shadowed("K")
    shown = drawn(fit_layers([shadowed("░")], ()), {}, wanted.beneath)
    assert not differ(shown, wanted.cells).any()


@pytest.mark.parametrize("states", [(FALLING, DEAD), (DEAD, FALLING)])
def test_a_card_that_never_rested_has_the_face_of_the_state_that_was_seen_first(states):
    def seen(cell):
        return [np.array([[cell]], np.uint16)]

    first, second = states
    sights = {
        RESTING: {card: seen(0x7041) for card in DECK[1:]},
        first: {DECK[0]: seen(0x7042)},
        second: {DECK[0]: seen(0x7043)},
    }
    faces, _ = fit_faces(sights, np.ones((1, 1), bool))
    assert faces[RESTING][DECK[0]] == (b"\x42\x70",)
