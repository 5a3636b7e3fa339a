import tomllib

import pytest

from ropo_dos.app.playing import settings_for
from ropo_dos.games.caribstud.spec import CARIBSTUD
from ropo_dos.games.rodeo import options as rodeo
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.storage.disk import config_folder
from ropo_dos.storage.files import find_file
from ropo_dos.support.errors import RopoError
from ropo_dos.ui import options
from tests.support.commands import SAMPLES, posix_only
from tests.support.hosting import all_settings


def write(text, encoding="utf-8"):
    path = config_folder() / "settings.toml"
    path.parent.mkdir(parents=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_the_first_file_is_versioned_and_explains_every_option():
    settings = all_settings()
    assert settings.save({"rodeo.rows": 10}) is None
    text = settings.path.read_text()
    assert tomllib.loads(text)["version"] == 1
    assert all(option.help in text for option in settings.options)
    assert (all_settings()[rodeo.RULES["rows"]], all_settings().problems) == (10, [])


@pytest.mark.parametrize("value", ["99", '"ten"', "true", "8.5", "[8]"])
def test_a_bad_value_is_named_and_falls_back_and_stays_in_the_file(value):
    path = write(f"version = 1\n[rodeo]\nrows = {value} # mine\ncolumn = 2\n[mine]\nx = 1\n")
    settings = all_settings()
    assert (rodeo.rules_from(settings).rows, rodeo.rules_from(settings).column) == (8, 2)
    assert "rodeo.rows" in settings.problems[0]
    before = path.read_text()
    settings.save({"sound.volume": 3})
    assert path.read_text().startswith(before)


@pytest.mark.parametrize(
    "typo", ["rows = = 3", "sound = 3", "[[sound]]", "[rodeo", "x = 'open", 'x = """', "# año"]
)
def test_a_file_with_a_typo_is_left_as_it_is_and_the_line_is_named(typo):
    path = write(f"version = 1\n\n{typo}\n[display]\ncrt = true\n", "latin-1")
    before = path.read_bytes()
    with pytest.raises(RopoError, match=r"settings\.toml: .*at line 3\b.*this run only"):
        all_settings().save({"sound.volume": 3})
    assert (path.read_bytes(), list(path.parent.glob("*kept*"))) == (before, [])


def test_a_newer_file_is_read_but_never_written():
    path = write("version = 2\n[sound]\nvolume = 2\n")
    settings = all_settings()
    assert settings[options.VOLUME] == 2
    with pytest.raises(RopoError, match="newer"):
        settings.save({"sound.volume": 9})
    assert path.read_text() == "version = 2\n[sound]\nvolume = 2\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_notepad_saves_it(encoding):
    write('[display]\r\nadapter = "CGA"\r\nmonitor = "Color"\r\n', encoding)
    settings = all_settings()
    assert (settings[options.ADAPTER], settings.problems) == ("cga", [])
    assert settings.save({"sound.volume": 3}) is None
    assert all_settings()[options.ADAPTER] == "cga"


def test_two_running_copies_keep_each_others_changes():
    one, other = all_settings(), all_settings()
    one.save({"sound.volume": 1})
    other.save({"display.crt": True})
    assert (all_settings()[options.VOLUME], all_settings()[options.CRT]) == (1, True)


def test_dos_names_match_in_any_case_upper_first(tmp_path):
    (tmp_path / "Ropo.Dat").touch()
    assert find_file(tmp_path, "ROPO.DAT").name == "Ropo.Dat"
    if not (tmp_path / "ROPO.DAT").exists():  # the file system tells cases apart
        (tmp_path / "ROPO.DAT").touch()
        assert find_file(tmp_path, "ROPO.DAT").name == "ROPO.DAT"


def test_a_game_checks_only_its_own_options_but_a_first_file_lists_everyones():
    settings_for(CARIBSTUD).save({})
    path = config_folder() / "settings.toml"
    assert 'rows = "auto"' in path.read_text()
    path.write_text("[rodeo]\nrows = 99\n")
    assert [len(settings_for(game).problems) for game in (CARIBSTUD, RODEO)] == [0, 1]


@posix_only
def test_a_linked_file_is_saved_through_its_link(tmp_path):
    link = write("")
    link.rename(tmp_path / "mine.toml")
    link.symlink_to(tmp_path / "mine.toml")
    all_settings().save({"sound.volume": 3})
    assert (link.is_symlink(), "volume = 3" in (tmp_path / "mine.toml").read_text()) == (True, True)


def sample(name):
    return write((SAMPLES / f"faults/{name}.toml").read_text())


def test_a_file_too_deep_to_edit_is_left_as_it_is():
    path = sample("deep")
    with pytest.raises(RopoError, match=r"settings\.toml: not saved"):
        all_settings().save({"sound.volume": 3})
    assert path.read_bytes() == (SAMPLES / "faults/deep.toml").read_bytes()


def test_a_giant_number_is_a_bad_value_like_any_other():
    sample("hugehex")
    settings = all_settings()
    assert "rodeo.luke cannot be so large" in settings.problems[0]
    settings.save({"rodeo.luke": 9})
    assert all_settings().problems == []


def test_a_misspelt_setting_is_named_with_the_likely_one(ropo):
    sample("misspelt")
    for problems in (settings_for(CARIBSTUD).problems, ropo("ledger").err.splitlines()[-2:]):
        assert [problem.split(": ")[-1] for problem in problems] == [
            "'Rodeo.Luke' is not a setting, so it is ignored. Did you mean rodeo.luke?",
            "'display.adaptor' is not a setting, so it is ignored. Did you mean display.adapter?",
        ]


def test_many_unknown_settings_are_counted():
    write("volume = 3\n" + "".join(f"x{n} = 1\n" for n in range(50)))
    problems = all_settings().problems
    assert ("sound.volume?" in problems[0], "46 more" in problems[5]) == (True, True)


@pytest.mark.parametrize("command", ["ledger", "import"])
def test_a_first_file_explains_every_option_whichever_command_makes_it(ropo, tmp_path, command):
    (tmp_path / "a").write_bytes(b"Tex   500\r\nAl     40\r\n")
    assert ropo(command, tmp_path / "a", "--layout", "columns,name=1-5,score=6-9").status == 0
    settings = all_settings()
    assert all(option.help in settings.path.read_text() for option in settings.options)
    assert (settings.problems, len(settings.table("layouts"))) == ([], 2)


def test_a_window_is_no_larger_than_the_desktop_and_the_setting_stays(monkeypatch):
    from ropo_dos.hosts.window.window import Window, desktop_size

    sample("hugewindow")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    settings = all_settings()
    settings.use(options.FULLSCREEN, False)
    window = Window("huge", settings)
    size, desktop = window._window.size, desktop_size()
    window.close()
    assert (size[0] < desktop[0], size[1] < desktop[1], settings.take_unsaved()) == (True, True, {})
