"""Says in words what a comparison shows, and whether the look may become the default."""

from collections.abc import Iterator, Sequence
from enum import Enum
from statistics import median
from typing import NamedTuple

from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.model.rules import Dealer, Rules
from ropo_dos.original.learning.verify.comparison import Comparison, Ticks
from ropo_dos.pc.timer import TICK_HZ

# The scenes that are compared, each with the look's scene that draws it and its name in a report.
_SCENES = {
    "monitor": ("monitor", "the monitor test"),
    "title": ("title", "the title"),
    "menu": ("menu", "the menu"),
    "table": ("table", "the table"),
    "help": ("table", "the help"),
    "paid": ("paid", "the announcement of a hand"),
    "paused": ("paused", "the pause"),
    "over": ("over", "the end of a game"),
    "name": ("name", "the name prompt"),
    "ledger": ("ledger", "the ledger"),
}
_FEWEST_ROWS = 2  # So many must have paid, and so many not, to show that both pay alike.
_CLOSE_TICKS = 2


class Outcome(Enum):
    SAME = "same"
    DIFFERS = "differs"
    FAILS = "fails"  # The look does not become the default.


class Finding(NamedTuple):
    subject: str
    outcome: Outcome
    words: str


def findings(look: Look, found: Comparison) -> list[Finding]:
    rules = look.rules or Rules()
    return [
        *_stalls(found),
        _cards(found),
        _score(found),
        _depth(found, rules),
        *(_pace(dealer, found.falls.get(dealer), rules) for dealer in Dealer),
        _wait("the wait after a card", found.waits[False]),
        _wait("the wait after a hand", found.waits[True]),
        *(_scene(scene, look, found) for scene in _SCENES),
        *(_tones(part, notes) for part, notes in found.tones.items()),
    ]


def not_learned(look: Look) -> list[str]:
    """The parts that will be done our way."""
    parts = [_lacking(scene, look) for scene in _SCENES if scene != "help"]
    return [*filter(None, parts), *([] if look.score_file else ["the layout of ROPO.DAT"])]


def _lacking(scene: str, look: Look) -> str:
    drawn_by, words = _SCENES[scene]
    designs = [look.colour, *([look.mono] if scene != "monitor" else [])]
    lacking = [design for design in designs if drawn_by not in design.scenes]
    if len(lacking) in (0, len(designs)):
        return words if lacking else ""
    return f"{words} in {'mono' if lacking[0].mono else 'colour'}"


def _stalls(found: Comparison) -> Iterator[Finding]:
    for trouble in dict.fromkeys(found.troubles):
        words = f"{found.troubles.count(trouble)} of {found.games} stalled: {trouble}"
        yield Finding("the fresh games", Outcome.FAILS, words)


def _cards(found: Comparison) -> Finding:
    count, wrong = len(found.cards), found.cards.count(False)
    if wrong or not count:
        words = f"some were not where your copy had them, at {wrong} of {count} deals"
        return Finding("the cards", Outcome.FAILS, words if count else "none could be compared")
    return Finding("the cards", Outcome.SAME, f"all where your copy had them, at {count} deals")


def _score(found: Comparison) -> Finding:
    count, wrong = len(found.scores), found.scores.count(False)
    rows = f"{found.paid_rows} rows that paid and {found.dead_rows} that did not"
    if wrong:
        words = f"your copy did not show ours, at {wrong} of {count} deals"
        return Finding("the score", Outcome.FAILS, words)
    if wrong := found.other_scores.count(False):
        words = f"in {wrong} of the test games, your copy did not pay what the manual says"
        return Finding("the score", Outcome.FAILS, words)
    if min(found.paid_rows, found.dead_rows) < _FEWEST_ROWS:
        return Finding("the score", Outcome.FAILS, f"{rows} are too few to tell")
    return Finding("the score", Outcome.SAME, f"at {count} deals, with {rows}")


def _depth(found: Comparison, rules: Rules) -> Finding:
    if not found.depths:
        return Finding("the depth", Outcome.FAILS, "no chute was filled, so it was not tested")
    if wrong := [cards for cards, ours_ended in found.depths if not ours_ended]:
        words = f"your copy ended with a pile of {wrong[0]}, and ours holds {rules.rows}"
        return Finding("the depth", Outcome.FAILS, words)
    return Finding("the depth", Outcome.SAME, f"both games end with a pile of {rules.rows}")


def _pace(dealer: Dealer, fall: Ticks | None, rules: Rules) -> Finding:
    subject = f"{dealer.name.title()}'s pace"
    if fall is None:
        return Finding(subject, Outcome.FAILS, "no whole fall was timed")
    # A pace is a whole number of ticks. The copy's first or last step may be unlike the rest, and
    # a delay loop that is measured at each start may differ by an eighth from one to the next.
    gap, rounding = abs(fall.theirs - fall.ours), rules.rows / 2 + _CLOSE_TICKS
    is_close = gap <= max(fall.theirs / 25, _CLOSE_TICKS)
    outcome = _graded(is_close, gap <= rounding + max(1.1 * rules.pace(dealer), fall.theirs / 8))
    theirs, ours = (f"{ticks / TICK_HZ:.1f} s" for ticks in fall)
    return Finding(subject, outcome, f"a whole fall takes {theirs} in your copy and {ours} in ours")


def _wait(subject: str, waits: Sequence[Ticks]) -> Finding:
    """The copy's wait may depend on the hand's tune or the pile's height, and ours does not."""
    if not waits:
        return Finding(subject, Outcome.FAILS, "it was not timed")
    theirs, ours = sorted(wait.theirs for wait in waits), median(wait.ours for wait in waits)
    is_close = abs(median(theirs) - ours) <= max(ours / 10, _CLOSE_TICKS)
    outcome = _graded(
        is_close, theirs[0] / 2 - _CLOSE_TICKS <= ours <= 1.5 * theirs[-1] + _CLOSE_TICKS
    )
    words = (
        f"usually {median(theirs) / TICK_HZ:.2f} s in your copy and {ours / TICK_HZ:.2f} s in ours"
    )
    return Finding(subject, outcome, words)


def _graded(is_close: bool, is_possible: bool) -> Outcome:
    return Outcome.SAME if is_close else Outcome.DIFFERS if is_possible else Outcome.FAILS


def _scene(scene: str, look: Look, found: Comparison) -> Finding:
    subject, (same, due) = _SCENES[scene][1], found.scenes().get(scene, (0, 0))
    if due and same == due:
        return Finding(subject, Outcome.SAME, f"in all {due} pictures")
    if lacking := _lacking(scene, look):
        outcome = Outcome.FAILS if scene == "table" else Outcome.DIFFERS
        return Finding(
            subject, outcome, f"not learned{lacking.removeprefix(subject)}, so it is ours"
        )
    wrong = [pair.wrong for pair in found.pairs if pair.scene == scene and pair.wrong]
    faults = [f"up to {max(wrong)} cells, in {len(wrong)} of {due} pictures"] if wrong else []
    faults += [f"not reached in {found.unreached[scene]} games"] * bool(found.unreached[scene])
    return Finding(subject, Outcome.DIFFERS, ", and ".join(faults) or "never seen, so not tested")


def _tones(part: str, notes: Sequence[bool]) -> Finding:
    subject = f"the tones of the {part}" if part != "play" else "the tones of play"
    if all(notes):
        return Finding(subject, Outcome.SAME, f"all {len(notes)} notes" if notes else "both silent")
    return Finding(subject, Outcome.DIFFERS, f"{notes.count(False)} of {len(notes)} notes")
