"""Learns the table of one design: what is under the cards, and the messages that go over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ropo_dos.games.rodeo.look.items import Facts, LookItem, Spot, Text
from ropo_dos.games.rodeo.look.model import Chutes, Design
from ropo_dos.games.rodeo.look.painting import Painter
from ropo_dos.games.rodeo.model.laid import Laid
from ropo_dos.original.learning.fit.fields import find_fields, find_new_fields
from ropo_dos.original.learning.fit.layers import fit_layers
from ropo_dos.original.learning.fit.samples import Sample, only_when
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import around, cells_of, clusters, differ
from ropo_dos.original.learning.observe.following import Deal, SeenGame
from ropo_dos.original.learning.observe.game_frames import covered, table_facts
from ropo_dos.pc.screen import ROWS, Screen

_SWITCHES = ("chutes", "dealer", "help", "sound", "chute", "dealt_to", "column")
_COUNTERS = ("score", "best", "record", "champion", "cards", "hands")
_OUR_SCORE = Text(" SCORE {score} ", (0, ROWS - 1), 0x70)


@dataclass
class TableStudy:
    """The table of one design, as far as it has been learned."""

    games: Sequence[SeenGame]
    design: Design
    chutes: Chutes
    fields: list[Text] = field(default_factory=list)

    @property
    def deals(self) -> list[Deal]:
        return [deal for game in self.games for deal in game.deals]

    @property
    def score_fields(self) -> list[LookItem]:
        return [text for text in self.fields if "{score}" in text.text]

    def predict(self, facts: Facts, cards: Sequence[Laid] = ()) -> Cells:
        screen = Screen()
        Painter(screen, self.design).table(self.chutes, facts, cards)
        return cells_of(screen)

    def card_at(self, corner: Spot) -> tuple[slice, slice]:
        """The rows and columns of a card, which may reach further left than its surveyed corner."""
        (left, top), (width, height) = corner, self.chutes.card
        game = self.games[0]
        left += self.chutes.corners[game.plan.chutes][0][0] - game.corner(0, 0)[0]
        return slice(top, top + height), slice(left, left + width)


def learn_backdrop(table: TableStudy, like: Sequence[Text]) -> None:
    """The fields are found in all frames, and the rest in those before any hand was paid."""
    resting, steered = [], []
    for deal in table.deals:
        resting.append(Sample(table_facts(deal), deal.at_rest.cells, ~covered(deal, deal.path[:1])))
        # Just before Down takes effect, the card is in its column and the entry is in view.
        if deal.dropped and not deal.switches:
            frame = deal.game.film[deal.dropped - 1]
            path = [at for at in deal.path if at.tick <= frame.tick]
            # A card that has just moved may not have been erased from its last place.
            known = ~covered(deal, path[-2:] if path[-1].tick == frame.tick else path[-1:])
            steered.append(Sample(table_facts(deal, path[-1]), frame.cells, known))
    for game in table.games:
        if game.halted:
            deal, frame = game.deals[game.halted[0]], game.halted[1]
            facts = {**table_facts(deal), "help": True}
            steered.append(Sample(facts, frame.cells, ~covered(deal, deal.path[:2])))
    for fact in _COUNTERS:
        table.fields += find_fields(resting, fact, ("chutes", "dealer"), like, moves_with="chutes")
    for sample in steered:
        sample.cover(table.fields)
    unpaid = [sample for sample in (*resting, *steered) if "hand" not in sample.facts]
    ours = [] if table.score_fields else [_OUR_SCORE]
    table.design.scenes["table"] = [*fit_layers(unpaid, _SWITCHES), *table.fields, *ours]


def learn_pause(table: TableStudy) -> None:
    samples = []
    for game in table.games:
        if pause := game.pause:
            known = ~differ(pause.before.cells, pause.after.cells)
            facts = table_facts(game.deals[pause.card])
            samples.append(Sample(facts, pause.during.cells, known, beneath=pause.after.cells))
    if items := _message(samples, table):
        table.design.scenes["paused"] = items


def learn_game_over(table: TableStudy) -> None:
    """The message at the end of a game may differ when the player has quit."""
    # Games that were quit are under True.
    samples: dict[bool, list[Sample]] = {True: [], False: []}
    for game in table.games:
        if game.ended is not None and (frame := game_frames.game_over(game)):
            beneath, deal = game.film[game.ended].cells, game.deals[-1]
            # Cards that are dimmed or turned over differ in every game, so they are not copied.
            cards = covered(deal, deal.path[-1:])
            dimmed = cards & (frame.cells & 0xFF == beneath & 0xFF)
            changed, shown = differ(frame.cells, beneath) & ~dimmed, beneath.copy()
            for box in clusters(changed):
                if np.mean(cards[box & changed]) < 0.9:
                    shown[around(box)] = frame.cells[around(box)]
            facts, known = game_frames.end_facts(game), game_frames.settled(game)
            samples[not game.toppled].append(Sample(facts, shown, known, beneath=beneath))
    quits = sum(game.ended is not None and not game.toppled for game in table.games)
    if 2 * len(samples[True]) < quits:
        samples[True] = []
    items = []
    for has_quit, part in samples.items():
        when = {"quit": has_quit} if all(samples.values()) else {}
        items += only_when(when, _message(part, table))
    if items:
        table.design.scenes["over"] = items


def _message(samples: Sequence[Sample], table: TableStudy) -> list[LookItem]:
    fields = find_new_fields(samples, ("score", "dealer"), table.fields)
    return [*fit_layers(samples, ("chutes", "dealer")), *fields]
