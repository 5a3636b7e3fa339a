"""Whether the copy's table has our game's cards and score, as each card appears."""

from ropo_dos.games.rodeo.look.items import Text
from ropo_dos.games.rodeo.look.model import Design
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import is_pip, is_rank, rectangle, text_of
from ropo_dos.original.learning.observe.following import SeenGame


def cards_agree(theirs: SeenGame, card: int, ours: Cells) -> bool:
    """The same suit symbols are in the chutes, and our cards have their ranks.

    Any frame before the new card moves will do, since the copy may take a while to draw.
    """
    deal, chutes = theirs.deals[card], theirs.geometry.chutes
    inside = rectangle(0, 0, 0, 0)
    for chute in range(theirs.plan.chutes):
        left, floor = theirs.corner(chute, 0, 0)
        height = floor + chutes.card[1] - theirs.entry_top
        inside |= rectangle(left, theirs.entry_top, CHUTE_WIDTH * chutes.pitch[0], height)
    on_cards = game_frames.covered(theirs, game_frames.cards_in_view(theirs, deal, deal.path[0]))

    def marks(cells: Cells) -> bytes:
        return ((cells & 0xFF) * (is_pip(cells) & inside | is_rank(cells) & on_cards)).tobytes()

    moved = deal.path[1].tick if len(deal.path) > 1 else deal.appeared + 2
    seen = any(marks(frame.cells) == marks(ours) for frame in theirs.film[deal.appeared : moved])
    return seen and not _came_from_higher(theirs, card)


def _came_from_higher(theirs: SeenGame, card: int) -> bool:
    """Whether the card was above the row in which the survey took cards to appear."""
    deal = theirs.deals[card]
    left = theirs.corner(*deal.path[0][1:3], 0)[0]
    corner = left, theirs.entry_top - theirs.geometry.chutes.fall
    before = theirs.film[max(deal.appeared - 3, theirs.menus[-1].tick + 1) : deal.appeared]
    return any(theirs.shows(frame.cells, deal.card, corner) for frame in before)


def score_agrees(theirs: SeenGame, card: int, design: Design, score: int) -> bool:
    """The copy shows this score where the look has it, at some time while the card falls."""
    deal, facts = theirs.deals[card], {**game_frames.table_facts(theirs, card), "score": score}
    texts = [item for item in design.scenes.get("table", []) if isinstance(item, Text)]
    field = next((text for text in texts if "{score}" in text.text and text.applies(facts)), None)
    if field is None:
        return False
    start, stop = field.columns(facts).start, field.columns(facts).stop
    for frame in theirs.film[deal.appeared : max(deal.landed, deal.appeared + 2)]:
        line = text_of(frame.cells[field.at[1]])
        beside = line[start - 1 : start] + line[stop : stop + 1]
        if line[start:stop] == "".join(field.pieces(facts)) and not any(map(str.isdigit, beside)):
            return True
    return False
