"""Learns a look from the owner's copy, checks it, and makes it the default."""

import contextlib
import shutil
import tempfile
import threading
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ropo_dos._base import RopoError, reason
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.choice import LEARNED, learned_folder, look_path, open_look
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.look.saving import look_files
from ropo_dos.hosts.media import write_png
from ropo_dos.legacy import identify
from ropo_dos.original import dosbox
from ropo_dos.original.learning.learner import Learner, Progress
from ropo_dos.original.learning.report import PICTURE_FILE, TEXT_FILE, LookReport
from ropo_dos.original.learning.runs import Runs
from ropo_dos.original.probe.machine import Cancelled, RunFailed
from ropo_dos.storage import disk
from ropo_dos.storage.files import set_aside, unused_name
from ropo_dos.storage.settings import Value


class Stopped(RopoError):
    """The user stopped the learning."""


@dataclass
class Lesson:
    """One run of learning or checking. Setting `stop` ends it within a second or two."""

    source: Path
    dosbox_name: str | None
    progress: Progress
    stop: threading.Event
    seed: int | None = None  # The same seed makes most copies deal the same cards.

    def learn(self) -> LookReport:
        """The previous look is replaced only by a whole one, and is then kept beside it."""
        with self._learner() as (learner, about):
            found = learner.found
            report = LookReport(
                learned_folder(disk), found.fitting.look, about, notes=found.fitting.notes
            )
            with _staged() as staging:
                try:
                    learner.learn()
                    report.entries, report.missing = found.entries, found.fitting.missing
                    _write(staging, look_files(report.look))
                    report.verdict = learner.check(load_look(staging))
                except (RunFailed, Cancelled) as error:
                    raise self._failure(
                        error, _keep_part(learner, report, staging, error)
                    ) from None
                _write_report(report, staging)
                if learned_folder(disk).exists():
                    set_aside(learned_folder(disk))
                staging.rename(learned_folder(disk))
        return report

    def check(self, look_name: str) -> LookReport:
        look = open_look(look_name, disk)
        if look is None:
            raise RopoError("our own look is not a copy of anything, so it cannot be checked")
        folder = look_path(look_name, disk)
        with self._learner() as (learner, about):
            try:
                learner.find_table()
                verdict = learner.check(look)
            except (RunFailed, Cancelled) as error:
                raise self._failure(error, "") from None
        found = learner.found
        report = LookReport(folder, look, about, found.entries, [], found.fitting.notes, verdict)
        if folder.is_dir():
            _write_report(report, folder)
        return report

    @contextlib.contextmanager
    def _learner(self) -> Iterator[tuple[Learner, list[str]]]:
        copy = dosbox.read_copy(self.source)
        program = dosbox.find_dosbox(self.dosbox_name)
        exe = next(
            data for parts, data in copy.files.items() if "/".join(parts).upper() == dosbox.EXE
        )
        known = "the 1991 release" if identify.release_name(exe) else "not the 1991 release's"
        about = [
            f"{dosbox.EXE}: {len(exe)} bytes, CRC-32 {zlib.crc32(exe):08x} ({known})",
            f"Run in {Path(program).name}",
        ]
        with contextlib.closing(Runs(program, copy.files, self.stop, self.seed)) as runs:
            yield Learner(runs, self.progress), about

    def _failure(self, error: Exception, kept: str) -> RopoError:
        # Ctrl+C reaches DOSBox too, and its closing may be noticed first.
        if self.stop.is_set():
            return Stopped(f"stopped. Your look is as it was.{kept}")
        return RopoError(f"{self.source}: {error}. Your look is as it was.{kept}")


def settings_from(look: Look) -> dict[str, Value]:
    """What makes a freshly learned look and its rules the default, by key."""
    rules = vars(look.rules) if look.rules else {}
    return {options.LOOK.key: LEARNED, **{options.RULES[name].key: rules[name] for name in rules}}


@contextlib.contextmanager
def _staged() -> Iterator[Path]:
    """An empty folder beside the look's. Making it first shows early if nothing could be saved."""
    home = learned_folder(disk).parent
    try:
        home.mkdir(parents=True, exist_ok=True)
        parent = Path(tempfile.mkdtemp(prefix=".learning-", dir=home))
        try:
            (parent / "look").mkdir()
            yield parent / "look"
        finally:
            shutil.rmtree(parent, ignore_errors=True)
    except OSError as error:
        raise RopoError(f"{home}: cannot save a look there: {reason(error)}") from error


def _keep_part(learner: Learner, report: LookReport, staging: Path, error: Exception) -> str:
    """Save what was learned before a failure. Returns a line that says where, if anything was."""
    learner.salvage()
    if not report.look.colour.scenes:
        return ""
    cause = str(error) if isinstance(error, RunFailed) else "it was stopped"
    notes = [f"Learning did not finish: {cause}.", *report.notes]
    _write(staging, look_files(report.look))
    _write_report(replace(report, missing=learner.found.fitting.missing, notes=notes), staging)
    folder = staging.rename(unused_name(learned_folder(disk).parent, "look-unfinished-{}"))
    return f"\nWhat was learned is in {folder}, with a report. `ropo --look` can play in it."


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).write_bytes(data)


def _write_report(report: LookReport, folder: Path) -> None:
    _write(folder, {TEXT_FILE: "\n".join([*report.lines(), ""]).encode()})
    if (pixels := report.picture()) is not None:
        write_png(folder / PICTURE_FILE, pixels)
