"""`ropo learn` on stored recordings of the stand-ins, with no DOSBox."""

import lzma
from dataclasses import replace

import pytest
import stand_ins

from ropo_dos.app import learning
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.look.choice import learned_folder
from ropo_dos.games.rodeo.look.loading import load_look
from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.original.learning.fit import rules
from ropo_dos.original.learning.fit.look import fit_look
from ropo_dos.original.learning.observe.following import follow
from ropo_dos.original.learning.recording import TIMED_CARD, Purpose
from ropo_dos.original.learning.recording_file import read_recording, recording_bytes
from ropo_dos.original.learning.verify.replay import compare_games
from ropo_dos.original.learning.verify.verdict import Outcome, findings
from ropo_dos.storage import disk
from ropo_dos.storage.disk import data_folder
from tests.support.commands import SAMPLES, snapshot
from tests.support.hosting import all_settings
from tests.support.looks import assert_willows_tunes, edited, refused_after_progress

WILLOW = SAMPLES / "released/recording-1/willow.rec"
# The least share of pictures that must be the same, for those that do what a look cannot.
SHARES = {"tamarisk": 0.4}
ANIMATED = {"juniper": {"title"}}  # A look has one phase of such a page, and the dump another.
CONFIRMED = sorted({path.name for path in stand_ins.STAND_INS.glob("*/")} - {"saltbush", "willow"})


def recording_of(name):
    return stand_ins.STAND_INS / name / "recording.rec"


@pytest.fixture(scope="module")
def willow():
    recording = read_recording(WILLOW)
    return recording, fit_look(recording)


def test_a_recording_becomes_the_default_look_and_the_last_one_is_kept(ropo):
    previous = snapshot(edited(data_folder(), "fall = 1", "fall = 3"))
    ran = ropo("learn", WILLOW, "--json")
    learned, look = ran.json, learned_folder(disk)
    assert (ran.status, learned["confirmed"], learned["not_learned"]) == (0, True, [])
    assert stand_ins.wrong_facts("willow", learned) == []
    assert learned["scenes"]["paid"]["same"] == learned["scenes"]["paid"]["compared"] > 5
    assert options.rules_from(all_settings()) == load_look(look).rules
    assert_willows_tunes(load_look(look).tunes)
    report = (look / "report.txt").read_text()
    assert ("The cards: all where" in report, "Cora" in report) == (True, False)
    assert (look / "worst.png").read_bytes().startswith(b"\x89PNG")
    assert sorted(snapshot(data_folder() / "look.kept-1").values()) == sorted(previous.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", CONFIRMED)
def test_every_stand_in_is_fitted_to_its_right_answers(ropo, name):
    ran = ropo("learn", recording_of(name), "--json")
    assert ran.status == 0, ran
    frames = ran.json["frames"]
    assert stand_ins.wrong_facts(name, ran.json) == []
    assert frames["same"] >= SHARES.get(name, 0.95) * frames["compared"] > 100
    if name not in SHARES:
        wrong = stand_ins.wrong_cells(name, learned_folder(disk))
        assert {page for page in wrong if wrong[page]} == ANIMATED.get(name, set())
    layout = load_look(learned_folder(disk)).score_file
    assert layout.misfit() is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "subject"),
    [
        (recording_of("saltbush"), "the score"),  # It is in large numerals.
        (stand_ins.STAND_INS / "willow/pays-any-pair.rec", "the cards"),
    ],
)
def test_a_table_that_is_not_confirmed_changes_nothing(ropo, path, subject):
    before = snapshot(edited(data_folder()))
    ran, kept = ropo("learn", path), data_folder() / "look-unfinished-1"
    assert refused_after_progress(ran, subject, kept, "names in your copy's ledger")
    assert subject.capitalize() in ran.out.partition("this look is not confirmed")[2]
    assert (snapshot(learned_folder(disk)), all_settings()[options.LOOK]) == (before, "ours")
    assert "title" in load_look(kept).colour.scenes
    assert (kept / "recording.rec").read_bytes() == recording_bytes(read_recording(path))


def failures(look, recording, entries):
    found = findings(look, compare_games(look, recording, entries))
    return {finding.subject for finding in found if finding.outcome is Outcome.FAILS}


@pytest.mark.parametrize(
    ("rule", "subject"),
    [
        ({"rows": 11}, "the depth"),
        ({"column": 3}, "the cards"),
        ({"luke": 4, "after_pay": 2}, "Luke's pace, the wait after a hand"),
        pytest.param({"after_stop": 182}, "the wait after a card", marks=pytest.mark.slow),
    ],
)
def test_the_check_fails_a_wrong_rule(willow, rule, subject):
    recording, fitted = willow
    look = replace(fitted.look, rules=replace(fitted.look.rules, **rule))
    assert set(subject.split(", ")) <= failures(look, recording, fitted.entries)


@pytest.mark.slow
def test_a_survey_that_missed_the_top_row_does_not_pass_the_check(willow):
    recording, fitted = willow
    chutes = replace(fitted.look.chutes, rows=11)
    geometry = replace(recording.geometry, chutes=chutes, entry_rise=10)
    look = replace(fitted.look, chutes=chutes, rules=replace(fitted.look.rules, rows=11))
    assert "the cards" in failures(look, replace(recording, geometry=geometry), fitted.entries)


def test_a_stalled_game_fails_the_check(willow):
    recording, fitted = willow
    last = [run for run in recording.runs if run.plan.purpose is Purpose.CHECK][3]
    stalled = replace(last, ended=None, ledger=None, prompts=[], menus=[], trouble="it hung")
    runs = [stalled if run is last else run for run in recording.runs]
    assert failures(fitted.look, replace(recording, runs=runs), fitted.entries) == {
        "the fresh games"
    }


@pytest.mark.slow
def test_a_wrong_rate_in_a_game_that_was_learned_from_fails_the_check(willow):
    recording, fitted = willow
    run = next(r for r in recording.runs if r.plan.purpose is Purpose.RANKING and r.prompts)
    as_another_dealer = replace(run.plan, dealer=Dealer(run.plan.dealer % 3 + 1))
    runs = [*recording.runs, replace(run, plan=as_another_dealer)]
    assert failures(fitted.look, replace(recording, runs=runs), fitted.entries) == {"the score"}


def test_an_impossible_value_is_a_failure(willow):

    recording, _ = willow
    timed = [run for run in recording.runs if run.plan.purpose in (Purpose.TIMING, Purpose.SIGNING)]
    games = [follow(run, recording.geometry) for run in timed]
    luke = next(game for game in games if game.timed_until and game.plan.dealer is Dealer.LUKE)
    path = luke.deals[TIMED_CARD].path
    path[:] = [at._replace(tick=at.tick * 20) for at in path]
    luke.timed_until *= 20
    with pytest.raises(rules.CannotMeasure, match=r"Luke's pace is 1\d\d, and our game plays 1 to"):
        rules.measure_rules(games)


def test_a_fault_of_ours_is_a_failure_that_keeps_the_recording(ropo, monkeypatch):
    monkeypatch.setattr(learning, "fit_look", lambda recording: [][0])
    kept = data_folder() / "look-unfinished-1"
    assert refused_after_progress(ropo("learn", WILLOW), "a fault in ropo-dos", kept)
    assert "IndexError" in (kept / "fault.txt").read_text()
    assert read_recording(kept / "recording.rec").geometry == read_recording(WILLOW).geometry


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:999] + b"?" + data[1000:], "damaged"),
        (lambda data: data.replace(b" 1\n", b" 2\n", 1), "newer release"),
        (lambda data: data[:17] + lzma.compress(b'{"runs": [{"film": 3}]}'), "damaged"),
        (lambda data: data[:17] + lzma.compress(bytes(65 << 20), preset=0), "too large"),
    ],
)
def test_a_bad_recording_is_refused(ropo, tmp_path, change, cause):
    (tmp_path / "bad.rec").write_bytes(change(WILLOW.read_bytes()))
    assert ropo("learn", tmp_path / "bad.rec").refused("bad.rec", cause)
    assert not data_folder().exists()


def test_keep_replaces_only_a_recording(ropo, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert ropo("learn", WILLOW, "--keep", tmp_path / "notes.txt").refused("not written over")
    assert ropo("learn", WILLOW, "--keep", WILLOW).refused("that is the input")
