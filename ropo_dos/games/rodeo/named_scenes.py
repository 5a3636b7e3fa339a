"""The screens that `ropo compare` knows by name, as the headers and keys of short demos."""

from dataclasses import replace

from ropo_dos.games.rodeo import ledger
from ropo_dos.games.rodeo.files.folder import champions
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.rules import Rules
from ropo_dos.games.rodeo.start import RodeoStart

_STACKED = "deck 2C 9D 4H KS 7C TH JH QH KH AH"


def _drops(*columns: int) -> str:
    """One card into each of these columns, wherever cards enter. The first must be falling."""
    return " +2 ".join(" ".join(["left"] * 4 + ["right"] * column + ["down"]) for column in columns)


ROW = _drops(0, 1, 2, 3, 4)


def named_scenes(look: Look | None) -> dict[str, tuple[str, str]]:
    """A look brings its own depth, entry column and ledger. Ours has a new player's."""
    learned, file = (look.rules, look.score_file) if look else (None, None)
    rules = replace(Rules(), rows=learned.rows, column=learned.column) if learned else Rules()
    theirs = file.read(file.original) if file else None
    entries = [entry._replace(name=ledger.fit_name(entry.name)) for entry in theirs or champions()]
    start = "\n".join(map(str, RodeoStart(rules=rules, entries=entries).headers()))
    paid = f"c space 1 1 n {ROW} +2 {ROW}"
    scattered = f"{ROW} +2 {ROW} +2 {_drops(2, 1, 3, 2, 0, 2)} +30"
    scenes = {
        "monitor": ("", ""),
        "title": ("", "c"),
        "menu": ("", "c space"),
        "dealers": ("", "c space 1"),
        "table": (_STACKED, "c space 1 1 n"),
        **{f"table{chutes}": ("", f"c space {chutes} 2 n {scattered}") for chutes in (2, 3, 4)},
        "help": (_STACKED, "c space 1 1 n h"),
        "paused": (_STACKED, "c space 1 1 n p"),
        "paid": (_STACKED, paid),
        "over": ("columns" + " 3" * rules.rows, "c space 1 3 n" + " down +2" * rules.rows),
        "name": (_STACKED, f"{paid} esc enter"),
        "ledger": ("", "c space 1 1 n esc enter"),
    }
    return {name: (f"{start}\n{deck}", keys) for name, (deck, keys) in scenes.items()}
