"""The experiments, in order. Each round of runs uses what the rounds before it found out."""

import contextlib
import platform
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from datetime import date
from importlib.metadata import version
from typing import Any, NamedTuple

from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS
from ropo_dos.games.rodeo.saves.reading import DAT, EXE
from ropo_dos.legacy import identify
from ropo_dos.original.dosbox import Files
from ropo_dos.original.dosbox_process import CannotStart
from ropo_dos.original.learning.drive import navigation, plans, survey
from ropo_dos.original.learning.drive.navigation import Route
from ropo_dos.original.learning.drive.playing import Player
from ropo_dos.original.learning.drive.pool import Pool
from ropo_dos.original.learning.drive.probe.hidden_dosbox import launchers
from ropo_dos.original.learning.drive.probe.machine import (
    Cancelled,
    KeysIgnored,
    Machine,
    RunFailed,
)
from ropo_dos.original.learning.observe import ledger_text
from ropo_dos.original.learning.observe.following import SeenGame
from ropo_dos.original.learning.recording import Geometry, Plan, Purpose, Recording, Run
from ropo_dos.support.errors import RopoError

Progress = Callable[[str, float], None]  # It takes what is being done, and the share that is done.


class _Round(NamedTuple):
    doing: str
    start: int  # It usually starts at this second.
    end: int


_MENU = _Round("Finding the menu", 0, 15)
_CHUTES = _Round("Measuring the chutes", 15, 40)
_HANDS = _Round("Playing, to see cards and hands", 40, 120)
_LAST = _Round("Playing, to see the ledger and to check", 120, 200)
# From these seconds on, games are cut short to keep the whole within five minutes.
_DEADLINES = {Purpose.SIGNING: 150, Purpose.RANKING: 235}


def record(
    files: Files,
    programs: Sequence[str],
    progress: Progress,
    stop: threading.Event,
    seed: int | None,
    check_only: bool,
) -> Recording:
    """Play the copy in the first DOSBox that starts and can press its keys.

    A failure of the copy is noted in the recording. If no DOSBox starts, that is raised.
    """
    # Of names that differ only in case, the one in capitals is taken.
    by_name = {name.upper(): data for name, data in sorted(files.items(), reverse=True)}
    recording, causes = None, {}
    for program in programs:
        for launcher in launchers(program):
            about = _about(by_name[EXE], launcher.build)
            attempt = Recording(about, date.today().isoformat(), by_name.get(DAT))
            with contextlib.closing(Pool(launcher, files, seed, attempt.runs)) as pool:
                try:
                    _Experiments(attempt, pool, progress, stop).run(check_only)
                except CannotStart as error:
                    causes[program] = str(error)
                    continue
                except KeysIgnored as error:
                    recording, attempt.failure = attempt, str(error)
                    break
                except (RunFailed, Cancelled) as error:
                    attempt.failure = "it was stopped" if stop.is_set() else str(error)
            return attempt
    if recording is None:
        raise RopoError("; ".join(causes.values()))
    return recording


def _about(exe: bytes, build: str) -> list[str]:
    known = "the 1991 release" if identify.release_name(exe) else "not the 1991 release's"
    return [
        f"{EXE}: {len(exe)} bytes, CRC-32 {zlib.crc32(exe):08x} ({known})",
        f"Played in {build} on {platform.system()}, by ropo-dos {version('ropo-dos')}",
    ]


@dataclass
class _Experiments:
    recording: Recording
    pool: Pool
    progress: Progress
    stop: threading.Event
    began: float = field(default_factory=time.monotonic)
    route: Route = field(default_factory=Route)

    def run(self, check_only: bool) -> None:
        original, start = self.recording.original, self.pool.start
        route = start(Run(Plan(Purpose.MENU, file=original)), navigation.find_route)
        self._wait([route], _MENU)
        self.route = route.result()
        try:
            geometry = self.recording.geometry = self._survey()
        except RunFailed as error:
            if not (check_only or isinstance(error, KeysIgnored)):
                # No game can be followed, but the pages before the table can still be learned.
                menus = map(Run, plans.every_menu(original))
                self._wait([start(run, self._reach_table) for run in menus], _CHUTES)
            raise

        def play(games: Sequence[Plan]) -> list[Future[None]]:
            return [start(SeenGame(plan, geometry=geometry), self._play) for plan in games]

        if check_only:
            self._wait(play(plans.checks(original)), _LAST)
            return
        first = play(plans.signing() + plans.tours(original))
        rest = play(plans.timings() + plans.checks(original))
        self._wait(first, _HANDS)
        games = [run for run in self.recording.runs if isinstance(run, SeenGame)]
        layout = ledger_text.layout_seen(games, original)
        rest += play(plans.ranking(layout) + plans.high_scores(layout))
        self._wait(rest, _LAST)

    def _survey(self) -> Geometry:
        def measure(machine: Machine, run: Run) -> survey.Survey:
            self._reach_table(machine, run)
            return survey.survey(machine, run)

        runs = (Run(Plan(Purpose.SURVEY, n, file=self.recording.original)) for n in CHUTE_COUNTS)
        surveys = [self.pool.start(run, measure) for run in runs]
        self._wait(surveys, _CHUTES)
        return survey.geometry_of([each.result() for each in surveys])

    def _reach_table(self, machine: Machine, run: Run) -> None:
        navigation.reach_table(machine, run, self.route)

    def _play(self, machine: Machine, game: SeenGame) -> None:
        deadline = self.began + _DEADLINES.get(game.plan.purpose, float("inf"))
        self._reach_table(machine, game)
        Player(machine, game, lambda: time.monotonic() > deadline).play()

    def _wait(self, futures: Sequence[Future[Any]], now: _Round) -> None:
        """A run that fails has its trouble noted. A fault of our own is raised."""
        began = time.monotonic()
        while not all(future.done() for future in futures):
            second = min(now.start + time.monotonic() - began, now.end)
            self.progress(now.doing, second / _LAST.end)
            if self.stop.wait(0.2):
                raise Cancelled
        for future in futures:
            with contextlib.suppress(RunFailed, CannotStart):
                future.result()
