"""Sets up a private environment in .venv, then plays, tests or builds. It needs only Python.

python3 tools/run.py ropo [OPTIONS]
python3 tools/run.py caribstud [OPTIONS]
python3 tools/run.py test [--all] [PYTEST OPTIONS]
python3 tools/run.py benchmark
python3 tools/run.py bundle
python3 tools/run.py web [--build-only]
python3 tools/run.py wine [test [PYTEST OPTIONS] | bundle]
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
NEEDED = (3, 11)
GAMES = "ropo", "caribstud"
TOOLS = "benchmark", "bundle", "web", "wine"
EXTRAS = {"test": "[test,browser]", "bundle": "[bundle]", "wine": "[test]"}


def works(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def pip() -> "list[str]":
    """Debian's Python can make an environment without pip. The system's pip then fills it."""
    if not works(PYTHON, "-m", "pip", "--version"):
        make = sys.executable, "-m", "venv", "--clear", str(VENV)
        if not works(*make):
            outside = [sys.executable, "-m", "pip", "--python", PYTHON]
            if works(*make, "--without-pip") and works(*outside, "--version"):
                return outside
            sys.exit(
                f"Cannot make {VENV}. Check that the folder is writable.\n"
                "On Debian or Ubuntu, run: sudo apt install python3-venv"
            )
    return [PYTHON, "-m", "pip"]


def install_state() -> str:
    """This changes when the dependencies do, or the checkout moves. An install is then redone."""
    return hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()


def set_up(extra: str) -> None:
    state = install_state()
    stamp = VENV / f"installed{extra}"
    if stamp.is_file() and stamp.read_text() == state and works(PYTHON, "-S", "-c", ""):
        return
    print(f"Setting up {VENV} ...", file=sys.stderr)
    command = [*pip(), "install", "--quiet", "--disable-pip-version-check", "-e", f".{extra}"]
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The install failed: pip's message is above.")
    works(PYTHON, "-m", "compileall", "-q", str(ROOT / "ropo_dos"))  # as pip does for a wheel
    stamp.write_text(state)


def test(options: "list[str]") -> int:
    """Slow tests run with --all, or when files are named. Other options leave out the checks."""
    rest = [option for option in options if option != "--all"]
    names_files = any("tests" in Path(option).parts for option in rest)
    chosen = [] if "--all" in options or names_files else ["-m", "not slow"]
    checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
    commands = [*([] if rest else checks), ["pytest", "-n", "auto", *chosen, *rest]]
    failed = [
        " ".join(command)
        for command in commands
        if subprocess.run([str(SCRIPTS / command[0]), *command[1:]], cwd=ROOT).returncode
    ]
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


def hand_over(command: "list[str]") -> int:
    """Become the command. Windows cannot, so there we wait, and leave Ctrl+C to the command."""
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)
        return subprocess.run(command).returncode
    else:
        os.execv(command[0], command)


def main() -> int:
    if sys.version_info < NEEDED:
        sys.exit("This needs Python {}.{} or later.".format(*NEEDED))
    name, *options = sys.argv[1:] or ["ropo"]
    if name not in (*GAMES, *TOOLS, "test"):
        sys.exit(__doc__)
    if name in ("test", "wine"):
        # The tests start Python many times, and each would otherwise compile the source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        set_up(EXTRAS.get(name, ""))
        if name == "test":
            return test(options)
        target = ["-m", f"ropo_dos.cli.{name}"] if name in GAMES else [f"{ROOT}/tools/{name}.py"]
        return hand_over([PYTHON, *target, *options])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
