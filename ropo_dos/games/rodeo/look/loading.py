"""Reads a look from its folder or ZIP. All is checked here, so that drawing cannot fail later."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.look import checking, items, model
from ropo_dos.games.rodeo.look.checking import Fault, of_length, of_type, under, with_keys, within
from ropo_dos.games.rodeo.look.items import Cursor, Facts, Layer, LookItem, Show, Spot, Text
from ropo_dos.games.rodeo.look.model import Chutes, Design, Look
from ropo_dos.games.rodeo.look.score_file import MEANINGS, NAME, SCORE, ScoreFile
from ropo_dos.games.rodeo.model.laid import CARD_STATES
from ropo_dos.games.rodeo.model.ledger import PLACES
from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS, CHUTE_WIDTH, LIMITS, WORDS, Rules
from ropo_dos.legacy import sources
from ropo_dos.legacy.scores.numbers import BINARY, DIGITS
from ropo_dos.pc.screen import COLUMNS, PAGE_BYTES, ROWS, Screen
from ropo_dos.pc.tunes import duration
from ropo_dos.storage.text import unicode_text
from ropo_dos.support.console import printable
from ropo_dos.support.errors import RopoError, errors_at

_ReadPage = Callable[[str], bytes]
_Scene = Annotated[str, model.SCENES]
_Height = Annotated[int, range(1, 9)]
_Size = tuple[Annotated[int, range(1, 16)], _Height]

# Only these scenes can be drawn over another.
_BACKGROUNDS = {"name": items.BACKGROUNDS, "ledger": (items.TABLE, items.OVER)}
_MOST_TUNE_SECONDS = 120


# These four are the tables of the file that differ from what a Look holds.
@dataclass(frozen=True)
class _NamedPage(LookItem):
    page: str


@dataclass
class _ChutesTable:
    card: _Size
    rows: Annotated[int, range(1, ROWS + 1)]
    corners: dict[Annotated[str, tuple(map(str, CHUTE_COUNTS))], list[Spot]]
    pitch: _Size | None = None
    fall: _Height | None = None
    paid_row: str = model.ROW_PLAIN
    scored_after: int = 0


@dataclass
class _DesignTable:
    bright_paper: list[_Scene] = field(default_factory=list)
    faces: dict[Annotated[str, CARD_STATES], str] = field(default_factory=dict)
    scenes: dict[_Scene, list[LookItem]] = field(default_factory=dict)


@dataclass
class _LookFile:
    version: int
    rules: dict[Annotated[str, tuple(vars(Rules()))], Any] | None = None
    chutes: _ChutesTable | None = None
    ledger_rows: list[Annotated[int, range(ROWS)]] | None = None
    tunes: dict[Annotated[str, tuple(sounds.TUNES)], str] = field(default_factory=dict)
    score_file: ScoreFile | None = None
    colour: _DesignTable = field(default_factory=_DesignTable)
    mono: _DesignTable = field(default_factory=_DesignTable)


_ITEM_KINDS: dict[str, type[LookItem]] = {
    "page": _NamedPage,
    "text": Text,
    "cursor": Cursor,
    "show": Show,
}


def load_look(path: Path) -> Look:
    """Raises RopoError, which names the file and the key that is wrong."""
    if path.name.lower() == model.FILE_NAME:
        path = path.parent
    if not sources.is_container(path):
        problem = "not a folder or a ZIP" if path.exists() else "no such folder"
        raise RopoError(f"{path}: {problem}, so it is not a look")
    with sources.game_files(path, (model.FILE_NAME.upper(),)) as members:
        by_name = {"/".join(member.parts).lower(): member for member in members}
        index = by_name[model.FILE_NAME]
        text = unicode_text(index.read(sources.MEMBER_LIMIT, "a look"))

        pages: dict[str, bytes] = {}  # These have been read.

        def read_page(name: str) -> bytes:
            key = name.lower()
            if key in by_name and key not in pages:
                pages[key] = by_name[key].read(sources.MEMBER_LIMIT, "a page")
            if len(data := pages.get(key, b"")) != PAGE_BYTES:
                problem = f"has {len(data)} bytes and not {PAGE_BYTES}" if data else "is missing"
                raise Fault(f"names {name[:40]!r}, which {problem}")
            return data

        with errors_at(index.label):
            if text is None:
                raise RopoError("not UTF-8 text")
            try:
                look = _look(tomllib.loads(text), read_page)
            except Fault as fault:
                raise RopoError(f"{printable(fault.key[:80])} {fault.problem}") from None
            except (ValueError, RecursionError) as error:
                raise RopoError(f"not TOML: {str(error)[:100]}") from error
    used = index, *(by_name[key] for key in pages)
    look.files = [member.file for member in used if member.file]
    return look


def _look(document: dict[str, Any], read: _ReadPage) -> Look:
    with under("version"):
        if of_type(document.get("version"), int) != model.VERSION:
            raise Fault(f"is not {model.VERSION}, so this look is from another release")
    file = _CONVERTER.structure(document, _LookFile)
    look = Look(tunes=file.tunes, score_file=file.score_file)
    if file.chutes:
        with under("chutes"):
            look.chutes = _chutes(file.chutes)
    if file.rules is not None or look.chutes:
        look.rules = _rules(file.rules or {}, look.chutes)
    if file.ledger_rows is not None:
        look.ledger_rows = of_length(file.ledger_rows, PLACES, "ledger_rows")
    for cue, tune in file.tunes.items():
        with under("tunes", cue):
            _check_tune(tune)
    if file.score_file:
        with under("score_file", "blocks"):
            _check_blocks(file.score_file)
    with under("colour"):
        look.colour = _design(file.colour, False, look, read)
    with under("mono"):
        look.mono = _design(file.mono, True, look, read)
    return look


def _rules(stated: dict[str, Any], chutes: Chutes | None) -> Rules:
    """A look that states no depth plays at the depth that it draws."""
    for name, value in stated.items():
        is_word = name not in LIMITS or (name in WORDS and isinstance(value, str))
        with under("rules", name):
            within(value, WORDS[name] if is_word else LIMITS[name])
    rules = Rules(rows=chutes.rows) if chutes and chutes.rows in LIMITS["rows"] else Rules()
    return replace(rules, **stated)


def _check_tune(tune: str) -> None:
    try:
        if duration(tune) > _MOST_TUNE_SECONDS:
            raise Fault(f"is longer than {_MOST_TUNE_SECONDS} seconds")
    except ValueError:
        raise Fault('must be hertz and ticks like "523x2 0x1 784x4", or in PLAY notation') from None


def _chutes(table: _ChutesTable) -> Chutes:
    (width, height), (across, up) = table.card, table.pitch or table.card
    if max(top for _, top in model.sheet_corners(table.card).values()) + height > ROWS:
        raise Fault("is too large: 52 such cards do not fit on a page", "card")
    for count, spots in table.corners.items():
        for left, top in of_length(spots, int(count), "corners", count):
            right = left + (CHUTE_WIDTH - 1) * across + width
            if right > COLUMNS or top + height > ROWS or top < (table.rows - 1) * up:
                raise Fault("puts cards off the screen", "corners", count)
    letters = table.paid_row
    if not letters or set(letters) - set(model.ROW_LETTERS):
        raise Fault(f"must be made of the letters {' '.join(model.ROW_LETTERS)}", "paid_row")
    with under("scored_after"):
        scored = within(table.scored_after, range(len(letters) + 1))
    corners = {int(count): spots for count, spots in table.corners.items()}
    return Chutes(table.card, (across, up), table.rows, table.fall or up, corners, letters, scored)


def _design(table: _DesignTable, mono: bool, look: Look, read: _ReadPage) -> Design:
    design = Design(mono, bright_paper=table.bright_paper)
    for state, name in table.faces.items():
        with under("faces", state):
            if look.chutes is None:
                raise Fault("needs the section [chutes], which gives the size of a card")
            sheet, size = Screen(read(name)), look.chutes.card
        corners = model.sheet_corners(size).items()
        design.faces[state] = {card: sheet.tile(*corner, *size) for card, corner in corners}
    for scene, stated in table.scenes.items():
        if scene == "entry" and not look.ledger_rows:
            raise Fault("needs ledger_rows", "scenes", scene)
        design.scenes[scene] = []
        for at, item in enumerate(stated):
            with under("scenes", scene, at):
                design.scenes[scene].append(_item(item, scene, read))
    return design


def _item(item: LookItem, scene: str, read: _ReadPage) -> LookItem:
    match item:
        case _NamedPage(page):
            with under("page"):
                return Layer(read(page), when=item.when)
        case Show(background):
            if scene not in _BACKGROUNDS:
                raise Fault("is only for name and ledger", "show")
            with under("show"):
                within(background, _BACKGROUNDS[scene])
        case Text(text):
            facts = items.PLACEHOLDER.findall(text)
            if len(facts) > 1 or set(facts) - set(items.FACTS):
                raise Fault(f"can show one of these facts: {', '.join(items.FACTS)}", "text")
    return item


def _check_blocks(layout: ScoreFile) -> None:
    for index, block in enumerate(layout.blocks):
        for at, part in enumerate(block.parts):
            with under(index, "parts", at, "form"):
                within(part.form, (DIGITS, *BINARY) if part.holds == SCORE else (DIGITS,))
            with under(index, "parts", at, "values"):
                meanings = MEANINGS.get(part.holds)
                if meanings and not all(of_length(part.values, len(meanings))):
                    raise Fault("cannot be empty")
    if not (layout.holds(NAME) and layout.holds(SCORE)):
        raise Fault("must hold a name and a score")


def _structure_item(table: Any, _: object) -> LookItem:
    """An item's kind goes by the key that it has."""
    for key, kind in _ITEM_KINDS.items():
        if key in of_type(table, dict):
            return _CONVERTER.structure(table, kind)
    raise Fault(f"needs one of {', '.join(_ITEM_KINDS)}")


def _structure_facts(table: Any, _: object) -> Facts:
    for name, value in with_keys(table, items.FACTS).items():
        with under(name):
            of_type(value, items.FACTS[name])
    return dict(table)


_CONVERTER = checking.strict_converter()
_CONVERTER.register_structure_hook_func(lambda kind: kind is LookItem, _structure_item)
_CONVERTER.register_structure_hook_func(lambda kind: kind == Facts, _structure_facts)
