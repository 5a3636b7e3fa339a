"""Learns what goes over the table in a pause, and at the end of a game."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ropo_dos.games.rodeo.look.items import LookItem
from ropo_dos.original.learning.fit.fields import find_new_fields
from ropo_dos.original.learning.fit.layers import fit_layers
from ropo_dos.original.learning.fit.samples import Sample
from ropo_dos.original.learning.fit.table import TableStudy
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import (
    around,
    clusters,
    differ,
)
from ropo_dos.original.learning.observe.game_frames import table_facts


def learn_pause(table: TableStudy) -> None:
    samples = []
    for game in table.games:
        if pause := game.pause:
            known = ~differ(pause.before.cells, pause.after.cells)
            facts = table_facts(game, pause.card)
            samples.append(Sample(facts, pause.during.cells, known, beneath=pause.after.cells))
    if items := _message(samples, table):
        table.design.scenes["paused"] = items


def _message(samples: Sequence[Sample], table: TableStudy) -> list[LookItem]:
    fields = find_new_fields(samples, ("score", "dealer"), table.fields)
    return [*fit_layers(samples, ("chutes", "dealer")), *fields]


def learn_game_over(table: TableStudy) -> None:
    """The message at the end of a game, which may differ when the player has quit."""
    samples: dict[bool, list[Sample]] = {True: [], False: []}
    for game in table.games:
        if game.ended is not None and (frame := game_frames.game_over(game)):
            beneath, deal = game.film[game.ended].cells, game.deals[-1]
            # Cards that are dimmed or turned over differ in every game, so they are not copied.
            cards = game_frames.covered(game, game_frames.cards_in_view(game, deal, deal.path[-1]))
            dimmed = cards & (frame.cells & 0xFF == beneath & 0xFF)
            changed, shown = differ(frame.cells, beneath) & ~dimmed, beneath.copy()
            for box in clusters(changed):
                if np.mean(cards[box & changed]) < 0.9:
                    shown[around(box)] = frame.cells[around(box)]
            samples[not game.toppled].append(
                Sample(
                    game_frames.end_facts(game), shown, game_frames.settled(game), beneath=beneath
                )
            )
    quits = sum(game.ended is not None and not game.toppled for game in table.games)
    if 2 * len(samples[True]) < quits:
        samples[True] = []
    items: list[LookItem] = []
    for quit_it, part in samples.items():
        when = {"quit": quit_it} if all(samples.values()) else {}
        items += [replace(item, when={**when, **item.when}) for item in _message(part, table)]
    if items:
        table.design.scenes["over"] = items
