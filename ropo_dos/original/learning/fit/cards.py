"""Learns the cards on the table: their size, their faces, and what becomes of a paid row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_low, mode

import numpy as np

from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import Spot
from ropo_dos.games.rodeo.look.model import Chutes
from ropo_dos.games.rodeo.model.laid import FALLING, LIT, Laid, resting_cards
from ropo_dos.original.learning.fit.faces import Sights, fit_faces
from ropo_dos.original.learning.fit.samples import drawn
from ropo_dos.original.learning.fit.table import TableStudy
from ropo_dos.original.learning.frame import Cells
from ropo_dos.original.learning.observe.cells import bounds, differ, group_by
from ropo_dos.original.learning.observe.following import Deal
from ropo_dos.original.learning.observe.game_frames import paying_facts, table_facts
from ropo_dos.original.learning.recording import Geometry
from ropo_dos.poker.cards import Card

_NOTHING_ABOVE = "?"  # The row has gone, and no card above it tells whether the pile has settled.


def widened(tables: Sequence[TableStudy], geometry: Geometry) -> Chutes:
    """The survey saw one card. A ten, or a card in mono, may be wider."""
    (width, height), slack = geometry.chutes.card, geometry.slack
    reach = np.zeros((height, width + 2 * slack), bool)
    reach[:, slack : slack + width] = True
    for table in tables:
        for deals in group_by(table.deals, lambda deal: deal.card.rank):
            sights = []
            for deal in deals:
                left, top = deal.path[0].left, deal.path[0].top
                changed = differ(deal.at_rest.cells, table.predict(table_facts(deal)))
                padded = np.pad(changed, ((0, 0), (slack, slack)))
                sights.append(padded[top : top + height, left : left + reach.shape[1]])
            reach |= (np.mean(sights, axis=0) > 0.5) & (len(sights) > 1)
    left, _, width, _ = bounds(reach)
    corners = {
        count: [(column + left - slack, row) for column, row in spots]
        for count, spots in geometry.chutes.corners.items()
    }
    return replace(geometry.chutes, card=(width, height), corners=corners)


def learn_faces(table: TableStudy) -> tuple[int, list[str]]:
    """Returns how many cards were never seen, and how each paid row went, tick by tick."""
    sights: Sights = defaultdict(lambda: defaultdict(list))
    solid = np.zeros(table.chutes.card[::-1], bool)
    for deal in table.deals:
        cells = deal.at_rest.cells
        changed = differ(cells, table.predict(table_facts(deal)))
        for card, state, corner in _whole_cards(deal):
            if deal.game.shows(cells, card, corner):
                sights[state][card].append(cells[table.card_at(corner)])
                solid |= changed[table.card_at(corner)]
    # A lit row is known by how it differs from the plain faces, so those are needed first.
    table.design.faces, unseen = fit_faces(sights, solid)
    if not table.design.faces:
        return unseen, []
    rows = []
    for deal in table.deals:
        pages = group_by(deal.payment, lambda frame: id(frame.cells))
        rows.append("".join(_row_letter(table, sights, deal, p[0].cells) * len(p) for p in pages))
    table.design.faces, unseen = fit_faces(sights, solid)
    return unseen, [row for row in rows if row]


def _whole_cards(deal: Deal) -> Iterator[tuple[Card, str, Spot]]:
    """The cards as this one appears. Where cards overlap, only the top one of a pile is whole."""
    chutes = deal.game.geometry.chutes
    for card, place, state, _ in resting_cards(deal.board):
        on_top = len(deal.board[place.chute][place.column]) - 1 == place.level
        if on_top or chutes.pitch[1] >= chutes.card[1]:
            yield card, state, deal.game.corner(*place)
    yield deal.card, FALLING, (deal.path[0].left, deal.path[0].top)


def _row_letter(table: TableStudy, sights: Sights, deal: Deal, cells: Cells) -> str:
    """How a paid row looks in one frame. The faces of a lit row are added to `sights`."""
    game, place = deal.game, deal.place
    assert place
    row = [Laid(card, place._replace(column=at)) for at, card in enumerate(deal.row)]
    corners = {laid: game.corner(*laid.place) for laid in row}
    shown = [laid for laid in row if game.shows(cells, laid.card, corners[laid])]
    if len(shown) < 3:  # The row has gone, but the cards above it may still be in place.
        level = place.level + 1
        above = [
            game.shows(cells, pile[level], game.corner(place.chute, column, level))
            for column, pile in enumerate(deal.board[place.chute])
            if len(pile) > level
        ]
        if not above:
            return _NOTHING_ABOVE
        return model.ROW_BLANK if all(above) else model.ROW_GONE
    changed = differ(cells, table.predict(paying_facts(deal), shown))
    lit = [laid for laid in shown if changed[table.card_at(corners[laid])].any()]
    if len(lit) < 3:
        return model.ROW_PLAIN
    for laid in lit:
        sights[LIT][laid.card].append(cells[table.card_at(corners[laid])])
    return model.ROW_LIT


def with_paying(table: TableStudy, rows: Sequence[str]) -> Chutes:
    """The chutes with the course of a typical payment, and the moment at which the score rises."""
    if not rows:
        return table.chutes
    rows = [row for row in rows if _NOTHING_ABOVE not in row] or rows
    length = median_low(map(len, rows))
    typical = mode(row for row in rows if len(row) == length)
    shown = typical.rstrip(_NOTHING_ABOVE).replace(_NOTHING_ABOVE, model.ROW_BLANK)
    rises = []
    for deal in table.deals:
        if film := deal.payment:
            facts, scores = paying_facts(deal), table.score_fields
            stale = [differ(drawn(scores, facts, f.cells), f.cells).any() for f in film]
            rises.append(round(sum(stale) / len(film) * length))
    letters = shown.ljust(length, model.ROW_GONE)
    return replace(table.chutes, paid_row=letters, scored_after=median_low(rises))
