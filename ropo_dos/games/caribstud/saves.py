"""The state as versioned JSON, for the save file and for a demo's headers."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, get_args, get_origin

from ropo_dos.engine.demo import Header
from ropo_dos.games.caribstud.model.rules import BET_ANTES, JACKPOT_FLOOR
from ropo_dos.games.caribstud.model.state import COUNTS, Decision, Hand, State, Statistics
from ropo_dos.poker.cards import Card, check_one_deck, parse_cards
from ropo_dos.poker.hands import HAND_SIZE
from ropo_dos.support.errors import RopoError, errors_at, whole_number

if TYPE_CHECKING:
    from cattrs import Converter

VERSION = 2
CONTROLS = 3  # This is the version of the keys and buttons, which a demo states in a header.

_DOLLARS = range(10**12)  # A header takes less than a save, which leaves the save room to grow.
_ADDED_IN_VERSION_2 = {"quiz": False, "sort": False, "mistakes": [], "best_streak": 0}


@dataclass
class _Versioned:
    version: Annotated[int, COUNTS[1:]]


def to_json(state: State, indent: int | None = None) -> str:
    return json.dumps({"version": VERSION, **_converter().unstructure(state)}, indent=indent)


def is_newer(text: str) -> bool:
    try:
        return bool(json.loads(text)["version"] > VERSION)
    except (LookupError, ValueError, TypeError, RecursionError):
        return False


def from_json(text: str, even_if_newer: bool = False) -> State:
    from cattrs import BaseValidationError, transform_error

    try:
        saved = json.loads(text)
        version = _converter().structure(saved, _Versioned).version
        if version > VERSION and not even_if_newer:
            raise RopoError(f"it is from a newer release (version {version})")
        if version == 1:
            saved |= _ADDED_IN_VERSION_2
        state = _converter().structure(saved, State)
    except BaseValidationError as error:
        problem, _, path = transform_error(error, "", _problem)[0].rpartition(" @ ")
        raise RopoError(f"it is damaged ({path[1:] or 'it'} {problem})") from None
    except KeyError as error:
        raise RopoError(f"it is damaged ({error.args[0]} is missing)") from None
    except (ValueError, TypeError, RecursionError):
        raise RopoError("it is damaged") from None
    _check_covered(state)
    return state


@cache
def _converter() -> "Converter":
    from cattrs import Converter  # It is slow to import, and most commands read no save.

    converter = Converter()
    converter.register_structure_hook(bool, lambda value, _: bool(value))
    converter.register_structure_hook(int, lambda value, _: _number(value, COUNTS))
    converter.register_structure_hook_func(
        _has_range, lambda value, kind: _number(value, get_args(kind)[1])
    )
    converter.register_structure_hook(Card, lambda text, _: _cards(text, 1)[0])
    converter.register_structure_hook_func(_is_hand, lambda text, _: _cards(text, HAND_SIZE))
    converter.register_unstructure_hook(Card, str)
    converter.register_unstructure_hook_func(_is_hand, lambda cards: " ".join(map(str, cards)))
    for kind in (Hand, Decision, Statistics, State):
        structure = partial(_with_every_field, converter.get_structure_hook(kind))
        converter.register_structure_hook(kind, structure)
    return converter


def _with_every_field(structure: Callable[[Any, Any], Any], saved: Any, kind: Any) -> Any:
    """The fields' defaults are for a new player. A save that lacks a field is damaged."""
    for each in fields(kind):
        if each.name not in saved:
            raise KeyError(each.name)
    return structure(saved, kind)


def _has_range(kind: object) -> bool:
    return get_origin(kind) is Annotated


def _is_hand(kind: object) -> bool:
    return kind == tuple[Card, ...]


def _number(value: object, allowed: range) -> int:
    if type(value) is not int or value not in allowed:
        raise ValueError(f"cannot be {repr(value)[:20]}")
    return value


def _cards(text: str, count: int) -> tuple[Card, ...]:
    if len(cards := parse_cards(text)) != count:
        raise ValueError(f"has {len(cards)} cards, not {count}")
    return tuple(cards)


def _problem(error: BaseException, kind: type | None) -> str:
    """The words that follow the faulty key's path."""
    match error:
        case RopoError():
            return f"is wrong: {error}"
        case KeyError():
            return f"has no {error.args[0]}"
        case ValueError():
            return str(error)
    return "is of the wrong type"


def _check_covered(state: State) -> None:
    if state.hand and state.bankroll < BET_ANTES * state.ante:
        raise RopoError("the bankroll cannot cover the open hand's bet")


@dataclass
class Start:
    """All that a run starts from."""

    state: State = field(default_factory=State)
    deck: list[Card] = field(default_factory=list)

    def headers(self) -> list[Header]:
        return [Header("controls", str(CONTROLS)), Header("state", to_json(self.state))]


def read_start(headers: Iterable[Header]) -> Start:
    start = Start()
    for header in headers:
        with errors_at(header.where):
            state = start.state
            if header.name == "state":
                start.state = from_json(header.value)
            elif header.name == "bankroll":
                state.bankroll = state.buy_in = whole_number(header.value, _DOLLARS, "a bankroll")
                _check_covered(state)
            elif header.name == "jackpot":
                state.jackpot = whole_number(header.value, _DOLLARS[JACKPOT_FLOOR:], "a jackpot")
            elif header.name == "deck":
                start.deck += parse_cards(header.value)
                check_one_deck(start.deck)
            elif header.name != "controls":  # The migration has dealt with that one.
                refuse(header)
    return start


def refuse(line: Header) -> NoReturn:
    raise RopoError(f"CaribStud has nothing called {line.name[:20]!r}")
