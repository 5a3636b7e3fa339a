"""What the scenes share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

from ropo_dos.games.rodeo import ledger, sounds
from ropo_dos.games.rodeo.aids import Aids
from ropo_dos.games.rodeo.game import Game
from ropo_dos.games.rodeo.ledger import Entry
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.modes import Mode
from ropo_dos.games.rodeo.rules import Dealer, Rules
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.games.rodeo.theme import Theme
from ropo_dos.pc.events import Click, Key
from ropo_dos.pc.program import Prompt
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.speaker import Speaker
from ropo_dos.poker.shoe import Shoe


class SceneName(Enum):
    """How a scene names the next one. Nothing leads back to the monitor test, which comes first."""

    TITLE = auto()
    MENU = auto()
    TABLE = auto()
    NAME_ENTRY = auto()
    LEGENDS = auto()


class Store(Protocol):
    def add(self, entry: Entry) -> None: ...

    def register(self) -> None: ...


@dataclass
class Shared:
    """What lasts from scene to scene."""

    start: RodeoStart
    shoe: Shoe
    store: Store | None  # a demo has none, and so saves nothing
    speaker: Speaker = field(default_factory=Speaker)
    mono: bool = False
    game: Game | None = None  # the latest
    newest: Entry | None = None  # the latest game's entry, if it made the ledger
    notices: list[str] = field(default_factory=list)  # trouble with the player's files
    finished: bool = False
    aids: Callable[[], Aids] = Aids  # those that are on just now
    look: Callable[[], Look | None] = lambda: None  # the one that is chosen just now

    def begin_game(self, chutes: int, dealer: Dealer, jokers: bool) -> SceneName:
        """Returns the scene that plays it."""
        start, self.newest = self.start, None
        if daily := start.daily:
            shoe = Shoe(daily.seed)
            self.game = Game(Rules(), daily.chutes, daily.dealer, False, shoe, start.mode)
        else:
            rules, columns = start.rules, start.columns
            self.game = Game(rules, chutes, dealer, jokers, self.shoe, start.mode, columns)
        return SceneName.TABLE

    def makes_ledger(self, game: Game) -> bool:
        place = ledger.place_for(self.start.entries, game.score)
        return game.mode is Mode.CLASSIC and place is not None

    def play(self, cue: str) -> None:
        """Play the look's tune for a cue, or else ours. An empty one lets the last tune ring."""
        look = self.look()
        if tune := (look.tunes if look else {}).get(cue, sounds.TUNES[cue]):
            self.speaker.play(tune)

    def sign_ledger(self, game: Game, name: str) -> None:
        score, chutes = min(game.score, ledger.SCORES[-1]), str(len(game.chutes))
        self.newest = Entry(ledger.fit_name(name), score, chutes, game.dealer.name[0])
        self.start.entries = ledger.best([*self.start.entries, self.newest])
        if self.store:
            self.store.add(self.newest)


class Scene(ABC):
    """Its state is in public attributes, which `draw` only reads."""

    def __init__(self, shared: Shared) -> None:
        self.shared = shared
        self.following: SceneName | None = None  # a key or a tick sets this to leave the scene

    @property
    @abstractmethod
    def prompt(self) -> Prompt: ...

    @abstractmethod
    def press(self, key: Key) -> None: ...

    @abstractmethod
    def draw(self, screen: Screen, theme: Theme, steady: bool) -> None: ...

    def tick(self) -> bool:
        """Whether the picture changed."""
        return False

    def click(self, click: Click) -> None:  # noqa: B027 - most scenes take no mouse
        pass

    def suspend(self) -> None:  # noqa: B027 - most scenes have nothing to pause
        pass

    def close(self) -> None:  # noqa: B027 - most scenes have nothing to save
        pass
