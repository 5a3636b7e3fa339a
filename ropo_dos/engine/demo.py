"""The demo format: headers, then events stamped with ticks. See docs/developers/formats.md."""

import io
import re
from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ropo_dos.engine.worker import Steps, finish, result_of
from ropo_dos.pc import events, screen
from ropo_dos.pc.events import Click, Close, Event, Key, Message, Notice, Suspend
from ropo_dos.storage.files import read_limited
from ropo_dos.storage.outputs import FileKind
from ropo_dos.storage.text import dos_text
from ropo_dos.support.errors import RopoError, errors_at, whole_number

MAGIC, VERSION = "ropo-demo", "1"
MAX_BYTES = 32 << 20
MAX_HEADERS = 100_000
TICKS = range(10_000_000)
SEEDS = range(-(2**64) + 1, 2**64)

_SPELLINGS = {events.SPACE: "space", "#": "hash"}
_WORDS: dict[str, Event] = {
    **{name: Key(name) for name in events.NAMED_KEYS},
    **{word: Key(char) for char, word in _SPELLINGS.items()},
    "suspend": Suspend(),
    "close": Close(),
}
_CODE_POINT = re.compile(r"U\+([0-9A-F]{4,5})")
_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff]*+(?:\s|#.*+)*+" + MAGIC.encode())
_TOO_LATE = re.compile(r"\n[ \t]*+0*+\d{8}")


class Header(NamedTuple):
    """A named value that sets up a game."""

    name: str
    text: str  # This is all that follows the name.
    where: str = ""  # It names the file and the line, for errors.

    @property
    def value(self) -> str:
        """The text without its comment."""
        return self.text.partition("#")[0].strip()

    def __str__(self) -> str:
        return f"{self.name} {self.text}"


@dataclass
class Demo:
    source: str
    game: Header | None = None
    seed: int = 0
    headers: list[Header] = field(default_factory=list)  # These are the game's to read.
    ticks: "array[int]" = field(default_factory=lambda: array("I"))
    # A `set` line stays a Header here, since only the game knows which message it spells.
    events: list[Event | Header] = field(default_factory=list)
    set_lines: list[Header] = field(default_factory=list)  # Each distinct line is here once.
    messages: dict[Header, Message] = field(default_factory=dict)  # `read_set_lines` fills it in.
    end: int = 0
    ended: bool = False  # It has an `end` line.


def head_of(path: Path) -> bytes:
    """Enough of a file to tell its kind. A folder or a pipe gives nothing."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(4096)


def is_demo(data: bytes) -> bool:
    return bool(_START.match(data[:4096].replace(b"\0", b"")))


DEMO_FILE = FileKind("a demo", is_demo)


def read_demo(path: Path) -> Demo:
    return parse_demo(read_text(path), str(path))


def read_text(path: Path) -> str:
    return dos_text(read_limited(path, MAX_BYTES, "a demo"))


def parse_demo(text: str, source: str = "demo") -> Demo:
    return finish(parse_in_steps(text, source))


def parse_in_steps(text: str, source: str) -> Steps[Demo]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if late := _TOO_LATE.search(text):
        line = text.count("\n", 0, late.end()) + 1
        raise RopoError(f"{source}, line {line}: too long (the limit is tick {TICKS[-1]:,})")
    parser = _Parser(Demo(source))
    try:
        for parser.line, content in enumerate(io.StringIO(text), 1):
            parser.read(content)
            yield
        if not parser.started:
            raise RopoError(f"empty: a demo starts with `{MAGIC} {VERSION}`")
    except RopoError as error:
        raise RopoError(f"{parser.where}: {error}") from None
    return parser.demo


def read_set_lines(demo: Demo, read: Callable[[Header], Message | Steps[Message]]) -> Steps[None]:
    for line in demo.set_lines:
        with errors_at(line.where):
            demo.messages[line] = yield from result_of(read(line))
        yield


def opening(game: str, seed: int, headers: Iterable[Header]) -> str:
    """The lines of a demo that come before its events."""
    lines = f"{MAGIC} {VERSION}", f"game {game}", f"seed {seed}", *headers
    return "".join(f"{line}\n" for line in lines)


def spell(event: Event) -> str:
    """An event as it is written after its tick."""
    match event:
        case Key(name):
            return _SPELLINGS.get(name, name) if name.isprintable() else f"U+{ord(name):04X}"
        case Click(column, row):
            return f"click {column} {row}"
        case Message():
            return "set {} {}".format(*event.spelled())
        case _:
            return "suspend" if isinstance(event, Suspend) else "close"


@dataclass
class _Parser:
    demo: Demo
    line: int = 1
    started: bool = False
    _past_headers: bool = False
    # Sharing one object for each distinct event keeps long demos small.
    _known: dict[str, Event | Header] = field(default_factory=dict)

    @property
    def where(self) -> str:
        return f"{self.demo.source}, line {self.line}"

    def read(self, content: str) -> None:
        first, rest = _first_word(content)
        if not first or first[0] == "#":
            return
        if not self.started:
            self._first_line(Header(first, rest))
        elif self.demo.ended:
            raise RopoError("nothing may follow `end`")
        elif first[0] in "-0123456789":
            self._stamped(whole_number(first, TICKS, "a tick"), rest)
        else:
            self._header(Header(first.lower(), rest, self.where))

    def _first_line(self, header: Header) -> None:
        if header.name != MAGIC:
            raise RopoError(f"not a demo: a demo starts with `{MAGIC} {VERSION}`")
        if header.value != VERSION:
            raise RopoError(f"this release reads demo version {VERSION}, not {header.value[:9]!r}")
        self.started = True

    def _header(self, header: Header) -> None:
        if self._past_headers:
            raise RopoError(f"expected a tick, not {header.name[:20]!r}: headers come first")
        if header.name == "game":
            self.demo.game = header
        elif header.name == "seed":
            self.demo.seed = whole_number(header.value, SEEDS, "a seed")
        elif len(self.demo.headers) + len(self.demo.events) == MAX_HEADERS:
            raise RopoError(f"too many headers (the limit is {MAX_HEADERS:,})")
        elif header.name == "notice":  # This is short for `0 set notice`.
            self.demo.ticks.append(0)
            self.demo.events.append(Notice(header.text))
        else:
            self.demo.headers.append(header)

    def _stamped(self, tick: int, text: str) -> None:
        if tick < self.demo.end:
            raise RopoError(f"tick {tick} is earlier than tick {self.demo.end} before it")
        self.demo.end, self._past_headers = tick, True
        if text not in self._known:
            words = text.partition("#")[0].split(maxsplit=3)
            if [word.lower() for word in words] == ["end"]:
                self.demo.ended = True
                return
            self._known[text] = self._event(words, text)
        self.demo.ticks.append(tick)
        self.demo.events.append(self._known[text])

    def _event(self, words: list[str], text: str) -> Event | Header:
        match words:
            case [word] if len(word) == 1:
                return Key(word)
            case [word] if word.lower() in _WORDS:
                return _WORDS[word.lower()]
            case [word] if point := _CODE_POINT.fullmatch(word):
                return Key(chr(int(point[1], 16)))
            case ["click", column, row]:
                across = whole_number(column, range(screen.COLUMNS), "a column")
                return Click(across, whole_number(row, range(screen.ROWS), "a row"))
            case ["set", _, *_]:
                line = Header(*_first_word(_first_word(text)[1]), self.where)
                if line.name == "notice":
                    return Notice(line.text)
                self.demo.set_lines.append(line)
                return line
            case []:
                raise RopoError("a tick needs an event (the key # is written `hash`)")
        raise RopoError(f"{text[:30]!r} is not a key or an event")


def _first_word(text: str) -> tuple[str, str]:
    words = text.strip().split(maxsplit=1)
    return words[0] if words else "", words[1] if len(words) == 2 else ""
