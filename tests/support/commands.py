"""Running the commands, and what they need."""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests/samples"
ROPO = [sys.executable, "-m", "ropo_dos.cli.ropo"]
CARIBSTUD = [sys.executable, "-m", "ropo_dos.cli.caribstud"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *words):
        """An error is one or two lines that name the cause."""
        assert self.status == 2, self
        assert 1 <= len(self.err.splitlines()) <= 2, self.err
        for word in words:
            assert str(word) in self.err, self.err
        return True


def run(main, args, capsys):
    try:
        status = main([str(arg) for arg in args])
    except SystemExit as stop:
        status = stop.code
    return Ran(status, *capsys.readouterr())


needs = pytest.mark.needs
needs_x = needs("Xvfb", "xdotool")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def slow_but(values, *quick):
    """Parameters for a costly test, of which the quick run tries only those that are named."""
    return [pytest.param(one, marks=[] if one in quick else pytest.mark.slow) for one in values]
