"""Builds the stand-ins for the original, learns each one, and holds the look to its right answers.

    python tools/stand_ins.py [--dosbox PROGRAM] [--seed N] [--keep] [NAME ...]

The stand-ins are in tests/samples/stand-ins, and need bcc. Each takes about three minutes.
With --keep, each one's recording.rec is replaced, which the tests fit without DOSBox.
"""

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from ropo_dos.app.replays import open_replay
from ropo_dos.app.scenes import script
from ropo_dos.engine.demo import parse_demo
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.original import dosbox
from ropo_dos.original.learning.drive import navigation
from ropo_dos.original.learning.drive.probe.hidden_dosbox import HiddenDosbox, launchers
from ropo_dos.original.learning.observe.cells import cells_of, differ
from ropo_dos.original.learning.recording import Plan, Purpose, Run
from ropo_dos.pc.events import ESC
from ropo_dos.pc.screen import Screen

STAND_INS = Path(__file__).resolve().parent.parent / "tests/samples/stand-ins"
_STILLS = {"monitor": "", "title": "c", "menu": "c space", "ledger": "c space 1 1 n esc enter"}


def build(name: str, folder: Path, *flags: str) -> Path:
    shutil.copytree(STAND_INS / name / "game", folder)
    command = ["bcc", "-ansi", "-Md", f"-I{STAND_INS}", *flags, "-o", str(folder / "ROPO.EXE")]
    subprocess.run([*command, str(STAND_INS / name / "game.c")], check=True, capture_output=True)
    return folder


def expected(name: str) -> Any:
    return json.loads((STAND_INS / name / "expected.json").read_text("utf-8"))


def wrong_facts(name: str, learned: dict[str, Any]) -> list[str]:
    """The keys of `ropo learn --json` that differ. A delay loop's pace is not a whole number."""
    answers = expected(name)
    wrong = [key for key in ("rows", "column", "card", "entries") if learned[key] != answers[key]]
    paces = zip(learned["pace"], answers["pace"], strict=True)
    return wrong + ["pace"] * any(abs(ours - theirs) >= 1 for ours, theirs in paces)


def wrong_cells(name: str, look: Path) -> dict[str, int]:
    """For each page that was dumped from the stand-in, how many cells our replay gets wrong."""
    answers = expected(name)
    headers = [f"rows {answers['rows']}", f"column {answers['column']}"]
    headers += [f"rotation {(load_look(look).rules or Rules()).rotation}"]
    headers += [f"ledger {entry['score']} {entry['name']}" for entry in answers["entries"]]
    stills = _STILLS if answers["cases"] else {}
    demos = {f"pages/{scene}.bin": ("", keys) for scene, keys in stills.items()}
    for case in answers["cases"]:
        # Equal waits let the same keys serve whether or not a card makes a hand.
        moves = "".join(f" {move} +2" for move in case["moves"])
        keys = f"{'m' if case['mono'] else 'c'} space {case['chutes']} {case['dealer']} n{moves}"
        demos[case["page"]] = f"deck {case['deck']}\nafter_pay 2", keys
    wrong = {}
    for page, (more, keys) in demos.items():
        demo = parse_demo(script("rodeo", "\n".join([*headers, more]), keys))
        replay = open_replay(demo, look=str(look))
        replay.playback.run()
        theirs = Screen((STAND_INS / name / page).read_bytes())
        wrong[Path(page).stem] = int(differ(cells_of(replay.frame()), cells_of(theirs)).sum())
    return wrong


def ledger_shown(game: Path, file: bytes, program: str = "dosbox") -> list[str]:
    """The lines of the stand-in's ledger page when it starts with this ROPO.DAT."""
    files = dosbox.read_copy(game)[0] | {"ROPO.DAT": file}
    run = Run(Plan(Purpose.TOUR))
    box = HiddenDosbox(next(launchers(program)), run.plan.cycles, threading.Event())
    with contextlib.closing(box):
        machine = box.run(files, 1)
        navigation.reach_table(machine, run, navigation.Route(enter=True))
        for _ in range(90):
            machine.step()
        machine.step(ESC)
        navigation.pass_ending(machine, run, scored=False)
    return run.ledger.lines if run.ledger else []


def shows(lines: list[str], entry: Entry) -> bool:
    plain = [line.upper().replace(",", "") for line in lines]
    return any(entry.name.upper() in line and str(entry.score) in line for line in plain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=sorted(p.name for p in STAND_INS.glob("*/")))
    parser.add_argument("--dosbox", default="dosbox")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--keep", action="store_true")
    args = parser.parse_args()
    for name in args.names:
        with tempfile.TemporaryDirectory() as home:
            game, began = build(name, Path(home) / "game"), time.monotonic()
            command = [sys.executable, "-m", "ropo_dos.cli.ropo", "--seed", args.seed, "learn"]
            command += [str(game), "--json", "--dosbox", args.dosbox]
            command += ["--keep", str(STAND_INS / name / "recording.rec")] * args.keep
            environment = {**os.environ, "XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
            ran = subprocess.run(command, env=environment, capture_output=True, text=True)
            if ran.returncode:
                print(f"{name}: refused: {ran.stderr.strip()}")
                continue
            learned = json.loads(ran.stdout)
            pages = wrong_cells(name, Path(learned["look"]))
        print(
            f"{name}: {time.monotonic() - began:.0f} s; frames {learned['frames']}; "
            f"scores {learned['scores']}; wrong facts {wrong_facts(name, learned)}; "
            f"wrong cells {pages}; not learned {learned['not_learned']}",
            flush=True,
        )


if __name__ == "__main__":
    main()
