"""Finds the cards and the chutes on a table that we have never seen.

All that is assumed is that a card shows one of the four suit symbols. A symbol that steps down the
screen is a falling card, and the arrows show where else it can be. A card may enter in any column.
"""

from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import numpy as np

from ropo_dos.games.rodeo.look.items import Spot
from ropo_dos.games.rodeo.look.model import Chutes
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH
from ropo_dos.original.learning.drive.probe.machine import Machine, RunFailed
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe.cells import (
    Mask,
    bounds,
    differ,
    is_pip,
    rectangle,
    usual_cells,
)
from ropo_dos.original.learning.recording import Geometry, Run
from ropo_dos.pc.events import DOWN, LEFT, RIGHT, UP
from ropo_dos.pc.screen import COLUMNS, ROWS

_LONGEST_FALL = 1100  # A minute of ticks allows for an opening animation and a slow dealer.
_LONGEST_STILLNESS = 270
_FEWEST_STEPS = 4
_REACH = 7, 5  # No card reaches further from its suit symbol, across and down.


class _Step(NamedTuple):
    tick: int
    row: int


class Fall(NamedTuple):
    """The first card's fall."""

    left: int
    entry_top: int
    floor_top: int
    size: tuple[int, int]
    pip: Spot  # Its suit symbol was here as it appeared.
    step: int  # It falls by so many text rows at a time.
    step_ticks: int


class Survey(NamedTuple):
    fall: Fall
    corners: list[Spot]  # Each is that of the leftmost card on a chute's floor.
    across: int  # This is the step from one card to the next.
    up: int  # This is measured only when there is one chute.


def survey(machine: Machine, run: Run) -> Survey:
    """Watch the first card, steer the second through the chutes, and push the third to the wall."""
    fall = _watch_fall(machine, run.menus[-1].tick)
    card = _SteeredCard(machine, fall)
    chutes = run.plan.chutes
    entries = sorted(card.jump_through(chutes))
    if chutes == 1:
        card.steer_over_first()
    up = fall.floor_top - card.drop()
    if chutes == 1 and not up:
        raise RunFailed("a dropped card did not come to rest on the one beneath it")
    wall, across = card.find_wall()
    # A suit symbol may stand one cell further right on a ten, so all distances are rounded.
    column = min(round((entry - wall) / across) for entry in entries if entry >= wall - across / 2)
    walls = [entry - column * across for entry in entries]
    first_wall = max((each for each in walls if each < fall.pip[0] + across / 2), default=walls[0])
    left = fall.left - round((fall.pip[0] - first_wall) / across) * across
    return Survey(fall, [(left + each - first_wall, fall.floor_top) for each in walls], across, up)


def geometry_of(surveys: list[Survey]) -> Geometry:
    """Put together the surveys of one chute and more, in order. Play shows the depth later."""
    fall, _, across, up = surveys[0]
    rise = fall.floor_top - fall.entry_top
    corners = {count: each.corners for count, each in enumerate(surveys, 1)}
    chutes = Chutes(fall.size, (across, up), -(-rise // up) + 1, fall.step, corners)
    return Geometry(chutes, rise, fall.step_ticks)


def _watch_fall(machine: Machine, menu_tick: int) -> Fall:
    """Touch nothing until one card has fallen and the next has appeared.

    The first card may have come with the table, so the frames since the menu are looked at too.
    """
    trails: dict[tuple[int, int], list[_Step]] = {}  # These go by the symbol's column and code.
    still = 0
    for tick in range(menu_tick + 1, menu_tick + _LONGEST_FALL):
        if tick > machine.frame.tick:
            machine.step()
        before, frame = machine.film[tick - 1 : tick + 1]
        still = still + 1 if frame.cells is before.cells else 0
        if still > _LONGEST_STILLNESS:
            break
        fresh = np.argwhere(is_pip(frame.cells) & (frame.cells != before.cells)).tolist()
        for (column, _), trail in sorted(trails.items(), key=lambda item: item[1][0].row):
            # Nobody could steer a card that moves at every tick, so that is an animation.
            ticks = trail[-1].tick - trail[0].tick
            long_enough = len(trail) > _FEWEST_STEPS and ticks >= 1.5 * len(trail)
            if long_enough and any(row == trail[0].row for row, _ in fresh):
                return _measure(machine.film, column, trail)
        for row, column in fresh:
            trail = trails.setdefault((column, int(frame.cells[row, column]) & 0xFF), [])
            if trail and (trail[-1].tick == frame.tick or trail[-1].row == row):
                continue
            # A symbol that stays where it is, while another appears below it, is a decoration.
            if trail and (row < trail[-1].row or is_pip(frame.cells)[trail[0].row, column]):
                trail.clear()
            trail.append(_Step(frame.tick, row))
    raise RunFailed("no card with a suit symbol fell after the menu, at a pace that can be played")


def _measure(film: list[Frame], column: int, trail: list[_Step]) -> Fall:
    backdrop = usual_cells([frame.cells for frame in film[trail[0].tick : trail[-1].tick]])
    across, down = _REACH
    around = []
    for tick, row in trail:
        changed = np.pad(differ(film[tick].cells, backdrop), ((down, down), (across, across)))
        around.append(changed[row : row + 2 * down + 1, column : column + 2 * across + 1])
    is_card = np.mean(around, axis=0) > 0.6
    is_card[down, across] = True
    left, top, width, height = bounds(is_card)
    pairs = list(pairwise(trail))
    return Fall(
        left=column + left - across,
        entry_top=trail[0].row + top - down,
        floor_top=trail[-1].row + top - down,
        size=(width, height),
        pip=(column, trail[0].row),
        step=median_low(after.row - step.row for step, after in pairs),
        step_ticks=median_low(after.tick - step.tick for step, after in pairs),
    )


class _SteeredCard:
    """Whichever card is falling, from the second on. It is known by its first suit symbol."""

    def __init__(self, machine: Machine, fall: Fall) -> None:
        self._machine, self._fall = machine, fall
        self._entry_rows = rectangle(0, fall.entry_top, COLUMNS, fall.size[1])
        self._without_card = machine.film[-2].cells
        self._column = self._pips = 0
        self._meet_new_card()

    def jump_through(self, chutes: int) -> set[int]:
        """Returns the card's column in each chute."""
        columns = {self._column}
        for _ in range(chutes - 1):
            self._press(UP)
            columns.add(self._column)
        if len(columns) < chutes:
            raise self._machine.keys_ignored(f"Up did not take a card through {chutes} chutes")
        return columns

    def steer_over_first(self) -> None:
        while abs(offset := self._fall.pip[0] - self._column) >= self._fall.size[0] / 2:
            if not self._press(RIGHT if offset > 0 else LEFT):
                raise self._machine.keys_ignored("the arrows did not move the card")
            if offset * (self._fall.pip[0] - self._column) < 0:
                return

    def find_wall(self) -> tuple[int, int]:
        """Returns the card's column at the left wall, and how far one press moves it."""
        distance = 0
        for _ in range(CHUTE_WIDTH - 1):
            if not (moved := self._press(LEFT)):
                break
            distance = moved
        wall = self._column
        if not (distance := distance or self._press(RIGHT)):
            raise self._machine.keys_ignored("the arrows did not move the card")
        return wall, distance

    def drop(self) -> int:
        """Drop the card and wait for the next. Returns the row of the dropped card's top."""
        fall, machine = self._fall, self._machine
        pip_down, height = fall.pip[1] - fall.entry_top, fall.size[1]
        low_rows = rectangle(0, fall.floor_top - height - 2 + pip_down, COLUMNS, 2 * height + 2)
        machine.step(DOWN)
        for frame in machine.watch(ROWS * fall.step_ticks // fall.step + _LONGEST_STILLNESS // 4):
            new = self._new_pips(frame)
            landed = new & low_rows & ~self._entry_rows
            if landed.any() and new[fall.pip[1]].any():
                self._meet_new_card()
                return bounds(landed)[1] - pip_down
        raise RunFailed("no card came after the one that was dropped")

    def _meet_new_card(self) -> None:
        machine = self._machine
        self._without_card = np.where(self._entry_rows, self._without_card, machine.frame.cells)
        # A program may throw away the keys that are pressed while it announces a card.
        for frame in machine.watch(self._fall.step_ticks):
            if not frame.divisor:
                break
        # In any one frame the card may be half drawn.
        pips = max((np.argwhere(self._new_pips(frame)) for frame in machine.film[-2:]), key=len)
        if not len(pips):
            raise RunFailed("no second card appeared")
        self._column, self._pips = int(pips[0, 1]), len(pips)

    def _new_pips(self, frame: Frame) -> Mask:
        fall = self._fall
        rows = rectangle(0, fall.entry_top, COLUMNS, fall.floor_top + fall.size[1] - fall.entry_top)
        changed: Mask = frame.cells & 0xFF != self._without_card & 0xFF
        return is_pip(frame.cells) & changed & rows

    def _press(self, key: str) -> int:
        """Returns how far the card moved. Some programs read only one key at each step."""
        self._machine.step(key)
        for frame in self._machine.watch(self._fall.step_ticks + 4):
            pips = np.argwhere(self._new_pips(frame))
            if len(pips) == self._pips and (column := int(pips[0, 1])) != self._column:
                distance, self._column = abs(column - self._column), column
                return distance
        return 0
