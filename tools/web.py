"""Builds the site in dist/web, and then serves it on this computer and opens it.

The build needs Node.js with npm, which fetch Pyodide and compile for it. The site needs only a
host of static files.
"""

import argparse
import contextlib
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import threading
import webbrowser
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

from ropo_dos.app.replays import open_replay
from ropo_dos.engine.demo import parse_demo
from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.window.icon import icon
from ropo_dos.pc import raster
from ropo_dos.pc.adapters import VGA

ROOT = Path(__file__).resolve().parent.parent
SOURCE, SITE, WHEELS = ROOT / "web", ROOT / "dist/web", ROOT / "build/wheels"
PYODIDE = SOURCE / "node_modules/pyodide"
PORT = 1991  # A browser keeps its data by port, so this should not vary.

_PAGE = "*.html", "*.css", "*.js", "manifest.json", "LICENCES.txt"
_DESKTOP_ONLY = "__pycache__", "cli", "original", "terminal", "window"


def run(*command: object) -> None:
    if subprocess.run(list(map(str, command)), cwd=SOURCE, stdout=sys.stderr).returncode:
        sys.exit("The build failed: the message is above.")


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(
        f"Building the site needs Node.js 20 or later with npm, and {name} is not on PATH."
    )


def fetch(folder: Path, wanted: Path, *command: object) -> None:
    """Fill a folder by a command, unless it was last filled from the same list."""
    stamp = folder / ".fetched"
    if not (stamp.exists() and stamp.read_bytes() == wanted.read_bytes()):
        shutil.rmtree(folder, ignore_errors=True)
        run(*command)
        shutil.copy(wanted, stamp)


def fetch_packages() -> None:
    npm = program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"
    fetch(SOURCE / "node_modules", SOURCE / "package-lock.json", *npm)
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))["info"]
    wanted = SOURCE / "requirements.txt"
    pip = sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"
    target = f"--platform=pyemscripten_{info['abi_version']}_wasm32", "--python-version"
    only = "--no-deps", "--only-binary=:all:", "--requirement", wanted, "--dest", WHEELS
    fetch(WHEELS, wanted, *pip, *target, info["python"], *only)


def python_code() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as temporary:
        work, left_out = Path(temporary), shutil.ignore_patterns(*_DESKTOP_ONLY)
        for name in ("ropo_dos", "fonts", "original_data"):
            shutil.copytree(ROOT / name, work / "games" / name, ignore=left_out)
        for wheel in WHEELS.glob("*-none-any.whl"):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(work / "library")
        run(program("node"), "compile.mjs", ROOT / "tools/web_compile.py", work)
        return {path.name: path.read_bytes() for path in work.glob("*.zip")}


def draw_pictures(site: Path) -> None:
    title = open_replay(parse_demo("ropo-demo 1\n0 c"))
    title.playback.run()
    pixels = raster.rgb(title.frame(), VGA).tobytes()
    pygame.image.save(pygame.image.frombytes(pixels, VGA.size, "RGB"), site / "title.png")
    for size in (192, 512):
        pygame.image.save(icon(size), site / f"icon-{size}.png")


def build(site: Path) -> None:
    fetch_packages()
    large = python_code()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        large[name] = (PYODIDE / name).read_bytes()
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir(parents=True)
    for name, data in large.items():
        (site / f"{name}.pack").write_bytes(gzip.compress(data, 6, mtime=0))
    (numpy,) = WHEELS.glob("numpy-*.whl")
    for path in (numpy, *(path for pattern in _PAGE for path in SOURCE.glob(pattern))):
        shutil.copy(path, site)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))
    (site / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": {}}))
    draw_pictures(site)
    sizes = {path.name: path.stat().st_size for path in sorted(site.iterdir())}
    (site / "site.json").write_text(json.dumps({"sizes": sizes, "numpy": numpy.name}))
    list_for_offline(site)


def list_for_offline(site: Path) -> None:
    """A browser takes a new version of the site when it sees that the service worker differs."""
    worker, paths = site / "offline.js", sorted(site.iterdir())
    version = hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:16]
    names = ["./", *(path.name for path in paths if path.name not in (worker.name, "index.html"))]
    text = worker.read_text("utf-8").replace('VERSION = ""', f'VERSION = "{version}"')
    worker.write_text(text.replace('FILES = [""]', f"FILES = {json.dumps(names)}"), "utf-8")


class QuietHandler(SimpleHTTPRequestHandler):
    # Windows may have another type for scripts, which a browser would then refuse.
    extensions_map: ClassVar = {".js": "text/javascript"}  # type: ignore[misc]

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A tab may close in the middle of a file.
            super().handle()


def server_for(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=folder))


def serve(port: int) -> None:
    try:
        server = server_for(SITE, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}. Choose another with --port.")
    with server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Serving it at {address} until Ctrl+C.", flush=True)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()


def main() -> None:
    example = "Example: python3 tools/run.py web --build-only"
    parser = argparse.ArgumentParser("run.py web", description=__doc__, epilog=example)
    parser.add_argument("--build-only", action="store_true", help="do not serve it")
    parser.add_argument("--port", type=int, default=PORT, help=f"serve it there, not on {PORT}")
    args = parser.parse_args()
    build(SITE)
    print(f"The site is in {SITE}.", flush=True)
    if not args.build_only:
        serve(args.port)


if __name__ == "__main__":
    main()
