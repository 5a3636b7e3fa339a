import os
import subprocess

import pytest

from ropo_dos.app.scenes import script
from ropo_dos.cli.caribstud import build_parser as caribstud_parser
from ropo_dos.cli.ropo import build_parser
from ropo_dos.engine.demo import MAX_BYTES, parse_demo, spell
from ropo_dos.games.rodeo.sounds import TITLE, TUNES
from ropo_dos.pc.events import NAMED_KEYS, Click, Close, Key, Notice, Suspend
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.pc.tunes import duration
from tests.support.commands import ROPO, linux_only
from tests.support.editors import saved_again
from tests.support.pictures import load
from tests.support.playing import ROW, ROYAL
from tests.support.sound import read_wav

DEMO = script("rodeo", f"{ROYAL} 2C  # stacked", f"c space 1 1 enter {ROW} +18 left left down +74")
RESULT = {
    "score": 200,
    "over": False,
    "hands": ["ROYAL FLUSH"],
    "chutes": [[["2C"], [], [], [], []]],
}


@pytest.fixture
def demo(tmp_path):
    (tmp_path / "a.demo").write_text(DEMO)
    return tmp_path / "a.demo"


def test_every_output_with_no_display_no_banner_and_no_save(demo, tmp_path, home):
    files = ["--bin", "a.bin", "--png", "a.png", "--wav", "a.wav", "--adapter", "cga"]
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    ran = subprocess.run(
        [*ROPO, "replay", demo, "--text", *files], capture_output=True, cwd=tmp_path, env=env
    )
    lines = ran.stdout.decode().splitlines()
    assert ({len(line) for line in lines}, len(lines)) == ({80}, 25)
    assert (
        ran.stderr.strip() == b"a.bin: a raw page cannot say that its blink bits mean bright paper."
    )
    assert (tmp_path / "a.bin").read_bytes()[4:34:2] == b"\x06 RODEO POKER \x06"
    assert load(tmp_path / "a.png").shape == (200, 640, 3)
    samples, rate = read_wav(tmp_path / "a.wav")
    assert len(samples) / rate == pytest.approx(100 / TICK_HZ, abs=0.05)
    assert not home.exists()


@pytest.mark.parametrize("form", saved_again(b"\r\n"))
def test_json_however_the_demo_was_saved(ropo, demo, form):
    demo.write_bytes(saved_again(DEMO.replace("\n", "\r\n").encode())[form])
    assert ropo("replay", demo, "--json").json == RESULT


def test_a_wav_stops_at_end_or_else_lets_the_last_tune_finish(ropo, demo, tmp_path):
    lengths = []
    for last in ("18 end", ""):
        demo.write_text(f"ropo-demo 1\n0 c\n{last}")
        ropo("replay", demo, "--wav", tmp_path / "a.wav")
        samples, rate = read_wav(tmp_path / "a.wav")
        lengths.append(len(samples) / rate)
    assert lengths == pytest.approx([18 / TICK_HZ, duration(TUNES[TITLE])], abs=0.001)


def test_before_any_game(ropo, demo):
    demo.write_text("ropo-demo 1\n")
    assert ropo("replay", demo, "--json").json == {
        "score": 0,
        "over": False,
        "hands": [],
        "chutes": [],
    }


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("", 1),
        ("hello", 1),
        ("# note\nropo-demo 2", 2),
        *(
            (f"ropo-demo 1\n\n{body}", 3 + body.count("\n"))
            for body in (
                "game pong", "game caribstud", "seed x", "rows 5", "rows 25", "column 6",
                "pace 1 2", "pace 0 1 1", "deck AS 1X", "edition gold", "ledger",
                "ledger x DUSTY", "colour red", "adapter svga", "title !", "bankroll 5",
                "5", "5 #", "5 jump", "5 a b", "-1 a", "1.5 a", "5 click 80 0", "5 set rows 99",
                "5 set entries [1]", "5 a\n4 a", "5 end\n6 a", "5 a\nseed 1", "10000000 end",
                "9" * 5000 + " end",
            )
        ),
    ],
    ids=lambda value: str(value)[-14:],
)  # fmt: skip
def test_a_bad_demo_is_refused_with_its_line(ropo, demo, text, line):
    demo.write_text(text)
    assert ropo("replay", demo, "--json").refused(f"{demo}, line {line}:")


def test_an_oversized_demo(ropo, demo):
    demo.write_bytes(b"ropo-demo 1\n" + b"\n" * MAX_BYTES)
    assert ropo("replay", demo, "--json").refused("32 MiB")


def test_every_event_is_written_and_read_back():
    events = [*map(Key, [*NAMED_KEYS, *" #é7\xa0\u2028"]), Click(79, 24), Suspend(), Close()]
    events.append(Notice("a # b"))
    assert parse_demo("ropo-demo 1\n" + "".join(f"3 {spell(e)}\n" for e in events)).events == events


def test_outputs_that_cannot_be_written(ropo, demo, tmp_path):
    for option in ("--bin", "--png", "--wav"):
        assert ropo("replay", demo, option, tmp_path / "no/x").refused(
            tmp_path / "no/x", "cannot write"
        )
        assert ropo("replay", demo, option, demo).refused("the input")
    assert demo.read_text() == DEMO


@linux_only
def test_with_no_display_it_points_to_the_terminal(home):
    ran = subprocess.run(ROPO, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "no display" in ran.stderr
    assert "--terminal" in ran.stderr
    assert len(ran.stderr.splitlines()) == 1


@pytest.mark.parametrize("parser", [build_parser(), caribstud_parser()], ids=lambda p: p.prog)
def test_every_command_has_help_with_an_example(parser):
    for each in (parser, *parser._subparsers._group_actions[0].choices.values()):
        assert f"example:\n  {each.prog}" in each.format_help()


def test_a_mistyped_option(ropo):
    assert ropo("--adapter", "svga").refused("svga")
    assert ropo("--seed", "x").refused("a seed")


def test_the_recorded_adapter_is_used_unless_another_is_named(ropo, demo, tmp_path):
    demo.write_text("ropo-demo 1\nadapter mda\n")
    for more, shape in (([], (350, 720, 3)), (["--adapter", "cga"], (200, 640, 3))):
        ropo("replay", demo, "--png", tmp_path / "a.png", *more)
        assert load(tmp_path / "a.png").shape == shape
