"""Both games in a real pty, read back with pyte."""

import base64
import contextlib
import os
import select
import shlex
import signal
import subprocess
import sys

import pyte
import pytest
from xserver import until

from ropo_dos.app.screens import open_specimen
from ropo_dos.games.rodeo.live.companion import offer_f2
from ropo_dos.hosts.terminal.keys import HoldGuard, KeyReader
from ropo_dos.hosts.terminal.painter import TRUE_COLOUR, ColourSetup, TerminalPainter
from ropo_dos.pc.adapters import MDA, PALETTE, VGA
from ropo_dos.pc.events import Click, Key, Suspend
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import Screen
from ropo_dos.ui.controls import Hotkey
from tests.support.commands import CARIBSTUD, ROPO, needs
from tests.support.hosting import all_settings
from tests.support.live import Live
from tests.support.looks import LOOK
from tests.support.playing import rodeo, stud
from tests.support.watching import let_ticks_pass, recorded

termios = pytest.importorskip("termios")

NAMES = ["black", "blue", "green", "cyan", "red", "magenta", "brown", "white"]
RESTORED = b"\x1b[?25h\x1b[?1049l"


class Pty:
    def __init__(self, stack, command, size=(25, 80), option="--terminal", **env):
        self.master, self.slave = os.openpty()
        self.window = stack.enter_context(os.fdopen(self.master, "rb"))
        stack.callback(os.close, self.slave)
        termios.tcsetwinsize(self.slave, size)
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(size[1], size[0])
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        env = {**os.environ, "TERM": "xterm", "COLORTERM": "", **env}
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        self.process = stack.enter_context(subprocess.Popen([*command, option], env=env, **ends))
        stack.callback(self.process.kill)

    def pump(self):
        while select.select([self.master], [], [], 0.03)[0]:
            data = os.read(self.master, 65536)
            self.raw += data
            self.stream.feed(data)
        return "\n".join(self.screen.display)

    def send(self, keys, expect=""):
        os.write(self.master, keys.encode())
        return until(lambda: expect in self.pump(), repr(expect))

    def click(self, text, expect):
        row, line = next(each for each in enumerate(self.screen.display, 1) if text in each[1])
        return self.send(f"\x1b[<0;{line.index(text) + 1};{row}M", expect)

    def is_restored(self):
        self.pump()
        return termios.tcgetattr(self.slave) == self.modes and RESTORED in self.raw


@pytest.fixture
def pty():
    with contextlib.ExitStack() as stack:
        yield lambda *args, **env: Pty(stack, *args, **env)


def assert_shows(terminal, page, colours):
    for row in range(25):
        for column in range(80):
            char, attribute = page.cell(column, row)
            cell = terminal.buffer[row][column]
            seen = (MDA if colours == "mono" else VGA).appearance(attribute, page.bright_paper)
            if colours == "mono":
                got, wanted = (cell.reverse, cell.bold), (seen.paper != 0, seen.ink == 15)
            elif colours == "true":
                got, wanted = (cell.fg, cell.bg), tuple(bytes(PALETTE[n]).hex() for n in seen[:2])
            else:
                got = cell.fg, cell.bg
                wanted = tuple("bright" * (n > 7) + NAMES[n % 8] for n in seen[:2])
            assert (cell.data, cell.blink, got) == (char, seen.blink, wanted), (column, row)


@pytest.mark.parametrize(
    ("colours", "env"),
    [("16", {}), ("true", {"COLORTERM": "truecolor"}), ("mono", {"NO_COLOR": "1"})],
)
def test_both_games_match_the_buffer(pty, tmp_path, colours, env):
    mono = ["adapter mda"] * (colours == "mono")
    game = pty([*ROPO, "--seed", "7", "--dir", tmp_path], **env)
    game.send("", "EYESIGHT")
    game.send("c", "saddle up")
    title = rodeo("c", *mono).screen
    offer_f2(title, View(mono=bool(mono)))
    assert_shows(game.screen, title, colours)
    game.send(" 21n\x1b[D\x1bOBp", "PAUSED")
    assert_shows(game.screen, rodeo("c x 2 1 n left down p", *mono).screen, colours)
    game.send("\x1b", "GAME OVER")
    game.send("\r", "LEDGER")
    game.send("q", "")
    assert (game.process.wait(20), game.is_restored()) == (0, True)

    game = pty([*CARIBSTUD, "--seed", "7"], **env)
    game.send("", "Welcome")
    game.send("\x1b[<0;37;24M\x1b[<0;37;24m", "lose the ante?")
    assert_shows(game.screen, stud("enter +20", *mono).screen, colours)


@pytest.mark.parametrize("number", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_signals_restore_the_terminal(pty, number):
    game = pty(ROPO)
    game.send("", "EYESIGHT")
    assert not game.is_restored()
    game.process.send_signal(getattr(signal, number))
    assert (game.process.wait(20), game.is_restored()) == (0, True)


def test_an_exception_restores_the_terminal(pty):
    code = "from ropo_dos.games.rodeo.program import Rodeo; Rodeo.tick = None\n"
    code += "from ropo_dos.cli.ropo import main; main()"
    game = pty([sys.executable, "-c", code])
    game.send("", "TypeError")
    assert (game.process.wait(20), game.is_restored()) == (1, True)


def test_suspend_restores_the_terminal_and_comes_back_paused(pty):
    game = pty(ROPO)
    game.send("c 11n", "RATES")
    game.process.send_signal(signal.SIGTSTP)
    until(game.is_restored, "the modes")
    os.waitpid(game.process.pid, os.WUNTRACED)
    game.screen.reset()
    game.process.send_signal(signal.SIGCONT)
    game.send("", "PAUSED")
    assert "RATES" in game.pump()


def test_a_small_terminal_gets_a_message_and_a_pause(pty):
    def resize(rows):
        termios.tcsetwinsize(game.slave, (rows, 80))
        game.screen.resize(rows, 80)

    game = pty(ROPO, (23, 80))
    game.send("", "too small (80x23)")
    resize(25)
    game.send("", "EYESIGHT")
    game.send("c 11n", "RATES")
    resize(23)
    game.send("", "too small")
    resize(25)
    assert game.send("", "PAUSED")


def test_a_still_screen_sends_nothing_and_setup_opens(pty, tmp_path):
    def lose_the_focus():
        game.send("\x1b[O")

    game = pty([*ROPO, "--record", tmp_path / "a.demo"])
    game.send("", "F1 Setup")
    let_ticks_pass(tmp_path / "a.demo", lose_the_focus, 0)  # The first picture is now whole.
    game.pump()
    sent = len(game.raw)
    let_ticks_pass(tmp_path / "a.demo", lose_the_focus, 11)
    game.pump()
    assert len(game.raw) == sent
    game.send("\x1bOP", "SETUP")


def test_a_result_goes_to_the_terminals_clipboard_and_is_printed_on_leaving(pty):
    live = Live(None, {"daily": True})
    live.send("c x n")
    live.close()
    terminal = pty(ROPO)
    terminal.send("", "EYESIGHT")
    terminal.send("\x1bOQd", "Streak: 1 day")
    terminal.send("c", "Copied")
    copied = base64.b64decode(terminal.raw.partition(b"\x1b]52;c;")[2].partition(b"\a")[0])
    assert copied.startswith(b"Rodeo Poker daily")
    terminal.process.terminate()
    terminal.process.wait(30)
    assert terminal.is_restored()
    assert copied.splitlines()[0] in terminal.raw.rpartition(RESTORED)[2]


def test_a_pipe_is_no_terminal():
    ran = subprocess.run([*ROPO, "--terminal"], capture_output=True, stdin=subprocess.DEVNULL)
    assert (ran.returncode, ran.stdout, b"needs a terminal" in ran.stderr) == (2, b"", True)


def test_only_changed_cells_are_sent_and_the_place_is_found_again_after_a_suit():
    painter = TerminalPainter(ColourSetup(VGA, "colour", TRUE_COLOUR, True))
    page = open_specimen("table").screen
    painter.paint(page)
    changed = Screen(bytes(page), page.bright_paper)
    changed.put(40, 9, "♥AB", 0x1E)
    pen = "\x1b[0;38;2;255;255;85;48;2;0;0;170m"
    assert painter.paint(changed) == f"\x1b[10;41H{pen}♥\x1b[10;42HAB"


@pytest.mark.parametrize(
    ("data", "typed"),
    [
        (b"\x1b[A", Key("up")),
        (b"\x1bOD", Key("left")),
        (b"\x1b[1;2C", Key("right")),
        (b"\x1b[[A", Hotkey.SETUP),
        (b"\x1b[<0;3;4M", Click(2, 3)),
        ("ñ".encode(), Key("ñ")),
    ],
)
def test_a_key_that_arrives_in_pieces(data, typed):
    for cut in range(1, len(data)):
        reader = KeyReader()
        assert reader.read(data[:cut], 0) + reader.read(b"", 0.02) + reader.read(
            data[cut:], 0.04
        ) == [typed]


def test_a_lone_esc_acts_promptly():
    reader = KeyReader()
    assert (reader.read(b"\x1b", 0), reader.read(b"", 0.1)) == ([], [Key("esc")])
    assert reader.read(b"\x1b\x1b", 1) + reader.read(b"", 1.1) == [Key("esc")]
    assert reader.read(b"\x1b\x1b[O", 2) == [Key("esc"), Suspend()]


@pytest.mark.parametrize("key", ["f", "X", "1", "é", " ", ".", "\r", "\x7f", "\x1b[D", "\x1bOP"])
def test_alt_with_a_key_does_nothing(key):
    data = f"\x1b{key}p".encode()
    for cut in range(1, len(data)):
        reader = KeyReader()
        assert reader.read(data[:cut], 0) + reader.read(data[cut:], 0.01) == [Key("p")]


@pytest.mark.parametrize(
    ("presses", "drops"),
    [([0, *range(500, 2000, 33)], 1), ([0, *range(660, 2000, 83)], 1), ([0, 300, 600, 2000], 4)],
)
def test_a_held_down_drops_one_card_and_taps_all_count(presses, drops):
    guard = HoldGuard()
    assert (
        sum(guard.due(ms / 1000) + (ms in presses and guard.press(ms / 1000)) for ms in range(3000))
        == drops
    )


def test_messages_wait_until_the_terminal_is_restored(pty):
    game = pty([*ROPO, "--resume"])
    game.send("", "no unfinished game")
    game.send("\x1b[19;5~", "Muted")
    game.process.terminate()
    assert (game.process.wait(20), game.is_restored()) == (0, True)
    said = game.raw.partition(RESTORED)[2]
    assert (b"no unfinished game" in said, b"Muted" in said) == (True, False)


@pytest.mark.parametrize("size", [(24, 80), (24, 132), (41, 120)])
def test_caribstud_by_mouse_in_terminals_of_other_sizes(pty, size):
    game = pty([*CARIBSTUD, "--seed", "7"], size)
    game.send("", "Welcome")
    top, left = max(size[0] - 25, 0) // 2, (size[1] - 80) // 2
    assert game.screen.display[top].index("♠ CARIBSTUD") == left + 1
    game.click("Deal ", "lose the ante?")
    game.send("\x1bOP", "SETUP")
    game.click("Esc Save", "lose the ante?")
    game.send("\x1bOQ", "THE FRONT DOOR")
    assert game.click("Rodeo Poker", "EYESIGHT")


@pytest.mark.parametrize("look", ["ours", LOOK])
def test_a_game_in_80x24_outlives_alt_and_a_letter(pty, tmp_path, look):
    all_settings().save({"rodeo.rows": 7})  # the look's depth
    game = pty([*ROPO, "--look", look, "--record", tmp_path / "a.demo"], (24, 80))
    game.send("", "MONO")
    game.send("c 41n", "Esc Quit")
    assert ("Royal Fl." if look is LOOK else "ROYAL FLUSH") in game.pump()
    game.send("\x1bf\x1bOP", "Esc Save")
    game.send("\x1bOQ", "Esc Back")
    game.send("\x11", "")
    assert (game.process.wait(20), game.is_restored()) == (0, True)
    assert " esc" not in (tmp_path / "a.demo").read_text()


def test_setup_leaves_out_what_means_nothing_in_a_terminal(pty):
    game = pty(ROPO, SSH_CONNECTION="yes")
    game.send("", "EYESIGHT")
    game.send("\x1bOP", "Steering keys")
    shown = game.pump()
    game.send("\t", "Landing marker")
    shown += game.pump()
    rows = "Adapter", "Picture", "CRT", "Volume", "Key repeat"
    assert [row for row in rows if row in shown] == ["Adapter"]


@pytest.mark.parametrize(
    ("keys", "meant"), [("c 11naSSd", "left S S right"), ("C 11NADDW", "left right right up")]
)
def test_caps_lock_steers_and_shift_gives_a_key_its_old_job(pty, tmp_path, keys, meant):
    all_settings().save({"keys.steering": "wasd"})
    game = pty([*ROPO, "--record", tmp_path / "a.demo"])
    game.send("", "EYESIGHT")
    game.send(keys + "\x11", "")
    assert game.process.wait(20) == 0
    lines = (tmp_path / "a.demo").read_text().splitlines()
    assert [line.split()[1] for line in lines[-6:-2]] == meant.split()


@pytest.fixture
def suspended(pty, tmp_path):
    """A shell with job control, in which a game has been started and then stopped by Ctrl+Z."""
    shell = pty(["setsid", "--ctty", "bash", "--norc"], option="-i", PS1="ready>")
    command = shlex.join([*ROPO, "--terminal", "--record", str(tmp_path / "a.demo")])
    os.mkfifo(tmp_path / "errors")
    shell.errors = os.open(tmp_path / "errors", os.O_RDONLY | os.O_NONBLOCK)
    shell.send("", "ready>")
    shell.send(f"set -b; {command} 2>{tmp_path}/errors\n", "EYESIGHT")
    shell.send("c 11n", "RATES")
    group = os.tcgetpgrp(shell.master)
    shell.send("\x1a", "Stopped")
    shell.screen.reset()
    yield shell
    os.close(shell.errors)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(group, signal.SIGKILL)


def run_in_the_background(shell, folder):
    """The game records one pause when it is stopped, and another once it is running again."""
    shell.send("bg\n")
    until(lambda: [e for _, e in recorded(folder / "a.demo")].count("suspend") == 2, "the game")


def closed_cleanly(shell, folder):
    """The pipe of the game's errors ends only when its process does."""
    os.set_blocking(shell.errors, True)
    errors = b"".join(iter(lambda: os.read(shell.errors, 4096), b""))
    return (folder / "a.demo").read_text().endswith(" end\n") and b"Traceback" not in errors


@needs("setsid", "bash")
@pytest.mark.parametrize("running", [False, True])
def test_a_suspended_game_obeys_kill(suspended, tmp_path, running):
    if running:
        run_in_the_background(suspended, tmp_path)
    # Given a job's name, and not its process, the shell also wakes a job that is stopped.
    suspended.send("kill $(jobs -p)\n" if running else "kill %1\n", "Done")
    assert closed_cleanly(suspended, tmp_path)
    assert "RATES" not in suspended.pump()


@needs("setsid", "bash")
def test_a_suspended_game_ends_with_its_terminal(suspended, tmp_path):
    suspended.window.close()
    assert closed_cleanly(suspended, tmp_path)


@needs("setsid", "bash")
def test_a_game_comes_back_from_the_background(suspended, tmp_path):
    run_in_the_background(suspended, tmp_path)
    suspended.send("fg\n", "PAUSED")
    assert suspended.send("\x1b", "GAME OVER")
