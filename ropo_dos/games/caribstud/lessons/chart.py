"""Draws a bankroll, hand by hand, with the straight line of its expectation."""

import itertools
import math

from ropo_dos.games.caribstud.model.dealer_hands import Whole
from ropo_dos.games.caribstud.model.wording import dollars
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.screen import Screen

TOP, HEIGHT = 1, 13  # These count rows, and the axis lies below them.
_LEFT, _WIDTH = 11, 68
_ROUND_STEPS = (10, 15, 20, 25, 30, 40, 50, 75)  # Any power of ten may multiply these.
_DOTS = "∙."  # These mark the upper and the lower half of a cell.


def draw_chart(screen: Screen, theme: Theme, bankroll: Whole, hands: int, expected: float) -> None:
    """`bankroll` may stop short of `hands`. `expected` is the expectation after all of them."""
    start = int(bankroll[0])
    top, step = _scale(min(int(bankroll.min()), expected), max(int(bankroll.max()), expected))

    def depth(amount: float) -> float:
        """In rows from the top. A label's amount lies in the middle of its row."""
        return 0.5 + (top - amount) / step

    _axes(screen, theme, top, step, hands)
    for column in range(_WIDTH):
        first, last = hands * column // _WIDTH, hands * (column + 1) // _WIDTH
        dots = range(0)
        if first < len(bankroll) - 1:
            part = bankroll[first : last + 1]
            dots = range(int(2 * depth(part.max())), int(2 * depth(part.min())) + 1)
        for row in {each // 2 for each in dots}:
            block = " ▀▄█"[(2 * row in dots) + 2 * (2 * row + 1 in dots)]
            screen.put(_LEFT + column, TOP + row, block, theme.curve)
        row, half = divmod(int(2 * depth(start + (expected - start) * column / (_WIDTH - 1))), 2)
        covered = (2 * row in dots) + (2 * row + 1 in dots)
        if covered != 1:
            ink = theme.on_curve if covered else theme.gold
            screen.put(_LEFT + column, TOP + row, _DOTS[half], ink)


def _scale(low: float, high: float) -> tuple[int, int]:
    """The top row's amount and the step between rows: round amounts that take in both ends."""
    steps = (step * 10**power for power in itertools.count() for step in _ROUND_STEPS)
    step = next(s for s in steps if math.ceil(high / s) - math.floor(low / s) < HEIGHT)
    return math.ceil(high / step) * step, step


def _axes(screen: Screen, theme: Theme, top: int, step: int, hands: int) -> None:
    screen.fill(_LEFT - 1, TOP, 1, HEIGHT, theme.text, "│")
    for row in range(TOP, TOP + HEIGHT):
        amount = top - (row - TOP) * step
        if amount % (2 * step) == 0:
            screen.put(0, row, f"{dollars(amount):>{_LEFT - 1}}┤", theme.text)
        if not amount:
            screen.put(_LEFT, row, "─" * _WIDTH, theme.grid)
    screen.put(_LEFT - 1, TOP + HEIGHT, "└" + "─" * _WIDTH, theme.text)
    for quarter in range(1, 5):
        label = f" {hands * quarter // 4:,}{' hands┘' if quarter == 4 else '┴'}"
        screen.put(_LEFT + _WIDTH * quarter // 4 - len(label), TOP + HEIGHT, label, theme.text)
