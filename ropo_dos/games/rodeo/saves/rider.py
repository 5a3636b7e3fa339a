"""The player's name and last answers to the menu, which last between runs."""

import contextlib
from functools import partial

from ropo_dos.engine.demo import Header
from ropo_dos.engine.game import Launch
from ropo_dos.games.rodeo.messages import AnswersGiven, NameGiven, Setup, read_change
from ropo_dos.games.rodeo.saves.facts import Facts
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.support.errors import RopoError

_FILE = "rider.json"  # Its facts are spelled as a demo's headers are.


def recall(start: RodeoStart, launch: Launch) -> None:
    facts = Facts(_FILE, launch.storage).read()
    for name in ("name", "answers"):
        if isinstance(text := facts.get(name), str):
            with contextlib.suppress(RopoError):
                start.apply(read_change(Header(name, text)))


def answers_in(setup: Setup, start: RodeoStart) -> Setup | None:
    """What the player chose for a game. A daily's date settles all but the sound."""
    chosen = (start.answers or (None if setup.sound else setup)) if start.daily else setup
    return chosen and chosen._replace(sound=setup.sound, mono=False)


def remember(given: AnswersGiven | NameGiven, launch: Launch) -> None:
    """The game learns it from a message, so a demo that has no such message plays as it did."""
    launch.worker.post(given)
    launch.worker.save(partial(Facts(_FILE, launch.storage).update, dict([given.spelled()])))
