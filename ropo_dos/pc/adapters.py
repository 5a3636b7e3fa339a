"""The four video adapters: frame, refresh, cursor, and what an attribute looks like."""

from dataclasses import dataclass
from typing import NamedTuple

from ropo_dos.pc.colours import BLACK, BLINK, DARK_GREY, GREY, WHITE, paper_of
from ropo_dos.pc.screen import COLUMNS, ROWS
from ropo_dos.support.errors import RopoError

Rgb = tuple[int, int, int]
Palette = tuple[Rgb, ...]

UNDERLINE_ROW = 12
CURSOR_FRAMES = 8  # Text blinks at half the cursor's rate.


def _rgbs(text: str) -> Palette:
    return tuple((raw[0], raw[1], raw[2]) for raw in map(bytes.fromhex, text.split()))


PALETTE = _rgbs(
    "000000 0000AA 00AA00 00AAAA AA0000 AA00AA AA5500 AAAAAA "
    "555555 5555FF 55FF55 55FFFF FF5555 FF55FF FFFF55 FFFFFF"
)
PHOSPHORS = {  # Each has a normal and a bright colour.
    "green": _rgbs("009A00 00FF00"),
    "amber": _rgbs("D28200 FFD200"),
    "white": _rgbs("AAAAAA FFFFFF"),
}
MONITORS = ("colour", *PHOSPHORS)


class Appearance(NamedTuple):
    """An attribute as an adapter shows it. Ink and paper are palette indexes."""

    ink: int
    paper: int
    underline: bool
    blink: bool


class Phase(NamedTuple):
    """Whether blinking text and the cursor are lit."""

    text: bool = True
    cursor: bool = False


@dataclass(frozen=True)
class Adapter:
    name: str
    cell_width: int
    cell_height: int
    refresh: float
    cursor_rows: tuple[int, int]
    mono: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return COLUMNS * self.cell_width, ROWS * self.cell_height

    def appearance(self, attribute: int, bright_paper: bool = False) -> Appearance:
        blink = bool(attribute & BLINK) and not bright_paper
        brighter = bool(attribute & BLINK) and bright_paper
        if not self.mono:
            return Appearance(attribute & 15, paper_of(attribute) + 8 * brighter, False, blink)
        colours = attribute & 0x77
        if colours == 0x00:
            return Appearance(BLACK, BLACK, False, blink)
        if colours == 0x70:
            ink = DARK_GREY if attribute & 8 else BLACK
            return Appearance(ink, WHITE if brighter else GREY, False, blink)
        return Appearance(WHITE if attribute & 8 else GREY, BLACK, attribute & 7 == 1, blink)

    def phase(self, seconds: float) -> Phase:
        """The blink state, which follows this adapter's frames and not the host's."""
        step = int(seconds * self.refresh) // CURSOR_FRAMES
        return Phase(text=step % 4 < 2, cursor=step % 2 == 0)

    def until_next_phase(self, seconds: float) -> float:
        period = CURSOR_FRAMES / self.refresh
        return period - seconds % period


VGA = Adapter("vga", 9, 16, 70.09, (13, 14))
EGA = Adapter("ega", 8, 14, 60.03, (11, 12))
CGA = Adapter("cga", 8, 8, 59.92, (6, 7))
MDA = Adapter("mda", 9, 14, 49.82, (11, 12), mono=True)
ADAPTERS = {adapter.name: adapter for adapter in (VGA, EGA, CGA, MDA)}


def adapter_named(name: str) -> Adapter:
    if name not in ADAPTERS:
        raise RopoError(f"no adapter is called {name!r}: choose {', '.join(ADAPTERS)}")
    return ADAPTERS[name]


def monitor_palette(monitor: str) -> Palette:
    """A mono monitor shows each colour's brightness, in its phosphor."""
    if monitor not in PHOSPHORS:
        return PALETTE
    normal, bright = PHOSPHORS[monitor]

    def glow(colour: Rgb) -> Rgb:
        level = (30 * colour[0] + 59 * colour[1] + 11 * colour[2]) / (100 * 0xAA)
        red, green, blue = (
            round(low * level if level <= 1 else low + (high - low) * (level - 1) * 2)
            for low, high in zip(normal, bright, strict=True)
        )
        return red, green, blue

    return tuple(map(glow, PALETTE))
