"""Learns a look from the owner's copy, and makes it the default if the check confirms it."""

import contextlib
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ropo_dos.games.rodeo.chosen import install_look
from ropo_dos.games.rodeo.look.choice import learned_folder, look_path, open_look
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.look.saving import look_files
from ropo_dos.hosts.media import write_png
from ropo_dos.original import dosbox, dosbox_builds
from ropo_dos.original.learning import recording_file
from ropo_dos.original.learning.drive.experiments import Progress, record
from ropo_dos.original.learning.fit.look import fit_look
from ropo_dos.original.learning.recording import Recording
from ropo_dos.original.learning.verify.replay import compare_games
from ropo_dos.original.learning.verify.report import PICTURE_FILE, TEXT_FILE, LookReport
from ropo_dos.original.learning.verify.verdict import Outcome
from ropo_dos.storage import disk, files, outputs
from ropo_dos.storage.settings import Settings
from ropo_dos.support.errors import RopoError

RECORDING_FILE = "recording.rec"
HOLDS_NAMES = "It holds the names in your copy's ledger."


@dataclass
class Learning:
    """One run of learning or checking. Setting `stop` ends it within a second or two."""

    source: Path  # This is the copy, or a recording of it.
    dosbox_name: str | None
    progress: Progress
    stop: threading.Event
    seed: int | None = None  # The same seed makes most copies deal the same cards.
    keep: Path | None = None  # The recording is saved here.

    def learn(self, settings: Settings) -> tuple[LookReport, list[str]]:
        """Returns the report, and what to tell the owner of the outcome."""
        make_recording = self._recorder(check_only=False)
        with _staged() as staging:
            recording = make_recording()
            report = LookReport(staging, Look(), recording.about)
            try:
                self._keep(recording)
                self.progress("Working out the look", 1)
                report = work_out(recording, staging)
            except RopoError as error:
                report.failure = str(error)
            except Exception:  # The recording took minutes to make, and shows us the fault.
                report.failure = "it met a fault in ropo-dos"
                (staging / "fault.txt").write_text(traceback.format_exc(), "utf-8")
            if self.stop.is_set():
                report.failure = "it was stopped"
            _write_report(report)
            if not report.confirmed:
                return report, self._set_apart(report, recording)
            report.folder = learned_folder(disk)
            try:
                note = install_look(staging, settings)
            except RopoError as error:
                note = f"{error}. Choose the look in F1."
        return report, ["`ropo` now plays in this look and by its rules.", *filter(None, [note])]

    def check(self, look_name: str) -> LookReport:
        look = open_look(look_name, disk)
        if look is None:
            raise RopoError("our own look is not a copy of anything, so it cannot be checked")
        recording = self._recorder(check_only=True)()
        self._keep(recording)
        entries = (look.score_file and look.score_file.read(recording.original or b"")) or []
        report = LookReport(look_path(look_name, disk), look, recording.about, entries)
        report.failure = recording.failure
        if not report.failure:
            report.comparison = compare_games(look, recording, entries)
            if report.folder.is_dir():
                with files.errors(report.folder, "cannot save the report"):
                    _write_report(report)
        return report

    def _recorder(self, check_only: bool) -> Callable[[], Recording]:
        """Returns what makes the recording. What cannot work is refused before a folder is made."""
        outputs.check([(self.keep, recording_file.RECORDING)], [self.source])
        if recording_file.is_recording(self.source):
            recording = recording_file.read_recording(self.source)
            return lambda: recording
        copy, _ = dosbox.read_copy(self.source)
        programs = dosbox_builds.find_programs(self.dosbox_name)
        return lambda: record(copy, programs, self.progress, self.stop, self.seed, check_only)

    def _keep(self, recording: Recording) -> None:
        if self.keep:
            data = recording_file.recording_bytes(recording)
            outputs.write(self.keep, recording_file.RECORDING, data)

    def _set_apart(self, report: LookReport, recording: Recording) -> list[str]:
        """Keep a look that is not confirmed beside the default one, with its recording."""
        (report.folder / RECORDING_FILE).write_bytes(recording_file.recording_bytes(recording))
        folder = files.unused_name(learned_folder(disk).parent, "look-unfinished-{}")
        report.folder = report.folder.rename(folder)
        cause = report.failure or f"the check did not confirm {report.subjects(Outcome.FAILS)}"
        return [
            f"{self.source}: {cause}. Your look and rules are as they were.",
            f"What was seen is in {folder}. Please send us its {RECORDING_FILE}. {HOLDS_NAMES}",
        ]


def work_out(recording: Recording, folder: Path) -> LookReport:
    """Write the recording's look in `folder`, and check it as it is read back from there."""
    fitted = fit_look(recording)
    report = LookReport(folder, fitted.look, recording.about, fitted.entries, fitted.notes)
    report.failure = fitted.failure
    if fitted.look.colour.scenes:
        for name, data in look_files(fitted.look).items():
            (folder / name).write_bytes(data)
    if not report.failure:
        report.comparison = compare_games(load_look(folder), recording, fitted.entries)
    return report


@contextlib.contextmanager
def _staged() -> Iterator[Path]:
    """An empty folder beside the look's. Making it first shows early if nothing could be saved."""
    home = learned_folder(disk).parent
    with files.errors(home, "cannot save a look there"):
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".learning-", dir=home, ignore_cleanup_errors=True) as name:
            folder = Path(name, "look")
            folder.mkdir()
            yield folder


def _write_report(report: LookReport) -> None:
    (report.folder / TEXT_FILE).write_text("\n".join([*report.lines(), ""]), "utf-8")
    if (pixels := report.picture()) is not None:
        write_png(report.folder / PICTURE_FILE, pixels)
