"""All that was seen of the owner's copy. A look is worked out from this alone."""

from dataclasses import dataclass, field
from enum import Enum

from ropo_dos.games.rodeo.look.model import Chutes
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.original.learning.frame import Frame

USUAL_CYCLES = 3000  # DOSBox gives a program of 1991 this speed unless it is told otherwise.
# The second card is the one that is timed, since a game may begin with a wait of its own.
TIMED_CARD = 1


class Purpose(Enum):
    MENU = "menu"  # It shows the pages before the table.
    SURVEY = "survey"  # It finds the cards and the chutes.
    SIGNING = "signing"  # It shows cards, hands, and what is written to an empty ledger.
    TOUR = "tour"  # It shows the table's switches, and the copy's own ledger.
    TIMING = "timing"  # It times a falling card.
    RANKING = "ranking"  # It signs among entries that we wrote.
    HIGH_SCORES = "high scores"  # It shows how large a score the file holds.
    CHECK = "check"  # It tests the look, so nothing is learned from it.


@dataclass(frozen=True)
class Plan:
    """What one run of the copy is to do."""

    purpose: Purpose
    chutes: int = 1
    dealer: Dealer = Dealer.GRANDMA
    mono: bool = False
    file: bytes | None = None  # The copy starts with this ROPO.DAT, or with none.
    entries: tuple[Entry, ...] | None = ()  # That file holds these. None means that nobody knows.
    hears_title: bool = False  # No key is pressed until the title's tune has ended.
    timed: bool = False  # One card falls untouched.
    switches: bool = True  # Help, sound and pause are tried.
    play_ticks: int = 0  # It plays for hands for so long.
    wish: str = ""  # It tries hardest for this hand.
    least_score: int = 0  # Play goes on for up to twice as long to reach this.
    topple: bool = False  # The game ends by filling a chute, and not by Esc.
    name: str = "Dusty"
    cycles: int = USUAL_CYCLES


@dataclass(frozen=True)
class PauseFrames:
    before: Frame
    during: Frame
    after: Frame
    card: int  # This card was falling. The first is 0.


@dataclass
class Run:
    """One run of the copy: every frame, and which of them the player took for which scene."""

    plan: Plan
    film: list[Frame] = field(default_factory=list)  # It has a frame for each tick.
    # These go from the monitor test to the title.
    opening: list[Frame] = field(default_factory=list)
    menus: list[Frame] = field(default_factory=list)  # Each question has one.
    timed_until: int = 0  # The timed card was untouched up to this tick.
    halted: tuple[int, Frame] | None = None  # If help stops the game, these are its card and page.
    pause: PauseFrames | None = None
    ended: int | None = None  # This is the last tick before the game was over.
    toppled: bool = False  # It ended because a chute was full.
    prompts: list[tuple[str, Frame]] = field(default_factory=list)  # Each has the name so far.
    ledger: Frame | None = None
    file_after: bytes | None = None
    trouble: str = ""  # It says why the run was cut short.


@dataclass(frozen=True)
class Geometry:
    """Where the survey found the cards. It is all that is needed to follow a game."""

    chutes: Chutes
    entry_rise: int  # A new card appears so many text rows above one on the floor.
    step_ticks: int  # So many pass between two steps of Grandma's cards.

    @property
    def slack(self) -> int:
        """How far a card that was not surveyed may reach beyond the one that was."""
        return min(max(self.chutes.pitch[0] - self.chutes.card[0], 0), 1)


@dataclass
class Recording:
    about: list[str]  # These lines name the copy, the DOSBox and the system.
    today: str  # The copy saw this date, which is written like 1991-02-27.
    original: bytes | None  # This is the copy's own ROPO.DAT.
    geometry: Geometry | None = None
    runs: list[Run] = field(default_factory=list)
    failure: str = ""  # It says why playing stopped early.
