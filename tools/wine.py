"""Runs a Windows Python under Wine. It needs Wine, micromamba, Xvfb, xdotool and openbox.

python3 tools/run.py wine                       most quick tests, and then both games played
python3 tools/run.py wine test [PYTEST OPTIONS] the quick tests alone
python3 tools/run.py wine bundle                builds the Windows bundle, and plays it
"""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from run import ROOT, install_state
from xserver import XServer


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


FOLDER = ROOT / "build/wine"
PYTHON = FOLDER / "python/python.exe"
# pip decides what a package needs by the system that pip runs on, so it would leave these out.
ONLY_ON_WINDOWS = "colorama", "pefile", "pywin32-ctypes"
SETTINGS = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    "WINEPATH": windows_path(PYTHON.parent / "Library/bin"),  # where conda keeps SQLite and others
    # numpy needs more of the C library than Wine's own has. The rest keeps Wine from offering
    # downloads, adding to the desktop's menu, and waiting in its debugger after a crash.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
}
# The first program that needs a desktop starts Wine's explorer.exe, which takes that program's
# standard error and stays while any program uses the desktop. A test that read such a pipe to its
# end would wait for ever, so this program is the first, and it stays for the whole run.
HOLD_DESKTOP = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); input()"

# These tests take long and only compute, so Windows has nothing to add. `wine test` runs them too.
ONLY_COMPUTING = (
    "hosts/test_picture.py",
    "hosts/test_tube.py",
    "legacy/test_generated_ledgers.py",
    "legacy/test_scores.py",
    "original/test_file_layout.py",
    "original/test_screenshots.py",
    "poker",
)


def set_up() -> None:
    """Fetch a Windows Python and its packages, unless that is done."""
    stamp = PYTHON.with_name("installed")
    if stamp.is_file() and stamp.read_text() == install_state():
        return
    print(f"Setting up {FOLDER} ...", file=sys.stderr)
    shutil.rmtree(PYTHON.parent, ignore_errors=True)
    conda = ["micromamba", "create", "--quiet", "--yes", "--no-rc", "--platform", "win-64"]
    # PyInstaller aborts under Wine 8 with any later Python.
    subprocess.run([*conda, "-p", PYTHON.parent, "-c", "conda-forge", "python=3.11"], check=True)
    # micromamba puts pip in a Linux-style `lib`, which Windows cannot tell from `Lib`.
    shutil.rmtree(PYTHON.with_name("lib"), ignore_errors=True)
    site = PYTHON.parent / "Lib/site-packages"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    target = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:", "--target"]
    wanted = [f"{ROOT}[test,bundle]", *ONLY_ON_WINDOWS]
    subprocess.run([*pip, *target, str(site), *wanted], check=True)
    shutil.rmtree(site / "ropo_dos")  # the checkout is run, and only the metadata is kept
    (site / "ropo_dos.pth").write_text(windows_path(ROOT), "utf-8")
    stamp.write_text(install_state())


@contextlib.contextmanager
def desktop() -> Iterator[XServer]:
    """A private display for Wine. Everything in our Wine prefix is ended with the block."""
    with XServer(manager=True) as x:
        # Windows has none of the Debian programs, so the tests that need them must skip there.
        for name in ("SDL_VIDEODRIVER", "CI", "PYTHONPATH"):
            x.env.pop(name, None)
        x.env.update(SETTINGS)
        try:
            x.start(["wineboot"]).wait()
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            holder = x.start(["wine", PYTHON, "-c", HOLD_DESKTOP], **pipes)
            if not (holder.stdout and holder.stdout.readline()):
                sys.exit("Python does not start under Wine.")
            yield x
        finally:
            subprocess.run(["wineserver", "--kill"], env=x.env)
            subprocess.run(["wineserver", "--wait"], env=x.env)


def python(x: XServer, arguments: Sequence[str]) -> int:
    """Run Windows Python. Its output is piped, since under Wine it cannot start on a plain file."""
    command = ["wine", str(PYTHON), *arguments]
    process = x.start(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert process.stdout
    while output := os.read(process.stdout.fileno(), 4096):
        sys.stdout.buffer.write(output)
        sys.stdout.flush()
    return process.wait()


def play(*options: str) -> int:
    """The keys are pressed, and the results checked, from the Linux side."""
    command = [sys.executable, "-m", "pytest", "tests/test_shipped.py", "--wine", *options]
    return subprocess.run(command, cwd=ROOT).returncode


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["bundle"]) and arguments[0] != "test":
        sys.exit(__doc__)
    programs = "wine", "wineserver", "micromamba", "Xvfb", "xdotool", "openbox"
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"This needs {', '.join(missing)}. See docs/developers/platforms.md.")
    try:
        set_up()
    except subprocess.CalledProcessError:
        sys.exit("The install failed: the message is above.")
    if arguments == ["bundle"]:
        with desktop() as x:
            status = python(x, ["tools/bundle.py"])
        archives = (ROOT / "dist").glob("*-windows-*.zip")
        return status or play(f"--archive={max(archives, key=os.path.getmtime)}")
    options = arguments[1:] if arguments else [f"--ignore=tests/{name}" for name in ONLY_COMPUTING]
    with desktop() as x:
        status = python(x, ["-m", "pytest", "-m", "not slow", *options])
    return status if arguments else play() or status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
