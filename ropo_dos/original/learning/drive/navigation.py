"""Finds the way through the copy's scenes, knowing only what the manual says about them."""

import contextlib
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ropo_dos.original.learning.drive.probe.machine import Machine, RunFailed
from ropo_dos.original.learning.frame import BLANK_FRAME, Frame
from ropo_dos.original.learning.observe.cells import is_blank, squeezed
from ropo_dos.original.learning.recording import Run
from ropo_dos.pc.events import BACKSPACE, ENTER, SPACE

# All times are in the copy's ticks, of which there are 18.2 in a second.
_GLANCE, _PATIENCE, _LONGEST_SCENE, _LONGEST_TUNE = 6, 30, 240, 550
_MOST_OPENING_KEYS = 5
_POKE = "z"  # This key means nothing to any scene, except that a name prompt echoes it.
_MOST_POKES = 24


class Route(NamedTuple):
    """What the first run found out about getting to the table."""

    opening: Sequence[Frame] = ()  # Later runs know these pages, and need not wait as long.
    enter: bool = False  # Answers at the menu need Enter.


def settle(
    machine: Machine,
    quiet: int = _GLANCE,
    limit: int = _LONGEST_SCENE // 3,
    known: Callable[[Frame, int], bool] = lambda frame, still: False,
) -> Frame:
    """Wait for `quiet` ticks of silence with nothing new, or until the page is `known`.

    `known` takes a frame, and the number of ticks for which the page has been still.
    A page that was seen before is not new, so an animation that repeats comes to an end too.
    """
    seen, still, silent = {machine.frame.cells.tobytes()}, 0, 0
    for frame in machine.watch(limit):
        page = frame.cells.tobytes()
        still = still + 1 if page in seen else 0
        silent = 0 if frame.tones else silent + 1
        seen.add(page)
        if min(still, silent) >= quiet or known(frame, still):
            break
    return machine.frame


def find_route(machine: Machine, run: Run) -> Route:
    """Go to the menu and try an answer. If Enter then changes something, it was awaited."""
    _pass_opening(machine, run, ())
    asked = settle(machine)
    machine.step("1")
    typed = settle(machine, 2 * _GLANCE)
    machine.step(ENTER)
    entered = settle(machine, 2 * _GLANCE)
    needs_enter = _changed_rows(typed, entered) > 0 and _changed_rows(asked, typed) <= 1
    return Route(run.opening, needs_enter)


def reach_table(machine: Machine, run: Run, route: Route) -> None:
    """Answer the menu's three questions, with sound on, and note the page at each."""
    _pass_opening(machine, run, route.opening)
    run.menus.append(settle(machine))
    for answer in (run.plan.chutes, run.plan.dealer.value):
        machine.step(str(answer))
        if route.enter:
            settle(machine, 2)
            machine.step(ENTER)
        run.menus.append(settle(machine, 2 * _GLANCE))
    machine.step("n")
    # Some programs that take the digits at once still want Enter here. At the table it is ignored.
    if all(_changed_rows(run.menus[-1], frame) <= 1 for frame in machine.watch(_GLANCE)):
        machine.step(ENTER)


def _pass_opening(machine: Machine, run: Run, expected: Sequence[Frame]) -> None:
    """Go on to the menu, and note the pages on the way: from the monitor test to the title."""
    plan, pages = run.plan, run.opening
    texts = [frame.lines for frame in expected]
    restless = [
        page
        for before, page in pairwise([BLANK_FRAME, *expected])
        if page.tick - before.tick > _LONGEST_SCENE - _PATIENCE
    ]

    def known(frame: Frame, still: int) -> bool:
        """A page that never stood still has something moving on it, and is known by the rest."""
        if any(np.mean(frame.cells & 0xFF != page.cells & 0xFF) < 0.02 for page in restless):
            return True
        return still >= _GLANCE and (frame.lines in texts or _is_menu(frame))

    def next_page() -> Frame:
        """Of a page that blinks by itself, take the phase that shows the most."""
        first = machine.frame.tick
        if known(last := settle(machine, _PATIENCE, _LONGEST_SCENE, known), _GLANCE):
            return last
        lately = machine.film[max(last.tick - _PATIENCE, first) + 1 :]
        return max(reversed(lately), key=lambda frame: np.sum(~is_blank(frame.cells)))

    for frame in machine.watch(_LONGEST_SCENE // 2):
        if "MONO" in squeezed(frame):
            break
    machine.exact = plan.timed
    pages.append(next_page())
    monitor_key = "m" if plan.mono else "c"
    for attempt in range(_MOST_OPENING_KEYS):
        if plan.hears_title and len(pages) > 1:
            _await_end_of_tune(machine)
        # Backspace does no harm if one too many reaches the menu.
        later_key = BACKSPACE if attempt < _MOST_OPENING_KEYS - 2 else SPACE
        machine.step(monitor_key if len(pages) == 1 else later_key)
        await_change(machine, _GLANCE)
        frame = next_page()
        if _is_menu(frame):
            return
        if not np.array_equal(frame.cells, pages[-1].cells):
            pages.append(frame)
    if not any(map(str.strip, machine.frame.lines)):
        raise RunFailed("the program shows nothing on the text screen")
    if len(pages) == 1:
        raise machine.keys_ignored("its first screen never changed")
    raise RunFailed("this is not Rodeo Poker: it never asked HOW MANY CHUTES")


def _await_end_of_tune(machine: Machine) -> None:
    for _ in range(_LONGEST_TUNE):
        if not any(frame.tones for frame in machine.film[-2 * _GLANCE :]):
            return
        machine.step()


def _is_menu(frame: Frame) -> bool:
    return bool(re.search("HOWMANYCHUTE|CHUTES1(TO)?4", squeezed(frame)))


def await_change(machine: Machine, patience: int) -> None:
    """Wait for a key's effect. Only silence counts, since a program may end its tune first."""
    before, silent = machine.frame, 0
    for frame in machine.watch(_LONGEST_SCENE):
        silent = 0 if frame.tones else silent + 1
        if silent > patience or not np.array_equal(frame.cells, before.cells):
            return


def _changed_rows(before: Frame, after: Frame) -> int:
    """How many rows have other characters, or have gained or lost the cursor."""
    rows = {row for row, line in enumerate(after.lines) if line != before.lines[row]}
    if before.cursor and after.cursor and before.cursor != after.cursor:
        rows |= {before.cursor[1], after.cursor[1]}
    return len(rows)


def pass_ending(machine: Machine, run: Run, scored: bool) -> None:
    """From the end of a game to the ledger, signing it if the program asks.

    The program may wait for a key or move on by itself, and may ask for the name on the ledger
    itself. So we keep pressing a key that only a name prompt would show.
    """
    unanswered = 0  # So many presses in a row have changed nothing.
    before = settle(machine, 3 * _GLANCE, _LONGEST_SCENE)
    for pokes in range(1, _MOST_POKES):
        machine.step(_POKE)
        after = settle(machine, _GLANCE + 2, _LONGEST_SCENE)
        if _pokes_shown(after) > _pokes_shown(before) and _changed_rows(before, after) == 1:
            run.prompts = _sign(machine, run.plan.name, pokes)
            before, scored, unanswered = machine.frame, False, 0
            continue
        unanswered = 0 if _changed_rows(before, after) else unanswered + 1
        if unanswered >= (5 if scored else 1) and re.search("LEDGER|LEGEND", squeezed(after)):
            run.ledger = after
            return
        if unanswered == 9:
            machine.step(ENTER)
        before = after


def quit_program(machine: Machine) -> None:
    """From the ledger, by the manual's key. A last page may wait for one more."""
    with contextlib.suppress(RunFailed):
        for key in ("q", SPACE):
            machine.step(key)
            for _ in range(_PATIENCE):
                machine.step()


def _pokes_shown(frame: Frame) -> int:
    return "".join(frame.lines).lower().count(_POKE)


def _sign(machine: Machine, name: str, pokes: int) -> list[tuple[str, Frame]]:
    for _ in range(pokes):
        machine.step(BACKSPACE)
    prompts = [("", settle(machine))]
    for length, letter in enumerate(name, 1):
        machine.step(letter)
        prompts.append((name[:length], settle(machine, 2)))
    machine.step(ENTER)
    settle(machine, 2 * _GLANCE, _LONGEST_SCENE)
    return prompts
