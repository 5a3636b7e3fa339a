"""The experiments, in order. Each round of runs uses what the rounds before it found out."""

import contextlib
import platform
import threading
import time
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import date
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple, TypeVar

from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS
from ropo_dos.games.rodeo.saves.reading import DAT
from ropo_dos.legacy import identify
from ropo_dos.original.dosbox import EXE, Files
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
from ropo_dos.original.learning.recording import Plan, Purpose, Recording, Run
from ropo_dos.support.errors import RopoError

Progress = Callable[[str, float], None]  # takes what is being done, and the share that is done
_T = TypeVar("_T")


class _Round(NamedTuple):
    doing: str
    start: int  # the second at which it usually starts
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
    seed: int | None = None,
    check_only: bool = False,
) -> Recording:
    """Play the copy in the first DOSBox that starts and can press its keys.

    A failure of the copy is noted in the recording. If no DOSBox starts, that is raised.
    """
    by_name = {"/".join(parts).upper(): data for parts, data in sorted(files.items())[::-1]}
    others = {parts: data for parts, data in files.items() if "/".join(parts).upper() != DAT}
    recording, causes = None, {}
    for program in programs:
        for launcher in launchers(program):
            attempt = Recording(_about(by_name[EXE], launcher.build), "", by_name.get(DAT))
            attempt.today = date.today().isoformat()
            with contextlib.closing(Pool(launcher, others, seed)) as pool:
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


class _Experiments:
    def __init__(
        self, recording: Recording, pool: Pool, progress: Progress, stop: threading.Event
    ) -> None:
        self._recording, self._pool, self._progress, self._stop = recording, pool, progress, stop
        self._began, self._route = time.monotonic(), Route()

    def run(self, check_only: bool) -> None:
        original = self._recording.original
        self._find_route()
        try:
            self._survey()
        except RunFailed as error:
            if not (check_only or isinstance(error, KeysIgnored)):
                menus = [self._start(Run(p), self._reach_table) for p in plans.every_menu(original)]
                self._wait(menus, _CHUTES)
            raise
        if check_only:
            self._wait(self._play(plans.checks(original)), _LAST)
            return
        first = self._play([*plans.signing(), *plans.tours(original)])
        rest = self._play([*plans.timings(), *plans.checks(original)])
        self._wait(first, _HANDS)
        games = [run for run in self._recording.runs if isinstance(run, SeenGame)]
        layout = ledger_text.layout_seen(games, original)
        rest += self._play(
            [*plans.ranking(layout), *([plans.high_scores(layout)] if layout else [])]
        )
        self._wait(rest, _LAST)

    def _find_route(self) -> None:
        def find(run: Run, machine: Machine) -> Route:
            navigation.pass_opening(machine, run, Route())
            return Route(run.opening, navigation.needs_enter(machine))

        route = self._start(Run(Plan(Purpose.MENU, file=self._recording.original)), find)
        self._wait([route], _MENU)
        self._route = route.result()

    def _survey(self) -> None:
        def measure(run: Run, machine: Machine) -> survey.Survey:
            self._reach_table(run, machine)
            return survey.survey(machine, run)

        futures = {
            count: self._start(
                Run(Plan(Purpose.SURVEY, count, file=self._recording.original)), measure
            )
            for count in CHUTE_COUNTS
        }
        self._wait(list(futures.values()), _CHUTES)
        surveys = {count: future.result() for count, future in futures.items()}
        self._recording.geometry = survey.geometry_of(surveys)

    def _reach_table(self, run: Run, machine: Machine) -> None:
        navigation.pass_opening(machine, run, self._route)
        navigation.answer_menu(machine, run, self._route)

    def _play(self, games: Sequence[Plan]) -> list[Future[None]]:
        def play(game: SeenGame, machine: Machine) -> None:
            deadline = self._began + _DEADLINES.get(game.plan.purpose, float("inf"))
            self._reach_table(game, machine)
            Player(machine, game, lambda: time.monotonic() > deadline).play()

        geometry = self._recording.geometry
        assert geometry
        return [self._start(SeenGame(plan, geometry=geometry), play) for plan in games]

    def _start(self, run: Run, script: Callable[[Any, Machine], _T]) -> Future[_T]:
        self._recording.runs.append(run)
        return self._pool.start(run, partial(script, run))

    def _wait(self, futures: Sequence[Future[Any]], now: _Round) -> None:
        """A run that fails has its trouble noted. A fault of our own is raised."""
        began = time.monotonic()
        while not all(future.done() for future in futures):
            second = min(now.start + time.monotonic() - began, now.end)
            self._progress(now.doing, second / _LAST.end)
            if self._stop.wait(0.2):
                raise Cancelled
        for future in futures:
            with contextlib.suppress(RunFailed, CannotStart):
                future.result()
