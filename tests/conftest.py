import functools
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from ropo_dos.legacy.scores import reader

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Every Python that a test starts runs the sitecustomize.py in this folder.
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(Path(__file__).parent / "support/startup"), os.environ.get("PYTHONPATH")])
)

# Inferring a layout depends only on the bytes, and many tests read the same few ledgers.
reader.infer = functools.cache(reader.infer)

QUICK_PROGRAMS = {"bash", "nasm", "setsid", "unzip"}  # A test that needs any other is slow.
SLOW_TEST_SECONDS = 1200


def pytest_addoption(parser):
    parser.addoption("--bless", action="store_true", help="rewrite the golden screens")
    parser.addoption("--layouts", type=int, default=500, help="how many ledger layouts to generate")
    parser.addoption("--archive", help="the stand-alone build that test_shipped.py plays")
    parser.addoption("--wine", action="store_true", help="test_shipped.py plays under Wine")


def pytest_itemcollected(item):
    programs = {program for mark in item.iter_markers("needs") for program in mark.args}
    missing = sorted(program for program in programs if not shutil.which(program))
    if missing and not os.environ.get("CI"):
        item.add_marker(pytest.mark.skip(f"needs {', '.join(missing)} (Debian packages)"))
    if programs - QUICK_PROGRAMS:
        item.add_marker("slow")
    if item.get_closest_marker("slow") and not item.get_closest_marker("timeout"):
        item.add_marker(pytest.mark.timeout(SLOW_TEST_SECONDS))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the real user's files, display or speaker."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home/data"))
    for name in ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home/config"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return tmp_path / "home"


@pytest.fixture
def ropo(capsys):
    """Runs the command in this process."""
    from ropo_dos.cli.ropo import main
    from tests.support.commands import run

    return lambda *args: run(main, args, capsys)


@pytest.fixture
def caribstud(capsys):
    from ropo_dos.cli.caribstud import main
    from tests.support.commands import run

    return lambda *args: run(main, args, capsys)


@pytest.fixture
def host(monkeypatch):
    """Stands in for the window."""
    from ropo_dos.app import playing
    from tests.support.hosting import ScriptedHost

    scripted = ScriptedHost()
    monkeypatch.setattr(playing, "_checked_host", lambda stage: lambda title: scripted)
    return scripted
