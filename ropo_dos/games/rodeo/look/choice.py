"""Which look the player has chosen, and where the learned one is kept."""

from pathlib import Path

from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.storage.protocol import Storage
from ropo_dos.support.errors import RopoError
from ropo_dos.support.system import user_path

OURS, LEARNED = "ours", "learned"


def learned_folder(storage: Storage) -> Path:
    return storage.data_folder() / "look"


def look_path(name: str, storage: Storage) -> Path:
    """`name` is LEARNED, or a path."""
    return learned_folder(storage) if name == LEARNED else user_path(name)


def open_look(name: str, storage: Storage) -> Look | None:
    """The look of that name or at that path. Our own art is None."""
    if name == OURS:
        return None
    from ropo_dos.games.rodeo.look.loading import load_look  # Most starts have no look to read.

    if name == LEARNED and not learned_folder(storage).exists():
        raise RopoError("no look has been learned yet: run `ropo learn` on your copy of the game")
    return load_look(look_path(name, storage))


def rules_of(name: str, storage: Storage) -> Rules | None:
    """The look's rules, if it can be read and has any."""
    try:
        look = open_look(name, storage)
    except RopoError:
        return None
    return look.rules if look else None
