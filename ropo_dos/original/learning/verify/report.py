"""What learning found and how the check went, as text to send, as JSON and as a picture."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from ropo_dos.games.rodeo.look import score_file
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.look.score_file import Part
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import ANY_COLUMN, DEALT, Dealer
from ropo_dos.original import diff
from ropo_dos.original.learning.observe.cells import cells_of
from ropo_dos.original.learning.verify import verdict
from ropo_dos.original.learning.verify.comparison import Comparison
from ropo_dos.original.learning.verify.verdict import Finding, Outcome
from ropo_dos.original.report import side_by_side
from ropo_dos.pc.raster import Pixels

TEXT_FILE, PICTURE_FILE = "report.txt", "worst.png"
_WORST_SHOWN = 4
_HEADINGS = {
    Outcome.SAME: "The same as your copy, in fresh games:",
    Outcome.DIFFERS: "Not the same:",
    Outcome.FAILS: "Wrong or untested, so this look is not confirmed:",
}


@dataclass
class LookReport:
    folder: Path
    look: Look
    about: list[str]  # These lines name the copy and the DOSBox.
    entries: list[Entry] = field(default_factory=list)  # The copy's own ledger has these.
    notes: list[str] = field(default_factory=list)
    comparison: Comparison = field(default_factory=Comparison)
    failure: str = ""  # It says why learning did not get as far as the check.

    @cached_property
    def findings(self) -> list[Finding]:
        if self.failure:
            return [Finding("learning", Outcome.FAILS, self.failure)]
        return verdict.findings(self.look, self.comparison)

    def subjects(self, outcome: Outcome) -> str:
        """What has this outcome, as a list in words."""
        return ", ".join(dict.fromkeys(f.subject for f in self.findings if f.outcome is outcome))

    @property
    def confirmed(self) -> bool:
        return not self.subjects(Outcome.FAILS)

    def as_json(self) -> dict[str, object]:
        rules, chutes, found = self.look.rules, self.look.chutes, self.comparison
        scenes = {name: _tally(*counts) for name, counts in found.scenes().items()}
        return {
            "look": str(self.folder),
            "confirmed": self.confirmed,
            "rows": rules and rules.rows,
            "column": rules and rules.column,
            "pace": rules and [rules.pace(dealer) for dealer in Dealer],
            "waits": rules and [rules.after_stop, rules.after_pay],
            "card": chutes and list(chutes.card),
            "entries": [{"name": entry.name, "score": entry.score} for entry in self.entries],
            "frames": {key: sum(one[key] for one in scenes.values()) for key in _tally(0, 0)},
            "scenes": scenes,
            "cards": _tally(sum(found.cards), len(found.cards)),
            "scores": _tally(sum(found.scores), len(found.scores)),
            "findings": [finding._asdict() for finding in self.findings],
            "not_learned": verdict.not_learned(self.look),
            "notes": self.notes,
        }

    def lines(self) -> list[str]:
        """The report has no names or paths in it, so that it can be sent to anyone."""
        paragraphs = [["Rodeo Poker look report", *self.about], self._learned(), self.notes]
        for outcome, heading in _HEADINGS.items():
            lines = [
                f"  {subject[0].upper()}{subject[1:]}: {words}."
                for subject, each, words in self.findings
                if each is outcome
            ]
            paragraphs.append(lines and [heading, *lines])
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines).split("\n")

    def _learned(self) -> list[str]:
        rules, chutes, lines = self.look.rules, self.look.chutes, []
        if rules:
            drop = f"slides down in {rules.slide} ticks" if rules.slide else "jumps"
            origin = "was dealt" if rules.rotation == DEALT else "landed"
            column = "any column" if rules.column == ANY_COLUMN else f"column {rules.column}"
            paces = f"{rules.grandma}, {rules.luke} and {rules.buck}"
            lines += [
                f"Chutes    {rules.rows} rows deep, and cards enter in {column}",
                f"Pace      {paces} ticks to fall a card's height",
                f"Waits     {rules.after_stop} ticks after a stop, {rules.after_pay} after a hand",
                f"Moves     a dropped card {drop}; the next goes right of where it {origin}",
            ]
        if chutes:
            lines.append(f"Cards     {chutes.card[0]}x{chutes.card[1]}")
        if file := self.look.score_file:
            records = (", ".join(map(_described, block.parts)) for block in file.blocks)
            lines.append(f"ROPO.DAT  each entry has {'; then each has '.join(records)}")
        elif lines:
            lines.append("ROPO.DAT  its layout was not learned, so `ropo export` cannot write one")
        return lines

    def picture(self) -> Pixels | None:
        """The worst pair of each of the worst scenes. Of equally good ones, the table leads."""
        # Of equally good pairs, the busiest is the most worth looking at.
        pairs = sorted(
            self.comparison.pairs, key=lambda p: (p.wrong, len(np.unique(cells_of(p.ours))))
        )
        worst = {pair.scene: pair for pair in pairs}
        ranked = sorted(worst.values(), key=lambda pair: (-pair.wrong, pair.scene != "table"))
        rows = []
        for pair in ranked[:_WORST_SHOWN]:
            theirs = diff.Specimen(f"your copy: {pair.scene}", pair.theirs)
            ours = diff.Specimen(f"ours: {pair.scene}", pair.ours)
            rows.append(side_by_side(theirs, ours, diff.compare(theirs, ours).differences))
        return np.concatenate(rows) if rows else None


def _described(part: Part) -> str:
    size = f"{part.size} byte{'s' if part.size > 1 else ''}" if part.size else "any length"
    return f"{part.holds} ({part.form + ', ' if part.holds == score_file.SCORE else ''}{size})"


def _tally(same: int, compared: int) -> dict[str, int]:
    return {"compared": compared, "same": same}
