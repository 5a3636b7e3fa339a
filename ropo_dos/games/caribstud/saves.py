"""The state as versioned JSON, for the save file and for a demo's headers."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, NoReturn

from ropo_dos._base import RopoError, errors_at, whole_number
from ropo_dos.engine.demo import Header
from ropo_dos.games.caribstud.model.rules import ANTES, BET_ANTES, JACKPOT_FLOOR
from ropo_dos.games.caribstud.model.state import (
    HAND_KINDS,
    MOST_MISTAKES,
    Decision,
    Hand,
    State,
    Statistics,
)
from ropo_dos.poker.cards import Card, check_one_deck, parse_cards
from ropo_dos.poker.hands import HAND_SIZE

VERSION = 2
# A demo's `controls` header says which keys, menu and pop-ups it was played with. Without one it
# has the first, which know nothing of the quiz, the lessons or sorting.
FIRST_CONTROLS, CONTROLS = 1, 2

_HEADER_LIMIT = 10**12  # the most that a header takes, which leaves a save room to grow
_COUNTS = range(10**18)
_ADDED_IN_VERSION_2 = {"quiz": False, "sort": False, "mistakes": [], "best_streak": 0}


def to_json(state: State, indent: int | None = None) -> str:
    fields = {"version": VERSION, **asdict(state)}
    if state.hand:
        fields["hand"] = {who: _spelled(cards) for who, cards in vars(state.hand).items()}
    fields["mistakes"] = [
        {"player": _spelled(player), "up": str(up), "bet": bet}
        for player, up, bet in state.mistakes
    ]
    return json.dumps(fields, indent=indent)


def is_newer(text: str) -> bool:
    try:
        return bool(json.loads(text)["version"] > VERSION)
    except (LookupError, ValueError, TypeError, RecursionError):
        return False


def from_json(text: str, even_if_newer: bool = False) -> State:
    try:
        fields = json.loads(text)
        if _number(fields, "version", _COUNTS[1:]) > VERSION and not even_if_newer:
            raise RopoError(f"it is from a newer release (version {fields['version']})")
        if fields["version"] == 1:
            fields |= _ADDED_IN_VERSION_2
        state = State(
            _number(fields, "bankroll", _COUNTS),
            _number(fields, "buy_in", range(-_COUNTS.stop, _COUNTS.stop)),
            _number(fields, "jackpot", _COUNTS[JACKPOT_FLOOR:]),
            _number(fields, "ante", ANTES),
            None if fields["hand"] is None else _hand(fields["hand"]),
            bool(fields["trainer"]),
            bool(fields["sound"]),
            _statistics(fields["statistics"]),
            bool(fields["quiz"]),
            bool(fields["sort"]),
            [_mistake(each) for each in fields["mistakes"]][:MOST_MISTAKES],
            _number(fields, "best_streak", _COUNTS),
        )
    except KeyError as error:
        raise RopoError(f"it is damaged ({error.args[0]} is missing)") from None
    except (ValueError, TypeError, RecursionError):
        raise RopoError("it is damaged") from None
    _check_covered(state)
    return state


def _spelled(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _number(fields: Any, name: str, allowed: range) -> int:
    value = fields[name]
    if type(value) is not int or value not in allowed:
        raise RopoError(f"it is damaged ({name} cannot be {repr(value)[:20]})")
    return value


def _hand(fields: Any) -> Hand:
    player, dealer = (tuple(parse_cards(fields[who])) for who in ("player", "dealer"))
    if not len(player) == len(dealer) == HAND_SIZE:
        raise RopoError("it is damaged (a hand is five cards)")
    check_one_deck(player + dealer)
    return Hand(player, dealer)


def _mistake(fields: Any) -> Decision:
    player, up = parse_cards(fields["player"]), parse_cards(fields["up"])
    if (len(player), len(up)) != (HAND_SIZE, 1):
        raise RopoError("it is damaged (a mistake is five cards and an up card)")
    check_one_deck(player + up)
    return Decision(tuple(player), up[0], bool(fields["bet"]))


def _statistics(fields: Any) -> Statistics:
    values: dict[str, Any] = {}
    for name, blank in vars(Statistics()).items():
        if isinstance(blank, dict):
            kinds = [kind for kind in HAND_KINDS if kind in fields[name]]
            values[name] = {kind: _number(fields[name], kind, _COUNTS) for kind in kinds}
        else:
            values[name] = _number(fields, name, _COUNTS)
    return Statistics(**values)


def _check_covered(state: State) -> None:
    if state.hand and state.bankroll < BET_ANTES * state.ante:
        raise RopoError("the bankroll cannot cover the open hand's bet")


@dataclass
class Start:
    """All that a run starts from."""

    state: State = field(default_factory=State)
    deck: list[Card] = field(default_factory=list)
    controls: int = CONTROLS

    def headers(self) -> list[Header]:
        return [Header("controls", str(self.controls)), Header("state", to_json(self.state))]


def read_start(headers: Iterable[Header]) -> Start:
    start = Start(controls=FIRST_CONTROLS)
    for header in headers:
        with errors_at(header.where):
            _read(start, header)
    return start


def _read(start: Start, header: Header) -> None:
    state = start.state
    if header.name == "state":
        start.state = from_json(header.value)
    elif header.name == "bankroll":
        state.bankroll = whole_number(header.value, range(_HEADER_LIMIT), "a bankroll")
        state.buy_in = state.bankroll
        _check_covered(state)
    elif header.name == "jackpot":
        state.jackpot = whole_number(header.value, range(JACKPOT_FLOOR, _HEADER_LIMIT), "a jackpot")
    elif header.name == "controls":
        known = range(FIRST_CONTROLS, CONTROLS + 1)
        start.controls = whole_number(header.value, known, "a version of the controls")
    elif header.name == "deck":
        start.deck += parse_cards(header.value)
        check_one_deck(start.deck)
    else:
        refuse(header)


def refuse(line: Header) -> NoReturn:
    raise RopoError(f"CaribStud has nothing called {line.name[:20]!r}")
