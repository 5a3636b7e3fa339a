"""The product as a whole: its installs, its API, its docs and its promises."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import build_settings_table
import pytest
from xserver import XServer, until

from ropo_dos import api
from ropo_dos.games.caribstud import saves
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.options import EDITION, rules_from
from ropo_dos.storage.disk import config_folder, data_folder
from ropo_dos.ui import options
from tests.support.commands import ROOT, SAMPLES, needs
from tests.support.hosting import all_settings
from tests.support.watching import Watched

RELEASED = SAMPLES / "released/1"
PIP = [sys.executable, "-m", "pip", "--quiet", "--no-cache-dir"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


@needs("git", "Xvfb", "xdotool")
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_it_plays_when_installed_outside_the_checkout(tmp_path, route):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("ropo_dos", "fonts", "original_data"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        subprocess.run([*PIP, "wheel", *OFFLINE, "-w", tmp_path, source], check=True)
        (wanted,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "test"]):
            subprocess.run([*git, *step], check=True)
        wanted = f"git+{source.as_uri()}"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, wanted], check=True)
    shutil.rmtree(source)
    # Only the installed copy has this title, and nothing may be written beside it.
    title = site / "ropo_dos/_data/original_data/ROPO.SCR"
    title.write_bytes(title.read_bytes().replace(b"FIVE ACROSS", b"FROM A SITE"))
    before = sorted(site.rglob("*"))
    with XServer() as x:
        paths = os.pathsep.join([str(site), x.env["PYTHONPATH"]])
        x.env.update(PYTHONPATH=paths, PYTHONDONTWRITEBYTECODE="1")
        game = Watched(x, [sys.executable, site / "bin/ropo"], tmp_path / "a.demo")
        game.keys("c")
        game.sees("saddle up")  # SDL may take a key for Ctrl+C if Ctrl is down this early.
        game.keys("ctrl+F5", "space", "1", "1", "n", "Escape", "Return")
        game.sees("Sagebrush Sal")
        game.keys("q")
        assert game.process.wait(20) == 0
    shot = until(lambda: next(data_folder().rglob("*.bin"), None), "the screenshot")
    assert "FROM A SITE" in api.read_screen(shot).text()
    assert sorted(site.rglob("*")) == before
    assert (site / "bin/caribstud").exists()


@pytest.mark.parametrize(("module", "status"), [("ropo_dos.api", 1), ("__main__", 1), ("pyte", 0)])
def test_our_own_deprecation_warnings_fail_a_program_that_a_test_starts(module, status):
    code = f"import warnings; __name__ = {module!r}; warnings.warn('old', DeprecationWarning)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == status


def test_the_api_page_runs_and_names_everything(monkeypatch):
    page = ROOT / "docs/developers/api.md"
    monkeypatch.chdir(SAMPLES)
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 4) == (0, True)
    assert all(f"`{name}" in page.read_text("utf-8") for name in api.__all__)


def test_the_api_raises_its_own_error_and_writes_pictures(tmp_path):
    for call in (api.read_ledger, api.read_screen, api.replay):
        with pytest.raises(api.RopoError, match="missing"):
            call(tmp_path / "missing")
    page = api.read_screen(SAMPLES / "screens/bsave.scr")
    page.save_png(tmp_path / "a.png", adapter="cga")
    assert api.read_screen(tmp_path / "a.png").text() == page.text()


def test_the_demo_in_the_docs_does_what_they_say(ropo, tmp_path):
    demo, printed = re.findall(
        r"```\w*\n(.*?)```", (ROOT / "docs/developers/formats.md").read_text("utf-8"), re.S
    )[:2]
    (tmp_path / "a").write_text(demo)
    assert ropo("replay", tmp_path / "a", "--json").out == printed


def test_the_table_of_settings_is_current():
    page = build_settings_table.PAGE.read_text("utf-8")
    assert all(f"`{option.key}`" in page for option in all_settings().options)
    assert page == build_settings_table.current(page), "Run tools/build_settings_table.py."


def test_links_in_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = [(p, link) for p in pages for link in re.findall(r"\]\(([^)#]+)", p.read_text("utf-8"))]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
    assert {p.relative_to(ROOT).as_posix() for p in pages[1:]} <= {link for _, link in links}


def test_files_of_version_1_still_open_whole():
    """These were written by the first release. Never write them again: add a folder."""
    entries = ledger.decode((RELEASED / "ROPO.DAT").read_bytes())
    assert entries[:2] == [("Sagebrush Sal", 6000, "4", "B"), ("One-Boot McGraw", 2500, "3", "B")]
    config_folder().mkdir(parents=True)
    shutil.copy(RELEASED / "settings.toml", config_folder())
    settings = all_settings()
    assert (settings.problems, rules_from(settings)) == ([], Rules(10, 2, 15, 8, 4))
    assert [settings[o] for o in (EDITION, options.STEERING, options.CRT)] == [
        "registered",
        "esdf",
        True,
    ]
    state = saves.from_json((RELEASED / "CARIBSTD.SAV").read_text())
    assert (state.bankroll, state.dealt, str(state.hand.dealer[0]), state.trainer) == (
        480,
        4,
        "KC",
        True,
    )
    assert api.replay(RELEASED / "caribstud.demo").result["bankroll"] == 490
    assert api.replay(RELEASED / "rodeo.demo").result == {
        "score": 2,
        "over": True,
        "hands": ["JACKS OR BETTER PAIR"],
        "chutes": [
            [
                ["6D", "8D", "5C"],
                ["TC", "5C", "6C"],
                ["JH", "3H", "JD"],
                ["5C", "4C", "7S"],
                ["4H", "QD", "8C"],
            ]
        ],
    }
