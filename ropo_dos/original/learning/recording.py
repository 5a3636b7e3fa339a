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
    MENU = "menu"  # to see the pages before the table
    SURVEY = "survey"  # to find the cards and the chutes
    SIGNING = "signing"  # to see cards and hands, and what is written to an empty ledger
    TOUR = "tour"  # to see the table's switches, and the copy's own ledger
    TIMING = "timing"  # to time a falling card
    RANKING = "ranking"  # to sign among entries that we wrote
    HIGH_SCORES = "high scores"  # to see how large a score the file holds
    CHECK = "check"  # to test the look. Nothing is learned from it.


@dataclass(frozen=True)
class Plan:
    """What one run of the copy is to do."""

    purpose: Purpose
    chutes: int = 1
    dealer: Dealer = Dealer.GRANDMA
    mono: bool = False
    file: bytes | None = None  # the ROPO.DAT to start with, if any
    entries: tuple[Entry, ...] | None = ()  # what is in that file, or None if that is not known
    hears_title: bool = False  # No key is pressed until the title's tune has ended.
    timed: bool = False  # One card falls untouched.
    switches: bool = True  # Help, sound and pause are tried.
    play_ticks: int = 0  # how long to play for hands
    wish: str = ""  # the hand to try hardest for
    least_score: int = 0  # Play goes on for up to twice as long to reach this.
    topple: bool = False  # The game ends by filling a chute, and not by Esc.
    name: str = "Dusty"
    cycles: int = USUAL_CYCLES


@dataclass(frozen=True)
class PauseFrames:
    before: Frame
    during: Frame
    after: Frame
    card: int  # which one was falling, from 0


@dataclass
class Run:
    """One run of the copy: every frame, and which of them the player took for which scene."""

    plan: Plan
    film: list[Frame] = field(default_factory=list)  # by tick
    opening: list[Frame] = field(default_factory=list)  # from the monitor test to the title
    menus: list[Frame] = field(default_factory=list)  # at each question
    timed_until: int = 0  # the last tick at which the timed card was still untouched
    halted: tuple[int, Frame] | None = None  # the card and the help, if that stops the game
    pause: PauseFrames | None = None
    ended: int | None = None  # the last tick before the game was over
    toppled: bool = False  # It ended because a chute was full.
    prompts: list[tuple[str, Frame]] = field(default_factory=list)  # with the name typed so far
    ledger: Frame | None = None
    file_after: bytes | None = None
    trouble: str = ""  # why the run was cut short


@dataclass(frozen=True)
class Geometry:
    """Where the survey found the cards. It is all that is needed to follow a game."""

    chutes: Chutes
    entry_rise: int  # how many text rows above the floor's card a new one appears
    step_ticks: int  # between two steps of Grandma's cards

    @property
    def slack(self) -> int:
        """How far a card that was not surveyed may reach beyond the one that was."""
        return min(max(self.chutes.pitch[0] - self.chutes.card[0], 0), 1)


@dataclass
class Recording:
    about: list[str]  # which copy, DOSBox and system
    today: str  # as the copy saw it, like 1991-02-27
    original: bytes | None  # the copy's own ROPO.DAT
    geometry: Geometry | None = None
    runs: list[Run] = field(default_factory=list)
    failure: str = ""  # why playing stopped early
