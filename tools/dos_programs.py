"""Small 8086 programs, and real DOSBox to run them in, for the tests and the pictures."""

from collections.abc import Iterable
from pathlib import Path

from xserver import XServer, until

from ropo_dos.original.dosbox import CONFIG, GAME, SHOTS
from ropo_dos.original.dosbox_process import COMMON_CONFIG
from ropo_dos.pc.screen import Screen

_EXIT = bytes.fromhex("c3")
_READY = "READY"  # A program makes this file when it is ready for a key.


def showing(page: Screen) -> bytes:
    """Copies a page to the screen, waits for a key and exits."""
    prepare = bytes.fromhex(
        "b40f cd10"  # ask the BIOS for the video mode
        "bb00b8 3c07 7503 bb00b0 8ec3"  # ES = B800h, or B000h in mode 7
        "b401 b90020 cd10"  # hide the cursor
    )
    copy = bytes.fromhex("5e 31ff b9d007 f3a5")  # copy 2000 cells to ES:0
    return prepare + _push_address(bytes(page)) + copy + _await_key() + _EXIT


def stand_in(page: Screen, scores: bytes) -> bytes:
    """Like a game: rewrites ROPO.DAT in its folder, and then shows a page."""
    return _write_file("ROPO.DAT", scores) + showing(page)


def sounding(tones: Iterable[tuple[int, int]]) -> bytes:
    """After a key, holds each divisor for its ticks, with a rest between."""
    code = _await_key() + _wait(4)
    for divisor, ticks in tones:
        low, high = _word(divisor)
        code += bytes.fromhex(f"b0b6 e643 b0{low:02x} e642 b0{high:02x} e642 e461 0c03 e661")
        code += _wait(ticks) + bytes.fromhex("e461 24fc e661") + _wait(4)
    return code + _EXIT


def _await_key() -> bytes:
    """Says that the program is ready, and waits for a key.

    DOSBox resizes its window just after the first program has started, and drops the keys that
    come meanwhile. It times that by the emulated clock, as it does the drawing of each frame, so
    both are done after these ticks however busy the computer is.
    """
    return _wait(4) + _write_file(_READY, b"") + bytes.fromhex("30e4 cd16")


def _write_file(name: str, data: bytes) -> bytes:
    create = _push_address(name.encode() + b"\0") + bytes.fromhex("5a b43c 31c9 cd21 93")
    write = _push_address(data) + bytes.fromhex(f"5a b440 b9{_word(len(data)).hex()} cd21")
    close = bytes.fromhex("b43e cd21")
    return create + write + close


def _push_address(data: bytes) -> bytes:
    """A call that jumps over the data, and so leaves its address on the stack."""
    return b"\xe8" + _word(len(data)) + data


def _wait(ticks: int) -> bytes:
    return bytes.fromhex(f"b400 cd1a 89d3 b400 cd1a 29da 83fa{ticks:02x} 72f5")


def _word(value: int) -> bytes:
    return value.to_bytes(2, "little")


class DosBox:
    """Presses keys in the DOSBox of a scratch folder, which `start` or `ropo dosbox` runs."""

    def __init__(self, x: XServer, folder: Path) -> None:
        self.x, self.folder = x, folder
        self.game, self.shots = folder / GAME, folder / SHOTS

    def start(self, machine: str, programs: Iterable[bytes]) -> None:
        """Run the programs one after another, and then make the file END."""
        self.game.mkdir()
        self.shots.mkdir()
        commands = ["@echo off"]
        for number, program in enumerate(programs):
            (self.game / f"P{number}.COM").write_bytes(program)
            commands.append(f"P{number}.COM")
        (self.game / "ALL.BAT").write_text("\r\n".join([*commands, "echo x>END\r\n"]))
        window = {"output": "surface", "position": (0, 0), "size": (640, 400), "aspect": "false"}
        text = COMMON_CONFIG + CONFIG.format(machine=machine, exe="ALL.BAT", **window)
        (self.folder / "dosbox.conf").write_text(text)
        self.x.start(["dosbox", "-conf", "dosbox.conf"], cwd=self.folder)

    def focus(self) -> str:
        """Wait until the program is ready, since DOSBox may make its window anew before that."""
        until((self.game / _READY).exists, "the DOS program to be ready")
        return self.x.focus("DOSBox")

    def press(self, keys: str) -> None:
        self.focus()
        self.x.xdotool("key", keys)

    def go_on(self) -> None:
        """Give the program the key that it is waiting for."""
        self.focus()
        (self.game / _READY).unlink()
        self.x.xdotool("key", "space")

    def screenshot(self) -> Path:
        def whole() -> Path | None:
            new = set(self.shots.glob("*_*.png")) - before
            return next((path for path in new if b"IEND" in path.read_bytes()[-12:]), None)

        before = set(self.shots.glob("*"))
        self.press("ctrl+F5")
        return until(whole, "a screenshot")
