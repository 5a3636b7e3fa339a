"""All that a run starts from, and how a demo's headers carry it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ropo_dos.engine.demo import TICKS, Header
from ropo_dos.games.rodeo import messages
from ropo_dos.games.rodeo.messages import Setup, read_change, read_entry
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
    hint: bool = False  # The monitor test says how old scores are brought in.
    title: Screen | None = None  # This is the player's own, in place of ours.
    deck: list[Card] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)  # Under ANY_COLUMN, the first cards use these.
    drawn: int = 0  # Earlier games took so many cards from the shoe.
    mode: Mode = Mode.CLASSIC
    daily: Daily | None = None
    name: str = ""  # This was the last to be signed, in this run or an earlier one.
    answers: Setup | None = None  # Likewise, these were the last to be given to the menu.

    def headers(self) -> list[Header]:
        rules = vars(self.rules)
        lines = [
            ("edition", REGISTERED if self.registered else SHAREWARE),
            ("rows", rules["rows"]),
            ("column", rules["column"]),
            ("pace", "{grandma} {luke} {buck}".format(**rules)),
        ]
        for name in ("after_stop", "after_pay", "slide", "rotation"):
            if rules[name] != getattr(Rules, name):
                lines.append((name, rules[name]))
        if self.mode is not Mode.CLASSIC:
            lines.append(messages.ModeChosen(self.mode, self.daily).spelled())
        if self.drawn:
            lines.append(("drawn", self.drawn))
        for entry in self.entries:
            lines.append(("ledger", f"{entry.score} {entry.name}"))
            if entry != Entry(entry.name, entry.score):
                lines.append(("played", f"{entry.chutes} {entry.dealer}"))
        if self.hint:
            lines.append(("hint", "import"))
        if self.name:
            lines.append(("name", self.name))
        if self.answers:
            lines.append(("answers", self.answers))
        lines.append(CURRENT_CONTROLS[:2])
        if self.title:
            lines.append(messages.TitleChanged(self.title).spelled())
        return [Header(name, str(value)) for name, value in lines]

    def apply(self, message: Message) -> None:
        match message:
            case SettingChanged(name, value):
                self.rules = self.rules.changed(name, str(value))
            case messages.LedgerChanged(entries):
                self.entries = list(entries)
            case messages.TitleChanged(page):
                self.title = page
            case messages.ModeChosen(mode, daily):
                self.mode, self.daily = mode, daily
            case messages.NameGiven(name):
                self.name = name
            case messages.AnswersGiven(setup):
                self.answers = setup

    def _read(self, header: Header) -> None:
        name, value = header.name, header.value
        if name == "edition":
            if value.lower() not in EDITIONS:
                raise RopoError(f"the edition is {' or '.join(EDITIONS)}")
            self.registered = value.lower() == REGISTERED
        elif name == "deck":
            self.deck += parse_cards(value, jokers=True)
        elif name == "columns":
            self.columns += [whole_number(n, LIMITS["column"], "a column") for n in value.split()]
        elif name == "drawn":
            self.drawn = whole_number(value, TICKS, "drawn")
        elif name == "pace":
            if len(paces := value.split()) != len(Dealer):
                raise RopoError("pace takes three numbers: Grandma's, Luke's and Buck's")
            for dealer, pace in zip(Dealer, paces, strict=True):
                self.rules = self.rules.changed(dealer.name.lower(), pace)
        elif name == "ledger":
            score, *rider = header.text.split(maxsplit=1) or [""]
            self.entries.append(read_entry("".join(rider), score, "- -"))
        elif name == "played" and self.entries:
            last = self.entries.pop()
            self.entries.append(read_entry(last.name, str(last.score), value))
        elif name == "name":  # A `#` in a name begins no comment.
            self.apply(read_change(header))
        elif name == "hint":
            self.hint = True
        elif name not in (CURRENT_CONTROLS.name, "adapter"):
            self.apply(read_change(Header(name, value)))


def read_start(headers: Iterable[Header]) -> RodeoStart:
    start = RodeoStart()
    for header in headers:
        with errors_at(header.where):
            start._read(header)
    start.entries = ledger.best(start.entries)
    return start
