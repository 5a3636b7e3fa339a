"""What only Windows gets wrong: its consoles, and the quotes of cmd.exe."""

import subprocess
import sys

import pytest

from ropo_dos.support.system import shell_word
from tests.support.commands import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or Wine")


def in_a_console(code, *arguments):
    """Run Python in a hidden console of its own, and return its exit status."""
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW, timeout=60).returncode


@pytest.mark.parametrize(("stream", "missing"), [("CONOUT$", False), ("nul", True)])
def test_a_console_is_told_from_nowhere(stream, missing):
    code = (
        "import os, sys; from ropo_dos.cli.console import no_console\n"
        "os.dup2(os.open(sys.argv[1], os.O_RDWR), 2); sys.stderr = open(2, 'w')\n"
        "os._exit(10 + no_console())"
    )
    assert in_a_console(code, stream) == 10 + missing


def test_ctrl_c_is_left_to_the_game_that_the_launcher_started(tmp_path):
    """The game ends only after Ctrl+C has reached the launcher too, which notes it in a file."""
    game = (
        "import os, signal, sys, time\n"
        "try: os.kill(0, signal.CTRL_C_EVENT); time.sleep(30)\n"
        "except KeyboardInterrupt:\n"
        "    while not os.path.getsize(sys.argv[1]): time.sleep(0.01)\n"
        "    os._exit(17)"
    )
    launcher = (
        "import ctypes, os, signal, sys; sys.path.append(sys.argv[1]); import run\n"
        "ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)\n"
        "signal.set_wakeup_fd(os.open(sys.argv[3], os.O_WRONLY | os.O_CREAT))\n"
        "sys.exit(run.hand_over([sys.executable, '-c', *sys.argv[2:]]))"
    )
    assert in_a_console(launcher, ROOT / "tools", game, tmp_path / "signals") == 17


@pytest.mark.parametrize("path", [r"C:\DOS\ROPO", r"C:\Users\Tex O'Hara\a&b (1)", r"C:\a^b"])
def test_a_printed_path_passes_through_cmd(path):
    command = f'{shell_word(sys.executable)} -c "import sys; print(sys.argv[1:])" '
    printed = subprocess.check_output(command + shell_word(path), shell=True, text=True)
    assert printed.strip() == str([path])
