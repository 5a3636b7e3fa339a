"""Fuzz a reader with atheris (pip install atheris). Anything but a clean refusal is a finding.

python tools/fuzz.py ledger|screen|zip|demo|save [SECONDS]
"""

import argparse
import contextlib
import io
import tempfile
from collections.abc import Callable
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ropo_dos", "zipfile", "pyte"]):
    import zipfile

    import ropo_dos.legacy.ansi
    import ropo_dos.legacy.scores.reader  # noqa: F401 - imported here to be instrumented
    from ropo_dos.app.replays import open_replay
    from ropo_dos.app.scenes import scene_demo, scene_names
    from ropo_dos.engine.demo import read_demo
    from ropo_dos.games.caribstud import saves
    from ropo_dos.games.caribstud.program import CaribStud
    from ropo_dos.games.rodeo.model import ledger
    from ropo_dos.games.rodeo.saves.reading import read_source
    from ropo_dos.legacy.screens import parse_screen
    from ropo_dos.pc.events import Key
    from ropo_dos.pc.program import View, picture
    from ropo_dos.storage import disk
    from ropo_dos.storage.settings import Settings
    from ropo_dos.support.errors import RopoError

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "samples"
_HANG_SECONDS = 20  # instrumented code is many times slower than the product
_LONGEST_PLAY = 20_000


def _ledger(path: Path) -> None:
    for file in read_source(path, Settings(disk)).ledgers:
        best = ledger.best(file.usable)
        assert ledger.decode(ledger.encode(best)) == best
        assert all(entry.name.isprintable() for entry in file.entries)


def _screen(path: Path) -> None:
    pages = parse_screen(path.read_bytes())
    for index in {0, pages.total - 1}:
        pages.page(index)


def _demo(path: Path) -> None:
    demo = read_demo(path)
    demo.end = min(demo.end, _LONGEST_PLAY)
    replay = open_replay(demo)
    replay.playback.run()
    replay.frame()


def _save(path: Path) -> None:
    game = CaribStud(0, saves.Start(saves.from_json(path.read_text("utf-8", "replace"))))
    for key in ("b", "enter", "m", "s"):
        game.handle(Key(key))
        picture(game, View())


def _zipped() -> list[bytes]:
    archives = _files("zips/*.zip")
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", method) as archive:
            archive.write(ROOT / "original_data/ROPO.DAT", "games/ropo.dat")
            archive.writestr("games/ROPO.SCR", "HOWDY\r\n")
        archives.append(buffer.getvalue())
    return archives


def _files(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in SAMPLES.glob(pattern)]


TARGETS: dict[str, tuple[Callable[[Path], None], Callable[[], list[bytes]]]] = {
    "ledger": (_ledger, lambda: _files("ledgers/*.dat") + _files("released/*/ROPO.DAT")),
    "screen": (
        _screen,
        lambda: [*_files("screens/*"), b"\x1b[2J\x1b[1;33;44mA\x1b[s\x1b[=7l\x1b[5;9H\x1b[K\x1b[u"],
    ),
    "zip": (_ledger, _zipped),
    "demo": (
        _demo,
        lambda: (
            [(scene_demo(name) or "").encode() for name in scene_names()]
            + _files("released/*/*.demo")
        ),
    ),
    "save": (
        _save,
        lambda: [saves.to_json(saves.Start().state).encode(), *_files("released/*/*.SAV")],
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=int, nargs="?", default=180)
    args = parser.parse_args()
    read, seeds = TARGETS[args.target]
    folder = Path(tempfile.mkdtemp(prefix="ropo-fuzz-"))  # findings are left here
    corpus, path = folder / "corpus", folder / f"input.{args.target}"
    corpus.mkdir()
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)

    def attempt(data: bytes) -> None:
        path.write_bytes(data)
        with contextlib.suppress(RopoError):
            read(path)

    limits = [f"-max_total_time={args.seconds}", f"-timeout={_HANG_SECONDS}", "-rss_limit_mb=1024"]
    atheris.Setup(["fuzz", str(corpus), f"-artifact_prefix={folder}/", *limits], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
