"""Finding DOSBox where installers put it, and telling its builds apart."""

import sys

import pytest

from ropo_dos.original import dosbox, dosbox_builds
from ropo_dos.original.dosbox_builds import (
    CLASSIC,
    DOSBOX_X,
    STAGING,
    build_of,
    find_programs,
    keys_of,
)
from ropo_dos.pc.adapters import VGA
from ropo_dos.support.errors import RopoError
from tests.support.commands import needs, posix_only


def install(path, says=""):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\necho '{says}'\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("platform", "place", "build"),
    [
        ("win32", "drive/DOSBox-X/dosbox-x.exe", DOSBOX_X),
        ("win32", "programs/DOSBox Staging/dosbox.exe", STAGING),
        ("win32", "local/Programs/DOSBox Staging/dosbox.exe", STAGING),
        ("win32", "x86/DOSBox-0.74-3/DOSBox.exe", CLASSIC),
        ("darwin", "home/Applications/DOSBox Staging.app/Contents/MacOS/dosbox", STAGING),
        ("darwin", "home/Applications/dosbox-x/dosbox-x.app/Contents/MacOS/dosbox-x", DOSBOX_X),
        ("linux", "home/data/flatpak/exports/bin/com.dosbox_x.DOSBox-X", DOSBOX_X),
        ("linux", "home/data/flatpak/exports/bin/io.github.dosbox-staging", STAGING),
    ],
)
def test_an_installed_dosbox_is_found(tmp_path, monkeypatch, platform, place, build):
    names = "SYSTEMDRIVE", "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA", "PATH"
    for name, folder in zip(names, ("drive", "programs", "x86", "local", "none"), strict=True):
        monkeypatch.setenv(name, str(tmp_path / folder))
    program = install(tmp_path / place)
    places = [each for each in dosbox_builds._places(platform) if tmp_path in each[0].parents]
    monkeypatch.setattr(dosbox_builds, "_places", lambda _: places)
    assert (find_programs(None), build_of(str(program))) == ([str(program)], build)


def test_an_application_or_its_folder_can_be_named(tmp_path):
    program = install(tmp_path / "DOSBox.app/Contents/MacOS/DOSBox")
    assert find_programs(str(tmp_path / "DOSBox.app")) == [str(program)]


@posix_only
def test_staging_under_the_plain_name_is_asked_what_it_is(tmp_path):
    program = install(tmp_path / "bin/dosbox", "dosbox-staging, version 0.82.2")
    assert build_of(str(program)) == STAGING


@needs("dosbox")
@pytest.mark.skipif(sys.platform != "linux", reason="needs Debian's DOSBox")
def test_debians_dosbox_is_the_classic_one():
    assert keys_of(build_of(find_programs("dosbox")[0])) == ("Ctrl+F5", "Ctrl+F9")


@pytest.mark.parametrize(
    ("build", "platform", "keys"),
    [
        (STAGING, "linux", ("Ctrl+F5", "Ctrl+F9")),
        (STAGING, "darwin", ("Cmd+F5", "Cmd+F9")),
        (DOSBOX_X, "linux", ("F12+P", "Ctrl+F9")),
        (DOSBOX_X, "win32", ("F11+P", "Ctrl+F9")),
    ],
)
def test_each_build_has_its_own_keys(build, platform, keys):
    assert keys_of(build, platform) == keys


@pytest.mark.parametrize(
    ("platform", "advice"),
    [("linux", "apt install dosbox"), ("darwin", "brew install"), ("win32", "dosbox-x.com")],
)
def test_with_none_installed_the_message_says_where_to_get_one(monkeypatch, platform, advice):
    monkeypatch.setattr(dosbox_builds.shutil, "which", lambda name: None)
    monkeypatch.setattr(dosbox_builds, "_places", lambda _: [])
    with monkeypatch.context() as patch, pytest.raises(RopoError, match=advice):
        patch.setattr(sys, "platform", platform)
        find_programs(None)


def test_staging_never_gets_a_window_that_it_would_reject():
    assert dosbox.window_size(CLASSIC, VGA, (636, 640)) == (636, 353)
    assert dosbox.window_size(STAGING, VGA, (636, 640)) == (640, 480)
    assert dosbox.window_size(STAGING, VGA, (956, 1000)) == (956, 531)
