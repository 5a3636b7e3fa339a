"""Rewrites the table in docs/settings.md from the `Option` records. A test keeps it current."""

import re
from pathlib import Path

from ropo_dos.games.registry import GAMES
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.options import RULES
from ropo_dos.storage.settings import Option
from ropo_dos.ui import options

PAGE = Path(__file__).resolve().parent.parent / "docs/settings.md"
_HEADING = "| Key and F1 row | Default | Values | Meaning |\n|---|---|---|---|\n"
_OUR_RULES = {option: vars(Rules())[name] for name, option in RULES.items()}


def row(option: Option) -> str:
    name = f"`{option.key}`" + (f"<br>{option.label}" if option.label else "")
    default = str(option.default).lower()
    values = option.allowed.removeprefix(f"{default}, or ")
    if option in _OUR_RULES:
        default += f" ({_OUR_RULES[option]})"
    return f"| {name} | {default} | {values} | {option.help} |\n"


def current(page: str) -> str:
    """The page, with its table as the options now are."""
    known = [*options.OPTIONS, *(option for game in GAMES for option in game.options)]
    sections = list(dict.fromkeys(option.key.split(".")[0] for option in known))
    known.sort(key=lambda option: sections.index(option.key.split(".")[0]))
    before, after = re.split(re.escape(_HEADING) + r"(?:\|.*\n)*", page)
    return before + _HEADING + "".join(map(row, known)) + after


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text("utf-8")), "utf-8", newline="\n")
