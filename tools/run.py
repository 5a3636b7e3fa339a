"""Sets up a private environment in .venv, then plays or tests. It needs nothing but Python.

python3 tools/run.py ropo [OPTIONS]
python3 tools/run.py caribstud [OPTIONS]
python3 tools/run.py test [PYTEST OPTIONS]
python3 tools/run.py benchmark
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
NEEDED = (3, 11)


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


def set_up(extra: str) -> None:
    """Install again only when the dependencies have changed, or the checkout has moved."""
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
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
    checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
    commands = [*([] if options else checks), ["pytest", "-n", "2", *options]]
    failed = [
        " ".join(command)
        for command in commands
        if subprocess.run([str(SCRIPTS / command[0]), *command[1:]], cwd=ROOT).returncode
    ]
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


def main() -> int:
    if sys.version_info < NEEDED:
        sys.exit("This needs Python {}.{} or later.".format(*NEEDED))
    name, *options = sys.argv[1:] or ["ropo"]
    if name not in ("ropo", "caribstud", "test", "benchmark"):
        sys.exit(__doc__)
    set_up("[test]" if name == "test" else "")
    if name == "test":
        return test(options)
    target = (
        [str(ROOT / "tools/benchmark.py")]
        if name == "benchmark"
        else ["-m", f"ropo_dos.cli.{name}"]
    )
    command = [PYTHON, *target, *options]
    if os.name == "nt":
        return subprocess.run(command).returncode
    os.execv(PYTHON, command)


if __name__ == "__main__":
    sys.exit(main())
