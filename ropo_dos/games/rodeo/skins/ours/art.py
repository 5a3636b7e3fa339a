"""Sprites, with a letter for each dot. `pc.sprites.INKS` names the colours, and words use `#`."""

from collections.abc import Iterable
from functools import cache

from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.pc.sprites import art
from ropo_dos.support.assets import bundled

Sprite = tuple[str, ...]

PORTRAITS = {
    Dealer.GRANDMA: art("""
        .....wwww.....
        ....wwwwww....
        ...wwwwwwww...
        ..wwwwwwwwww..
        .wwwRRRRRRwww.
        .wwRRRRRRRRww.
        .wRRRRRRRRRRw.
        .wRRRRRRRRRRw.
        .wRRRRRRRRRRw.
        ..RRRRRRRRRR..
        ..RRrRRRRrRR..
        ...RRrrrrRR...
        ....RRRRRR....
        ..mmwwRRwwmm..
        .mmmmwwwwmmmm.
        mmmmmmYYmmmmmm
    """),
    Dealer.LUKE: art("""
        ....WW..WW....
        ....WWWWWW....
        W...WWWWWW...W
        WW..nnnnnn..WW
        .WWWWWWWWWWWW.
        ..nnnnnnnnnn..
        ..nRRRRRRRRn..
        ..RRbRRRRbRR..
        ..RRRRRRRRRR..
        ..RRRnnnnRRR..
        ...RnnRRnnR...
        ...RRRrrRRR...
        ....RRRRRR....
        ..ccrrrrrrcc..
        .ccccrrrrcccc.
        ccccccrrcccccc
    """),
    Dealer.BUCK: art("""
        ....kkkkkk....
        ...kkkkkkkk...
        ...kkkkkkkk...
        k..wwwYYwww..k
        kkkkkkkkkkkkkk
        .kkkkkkkkkkkk.
        ..RkkRRRRkkR..
        ..RwkkRRkkkR..
        ..RRRRRRRkkR..
        ..RRRRrrRRRR..
        ..RkkkkkkkkR..
        ..RkRRwwRRkR..
        ...kRRRRRRk...
        ..nnrRRRRrnn..
        .nnnnrrrrnnnn.
        nnnYnnrrnnnnnn
    """),
}
# Mono has no colours to tell hat from face, so these are drawn apart.
MONO_PORTRAITS = {
    Dealer.GRANDMA: art("""
        .....nnnn.....
        .....nnnn.....
        ..nnnnnnnnnn..
        ..nnnnnnnnnn..
        .nnnwwwwwwnnn.
        .nnwwwwwwwwnn.
        .nwwwwwwwwwwn.
        .nwwwwwwwwwwn.
        .nwwwwwwwwwwn.
        .nwwwwwwwwwwn.
        ..www.ww.www..
        ...www..www...
        ....wwwwww....
        ..............
        .nnnWWWWWWnnn.
        nnnnnnWWnnnnnn
    """),
    Dealer.LUKE: art("""
        ....WW..WW....
        ....WWWWWW....
        W...WWWWWW...W
        WW..........WW
        .WWWWWWWWWWWW.
        ..............
        ..wwwwwwwwww..
        ..ww.wwww.ww..
        ..wwwwwwwwww..
        ..wwwwwwwwww..
        ...w.wwww.w...
        ...ww....ww...
        ....wwwwww....
        ..............
        .nnnWWWWWWnnn.
        nnnnnnWWnnnnnn
    """),
    Dealer.BUCK: art("""
        ....nnnnnn....
        ....nnnnnn....
        n..nnnnnnnn..n
        n..WWWWWWWW..n
        nnnnnnnnnnnnnn
        nnnnnnnnnnnnnn
        ..w..wwww..w..
        ..ww..ww...w..
        ..wwwwwww..w..
        ..wwwwwwwwww..
        ..w........w..
        ..w.wwwwww.w..
        ....wwwwww....
        ..............
        .nnnWWWWWWnnn.
        nnnnnnWWnnnnnn
    """),
}
# Dots are too coarse for wire rims, so Grandma's spectacles are characters.
SPECTACLES = "─(•)──(•)─"

CACTUS = art("""
    ....gg....
    ...gGgg...
    ...gGgg...
    ...gGgg.gg
    gg.gGgg.gg
    gg.gGgg.gg
    gg.gGggggg
    gg.gGgggg.
    ggggGgg...
    .gggGgg...
    ...gGgg...
    ...gGgg...
    ...gGgg...
    ...gGgg...
""")
SMALL_CACTUS = art("..g.. ..g.g g.g.g g.ggg ggg.. ..g.. ..g..")
MOON = art("..YYYY.. .YYY.... YYY..... YYY..... YYY..... YYYY...Y .YYYYYY. ..YYYY..")
MESA = art("""
    ...rrrrrr........
    ...rrrrrr........
    ..rrrrrrr....rr..
    ..rrrrrrrr...rr..
    .rrrrrrrrr..rrrr.
    rrrrrrrrrrrrrrrrr
""")
WAGON = art("""
    ...WWWWWW..WWWWWW..WWWWWW........
    .WWWWWWWWwwWWWWWWwwWWWWWWWW......
    WWWWWWWWWwwWWWWWWwwWWWWWWWWW.....
    WWWWWWWWWwwWWWWWWwwWWWWWWWWW.....
    .WWWWWWWWwwWWWWWWwwWWWWWWWW......
    .WWWWWWWWwwWWWWWWwwWWWWWWWW......
    ..WWWWWWWwwWWWWWWwwWWWWWWW.......
    ..WWWWWWWwwWWWWWWwwWWWWWWW..n....
    ..nnnnnnnnnnnnnnnnnnnnnnnnnnn....
    ..nnnYYYnnnnnnnnnnnnYYYnnnn......
    ..nnY.Y.YnnnnnnnnnnY.Y.Ynnnnn....
    ...Y..Y..Y........Y..Y..Y...nnn..
    ...YYYYYYY........YYYYYYY.....nnn
    ...Y..Y..Y........Y..Y..Y........
    ....Y.Y.Y..........Y.Y.Y.........
    .....YYY............YYY..........
""")
FIRE = art("...r... ...rr.. .r.Rr.r .rRRRrr .rRYRr. rRYYYRr .rYYYr. nnnnnnn")
STAR = art("""
    .......Y.......
    .......Y.......
    ......YYY......
    ......YYY......
    YYYYYYYYYYYYYYY
    .YYYYYYYYYYYYY.
    ...YYYYYYYYY...
    ....YYYYYYY....
    ....YYYYYYY....
    ...YYYYYYYYY...
    ...YYY...YYY...
    ..YY.......YY..
""")
_LETTERS = {  # The table's signs need only these.
    " ": ". . . . .",
    "4": "##.## ##.## ##### ...## ...##",
    "A": ".###. ##.## ##### ##.## ##.##",
    "D": "####. ##.## ##.## ##.## ####.",
    "E": "#### ##.. ###. ##.. ####",
    "F": "#### ##.. ###. ##.. ##..",
    "G": ".#### ##... ##.## ##.## .####",
    "H": "##.## ##.## ##### ##.## ##.##",
    "I": "## ## ## ## ##",
    "K": "##.## ####. ###.. ####. ##.##",
    "L": "##.. ##.. ##.. ##.. ####",
    "M": "##...## ###.### ####### ##.#.## ##...##",
    "N": "##..## ###.## ###### ##.### ##..##",
    "O": ".###. ##.## ##.## ##.## .###.",
    "P": "####. ##.## ####. ##... ##...",
    "R": "####. ##.## ####. ##.## ##.##",
    "S": ".#### ##... .###. ...## ####.",
    "T": "###### ..##.. ..##.. ..##.. ..##..",
    "U": "##.## ##.## ##.## ##.## .###.",
    "V": "##.## ##.## ##.## .###. ..#..",
    "W": "##...## ##.#.## ####### ###.### ##...##",
    "Y": "##..## ##..## .####. ..##.. ..##..",
}


@cache
def small_word(word: str) -> Sprite:
    """It is five dots high."""
    return _side_by_side(art(_LETTERS[letter]) for letter in word)


@cache
def large_word(word: str) -> Sprite:
    """It is seven dots high, in the capitals of the PC's own 8x8 font."""
    font, letters = bundled("fonts/cp437-8x8.bin").read_bytes(), []
    for code in word.encode("ascii"):
        rows = [f"{byte:08b}".replace("0", ".").replace("1", "#") for byte in font[8 * code :][:7]]
        used = [at for at in range(8) if any(row[at] == "#" for row in rows)] or [0, 1]
        letters.append(tuple(row[used[0] : used[-1] + 1] for row in rows))
    return _side_by_side(letters)


def _side_by_side(letters: Iterable[Sprite]) -> Sprite:
    return tuple(".".join(rows) for rows in zip(*letters, strict=True))
