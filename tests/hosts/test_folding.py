"""25 rows in a terminal of 24."""

import itertools
import random
import re
from collections import Counter

import pytest

from ropo_dos.app.scenes import scene_names
from ropo_dos.app.screens import open_specimen
from ropo_dos.hosts.terminal.folding import Folding
from ropo_dos.pc.events import Key
from ropo_dos.pc.program import View, picture
from ropo_dos.pc.screen import Screen
from tests.support.looks import LOOK
from tests.support.playing import stud, table


def writing(screen, rows=25):
    """How often each letter, digit, suit and pointer shows."""
    return Counter(re.findall(r"[!-~♠♥♦♣►◄]", "".join(screen.text().split("\n")[:rows])))


def frames(program, keys, count, seed):
    chance = random.Random(seed)
    for _ in range(count):
        program.handle(Key(chance.choice(keys)))
        for _ in range(5):
            program.tick()
        yield picture(program, View())


@pytest.mark.parametrize("mono", ["", "-mono"])
def test_every_scene_and_every_page_of_a_look_keeps_its_text(mono):
    pages = {name: open_specimen(name + mono).screen for name in scene_names()}
    pages |= {
        path.name: Screen(path.read_bytes())
        for path in LOOK.glob("mono-*.bin" if mono else "colour-*.bin")
        if "faces" not in path.name  # a sheet of cards, which is never shown
    }
    lost = [name for name, p in pages.items() if writing(Folding().fold(p), 24) != writing(p)]
    assert (lost, len(pages) > 40) == ([], True)


@pytest.mark.parametrize(("depth", "look"), [(6, None), (8, None), (12, None), (7, LOOK)])
@pytest.mark.parametrize("chutes", [1, 4])
def test_a_whole_game_keeps_its_text_and_stands_still(depth, look, chutes):
    program = table("", f"rows {depth}", menu=f"{chutes} 3 n", look=look).program
    folder, middles = Folding(), set()
    for page in frames(program, ["left", "right", "left", "right", "up", "down"], 600, depth):
        if program.game.over:
            break
        assert writing(folder.fold(page), 24) == writing(page), page
        middles.add(folder.page_row(40, 12))
    assert len(middles) == 1


def test_caribstud_and_its_lessons_keep_their_text():
    folder = Folding()
    for keys in ("", "t", "q", "g", "k", "v"):
        for page in frames(stud(keys).program, ["enter", "b", "d"], 40, 1):
            assert writing(folder.fold(page), 24) == writing(page), page


def test_clicks_and_the_cursor_follow_text_that_has_moved():
    page = Screen()
    for row in range(25):
        page.put(40 * (row % 2), row, f"ROW {row}", 7)
    for row in range(25):
        page.cursor, folder = (40 * (row % 2), row), Folding()
        folded = folder.fold(page)
        assert folded.text().split("\n")[folded.cursor[1]][folded.cursor[0] :].split()[1] == str(
            row
        )
    for column, row in itertools.product((4, 44), range(24)):
        if shown := folded.text().split("\n")[row][column : column + 2].strip():
            assert folder.page_row(column, row) == int(shown)
