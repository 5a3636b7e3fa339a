"""Works out a look from a recording, part by part. A part that was not seen is left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.look.items import Facts, Text
from ropo_dos.games.rodeo.look.model import Design, Look
from ropo_dos.games.rodeo.model.game import Happening
from ropo_dos.games.rodeo.model.ledger import PLACES, Entry
from ropo_dos.games.rodeo.model.rules import ANY_COLUMN
from ropo_dos.original.learning.fit import cards, hands, rules, table
from ropo_dos.original.learning.fit.hand_names import HANDS
from ropo_dos.original.learning.fit.layers import fit_cursor, fit_layers
from ropo_dos.original.learning.fit.ledger import LedgerLearner, ledger_pages, prompt_pages
from ropo_dos.original.learning.fit.samples import Sample
from ropo_dos.original.learning.fit.tunes import learn_tunes
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe import file_layout, ledger_text
from ropo_dos.original.learning.observe.cells import squeezed
from ropo_dos.original.learning.observe.following import SeenGame, follow
from ropo_dos.original.learning.recording import USUAL_CYCLES, Geometry, Purpose, Recording, Run

_R = TypeVar("_R", bound=Run)

_NOT_PLAYED = (Purpose.MENU, Purpose.SURVEY, Purpose.CHECK)
# The unregistered game never sounds these, apart from a refusal, which is not tried.
_NEVER_HEARD = (sounds.REFUSED, sounds.REGISTERED, sounds.COMPLETED, Happening.BLAST)


@dataclass
class Fitted:
    look: Look = field(default_factory=Look)
    entries: list[Entry] = field(default_factory=list)  # The copy's own ledger has these.
    notes: list[str] = field(default_factory=list)  # They tell what was inferred, and not seen.
    failure: str = ""  # It says why the look has no rules.


def fit_look(recording: Recording) -> Fitted:
    fitted = Fitted(failure=recording.failure)
    runs = [run for run in recording.runs if run.plan.purpose is not Purpose.CHECK]
    # Another game's pages must not be saved as a look.
    if any(run.menus or "MONO" in squeezed(run.opening[0]) for run in runs if run.opening):
        _fit_opening(fitted.look, runs)
    if recording.failure or not recording.geometry:
        return fitted
    tried = [follow(r, recording.geometry) for r in runs if r.plan.purpose not in _NOT_PLAYED]
    for trouble, count in Counter(game.trouble for game in tried if game.trouble).items():
        fitted.notes.append(f"{count} of {len(tried)} test games were cut short: {trouble}.")
    games = [game for game in tried if game.deals]
    if not games:
        fitted.failure = "no card was seen in any game"
        return fitted
    fitted.notes += rules.speed_notes(games)
    games = [game for game in games if game.plan.cycles == USUAL_CYCLES]
    try:
        fitted.look.rules = rules.measure_rules(games)
    except rules.CannotMeasure as error:
        fitted.failure = str(error)
    if fitted.look.rules and fitted.look.rules.column == ANY_COLUMN:
        fitted.notes.append("The copy's entry column varies. Ours is then chosen at random.")
    _read_ledger(fitted, games, recording.original)
    _fit_table(fitted, recording.geometry, games)
    _fit_ledger(fitted, games, recording.today)
    fitted.look.tunes = learn_tunes(games)
    if unheard := [cue for cue in sounds.TUNES if cue not in (*fitted.look.tunes, *_NEVER_HEARD)]:
        fitted.notes.append(f"These cues were not heard, so they play ours: {', '.join(unheard)}.")
    return fitted


def _by_design(look: Look, runs: Sequence[_R]) -> Iterator[tuple[Design, list[_R]]]:
    for design in (look.colour, look.mono):
        if own := [run for run in runs if run.plan.mono == design.mono]:
            yield design, own


def _fit_opening(look: Look, runs: Sequence[Run]) -> None:
    _fit_pages(look.colour, "monitor", [({}, run.opening[0]) for run in runs if run.opening])
    for design, own in _by_design(look, runs):
        _fit_pages(design, "title", [({}, run.opening[-1]) for run in own if run.opening[1:]])
        _fit_pages(design, "menu", [page for run in own for page in _menu_pages(run)])


def _read_ledger(fitted: Fitted, games: Sequence[SeenGame], original: bytes | None) -> None:
    """A layout counts as known only once the copy has shown the entries of a file of ours."""
    champions, layout = ledger_text.read_champions(games), ledger_text.layout_seen(games, original)
    ranking = [game for game in games if game.plan.purpose is Purpose.RANKING and game.plan.file]
    if layout and any(map(ledger_text.rival_rows, ranking)):
        pages = [game.ledger for game in games if game.plan.purpose is Purpose.HIGH_SCORES]
        lines = [line for page in pages if page for line in page.lines]
        fitted.look.score_file = file_layout.after_trial(layout, lines)
        fitted.entries = fitted.look.score_file.read(original or b"") or []
    else:
        for game in ranking:
            game.plan, game.ledger, game.prompts = replace(game.plan, entries=None), None, []
    fitted.entries = fitted.entries or list(champions.values())
    for game in games:
        if game.plan.purpose is Purpose.TOUR and fitted.entries:
            game.plan = replace(game.plan, entries=tuple(fitted.entries))
    if len(champions) == PLACES:
        fitted.look.ledger_rows = list(champions)
    else:  # The copy's own ledger is not full, so the rows are taken from one of ours.
        fitted.look.ledger_rows = next(filter(None, map(ledger_text.rival_rows, games)), [])


def _fit_table(fitted: Fitted, geometry: Geometry, games: Sequence[SeenGame]) -> None:
    look = fitted.look
    studies = [
        table.TableStudy(own, design, geometry.chutes) for design, own in _by_design(look, games)
    ]
    for study in studies:
        table.learn_backdrop(study, like=studies[0].fields)
        _note_paper(study.design, "table", [game.deals[0].at_rest for game in study.games])
    chutes = cards.widened(studies, geometry)
    for study in studies:
        study.chutes = chutes
        _fit_cards(fitted, study)
    studies = [study for study in studies if "table" in study.design.scenes]
    for study in studies:
        table.learn_pause(study)
        table.learn_game_over(study)
    seen = hands.learn_hands(studies)
    if seen and (unseen := [hand for hand in HANDS if hand not in seen]):
        fitted.notes.append(
            "These hands never came, so their names and tunes are modelled on the others: "
            f"{', '.join(unseen)}."
        )


def _fit_cards(fitted: Fitted, study: table.TableStudy) -> None:
    name = "mono" if study.design.mono else "colour"
    unseen, paid_rows = cards.learn_faces(study)
    if not study.design.faces:
        del study.design.scenes["table"]
        return
    if unseen:
        fitted.notes.append(f"Card faces in {name} that are modelled on the others: {unseen}.")
    if not study.score_fields:
        fitted.notes.append(f"The score was not found in {name}, so it is shown our way.")
    fitted.look.chutes = fitted.look.chutes or cards.with_paying(study, paid_rows)


def _fit_ledger(fitted: Fitted, games: Sequence[SeenGame], today: str) -> None:
    like: list[Text] = []
    for design, own in _by_design(fitted.look, games):
        learner = LedgerLearner(design, fitted.look.ledger_rows, like, today)
        ledgers, prompts = ledger_pages(own), prompt_pages(own)
        learner.learn_ledger(ledgers, fitted.entries)
        learner.learn_prompt(prompts)
        like = learner.fields
        _note_paper(design, "ledger", [page.frame for page in ledgers])
        _note_paper(design, "name", [page.frame for page in prompts])


def _menu_pages(run: Run) -> Iterator[tuple[Facts, Frame]]:
    for question, frame in enumerate(run.menus, 1):
        chutes = run.plan.chutes if question > 1 else 0
        dealer = run.plan.dealer.name if question > 2 else ""
        yield {"question": question, "chutes": chutes, "dealer": dealer}, frame


def _fit_pages(design: Design, scene: str, pages: Sequence[tuple[Facts, Frame]]) -> None:
    """Learn a scene that has no fields."""
    if samples := [Sample(facts, frame.cells, cursor=frame.cursor) for facts, frame in pages]:
        names = list(samples[0].facts)
        design.scenes[scene] = [*fit_layers(samples, names), *fit_cursor(samples, names)]
        _note_paper(design, scene, [frame for _, frame in pages])


def _note_paper(design: Design, scene: str, frames: Sequence[Frame]) -> None:
    """A scene has bright paper if blinking was off in most of its frames."""
    if 2 * sum(frame.bright_paper for frame in frames) > len(frames):
        design.bright_paper.append(scene)
