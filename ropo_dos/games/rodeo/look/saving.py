"""Writes a look as the files of a folder, with comments for whoever corrects it by hand."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import tomlkit

from ropo_dos.games.rodeo.look import model
from ropo_dos.games.rodeo.look.items import Layer, LookItem
from ropo_dos.games.rodeo.look.model import Faces, Look
from ropo_dos.pc.screen import PAGE_BYTES, Screen

_INTRODUCTION = """\
# A look for Rodeo Poker, written by `ropo learn` from a copy of the game.
# You may correct it by hand. docs/looks.md describes every key. Columns and rows count from 0.
"""
_COMMENTS = {
    "ledger_rows": "The screen row of each of the ledger's seven places.",
    "rules": "The rules as they were measured. They apply when this look is chosen.",
    "chutes": "Where cards go. A corner is the top left of a chute's first card on the floor.",
    "tunes": "Each note is hertz x ticks, at 18.2 ticks a second. 0 Hz is a rest.",
    "score_file": "The layout of ROPO.DAT. Bytes are in hexadecimal.",
    "faces": "Each of these pages has all 52 cards.",
    "scenes": "A scene's items are drawn in order, each one only if the facts match its `when`.",
}
_AS_HEXADECIMAL = ("attribute", "value_attribute", "fill")


def look_files(look: Look) -> dict[str, bytes]:
    """The contents of each file, by name."""
    pages: dict[bytes, str] = {}

    def page_name(data: bytes, stem: str) -> str:
        count = sum(name.startswith(stem) for name in pages.values())
        return pages.setdefault(data, f"{stem}-{count + 1}.bin")

    def item_keys(item: LookItem, stem: str) -> dict[str, object]:
        page = {"page": page_name(item.page, stem)} if isinstance(item, Layer) else {}
        return _keys(item) | page

    text = f"{_INTRODUCTION}version = {model.VERSION}\n"
    if look.ledger_rows:
        text += f"\n# {_COMMENTS['ledger_rows']}\nledger_rows = {look.ledger_rows}\n"
    for name in ("rules", "chutes", "tunes", "score_file"):
        if part := getattr(look, name):
            text += _section(name, part if isinstance(part, dict) else vars(part))
    for name, design in (("colour", look.colour), ("mono", look.mono)):
        sheets = {
            state: page_name(_sheet(faces, look.chutes.card), f"{name}-faces")
            for state, faces in design.faces.items()
            if look.chutes
        }
        scenes = {
            scene: [item_keys(item, f"{name}-{scene}") for item in design.scenes[scene]]
            for scene in model.SCENES
            if scene in design.scenes
        }
        text += f"\n[{name}]\nbright_paper = {_value(design.bright_paper)}\n"
        text += _section(f"{name}.faces", sheets) + _section(f"{name}.scenes", scenes)
    return {model.FILE_NAME: text.encode(), **{name: data for data, name in pages.items()}}


def _sheet(faces: Faces, size: tuple[int, int]) -> bytes:
    screen = Screen(bytes(PAGE_BYTES))
    for card, corner in model.sheet_corners(size).items():
        screen.paste(*corner, faces[card])
    return bytes(screen)


def _section(name: str, values: Mapping[str, object]) -> str:
    lines = [f"{tomlkit.key(key).as_string()} = {_value(value)}" for key, value in values.items()]
    return "\n".join(["", f"# {_COMMENTS[name.rpartition('.')[2]]}", f"[{name}]", *lines, ""])


def _keys(record: Any) -> dict[str, object]:
    """A record's values, without those that are the default, and with any condition last."""
    values = {
        field.name: getattr(record, field.name)
        for field in fields(record)
        if getattr(record, field.name) != field.default
    }
    when = values.pop("when", None)
    return values | {"when": when} if when else values


def _value(value: object, indent: str = "") -> str:
    """A list of tables has one on each line. Everything else stays on one line."""
    if is_dataclass(value):
        value = _keys(value)
    if isinstance(value, Mapping):
        pairs = (
            f"{key} = " + (f"0x{each:02X}" if key in _AS_HEXADECIMAL else _value(each, indent))
            for key, each in value.items()
        )
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        if value and (is_dataclass(value[0]) or isinstance(value[0], Mapping)):
            inner = indent + "  "
            lines = "".join(f"{inner}{_value(each, inner)},\n" for each in value)
            return f"[\n{lines}{indent}]"
        return "[" + ", ".join(_value(each) for each in value) + "]"
    if isinstance(value, bytes):
        value = value.hex(" ")
    assert isinstance(value, int | str)
    return tomlkit.item(value).as_string()
