"""Small 8086 programs, and real DOSBox to run them in, for the tests and the pictures."""

from collections.abc import Iterable
from pathlib import Path

from xserver import XServer, until

from ropo_dos.original.dosbox import CONFIG
from ropo_dos.original.dosbox_process import COMMON_CONFIG
from ropo_dos.pc.screen import Screen

WAIT_FOR_KEY = bytes.fromhex("30e4 cd16")
EXIT = bytes.fromhex("c3")


def showing(page: Screen) -> bytes:
    """Copies a page to the screen, waits for a key and exits. The page follows the code."""
    code = bytes.fromhex(
        "b40f cd10"  # ask the BIOS for the video mode
        "bb00b8 3c07 7503 bb00b0 8ec3"  # ES = B800h, or B000h in mode 7
        "b401 b90020 cd10"  # hide the cursor
        "be2601 31ff b9d007 f3a5"  # copy 2000 cells to ES:0
    )
    return code + WAIT_FOR_KEY + EXIT + bytes(page)


def stand_in(page: Screen, scores: bytes) -> bytes:
    """Like a game: rewrites ROPO.DAT in its folder, and then shows a page."""
    code_size = 24
    show = bytearray(showing(page))
    name_at = 0x100 + code_size + len(show)
    pointer = show.index(b"\xbe") + 1
    show[pointer : pointer + 2] = _word(0x126 + code_size)
    create = b"\xb4\x3c\x31\xc9\xba" + _word(name_at) + b"\xcd\x21\x93"
    write = b"\xb4\x40\xb9" + _word(len(scores)) + b"\xba" + _word(name_at + 9) + b"\xcd\x21"
    close = b"\xb4\x3e\xcd\x21"
    return create + write + close + show + b"ROPO.DAT\0" + scores


def sounding(tones: Iterable[tuple[int, int]]) -> bytes:
    """After a key, holds each divisor for its ticks, with a rest between."""
    code = WAIT_FOR_KEY + _wait(4)
    for divisor, ticks in tones:
        low, high = _word(divisor)
        code += bytes.fromhex(f"b0b6 e643 b0{low:02x} e642 b0{high:02x} e642 e461 0c03 e661")
        code += _wait(ticks) + bytes.fromhex("e461 24fc e661") + _wait(4)
    return code + EXIT


def _wait(ticks: int) -> bytes:
    return bytes.fromhex(f"b400 cd1a 89d3 b400 cd1a 29da 83fa{ticks:02x} 72f5")


def _word(value: int) -> bytes:
    return value.to_bytes(2, "little")


class DosBox:
    """Runs programs one after another, with the configuration that `ropo dosbox` writes."""

    def __init__(self, x: XServer, folder: Path, machine: str, programs: Iterable[bytes]) -> None:
        self.x, self.game, self.shots = x, folder / "game", folder / "shots"
        self.game.mkdir()
        self.shots.mkdir()
        commands = []
        for number, program in enumerate(programs):
            (self.game / f"P{number}.COM").write_bytes(program)
            commands += [f"echo x>AT{number}", f"P{number}.COM"]
        (self.game / "ALL.BAT").write_text("\r\n".join(["@echo off", *commands, "echo x>END\r\n"]))
        window = {"output": "surface", "position": (0, 0), "size": (640, 400), "aspect": "false"}
        text = COMMON_CONFIG + CONFIG.format(machine=machine, exe="ALL.BAT", **window)
        (folder / "dosbox.conf").write_text(text)
        x.start(["dosbox", "-conf", "dosbox.conf"], cwd=folder)
        self.reached("AT0")
        x.focus("DOSBox")

    def reached(self, marker: str) -> None:
        until((self.game / marker).exists, f"DOSBox to reach {marker}")

    def screenshot(self) -> Path:
        return take_screenshot(self.x, self.shots)


def take_screenshot(x: XServer, folder: Path) -> Path:
    """DOSBox loses a key while it makes its window, and gives no sign of when that is done."""
    pattern = "*_*.png"

    def whole() -> Path | None:
        new = set(folder.glob(pattern)) - before
        return next((path for path in new if b"IEND" in path.read_bytes()[-12:]), None)

    before: set[Path] = set()
    for _ in range(10):
        before = set(folder.glob(pattern))
        x.xdotool("key", "ctrl+F5")
        try:
            return until(whole, "a screenshot", 3)
        except TimeoutError:
            x.focus("DOSBox")  # a change of video mode makes its window again
    raise TimeoutError("DOSBox took no screenshot")
