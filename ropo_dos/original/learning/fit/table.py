"""Learns the table of one design: all that is under the cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ropo_dos.games.rodeo.look.items import Facts, Spot, Text
from ropo_dos.games.rodeo.look.model import Chutes, Design
from ropo_dos.games.rodeo.look.painting import Painter
from ropo_dos.games.rodeo.model.laid import Laid
from ropo_dos.original.learning.fit.fields import find_fields
from ropo_dos.original.learning.fit.layers import fit_layers
from ropo_dos.original.learning.fit.samples import Sample
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import (
    cells_of,
)
from ropo_dos.original.learning.observe.following import SeenGame
from ropo_dos.original.learning.observe.game_frames import cards_in_view, table_facts
from ropo_dos.pc.screen import ROWS, Screen

_SWITCHES = ("chutes", "dealer", "help", "sound", "chute", "dealt_to", "column")
_COUNTERS = ("score", "best", "record", "champion", "cards", "hands")
OUR_SCORE = Text(" SCORE {score} ", (0, ROWS - 1), 0x70)


@dataclass
class TableStudy:
    """The table of one design, as far as it has been learned."""

    games: Sequence[SeenGame]
    design: Design
    chutes: Chutes
    fields: list[Text] = field(default_factory=list)
    has_score: bool = False

    def predict(self, facts: Facts, cards: Sequence[Laid] = ()) -> Cells:
        screen = Screen()
        Painter(screen, self.design).table(self.chutes, facts, cards)
        return cells_of(screen)

    def tile(self, cells: Cells, corner: Spot) -> Cells:
        (left, top), (width, height) = corner, self.chutes.card
        return cells[top : top + height, left : left + width]

    def corner(self, game: SeenGame, laid: Laid) -> Spot:
        place = laid.place
        left, top = self.chutes.corner(game.plan.chutes, place.chute, place.column, place.level)
        return left, top + laid.lowered

    def each_card(self) -> Iterator[tuple[SeenGame, int]]:
        return ((game, card) for game in self.games for card in range(len(game.deals)))


def learn_backdrop(table: TableStudy, like: Sequence[Text]) -> None:
    """The fields are found in all frames, and the rest in those before any hand was paid."""
    resting, steered = [], []
    for game, card in table.each_card():
        deal = game.deals[card]
        cards = cards_in_view(game, deal, deal.path[0])
        frame, known = game.at_rest(deal), ~game_frames.covered(game, cards)
        resting.append(Sample(table_facts(game, card), frame.cells, known))
        # Just before Down takes effect, the card is in its column and the entry is in view.
        if deal.dropped and not deal.switches:
            at = [sighting for sighting in deal.path if sighting.tick < deal.dropped][-1]
            last_two = deal.path[: deal.path.index(at) + 1][
                -2 if at.tick == deal.dropped - 1 else -1 :
            ]
            known = ~game_frames.covered(
                game, [c for s in last_two for c in cards_in_view(game, deal, s)]
            )
            steered.append(
                Sample(table_facts(game, card, at), game.film[deal.dropped - 1].cells, known)
            )
    for game in table.games:
        if game.halted:
            card, frame = game.halted
            deal = game.deals[card]
            cards = [laid for at in deal.path[:2] for laid in cards_in_view(game, deal, at)]
            facts = {**table_facts(game, card), "help": True}
            steered.append(Sample(facts, frame.cells, ~game_frames.covered(game, cards)))
    for fact in _COUNTERS:
        found = find_fields(resting, fact, ("chutes", "dealer"), like, moves_with="chutes")
        table.fields += found
        table.has_score |= fact == "score" and bool(found)
    for sample in steered:
        sample.cover(table.fields)
    unpaid = [sample for sample in (*resting, *steered) if "hand" not in sample.facts]
    ours = [] if table.has_score else [OUR_SCORE]
    table.design.scenes["table"] = [*fit_layers(unpaid, _SWITCHES), *table.fields, *ours]
