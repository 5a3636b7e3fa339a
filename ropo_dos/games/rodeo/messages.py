"""What the running game can be told apart from keys, and how a demo spells it."""

import base64
import contextlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ropo_dos.engine.demo import Header
from ropo_dos.games.rodeo.model import ledger, rules
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.modes import Daily, Mode
from ropo_dos.pc.events import Message, SettingChanged
from ropo_dos.pc.screen import Screen
from ropo_dos.support.errors import RopoError, whole_number

_BRIGHT = " bright"  # This follows a title whose blinking is turned off.


@dataclass(frozen=True)
class LedgerChanged(Message):
    entries: list[Entry]

    def spelled(self) -> tuple[str, str]:
        return "entries", json.dumps(self.entries)


@dataclass(frozen=True)
class TitleChanged(Message):
    page: Screen

    def spelled(self) -> tuple[str, str]:
        page = base64.b64encode(bytes(self.page)).decode()
        return "title", f"{page}{_BRIGHT}" if self.page.bright_paper else page


@dataclass(frozen=True)
class ModeChosen(Message):
    """It holds from the next game."""

    mode: Mode
    daily: Daily | None = None

    def spelled(self) -> tuple[str, str]:
        return ("daily", self.daily.day.isoformat()) if self.daily else ("mode", self.mode.value)


class Setup(NamedTuple):
    """The answers to the menu and to the monitor test."""

    chutes: int
    dealer: rules.Dealer
    jokers: bool = False
    sound: bool = True
    mono: bool = False

    def __str__(self) -> str:
        switches = " jokers" * self.jokers + " quiet" * (not self.sound) + " mono" * self.mono
        return f"{self.chutes} {self.dealer.name.lower()}{switches}"


@dataclass(frozen=True)
class AnswersGiven(Message):
    """The menu offers these again."""

    setup: Setup

    def spelled(self) -> tuple[str, str]:
        return "answers", str(self.setup)


@dataclass(frozen=True)
class NameGiven(Message):
    """The name prompt offers it again."""

    name: str

    def spelled(self) -> tuple[str, str]:
        return "name", self.name


@dataclass(frozen=True)
class BeginGame(Message):
    """A game begins at once, with the mode and the rules that are in force."""

    setup: Setup

    def spelled(self) -> tuple[str, str]:
        return "begin", str(self.setup)


@dataclass(frozen=True)
class Command(Message):
    """A message that is always spelt the same way. The constants below are all of them."""

    name: str
    word: str

    def spelled(self) -> tuple[str, str]:
        return self.name, self.word


COUNT_GAME = Command("game", "counted")  # The game on the table ends as it stands.
LEAVE_TABLE = Command("game", "left")  # The player leaves a game that is over, for the ledger.
PLAY_AGAIN = Command("game", "again")  # The player leaves it for another of the same kind.
SAVE_AND_LEAVE = Command("leave", "saved")  # The run ends, and its game is not counted.
SIGN_AND_LEAVE = Command("leave", "signed")  # The run ends, and the name at the prompt is signed.
# The menu comes up. A name at the prompt is signed, and any other open game waits.
PUT_ASIDE = Command("aside", "game")
# The next game does not go on with the cards that this one has still to come.
NEW_SHOE = Command("shoe", "new")


def read_message(line: Header) -> Message:
    """Reads any `set` line but `resume`, which takes a program to read."""
    command = Command(line.name, line.value)
    if command in (COUNT_GAME, LEAVE_TABLE, PLAY_AGAIN, SIGN_AND_LEAVE, NEW_SHOE):
        return command
    if line.name == "leave":
        return SAVE_AND_LEAVE
    if line.name == "aside":
        return PUT_ASIDE
    if line.name == "begin":
        return BeginGame(_read_setup(line))
    return read_change(line)


def _read_setup(line: Header) -> Setup:
    words = " ".join(line.value.lower().split())
    found = re.fullmatch(r"([1-4]) (grandma|luke|buck)( jokers)?( quiet)?( mono)?", words)
    if not found:
        raise RopoError(f"{line.name} takes chutes and a dealer, like `2 luke jokers quiet mono`")
    chutes, dealer, jokers, quiet, mono = found.groups()
    return Setup(int(chutes), rules.Dealer[dealer.upper()], bool(jokers), not quiet, bool(mono))


def read_change(line: Header) -> Message:
    """Reads what can be a header as well as a `set` line."""
    name, text, _ = line
    if name in vars(rules.Rules()):
        return SettingChanged(name, rules.rule_value(name, text))
    if name == "mode":
        with refusing(f"the mode is classic, stampede or roundup, not {line.value[:24]!r}"):
            return ModeChosen(Mode(line.value.lower()))
    if name == "daily":
        with refusing(f"daily takes a date like 1991-07-04, not {line.value[:24]!r}"):
            return ModeChosen(Mode.ROUNDUP, Daily(date.fromisoformat(line.value)))
    if name == "answers":
        return AnswersGiven(_read_setup(line))
    if name == "name":
        return NameGiven(ledger.fit_name(text))
    if name == "entries":
        with refusing("entries are a JSON list of [name, score, chutes, dealer]"):
            return LedgerChanged(ledger.best(map(entry_from_json, json.loads(text))))
    if name == "title":
        with refusing("a title is a page in base64"):
            page = Screen(base64.b64decode(text.removesuffix(_BRIGHT), validate=True))
        page.bright_paper = text.endswith(_BRIGHT)
        return TitleChanged(page)
    raise RopoError(f"Rodeo Poker has nothing called {name[:20]!r}")


@contextlib.contextmanager
def refusing(problem: str) -> Iterator[None]:
    """Turn a parser's own error into one that says what was expected."""
    try:
        yield
    except (ValueError, TypeError, RecursionError):
        raise RopoError(problem) from None


def entry_from_json(values: Iterable[object]) -> Entry:
    name, score, chutes, dealer = map(str, values)
    return read_entry(name, score, f"{chutes} {dealer}")


def read_entry(name: str, score: str, played: str) -> Entry:
    if not re.fullmatch(r"[1-4-] +[GLB-]", played):
        raise RopoError("played takes the chutes and the dealer's letter, like `4 B`")
    points = whole_number(score, ledger.SCORES, "a score")
    return Entry(ledger.fit_name(name), points, *played.split())
