"""The games' scenes by name. Each is the last frame of a short demo."""

from ropo_dos.games.registry import GAMES
from ropo_dos.storage import disk

MONO = "-mono"


def scene_names() -> list[str]:
    return [name for game in GAMES for name in game.scenes()]


def scene_demo(name: str, look: str | None = None) -> str | None:
    """The text of the scene's demo, or None if no scene has that name."""
    for game in GAMES:
        if name.removesuffix(MONO) in game.scenes():
            headers, keys = game.with_look(look, disk).scenes()[name.removesuffix(MONO)]
            adapter = "mda" if name.endswith(MONO) else "vga"
            return script(game.name, f"{headers}\nadapter {adapter}", keys)
    return None


def script(game: str, headers: str, keys: str) -> str:
    """Write a demo from a line of keys, in which `+N` lets N ticks pass and `click:3:4` clicks."""
    lines, tick = ["ropo-demo 1", f"game {game}", "seed 7", headers], 0
    for word in keys.split():
        if word.startswith("+") and word[1:].isdigit():
            tick += int(word)
        else:
            lines.append(f"{tick} {word.replace(':', ' ') if len(word) > 1 else word}")
    return "\n".join([*lines, f"{tick} end\n"])
