"""Words in large letters, as sprites in which `#` is a dot."""

from collections.abc import Iterable
from functools import cache

from ropo_dos.pc.sprites import art
from ropo_dos.support.assets import bundled

Sprite = tuple[str, ...]

_SMALL = {  # only those that the table's signs need
    " ": art(". . . . ."),
    "4": art("##.## ##.## ##### ...## ...##"),
    "A": art(".###. ##.## ##### ##.## ##.##"),
    "D": art("####. ##.## ##.## ##.## ####."),
    "E": art("#### ##.. ###. ##.. ####"),
    "F": art("#### ##.. ###. ##.. ##.."),
    "G": art(".#### ##... ##.## ##.## .####"),
    "H": art("##.## ##.## ##### ##.## ##.##"),
    "I": art("## ## ## ## ##"),
    "K": art("##.## ####. ###.. ####. ##.##"),
    "L": art("##.. ##.. ##.. ##.. ####"),
    "M": art("##...## ###.### ####### ##.#.## ##...##"),
    "N": art("##..## ###.## ###### ##.### ##..##"),
    "O": art(".###. ##.## ##.## ##.## .###."),
    "P": art("####. ##.## ####. ##... ##..."),
    "R": art("####. ##.## ####. ##.## ##.##"),
    "S": art(".#### ##... .###. ...## ####."),
    "T": art("###### ..##.. ..##.. ..##.. ..##.."),
    "U": art("##.## ##.## ##.## ##.## .###."),
    "V": art("##.## ##.## ##.## .###. ..#.."),
    "W": art("##...## ##.#.## ####### ###.### ##...##"),
    "Y": art("##..## ##..## .####. ..##.. ..##.."),
}


@cache
def small(word: str) -> Sprite:
    """Five dots high."""
    return _side_by_side(_SMALL[letter] for letter in word)


@cache
def large(word: str) -> Sprite:
    """Seven dots high: the capitals of the PC's own 8x8 font."""
    font, letters = bundled("fonts/cp437-8x8.bin").read_bytes(), []
    for code in word.encode("ascii"):
        rows = [f"{byte:08b}".replace("0", ".").replace("1", "#") for byte in font[8 * code :][:7]]
        used = [at for at in range(8) if any(row[at] == "#" for row in rows)] or [0, 1]
        letters.append(tuple(row[used[0] : used[-1] + 1] for row in rows))
    return _side_by_side(letters)


def _side_by_side(letters: Iterable[Sprite]) -> Sprite:
    return tuple(".".join(rows) for rows in zip(*letters, strict=True))
