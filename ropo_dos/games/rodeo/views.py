"""What each scene shows, as frozen values. A skin draws a view, and needs nothing else."""

from enum import Enum, auto
from typing import NamedTuple

from ropo_dos.games.rodeo.model.coach import Placing
from ropo_dos.games.rodeo.model.game import Blast, Payout, Place
from ropo_dos.games.rodeo.model.laid import Laid
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import Dealer, Rules
from ropo_dos.pc.program import Choice
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import Category
from ropo_dos.ui.boxes import Box

CHEER_TICKS = 91  # For five seconds after a game, the picture may still change.


class MonitorView(NamedTuple):
    notices: tuple[str, ...]
    hint: bool  # The screen says how old scores are brought in.


class TitleView(NamedTuple):
    page: bytes | None  # This is the player's own, in place of ours.
    bright_paper: bool


class Button(NamedTuple):
    label: str
    box: Box
    chosen: bool  # Enter would press it.

    @property
    def text(self) -> str:
        return f"► {self.label} ◄" if self.chosen else f"[ {self.label} ]"


class MenuView(NamedTuple):
    """An answer is the key that gives it."""

    registered: bool
    daily: bool
    question_count: int
    answers: tuple[str, ...]  # These have been given so far.
    last_answers: tuple[str, ...]  # These were given for the last game, if there was one.
    buttons: tuple[Button, ...]  # These answer the present question.
    advice: str
    password: str | None  # This has been typed, if the password is being asked for.
    remark: str
    arrows_used: bool


class Pause(Enum):
    ASKED = auto()
    AUTOPAUSE = auto()


class Summary(NamedTuple):
    """What live play adds to the game-over panel."""

    par: int | None  # It is None while it is being worked out.
    verdict: str  # This says how the score stands in the records.
    is_best: bool
    daily: str  # This names a daily in place of its mode.
    choices: tuple[Choice, ...]


class TableView(NamedTuple):
    chutes: int
    dealer: Dealer
    rules: Rules
    mode: Mode
    status: str  # This says how far a mode other than the classic one has come.
    score: int
    dealt: int
    hands: int
    best_hand: Category | None
    time: str  # This has the minutes and seconds, once the game is over.
    last_paid: Payout | None
    entries: tuple[Entry, ...]

    resting: tuple[Laid, ...]  # These cards are in the game.
    laid: tuple[Laid, ...]  # These are the same, with a row that has just been paid put back.
    falling: Laid | None  # At game over, this is the card that the player abandoned.
    place: Place  # The latest card is here.
    dealt_to: int  # That card appeared in this chute.
    paid: Payout | None  # These two say what it did, until the next card is dealt.
    blast: Blast | None
    age: int  # It paid, blasted or ended the game so many ticks ago. CHEER_TICKS caps the last.
    pause: Pause | None
    over: bool
    completed: bool  # The game has ended with the last card of a roundup.
    summary: Summary | None

    landing: Place | None  # These four are the aids.
    upcoming: Card | None
    advice: Placing | None
    four_colours: bool

    sound: bool
    help: bool
    autopause: bool | None  # The shareware edition has no such switch.

    @property
    def tallest(self) -> int:
        """The number of cards in the tallest pile."""
        return max((laid.place.level + 1 for laid in self.resting), default=0)


class NameView(NamedTuple):
    table: TableView  # It is as the game ended, and its ledger does not have the score yet.
    place: int  # It counts from 0.
    name: str
    remembered: bool  # The name is the last one signed, and typing replaces it.


class LedgerView(NamedTuple):
    table: TableView  # It is as the game ended.
    newest: int | None  # The game took this place, which counts from 0.
    notices: tuple[str, ...]


SceneView = MonitorView | TitleView | MenuView | TableView | NameView | LedgerView
