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
    hint: bool  # whether to say how old scores are brought in


class TitleView(NamedTuple):
    page: bytes | None  # the player's own, in place of ours
    bright_paper: bool


class Button(NamedTuple):
    label: str
    box: Box
    chosen: bool  # whether Enter would press it

    @property
    def text(self) -> str:
        return f"► {self.label} ◄" if self.chosen else f"[ {self.label} ]"


class MenuView(NamedTuple):
    """An answer is the key that gives it."""

    registered: bool
    daily: bool
    answers: tuple[str, ...]  # so far
    last_answers: tuple[str, ...]  # those of the last game, if there was one
    buttons: tuple[Button, ...]  # of the present question
    advice: str
    password: str | None  # what has been typed, while it is asked for
    remark: str
    arrows_used: bool


class Banner(Enum):
    """What the table announces. Only the first that applies is shown."""

    GAME_OVER = auto()
    AUTOPAUSE = auto()
    PAUSED = auto()
    PAID = auto()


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
    status: str  # how far a mode other than the classic one has come
    score: int
    dealt: int
    hands: int
    best_hand: Category | None
    time: str  # as minutes and seconds, once the game is over
    last_paid: Payout | None
    entries: tuple[Entry, ...]

    resting: tuple[Laid, ...]  # the cards that are in the game
    laid: tuple[Laid, ...]  # the same, with a row that has just been paid put back among them
    falling: Laid | None  # At game over, this is the card that the player abandoned.
    place: Place  # of the latest card
    dealt_to: int  # the chute in which that card appeared
    aftermath: Payout | Blast | None
    age: int  # ticks since the aftermath began or the game ended, up to CHEER_TICKS
    banner: Banner | None
    completed: bool  # whether the game has ended with the last card of a roundup
    summary: Summary | None

    landing: Place | None  # These four are the aids.
    upcoming: Card | None
    advice: Placing | None
    four_colours: bool

    sound: bool
    help: bool
    autopause: bool | None  # The shareware edition has no such switch.

    @property
    def over(self) -> bool:
        return self.banner is Banner.GAME_OVER

    @property
    def tallest(self) -> int:
        """The number of cards in the tallest pile."""
        return max((laid.place.level + 1 for laid in self.resting), default=0)


class NameView(NamedTuple):
    table: TableView  # as the game ended, with a ledger that does not have its score yet
    place: int  # from 0
    name: str
    remembered: bool = False  # The name is the last one signed, and typing replaces it.


class LedgerView(NamedTuple):
    table: TableView  # as the game ended
    newest: int | None  # the place that the game took, from 0
    notices: tuple[str, ...]


SceneView = MonitorView | TitleView | MenuView | TableView | NameView | LedgerView
