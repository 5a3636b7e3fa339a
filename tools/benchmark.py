"""Measures us and DOSBox in one run under Xvfb, and prints docs/developers/figures.md's table.

Linux only. It needs the Debian packages xvfb, xdotool, dosbox, pulseaudio and pulseaudio-utils, and
takes about nine minutes. Figures that are compared are measured in turn and several times over,
and are printed as a median with their range.
"""

import argparse
import compileall
import ctypes
import itertools
import os
import platform
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from unittest import mock

import numpy as np
from numpy.typing import NDArray
from pulse_server import RATE, PulseServer
from xserver import XServer, until

from ropo_dos.app.replays import open_replay
from ropo_dos.app.scenes import script
from ropo_dos.app.screens import open_specimen
from ropo_dos.engine.demo import parse_demo, read_demo
from ropo_dos.games.caribstud.model import odds
from ropo_dos.games.rodeo.saves import database
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.journal import unfinished
from ropo_dos.games.rodeo.saves.record import GameRecord
from ropo_dos.hosts.media import write_png
from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.monitor import Monitor, MonitorSetup
from ropo_dos.pc import raster, synth, tunes
from ropo_dos.pc.adapters import VGA, Phase
from ropo_dos.pc.events import Key
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.storage import disk
from ropo_dos.ui.options import SETUP_ROWS, TUBE, VOLUME

Process = subprocess.Popen[bytes]
Row = tuple[str, str]  # These are what was measured and the result.

PROGRAMS = "Xvfb", "xdotool", "dosbox", "pulseaudio", "parec"
ROPO = [sys.executable, "-m", "ropo_dos.cli.ropo"]
DISPLAY = 1920, 1080
REST_SECONDS = 11  # After so long a silence, the sound device has been let go.
PLAY_SECONDS = 20
LOOKS = {
    "CPU playing Buck, four chutes": "",
    "The same with the colour tube": 'crt = "tube"',
    "The same with the green tube": 'crt = "tube"\nmonitor = "green"',
}
STEERING = "Left", "Left", "Right", "Right", "Up", "Down"
BARE = f"""
import numpy, pygame, time
pygame.display.init()
window = pygame.Window("Bare", {DISPLAY}, fullscreen_desktop=True)
window.get_surface().fill("grey")
while True:
    pygame.event.get(), window.flip(), time.sleep(0.1)
"""
LOW_TONES = "T32 O1 A1", "T32 O2 D1"
CUTS = 100
CUTTER = f"""
import random, sys, time
from ropo_dos.hosts.audio import Audio
audio, rng = Audio(), random.Random(4)
time.sleep(0.5)
for cut in range({CUTS} + 1):
    if cut % int(sys.argv[1]) == 0:
        audio.play({LOW_TONES}[cut % 2], 1)
    time.sleep(rng.uniform(0.06, 0.14))
audio.close()
"""
# Waits for a key, inverts every attribute on the screen, and goes round again.
INVERTER = bytes.fromhex("b800b8 8ed8 30e4 cd16 bb0100 803777 43 43 81fba00f 72f5 ebec")
DOSBOX = "[sdl]\noutput=surface\n[dosbox]\nmachine=vgaonly\n[autoexec]\nmount c .\nc:\nkeys.com\n"


class Keys:
    """Presses keys through XTest from this process, so that no start-up time is measured."""

    def __init__(self, x: XServer) -> None:
        self._x11, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x11.XOpenDisplay(x.env["DISPLAY"].encode()))

    def press(self, *names: str) -> None:
        for name, down in itertools.product(names, (1, 0)):
            code = self._x11.XKeysymToKeycode(
                self._display, self._x11.XStringToKeysym(name.encode())
            )
            self._test.XTestFakeKeyEvent(self._display, code & 0xFF, down, 0)
            self._x11.XFlush(self._display)
            if len(names) > 1:  # SDL takes one key twice in a millisecond for a repeat.
                time.sleep(0.003)


def spread(values: Iterable[float], unit: str, digits: int = 2) -> str:
    """The median, with the least and the greatest in brackets."""
    ordered = sorted(values)
    middle, least, most = statistics.median(ordered), ordered[0], ordered[-1]
    return f"{middle:.{digits}f}{unit} ({least:.{digits}f} to {most:.{digits}f})"


def cpu_percent(process: Process, work: Callable[[], object]) -> float:
    def used() -> float:
        """The process's own clock counts its threads that have ended too."""
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    start, before = time.monotonic(), used()
    work()
    return 100 * (used() - before) / (time.monotonic() - start)


def megabytes(process: Process, field: str = "VmRSS") -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def latency_ms(x: XServer, keys: Keys, name: str) -> float:
    rng, times = random.Random(1), []
    for _ in range(40):
        time.sleep(rng.uniform(0.08, 0.12))
        before, start = x.frame[::5, ::5].copy(), time.perf_counter()
        keys.press(name)
        while np.array_equal(x.frame[::5, ::5], before) and time.perf_counter() - start < 1:
            time.sleep(0.0002)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def first_picture(x: XServer, command: list[str], **env: str) -> tuple[float, Process]:
    until(lambda: not x.frame[::7, ::7, :3].any(), "an empty display")
    start, process = time.perf_counter(), x.start(command, env={**x.env, **env})
    while not x.frame[::7, ::7, :3].any() and process.poll() is None:
        time.sleep(0.001)
    assert process.poll() is None, (x.folder / "log").read_text()
    return time.perf_counter() - start, process


def stop(process: Process) -> None:
    """A game that this cuts short must not be offered to the next start."""
    process.kill()
    process.wait()
    for path in unfinished(disk):
        path.unlink()


def play(keys: Keys, seconds: float, pause: float = 0.25) -> list[float]:
    """Play Buck with four chutes, and return the time of each steering key.

    Every game is quit before it can be lost.
    """
    rng, times, end = random.Random(2), [], time.monotonic() + seconds
    while time.monotonic() < end:
        keys.press("4", "3", "n")
        for _ in range(min(round((end - time.monotonic()) / pause), 100)):
            times.append(time.monotonic())
            keys.press(rng.choice(STEERING))
            time.sleep(pause)
        keys.press("Escape", "Return", "Return", "p")
        time.sleep(0.25)
    return times


def configure(x: XServer, display: str = "") -> None:
    (x.folder / "ropo-dos/settings.toml").write_text(f"[display]\n{display}\n")


def at_menu(x: XServer, keys: Keys, display: str = "", *options: str) -> Process:
    """Start full screen and go to the menu, where a cursor blinks as DOSBox's does."""
    configure(x, display)
    process = first_picture(x, [*ROPO, "--seed", "1", *options])[1]
    x.focus("Rodeo")
    keys.press("c", "space")
    time.sleep(0.5)
    return process


def beside_dosbox(x: XServer) -> Iterator[Row]:
    keys = Keys(x)
    (x.folder / "KEYS.COM").write_bytes(INVERTER)
    (x.folder / "dosbox.conf").write_text(DOSBOX)
    theirs: list[float] = []

    def idle_dosbox() -> Process:
        box = x.start(["dosbox", "-conf", "dosbox.conf"], cwd=x.folder)
        time.sleep(2.5)
        x.focus("DOSBox")
        theirs.append(cpu_percent(box, lambda: time.sleep(4)))
        return box

    playing: dict[str, list[float]] = {name: [] for name in LOOKS}
    for _ in range(3):
        for name, display in LOOKS.items():
            stop(idle_dosbox())
            process = at_menu(x, keys, display)
            playing[name].append(cpu_percent(process, lambda: play(keys, PLAY_SECONDS)))
            tube_memory = megabytes(process)  # The green tube comes last.
            stop(process)
    box = idle_dosbox()
    their_latency = latency_ms(x, keys, "space")
    stop(box)
    process = at_menu(x, keys)
    after_sound = cpu_percent(process, lambda: time.sleep(8))
    time.sleep(REST_SECONDS - 8)
    at_rest = [cpu_percent(process, lambda: time.sleep(4)) for _ in range(3)]
    keys.press("1", "1", "n")
    latency = latency_ms(x, keys, "h")
    stop(process)

    def share(ours: list[float]) -> str:
        return f"{statistics.median(ours) / statistics.median(theirs):.3f} of DOSBox's"

    yield "CPU of idle DOSBox", spread(theirs, "%")
    yield "CPU at the menu, just after a sound", f"{after_sound:.2f}%, {share([after_sound])}"
    for name, ours in {"CPU at the menu, at rest": at_rest, **playing}.items():
        yield name, f"{spread(ours, '%')}, {share(ours)}"
    yield "Key press to changed pixels", f"{latency:.1f} ms; DOSBox {their_latency:.1f} ms"
    yield "Memory with the green tube", f"{tube_memory:.1f} MB"


def starts(x: XServer) -> Iterator[Row]:
    few, many = (str(x.folder / name) for name in ("few records", "many records"))
    for folder, count in (few, 1), (many, 10_001):
        with mock.patch.dict(os.environ, XDG_DATA_HOME=folder):
            record_games(count)
    ways = (ROPO, few), (ROPO, many), ([sys.executable, "-c", BARE], few)
    times: list[list[float]] = [[] for _ in ways]
    for _ in range(9):
        for taken, (command, folder) in zip(times, ways, strict=True):
            took, process = first_picture(x, command, XDG_DATA_HOME=folder)
            taken.append(took)
            bare_memory = megabytes(process)  # The bare window comes last.
            stop(process)
    ours, with_records, bare = (spread(taken, " s") for taken in times)
    yield "Start to first picture", f"{ours}; a bare window {bare}"
    yield "Start with 10,000 more games recorded", with_records
    yield "Memory of a bare window", f"{bare_memory:.1f} MB"


def record_games(count: int) -> None:
    book = Book(disk)
    played = "2026-01-01T00:00:00+00:00", "classic", "", 1, "LUKE", False, 9, 9, 1, "FLUSH", 9
    games = [GameRecord(str(number), *played, "", "ours", "") for number in range(count)]
    book.demos.mkdir(parents=True, exist_ok=True)
    database.add(book.path, games, disk)
    for game in games:
        book.demo_path(game.id).write_text("ropo-demo 1\n")


def long_play(x: XServer) -> Iterator[Row]:
    """A recording stamps each key with its tick, so the tick rate is a slope against our clock."""
    keys, path = Keys(x), x.folder / "ticks.demo"
    process = at_menu(x, keys, "", "--record", str(path))
    times = play(keys, 6, pause=0.1)
    yield "Memory", f"{megabytes(process):.1f} MB"
    times += play(keys, 54, pause=0.1)
    yield "Memory after ten times the play", f"{megabytes(process):.1f} MB"
    process.terminate()  # Unlike a kill, this lets it write the rest of the recording.
    process.wait()
    demo, steering = read_demo(path), [Key(name.lower()) for name in STEERING]
    ticks = [tick for tick, event in zip(demo.ticks, demo.events, strict=True) if event in steering]
    result = f"not measured, since {len(ticks)} of {len(times)} keys were recorded"
    if len(ticks) == len(times):
        rate = float(np.polyfit(times, ticks, 1)[0])
        result = f"{rate:.4f} Hz, off by {abs(rate / 18.2065 - 1):.3%}"
    yield "Tick rate over a minute", result


def sound(x: XServer) -> Iterator[Row]:
    keys, rng, before = Keys(x), random.Random(5), dict(x.env)
    pulse = PulseServer(x)
    process = at_menu(x, keys)
    keys.press("F1", *["Down"] * SETUP_ROWS.index(VOLUME))  # Each change of volume plays a note.
    changes = itertools.cycle(("Left", "Right"))

    def key_to_sound(presses: int, pause: float) -> str:
        times = []
        for name in itertools.islice(changes, presses):
            time.sleep(pause + rng.uniform(0, 0.05))
            pulse.forget()
            start = time.perf_counter()
            keys.press(name)
            times.append(1000 * (until(pulse.first_sound, "a sound") - start))
        return spread(times, " ms", 1)

    with pulse.listening(2):
        yield "Key to sound, through PulseAudio", key_to_sound(24, 0.4)
        yield "The same for the first sound after a rest", key_to_sound(3, REST_SECONDS)
    stop(process)
    x.env = before


def cut_tones(x: XServer) -> Iterator[Row]:
    """A busy machine drops samples by itself, so tones that are left alone are counted too."""
    raw, before = x.folder / "raw", dict(x.env)
    to_disk = {**x.env, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(raw)}
    x.start([sys.executable, "-c", CUTTER, "1"], env=to_disk).wait()
    yield f"Clicks in {CUTS} tones cut short, as sent", str(clicks(np.fromfile(raw, np.int16)))
    pulse, counts = PulseServer(x), []
    for every in (1, CUTS // 2):
        with pulse.listening(100):
            x.start([sys.executable, "-c", CUTTER, str(every)]).wait()
            time.sleep(0.3)
        counts.append(clicks(pulse.samples()))
    yield "The same through PulseAudio", "{}; in as long a time with two cuts, {}".format(*counts)
    x.env = before


def clicks(heard: synth.Samples) -> int:
    """A click is a sharper bend in the wave than the tones have when they play to their end."""

    def bends(samples: synth.Samples) -> NDArray[np.int32]:
        return np.abs(np.diff(samples.astype(np.int32), 3))

    assert heard.any()
    most = max(bends(synth.render(tunes.tones(tone), RATE)).max() for tone in LOW_TONES)
    places = np.flatnonzero(bends(heard) > 1.5 * most)
    return int((np.diff(places, prepend=-RATE) > RATE // 25).sum())


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def frames(_: XServer) -> Iterator[Row]:
    rng = np.random.default_rng(1)
    steps = [f"c x 4 3 n +{4 * step}" for step in range(2)]
    replays = [open_replay(parse_demo(script("rodeo", "", keys))) for keys in steps]
    for replay in replays:
        replay.playback.run()
    step = [replay.frame() for replay in replays]
    assert step[0].cells != step[1].cells
    noise = [Screen(rng.bytes(4000)), Screen(rng.bytes(4000))]

    def draw_ms(tube: MonitorSetup, pages: list[Screen]) -> float:
        monitor, surface, times = Monitor(tube), pygame.Surface(DISPLAY, depth=32), []
        for step, page in enumerate(pages * 30):
            start = time.process_time()
            monitor.draw(surface, page, Phase(), step / TICK_HZ)
            times.append(time.process_time() - start)
        return 1000 * statistics.median(times)

    for name, tube in (
        ("scan lines", MonitorSetup(VGA, "colour", "4:3", True, DISPLAY)),
        ("the colour tube", MonitorSetup(VGA, "colour", "4:3", TUBE, DISPLAY)),
        ("the green tube", MonitorSetup(VGA, "green", "4:3", TUBE, DISPLAY)),
    ):
        result = f"{draw_ms(tube, step):.1f} ms; every cell {draw_ms(tube, noise):.1f} ms"
        yield f"A card's step with {name}", result


def replays(x: XServer) -> Iterator[Row]:
    game = "4 3 n " + "left +3 up +3 right +3 down +9 " * 20 + "esc enter enter p "
    demo, speeds = x.folder / "long.demo", []
    for games in (180, 1800):  # These last one hour and ten.
        demo.write_text(script("rodeo", "menu pointing", "c x " + game * games))
        command = [*ROPO, "replay", str(demo), "--json"]
        took = timed(lambda: subprocess.run(command, check=True, capture_output=True))  # noqa: B023
        speeds.append(games * 360 / TICK_HZ / took)
    result = "{:,.0f}x real time for 1 hour, {:,.0f}x for 10".format(*speeds)
    yield "Headless replay", result


def others(x: XServer) -> Iterator[Row]:
    folder = x.folder
    pixels = raster.rgb(Screen(np.random.default_rng(1).bytes(4000)), VGA)
    write_png(shot := folder / "shot.png", pixels.repeat(3, 0)[:, np.arange(1600) * 720 // 1600])
    took = timed(lambda: open_specimen(str(shot)), 3)
    yield "Reading a random 1600x1200 screenshot", f"{took:.2f} s"
    took = 1000 * timed(lambda: odds.bet_value(*odds.read_deal("AS KD JH 8C 3S", "9D")))
    yield "A first hint", f"{took:.0f} ms"

    def command(*words: str) -> tuple[float, float]:
        """Seconds and peak megabytes, under a 1 GB cap."""
        capped = ["sh", "-c", 'ulimit -v 1000000; exec "$@" >/dev/null 2>&1', "sh", *words]
        start, process = time.perf_counter(), subprocess.Popen(capped)
        peak = 0.0
        while process.poll() is None:
            try:
                peak = max(peak, megabytes(process, "VmHWM"))
            except IndexError:  # It has just ended.
                break
            time.sleep(0.01)
        assert process.wait() in (0, 2)
        return time.perf_counter() - start, peak

    took, peak = command(sys.executable, "-m", "ropo_dos.cli.caribstud", "strategies")
    yield "`caribstud strategies`", f"{took:.1f} s, {peak:.0f} MB"
    (huge := folder / "huge").write_bytes(b"")
    os.truncate(huge, 3 << 30)
    (late := folder / "late").write_text("ropo-demo 1\n" + "1 a\n" * 8_000_000 + "99999999 end\n")
    cases = [("ledger", huge), ("screen", huge), ("replay", huge), ("replay", late)]
    took = max(command(*ROPO, name, str(path))[0] for name, path in cases)
    yield "Slowest refusal of input past a limit", f"{took:.2f} s"


PARTS: dict[str, Callable[[XServer], Iterator[Row]]] = {
    "cpu": beside_dosbox,
    "memory": long_play,
    "starts": starts,
    "frames": frames,
    "sound": sound,
    "clicks": cut_tones,
    "replays": replays,
    "others": others,
}


def machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"{os.cpu_count()} cores of {processor[1] if processor else platform.machine()}, "
        f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, help="measure just these"
    )
    arguments = parser.parse_args()
    if missing := [program for program in PROGRAMS if not shutil.which(program)]:
        parser.error(f"these programs are not installed: {', '.join(missing)}")
    compileall.compile_dir(Path(__file__).parent.parent / "ropo_dos", quiet=1)  # So does pip.
    with XServer(*DISPLAY) as x:
        for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "HOME"):
            x.env[name] = os.environ[name] = str(x.folder)
        x.env["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # The bare window must not load OpenGL either.
        (x.folder / "ropo-dos").mkdir()
        print(f"{machine()}, at a load of {os.getloadavg()[0]:.1f} before the start.\n")
        print("| Measure | Result | Load |\n|---|---|---|")
        for part in arguments.only:
            configure(x)
            for measure, result in PARTS[part](x):
                print(f"| {measure} | {result} | {os.getloadavg()[0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
