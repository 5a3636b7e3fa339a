"""What lasts from scene to scene, and what the game says about its course."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.aids import Aids
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.messages import Setup
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.game import Game, Happening
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.modes import Mode
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.games.rodeo.views import Pause, Summary
from ropo_dos.pc.speaker import Speaker
from ropo_dos.poker.shoe import Shoe


class Preferences(NamedTuple):
    """How the game is shown, which never changes its result. F1 may change the answers."""

    look: Callable[[], Look | None] = lambda: None
    aids: Callable[[], Aids] = Aids
    mono: bool | None = None  # This overrules the answer to the monitor test.


@dataclass
class Table:
    """A game with its switches and its clock. This is all that resuming it takes."""

    game: Game
    registered: bool  # This is as it was when the game began.
    pause: Pause | None = None
    help: bool = False
    autopause: bool = False
    ticks_played: int = 0
    ticks_over: int = 0
    again: bool = False  # Another game follows as soon as this one's score is settled.


@dataclass(frozen=True)
class GameBegan:
    """A program with this seed and start deals the same game when it is given this setup."""

    table: Table
    seed: int
    start: RodeoStart
    setup: Setup


@dataclass(frozen=True)
class GameResumed:
    table: Table


@dataclass(frozen=True)
class GameEnded:
    table: Table


@dataclass(frozen=True)
class NameAsked:
    """The score has made the ledger, and the player has left the table to sign for it."""


@dataclass(frozen=True)
class ScoreSettled:
    """The ledger has been signed, or else the score has no place in it."""

    entry: Entry | None


@dataclass(frozen=True)
class GamePutAside:
    """The player has gone to the menu. A game whose score is not settled can be resumed."""


@dataclass(frozen=True)
class Registered:
    """The player has given the password."""


GameEvent = (
    GamePutAside | GameBegan | GameResumed | GameEnded | NameAsked | ScoreSettled | Registered
)


@dataclass
class RunState:
    seed: int
    start: RodeoStart
    preferences: Preferences
    speaker: Speaker = field(default_factory=Speaker)
    mono: bool = False
    table: Table | None = None  # It has the latest game.
    newest: Entry | None = None  # The latest game made this entry, if it made the ledger.
    notices: list[str] = field(default_factory=list)  # They tell of trouble with files.
    summary: Summary | None = None  # Live play sets this while the game-over panel is up.
    said: list[GameEvent] = field(default_factory=list)
    finished: bool = False

    def __post_init__(self) -> None:
        self.shoe = Shoe(self.seed, self.start.deck).rewound(self.start.drawn)

    @property
    def last_setup(self) -> Setup | None:
        """What gives the last game again, even if an earlier run played it."""
        last = self.start.answers
        if self.table:
            game = self.table.game
            last = last or Setup(game.chute_count, game.dealer, game.jokers)
            last = last._replace(sound=self.speaker.on)
        return last and last._replace(jokers=last.jokers and self.start.registered, mono=self.mono)

    def begin_game(self, setup: Setup) -> None:
        """A daily has its own cards, rules, chutes and dealer, whatever is asked for."""
        seed, shoe, start = self.seed, self.shoe, replace(self.start, drawn=self.shoe.drawn)
        if daily := start.daily:
            seed, shoe = daily.seed, Shoe(daily.seed)
            start = replace(start, rules=Rules(), drawn=0, deck=[], columns=[])
            setup = setup._replace(chutes=daily.chutes, dealer=daily.dealer, jokers=False)
        game = Game(
            start.rules, setup.chutes, setup.dealer, setup.jokers, shoe, start.mode, start.columns
        )
        self.table, self.newest = Table(game, start.registered), None
        self.said.append(GameBegan(self.table, seed, start, setup))
        self.play(sounds.START)

    def makes_ledger(self, game: Game) -> bool:
        place = ledger.place_for(self.start.entries, game.score)
        return game.mode is Mode.CLASSIC and place is not None

    def sign_ledger(self, game: Game, name: str) -> None:
        score, chutes = min(game.score, ledger.SCORES[-1]), str(game.chute_count)
        self.newest = Entry(ledger.fit_name(name), score, chutes, game.dealer.name[0])
        self.start.entries = ledger.best([*self.start.entries, self.newest])
        self.said.append(ScoreSettled(self.newest))

    def play(self, cue: str) -> None:
        """Play the look's tune for a cue, or else ours. An empty one lets the last tune ring."""
        look = self.preferences.look()
        tunes = look.tunes if look else {}
        if cue == sounds.QUIT and cue not in tunes:
            cue = Happening.OVER
        if tune := tunes.get(cue, sounds.TUNES[cue]):
            self.speaker.play(tune)
