"""Learns the cards on the table: their size, their faces, and what becomes of a paid row."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median_low

import numpy as np

from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import LookItem
from ropo_dos.games.rodeo.look.model import Chutes
from ropo_dos.games.rodeo.model.laid import FALLING, LIT, Laid
from ropo_dos.original.learning.fit.faces import SeenFaces
from ropo_dos.original.learning.fit.samples import drawn
from ropo_dos.original.learning.fit.table import TableStudy
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import (
    Mask,
    bounds,
    commonest,
    differ,
)
from ropo_dos.original.learning.observe.following import SeenGame
from ropo_dos.original.learning.observe.game_frames import cards_in_view, table_facts
from ropo_dos.original.learning.recording import Geometry
from ropo_dos.poker.cards import DECK

_NOTHING_ABOVE = "?"


def widened(tables: Sequence[TableStudy], geometry: Geometry) -> Chutes:
    """The survey saw one card. A ten, or a card in mono, may be wider."""
    (width, height), slack = geometry.chutes.card, geometry.slack
    reach = np.zeros((height, width + 2 * slack), bool)
    reach[:, slack : slack + width] = True
    for table in tables:
        by_rank: dict[int, list[Mask]] = {}
        for game, card in table.each_card():
            deal = game.deals[card]
            left, top = game.corner(*deal.path[0][1:3], 0)[0], game.entry_top
            changed = differ(game.at_rest(deal).cells, table.predict(table_facts(game, card)))
            around = np.pad(changed, ((0, 0), (slack, slack)))
            by_rank.setdefault(deal.card.rank, []).append(
                around[top : top + height, left : left + reach.shape[1]]
            )
        for sights in by_rank.values():
            reach |= (np.mean(sights, axis=0) > 0.5) & (len(sights) > 1)
    left, _, width, _ = bounds(reach)
    corners = {
        count: [(column + left - slack, row) for column, row in spots]
        for count, spots in geometry.chutes.corners.items()
    }
    return replace(geometry.chutes, card=(width, height), corners=corners)


def learn_faces(table: TableStudy) -> tuple[int, list[str]]:
    """Returns how many cards were never seen, and how each paid row went, tick by tick."""
    faces = SeenFaces()
    for game, card in table.each_card():
        deal = game.deals[card]
        cells, backdrop = game.at_rest(deal).cells, table.predict(table_facts(game, card))
        for laid in cards_in_view(game, deal, deal.path[0]):
            place, corner = laid.place, table.corner(game, laid)
            # Where cards overlap, only the top one of a pile shows whole.
            on_top = len(deal.board[place.chute][place.column]) - 1 == place.level
            whole = on_top or laid.state == FALLING or table.chutes.pitch[1] >= table.chutes.card[1]
            surveyed = game.corner(place.chute, place.column, place.level)[0], corner[1]
            if whole and game.shows(cells, laid.card, surveyed):
                faces.add(
                    laid.card, laid.state, table.tile(cells, corner), table.tile(backdrop, corner)
                )
    if not faces.hides:
        return len(DECK), []
    table.design.faces, _ = faces.faces()
    rows = [
        "".join(
            _row_letter(table, faces, game, card, same[0]) * len(same)
            for same in (list(frames) for _, frames in groupby(film, lambda frame: id(frame.cells)))
        )
        for game in table.games
        for card, film in game_frames.paid_cards(game)
        if table.design.faces
    ]
    table.design.faces, unseen = faces.faces()
    return unseen, rows


def _row_letter(
    table: TableStudy, faces: SeenFaces, game: SeenGame, card: int, frame: Frame
) -> str:
    """How a paid row looks in one frame. The faces of a lit row are added to `faces`."""
    deal = game.deals[card]
    assert deal.place
    row = [Laid(each, deal.place._replace(column=at)) for at, each in enumerate(deal.row)]
    shown = [laid for laid in row if game.shows(frame.cells, laid.card, game.corner(*laid.place))]
    if len(shown) < 3:
        return _blank_letter(game, card, frame)
    plain = table.predict(game_frames.paying_facts(game, card), shown)
    tiles = {
        laid: (
            table.tile(frame.cells, table.corner(game, laid)),
            table.tile(plain, table.corner(game, laid)),
        )
        for laid in shown
    }
    lit = [laid for laid, (tile, usual) in tiles.items() if differ(tile, usual).any()]
    if len(lit) < 3:
        return model.ROW_PLAIN
    for laid in lit:
        faces.sights[LIT][laid.card].append(tiles[laid][0])
    return model.ROW_LIT


def _blank_letter(game: SeenGame, card: int, frame: Frame) -> str:
    """Whether the cards above a row that has gone are still in place. There may be none to tell."""
    deal = game.deals[card]
    assert deal.place
    chute, level = deal.place.chute, deal.place.level + 1
    above = [
        game.shows(frame.cells, pile[level], game.corner(chute, column, level))
        for column, pile in enumerate(deal.board[chute])
        if len(pile) > level
    ]
    if not above:
        return _NOTHING_ABOVE
    return model.ROW_BLANK if all(above) else model.ROW_GONE


def with_paying(chutes: Chutes, rows: Sequence[str], table: TableStudy) -> Chutes:
    """Add the course of a typical payment, and the moment at which the score rises."""
    if not rows:
        return chutes
    rows = [row for row in rows if _NOTHING_ABOVE not in row] or rows
    length = median_low(map(len, rows))
    typical = commonest(row for row in rows if len(row) == length)
    shown = typical.rstrip(_NOTHING_ABOVE).replace(_NOTHING_ABOVE, model.ROW_BLANK)
    rises = []
    for game in table.games:
        for card, film in game_frames.paid_cards(game):
            facts = game_frames.paying_facts(game, card)
            scores: list[LookItem] = [text for text in table.fields if "{score}" in text.text]
            stale = [differ(drawn(scores, facts, f.cells), f.cells).any() for f in film]
            rises.append(round(sum(stale) / len(film) * length))
    letters = shown.ljust(length, model.ROW_GONE)
    return replace(chutes, paid_row=letters, scored_after=median_low(rises or [0]))
