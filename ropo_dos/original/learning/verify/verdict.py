"""Says in words what a comparison shows, and whether the look may become the default."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import median
from typing import NamedTuple

from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.model.rules import Dealer, Rules
from ropo_dos.original.learning.verify.comparison import Comparison, Ticks
from ropo_dos.pc.timer import TICK_HZ

# The scenes that are compared, each with its name in a report.
_SCENES = {
    "monitor": "the monitor test",
    "title": "the title",
    "menu": "the menu",
    "table": "the table",
    "help": "the help",
    "paid": "the announcement of a hand",
    "paused": "the pause",
    "over": "the end of a game",
    "name": "the name prompt",
    "ledger": "the ledger",
}
_FEWEST_ROWS = 2  # So many must have paid, and so many not, to show that both pay alike.
_CLOSE_TICKS = 2


class Outcome(StrEnum):
    SAME = "same"
    DIFFERS = "differs"
    FAILS = "fails"  # The look does not become the default.


class Finding(NamedTuple):
    subject: str
    outcome: Outcome
    words: str


_Judged = tuple[Outcome, str]  # This is a finding without its subject.


def findings(look: Look, found: Comparison) -> list[Finding]:
    rules = look.rules or Rules()
    stalls = [
        Finding("the fresh games", Outcome.FAILS, f"{count} of {found.games} stalled: {trouble}")
        for trouble, count in found.troubles.items()
    ]
    judged = {
        "the cards": _cards(found),
        "the score": _score(found),
        "the depth": _depth(found, rules),
        **{f"{dealer.name.title()}'s pace": _pace(dealer, found, rules) for dealer in Dealer},
        "the wait after a card": _wait(found.waits[False]),
        "the wait after a hand": _wait(found.waits[True]),
        **{subject: _scene(scene, look, found) for scene, subject in _SCENES.items()},
        **{f"the tones of {part}": _tones(notes) for part, notes in found.tones.items()},
    }
    return stalls + [Finding(subject, *judgement) for subject, judgement in judged.items()]


def not_learned(look: Look) -> list[str]:
    """The parts that will be done our way."""
    parts = [_lacking(scene, look) for scene in _SCENES if scene != "help"]
    return [*filter(None, parts), *([] if look.score_file else ["the layout of ROPO.DAT"])]


def _lacking(scene: str, look: Look) -> str:
    drawn_by, words = "table" if scene == "help" else scene, _SCENES[scene]
    designs = [look.colour, *([look.mono] if scene != "monitor" else [])]
    lacking = [design for design in designs if drawn_by not in design.scenes]
    if len(lacking) in (0, len(designs)):
        return words if lacking else ""
    return f"{words} in {'mono' if lacking[0].mono else 'colour'}"


def _cards(found: Comparison) -> _Judged:
    count, wrong = len(found.cards), found.cards.count(False)
    if not count:
        return Outcome.FAILS, "none could be compared"
    if wrong:
        return Outcome.FAILS, f"some were not where your copy had them, at {wrong} of {count} deals"
    return Outcome.SAME, f"all where your copy had them, at {count} deals"


def _score(found: Comparison) -> _Judged:
    count = len(found.scores)
    rows = f"{found.paid_rows} rows that paid and {found.dead_rows} that did not"
    if wrong := found.scores.count(False):
        return Outcome.FAILS, f"your copy did not show ours, at {wrong} of {count} deals"
    if wrong := found.other_scores.count(False):
        words = f"in {wrong} of the test games, your copy did not pay what the manual says"
        return Outcome.FAILS, words
    if min(found.paid_rows, found.dead_rows) < _FEWEST_ROWS:
        return Outcome.FAILS, f"{rows} are too few to tell"
    return Outcome.SAME, f"at {count} deals, with {rows}"


def _depth(found: Comparison, rules: Rules) -> _Judged:
    if not found.depths:
        return Outcome.FAILS, "no chute was filled, so it was not tested"
    if wrong := [cards for cards, ours_ended in found.depths if not ours_ended]:
        words = f"your copy ended with a pile of {wrong[0]}, and ours holds {rules.rows}"
        return Outcome.FAILS, words
    return Outcome.SAME, f"both games end with a pile of {rules.rows}"


def _pace(dealer: Dealer, found: Comparison, rules: Rules) -> _Judged:
    if dealer not in found.falls:
        return Outcome.FAILS, "no whole fall was timed"
    theirs, ours = found.falls[dealer]
    # A pace is a whole number of ticks. The copy's first or last step may be unlike the rest, and
    # a delay loop that is measured at each start may differ by an eighth from one to the next.
    gap, rounding = abs(theirs - ours), rules.rows / 2 + _CLOSE_TICKS
    is_close = gap <= max(theirs / 25, _CLOSE_TICKS)
    is_possible = gap <= rounding + max(1.1 * rules.pace(dealer), theirs / 8)
    return _graded(is_close, is_possible), f"a whole fall takes {_seconds(theirs, ours, 1)}"


def _wait(waits: Sequence[Ticks]) -> _Judged:
    """The copy's wait may depend on the hand's tune or the pile's height, and ours does not."""
    if not waits:
        return Outcome.FAILS, "it was not timed"
    theirs, ours = sorted(wait.theirs for wait in waits), median(wait.ours for wait in waits)
    is_close = abs(median(theirs) - ours) <= max(ours / 10, _CLOSE_TICKS)
    is_possible = theirs[0] / 2 - _CLOSE_TICKS <= ours <= 1.5 * theirs[-1] + _CLOSE_TICKS
    return _graded(is_close, is_possible), f"usually {_seconds(median(theirs), ours, 2)}"


def _graded(is_close: bool, is_possible: bool) -> Outcome:
    return Outcome.SAME if is_close else Outcome.DIFFERS if is_possible else Outcome.FAILS


def _seconds(theirs: float, ours: float, places: int) -> str:
    return f"{theirs / TICK_HZ:.{places}f} s in your copy and {ours / TICK_HZ:.{places}f} s in ours"


def _scene(scene: str, look: Look, found: Comparison) -> _Judged:
    same, due = found.scenes().get(scene, (0, 0))
    if due and same == due:
        return Outcome.SAME, f"in all {due} pictures"
    if lacking := _lacking(scene, look):
        outcome = Outcome.FAILS if scene == "table" else Outcome.DIFFERS
        return outcome, f"not learned{lacking.removeprefix(_SCENES[scene])}, so it is ours"
    wrong = [pair.wrong for pair in found.pairs if pair.scene == scene and pair.wrong]
    faults = [f"up to {max(wrong)} cells, in {len(wrong)} of {due} pictures"] if wrong else []
    if found.unreached[scene]:
        faults.append(f"not reached in {found.unreached[scene]} games")
    return Outcome.DIFFERS, ", and ".join(faults) or "never seen, so not tested"


def _tones(notes: Sequence[bool]) -> _Judged:
    if all(notes):
        return Outcome.SAME, f"all {len(notes)} notes" if notes else "both silent"
    return Outcome.DIFFERS, f"{notes.count(False)} of {len(notes)} notes"
