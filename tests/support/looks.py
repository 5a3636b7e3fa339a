"""The look that was learned from the stand-in dogwood."""

import shutil

import pytest

from tests.support.commands import SAMPLES

LOOK = SAMPLES / "released/look-1"


def edited(parent, old="", new=""):
    """A copy of it, with the first `old` in look.toml replaced."""
    folder = shutil.copytree(LOOK, parent / "look", dirs_exist_ok=True)
    text = (folder / "look.toml").read_text("utf-8")
    assert old in text
    (folder / "look.toml").write_text(text.replace(old, new, 1), "utf-8")
    return folder


def assert_willows_tunes(tunes):
    """Its notes are queued and run together, and its title's tune plays on at the menu."""
    wanted = {
        "title": [523, 659, 784, 659, 587, 523],
        "answer": [],
        "deal": [880],
        "step": [],
        "jump": [600, 900],
        "landing": [110],
        "TWO PAIR": [110, 523, 659, 784],
    }
    for cue, pitches in wanted.items():
        heard = [hertz for note in tunes[cue].split() if (hertz := int(note.split("x")[0]))]
        assert heard == pytest.approx(pitches, rel=0.005), cue


def refused_after_progress(ran, *words):
    """`ropo learn` prints a line for each step before it can know that it will fail."""
    said = [line for line in ran.err.splitlines() if not line.endswith("...")]
    return ran._replace(err="\n".join(said)).refused(*words)
