"""All that a run starts from, and how a demo's headers carry it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ropo_dos.engine.demo import TICKS, Header
from ropo_dos.games.rodeo.messages import (
    AnswersGiven,
    LedgerChanged,
    ModeChosen,
    NameGiven,
    Setup,
    TitleChanged,
    read_change,
    read_entry,
)
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.modes import Daily, Mode
from ropo_dos.games.rodeo.model.rules import LIMITS, Dealer, Rules
from ropo_dos.pc.events import Message, SettingChanged
from ropo_dos.pc.screen import Screen
from ropo_dos.poker.cards import Card, parse_cards
from ropo_dos.support.errors import RopoError, errors_at, whole_number

SHAREWARE, REGISTERED = EDITIONS = ("shareware", "registered")
# A demo without this header is from before the menu took arrows and clicks, and must be migrated.
CURRENT_CONTROLS = Header("menu", "pointing")


@dataclass
class RodeoStart:
    registered: bool = False
    rules: Rules = field(default_factory=Rules)
    entries: list[Entry] = field(default_factory=list)
    hint: bool = False  # whether to say how old scores are brought in
    title: Screen | None = None  # the player's own, in place of ours
    deck: list[Card] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)  # of the first cards, under ANY_COLUMN
    drawn: int = 0  # cards that earlier games took from the shoe
    mode: Mode = Mode.CLASSIC
    daily: Daily | None = None
    name: str = ""  # the last that was signed, in this run or an earlier one
    answers: Setup | None = None  # the last that the player gave to the menu, likewise

    def headers(self) -> list[Header]:
        rules = self.rules
        headers = [
            Header("edition", REGISTERED if self.registered else SHAREWARE),
            Header("rows", str(rules.rows)),
            Header("column", str(rules.column)),
            Header("pace", " ".join(str(rules.pace(dealer)) for dealer in Dealer)),
        ]
        for name in ("after_stop", "after_pay", "slide", "rotation"):
            if vars(rules)[name] != vars(Rules())[name]:
                headers.append(Header(name, str(vars(rules)[name])))
        if self.mode is not Mode.CLASSIC:
            headers.append(Header(*ModeChosen(self.mode, self.daily).spelled()))
        if self.drawn:
            headers.append(Header("drawn", str(self.drawn)))
        for entry in self.entries:
            headers.append(Header("ledger", f"{entry.score} {entry.name}"))
            if entry != Entry(entry.name, entry.score):
                headers.append(Header("played", f"{entry.chutes} {entry.dealer}"))
        if self.hint:
            headers.append(Header("hint", "import"))
        if self.name:
            headers.append(Header(*NameGiven(self.name).spelled()))
        if self.answers:
            headers.append(Header(*AnswersGiven(self.answers).spelled()))
        headers.append(CURRENT_CONTROLS)
        if self.title:
            headers.append(Header(*TitleChanged(self.title).spelled()))
        return headers

    def apply(self, message: Message) -> None:
        match message:
            case SettingChanged(name, value):
                self.rules = self.rules.changed(name, str(value))
            case LedgerChanged(entries):
                self.entries = list(entries)
            case TitleChanged(page):
                self.title = page
            case ModeChosen(mode, daily):
                self.mode, self.daily = mode, daily
            case NameGiven(name):
                self.name = name
            case AnswersGiven(setup):
                self.answers = setup

    def _read(self, header: Header) -> None:
        if header.name == "edition":
            if header.value.lower() not in EDITIONS:
                raise RopoError(f"the edition is {' or '.join(EDITIONS)}")
            self.registered = header.value.lower() == REGISTERED
        elif header.name == "deck":
            self.deck += parse_cards(header.value, jokers=True)
        elif header.name == "columns":
            words = header.value.split()
            self.columns += [whole_number(word, LIMITS["column"], "a column") for word in words]
        elif header.name == "drawn":
            self.drawn = whole_number(header.value, TICKS, "drawn")
        elif header.name == "pace":
            if len(paces := header.value.split()) != len(Dealer):
                raise RopoError("pace takes three numbers: Grandma's, Luke's and Buck's")
            for dealer, pace in zip(Dealer, paces, strict=True):
                self.rules = self.rules.changed(dealer.name.lower(), pace)
        elif header.name == "ledger":
            score, *name = header.text.split(maxsplit=1) or [""]
            self.entries.append(read_entry("".join(name), score, "- -"))
        elif header.name == "played" and self.entries:
            last = self.entries.pop()
            self.entries.append(read_entry(last.name, str(last.score), header.value))
        elif header.name == "name":  # A `#` in a name begins no comment.
            self.apply(read_change(header))
        elif header.name == "hint":
            self.hint = True
        elif header.name not in (CURRENT_CONTROLS.name, "adapter"):
            self.apply(read_change(Header(header.name, header.value)))


def read_start(headers: Iterable[Header]) -> RodeoStart:
    start = RodeoStart()
    for header in headers:
        with errors_at(header.where):
            start._read(header)
    start.entries = ledger.best(start.entries)
    return start
