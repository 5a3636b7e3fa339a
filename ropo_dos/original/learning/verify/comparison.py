"""What was measured in the copy's fresh games and in ours."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.pc.screen import Screen


class Pair(NamedTuple):
    scene: str
    theirs: Screen
    ours: Screen
    wrong: int  # So many cells look different.


class Ticks(NamedTuple):
    theirs: int
    ours: int


@dataclass
class Comparison:
    games: int = 0
    troubles: Counter[str] = field(default_factory=Counter)  # These say why games stalled.
    pairs: list[Pair] = field(default_factory=list)
    unreached: Counter[str] = field(default_factory=Counter)  # Games never got to these scenes.
    # These two say, as each card appeared, whether both tables agreed.
    cards: list[bool] = field(default_factory=list)
    scores: list[bool] = field(default_factory=list)
    # A rare hand may come only in the games that were learned from, so their last scores count.
    other_scores: list[bool] = field(default_factory=list)
    paid_rows: int = 0
    dead_rows: int = 0
    # For each chute that was filled, the cards in the copy's pile and whether our game ended too.
    depths: list[tuple[int, bool]] = field(default_factory=list)
    falls: dict[Dealer, Ticks] = field(default_factory=dict)  # Each times an untouched card.
    # From a drop to the next card, by whether the drop made a hand.
    waits: dict[bool, list[Ticks]] = field(default_factory=lambda: {False: [], True: []})
    # For each part of a game, whether each note of either side has its like on the other.
    tones: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))

    def scenes(self) -> dict[str, tuple[int, int]]:
        """For each scene, the pictures that were the same and all that were due."""
        same = Counter(pair.scene for pair in self.pairs if not pair.wrong)
        due = Counter(pair.scene for pair in self.pairs) + self.unreached
        return {scene: (same[scene], count) for scene, count in due.items()}
