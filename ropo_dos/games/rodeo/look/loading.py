"""Reads a look from its folder or ZIP. All is checked here, so that drawing cannot fail later."""

import tomllib
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from pathlib import Path

from ropo_dos._base import RopoError, errors_at
from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.laid import CARD_STATES
from ropo_dos.games.rodeo.ledger import PLACES, SCORES
from ropo_dos.games.rodeo.look import items, model, score_file
from ropo_dos.games.rodeo.look.items import Cursor, Layer, LookItem, Show, Spot, Text, Value
from ropo_dos.games.rodeo.look.keys import Keyed
from ropo_dos.games.rodeo.look.model import Chutes, Design, Faces, Look
from ropo_dos.games.rodeo.look.score_file import Block, Part, ScoreFile
from ropo_dos.games.rodeo.rules import CHUTE_COUNTS, CHUTE_WIDTH, LIMITS, WORDS, Rules
from ropo_dos.legacy import sources
from ropo_dos.legacy.scores.numbers import BINARY, DIGITS
from ropo_dos.pc.screen import COLUMNS, PAGE_BYTES, ROWS, Screen
from ropo_dos.pc.tunes import duration
from ropo_dos.storage.text import unicode_text

_Pages = Callable[[Keyed], bytes]

_SECTIONS = ("version", "rules", "chutes", "ledger_rows", "tunes", "score_file", "colour", "mono")
_KINDS: dict[str, type[LookItem]] = {
    "page": Layer,
    "text": Text,
    "cursor": Cursor,
    "show": Show,
}
_BYTES, _WIDTHS = range(256), range(COLUMNS + 1)
_LONGEST_TUNE = 120  # seconds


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

        used = [index]

        @cache
        def read(name: str) -> bytes:
            if name not in by_name:
                return b""
            used.append(by_name[name])
            return by_name[name].read(sources.MEMBER_LIMIT, "a page")

        def page(key: Keyed) -> bytes:
            if len(data := read(key.of_type(str).lower())) != PAGE_BYTES:
                problem = f"has {len(data)} bytes and not {PAGE_BYTES}" if data else "is missing"
                key.fail(f"names {key.value[:40]!r}, which {problem}")
            return data

        with errors_at(index.label):
            if text is None:
                raise RopoError("not UTF-8 text")
            try:
                look = _look(Keyed(tomllib.loads(text)), page)
            except (ValueError, RecursionError) as error:
                raise RopoError(f"not TOML: {str(error)[:100]}") from error
    look.files = [member.file for member in used if member.file]
    return look


def _look(top: Keyed, page: _Pages) -> Look:
    if top.get("version").of_type(int) != model.VERSION:
        top.get("version").fail(f"is not {model.VERSION}, so this look is from another release")
    top.only(_SECTIONS)
    look = Look(tunes=_tunes(top.get("tunes", {})))
    if "chutes" in top:
        look.chutes = _chutes(top.get("chutes"))
    if "rules" in top or look.chutes:
        look.rules = _rules(top.get("rules", {}), look.chutes)
    if "ledger_rows" in top:
        look.ledger_rows = [row.number(range(ROWS)) for row in top.get("ledger_rows").each(PLACES)]
    if "score_file" in top:
        look.score_file = _score_file(top.get("score_file"))
    for name, design in (("colour", look.colour), ("mono", look.mono)):
        _design(top.get(name, {}), design, look, page)
    return look


def _rules(table: Keyed, chutes: Chutes | None) -> Rules:
    """A look that states no depth plays at the depth that it draws."""
    rules = Rules(rows=chutes.rows) if chutes and chutes.rows in LIMITS["rows"] else Rules()
    for name, key in table.only(vars(rules)).items():
        is_word = name not in LIMITS or (name in WORDS and isinstance(key.value, str))
        value = key.word(WORDS[name]) if is_word else key.number(LIMITS[name])
        rules = rules.changed(name, str(value))
    return rules


def _tunes(table: Keyed) -> dict[str, str]:
    for key in table.only(sounds.TUNES).values():
        try:
            if duration(key.of_type(str)) > _LONGEST_TUNE:
                key.fail(f"is longer than {_LONGEST_TUNE} seconds")
        except ValueError:
            key.fail('must be hertz and ticks like "523x2 0x1 784x4", or in PLAY notation')
    return dict(table.value)


def _spot(key: Keyed) -> Spot:
    return key.pair(range(COLUMNS), range(ROWS))


def _chutes(table: Keyed) -> Chutes:
    table.only([field.name for field in fields(Chutes)])
    sizes = range(1, 16), range(1, 9)
    width, height = card = table.get("card").pair(*sizes)
    if max(top for _, top in model.sheet_corners(card).values()) + height > ROWS:
        table.get("card").fail("is too large: 52 such cards do not fit on a page")
    across, up = pitch = table.get("pitch", list(card)).pair(*sizes)
    rows = table.get("rows").number(range(1, ROWS + 1))
    corners: dict[int, list[Spot]] = {}
    for count, key in table.get("corners").only(list(map(str, CHUTE_COUNTS))).items():
        corners[int(count)] = [_spot(corner) for corner in key.each(int(count))]
        for left, top in corners[int(count)]:
            right = left + (CHUTE_WIDTH - 1) * across + width
            if right > COLUMNS or top + height > ROWS or top < (rows - 1) * up:
                key.fail("puts cards off the screen")
    letters = table.get("paid_row", model.ROW_PLAIN)
    if not letters.of_type(str) or set(letters.value) - set(model.ROW_LETTERS):
        letters.fail(f"must be made of the letters {' '.join(model.ROW_LETTERS)}")
    scored = table.get("scored_after", 0).number(range(len(letters.value) + 1))
    fall = table.get("fall", up).number(sizes[1])
    return Chutes(card, pitch, rows, fall, corners, letters.value, scored)


def _design(table: Keyed, design: Design, look: Look, page: _Pages) -> None:
    table.only(("bright_paper", "faces", "scenes"))
    design.bright_paper = [key.word(model.SCENES) for key in table.get("bright_paper", []).each()]
    for state, key in table.get("faces", {}).only(CARD_STATES).items():
        if look.chutes is None:
            key.fail("needs the section [chutes], which gives the size of a card")
        design.faces[state] = _faces(Screen(page(key)), look.chutes.card)
    for scene, key in table.get("scenes", {}).only(model.SCENES).items():
        design.scenes[scene] = [_item(item, scene, page) for item in key.each()]
        if scene == "entry" and not look.ledger_rows:
            key.fail("needs ledger_rows")


def _faces(sheet: Screen, size: tuple[int, int]) -> Faces:
    return {card: sheet.tile(*corner, *size) for card, corner in model.sheet_corners(size).items()}


def _item(table: Keyed, scene: str, page: _Pages) -> LookItem:
    kind = next((name for name in _KINDS if name in table), None)
    if kind is None:
        table.fail(f"needs one of {', '.join(_KINDS)}")
    table.only([field.name for field in fields(_KINDS[kind])])
    when: dict[str, Value] = {
        name: key.of_type(items.FACTS[name])
        for name, key in table.get("when", {}).only(items.FACTS).items()
    }
    main = table.get(kind)
    if kind == "page":
        return Layer(page(main), when=when)
    if kind == "cursor":
        return Cursor(_spot(main), when=when)
    if kind == "show":
        allowed = {"name": items.BACKGROUNDS, "ledger": (items.TABLE, items.OVER)}.get(scene)
        return Show(main.word(allowed or main.fail("is only for name and ledger")), when=when)
    if len(facts := items.PLACEHOLDER.findall(main.of_type(str))) > 1 or set(facts) - set(
        items.FACTS
    ):
        main.fail(f"can show one of these facts: {', '.join(items.FACTS)}")
    return Text(
        main.value,
        _spot(table.get("at")),
        table.get("attribute").number(_BYTES),
        table.get("align", items.LEFT).word(items.ALIGNMENTS),
        table.get("value_attribute").number(_BYTES) if "value_attribute" in table else None,
        table.get("digits", 0).number(_WIDTHS),
        table.get("commas", False).of_type(bool),
        table.get("capitals", False).of_type(bool),
        table.get("date", "").of_type(str),
        table.get("longest", COLUMNS).number(_WIDTHS),
        table.get("cursor", False).of_type(bool),
        when=when,
    )


def _score_file(table: Keyed) -> ScoreFile:
    table.only([field.name for field in fields(ScoreFile)])
    blocks = []
    for block in table.get("blocks").each():
        block.only(("parts", "unused"))
        parts = tuple(map(_part, block.get("parts").each()))
        blocks.append(Block(parts, block.get("unused", "").hexadecimal()))
    layout = ScoreFile(
        tuple(blocks),
        table.get("longest_name").number(_BYTES[1:]),
        table.get("highest_score").number(SCORES),
        table.get("worst_first", False).of_type(bool),
        *(table.get(name, "").hexadecimal() for name in ("head", "tail", "original")),
    )
    if not (layout.holds(score_file.NAME) and layout.holds(score_file.SCORE)):
        table.get("blocks").fail("must hold a name and a score")
    return layout


def _part(table: Keyed) -> Part:
    table.only([field.name for field in fields(Part)])
    holds = table.get("holds").word(score_file.HOLDINGS)
    values: tuple[bytes, ...] = ()
    if holds in score_file.MEANINGS:
        count = len(score_file.MEANINGS[holds])
        values = tuple(value.hexadecimal() for value in table.get("values").each(count))
        if not all(values):
            table.get("values").fail("cannot be empty")
    forms = (DIGITS, *BINARY) if holds == score_file.SCORE else (DIGITS,)
    return Part(
        holds,
        table.get("width", 0).number(_BYTES),
        table.get("fill", 0x20).number(_BYTES),
        table.get("right", False).of_type(bool),
        table.get("form", DIGITS).word(forms),
        values,
    )
