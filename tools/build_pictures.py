"""Rebuild the pictures in docs/pictures. The comparison needs xvfb, xdotool and dosbox."""

import contextlib
import sys
import tempfile
from datetime import datetime
from pathlib import Path

import dos_programs as dos
from xserver import XServer

from ropo_dos.app.replays import open_replay
from ropo_dos.app.scenes import script
from ropo_dos.app.screens import open_specimen
from ropo_dos.cli.ropo import main as ropo
from ropo_dos.engine.demo import parse_demo
from ropo_dos.engine.driver import Driver
from ropo_dos.engine.game import Arguments, Launch
from ropo_dos.engine.session import Session
from ropo_dos.engine.worker import Worker
from ropo_dos.games.rodeo.aids import COACH
from ropo_dos.games.rodeo.model.champion import Champion
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.web.output import PageOutput
from ropo_dos.hosts.web.platform import Slices, TabStorage
from ropo_dos.hosts.window.monitor import Monitor, MonitorSetup
from ropo_dos.pc.adapters import MDA, VGA, Adapter, Phase
from ropo_dos.pc.events import Key
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.storage.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "pictures"
SIZE = 800, 600
ROUNDUP_TICKS = 2500  # By then the champion has finished, and the confetti has fallen.
ROW = " +2 ".join("left " * 4 + "right " * column + "down" for column in range(5))

_TABLE = (
    "ledger 250 A\ndeck 2C 9D 4H KS 7C QH QS 8D QC 8S 5H JH 9H",
    f"c x 1 2 n {ROW} +2 {ROW} +18 left left down +2 left down +2 right +20",
)


def played(game: str, headers: str, keys: str) -> Screen:
    replay = open_replay(parse_demo(script(game, headers, keys)))
    replay.playback.run()
    return replay.frame()


def roundup(folder: Path, coached_card: int | None) -> Screen:
    """The champion plays to that card, or to the end. A replay would have no coach and no par."""
    settings, worker = Settings(TabStorage(folder, "pictures")), Worker(Slices())
    settings.use(COACH, bool(coached_card))
    launch = Launch(7, Arguments(mode="roundup"), settings, worker, datetime.now)
    with RODEO.start(launch) as (program, _, _, companion):
        session = Session(program, settings, 0, (), "", companion)
        driver = Driver(session, PageOutput(settings, {}), worker, lambda *_: "")
        for name in "cx31n":
            driver.handle(Key(name), 0)
        assert isinstance(program, Rodeo)
        assert program.game
        champion = Champion(program.game)
        for tick in range(ROUNDUP_TICKS):
            now = (tick + 0.5) / TICK_HZ
            worker.wait()
            driver.advance(now)
            if program.game.dealt == coached_card:
                break
            if key := champion.key():
                driver.handle(Key(key), now)
        return session.frame(now)[0]


def on_monitor(screen: Screen, adapter: Adapter = VGA, monitor: str = "colour") -> pygame.Surface:
    """As the window draws it."""
    surface = pygame.Surface(SIZE, depth=32)
    Monitor(MonitorSetup(adapter, monitor, "4:3", adapter.mono, SIZE)).draw(
        surface, screen, Phase()
    )
    return surface


def save(name: str, *surfaces: pygame.Surface) -> None:
    sheet = pygame.Surface(((SIZE[0] + 12) * len(surfaces) - 12, SIZE[1]), pygame.SRCALPHA)
    sheet.blits([(surface, (index * (SIZE[0] + 12), 0)) for index, surface in enumerate(surfaces)])
    pygame.image.save(sheet, PICTURES / name)


def comparison(folder: Path) -> None:
    """Real DOSBox shows a stand-in: our menu, with some words and colours changed."""
    page = open_specimen("menu").screen
    page.put(5, 4, "HOW MANY CHUTES? (1-4)", 0x0B)
    page.put(39, 5, "A stand-in, not the original.    ", 0x07)
    (folder / "ROPO.EXE").write_bytes(dos.showing(page))
    with XServer(1470, 660, manager=True) as x:
        x.env.update(XDG_DATA_HOME=str(x.folder), XDG_CONFIG_HOME=str(x.folder), HOME=str(x.folder))
        x.start([sys.executable, "-m", "ropo_dos.cli.ropo", "dosbox", folder])
        box = dos.DosBox(x, x.folder / "ropo-dos/dosbox/run-001")
        box.focus()
        x.xdotool("sleep", 2)
        x.focus("Rodeo Poker")
        x.xdotool("key", "c", "space", "sleep", 3)
        shot = box.screenshot()
        desktop = pygame.image.frombuffer(x.pixels().tobytes(), x.size, "RGB")
        pygame.image.save(desktop, PICTURES / "side-by-side.png")
        shot.rename(x.folder / "ropo_000.png")
        with contextlib.chdir(x.folder):
            status = ropo(["compare", "ropo_000.png", "menu", f"--png={PICTURES}/compare.png"])
        if status != 1:
            sys.exit("The comparison failed, so compare.png is out of date.")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    save(
        "rodeo.png", on_monitor(open_specimen("title").screen), on_monitor(played("rodeo", *_TABLE))
    )
    hand = played("caribstud", "deck AS KD JH 8C 3S 9D", "t enter +20")
    save("caribstud.png", on_monitor(hand))
    mono = (
        on_monitor(open_specimen(f"{name}-mono").screen, MDA, phosphor)
        for name, phosphor in (("table4", "green"), ("dealers", "amber"))
    )
    save("monitors.png", *mono)
    for name, card in ("coach.png", 29), ("par.png", None):
        with tempfile.TemporaryDirectory() as folder:
            save(name, on_monitor(roundup(Path(folder), card)))
    with tempfile.TemporaryDirectory() as folder:
        comparison(Path(folder))


if __name__ == "__main__":
    main()
