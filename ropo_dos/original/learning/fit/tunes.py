"""Works out the tune for each cue from what the speaker did after it.

BASIC queues its notes, so the sounds of a landing and of the next deal may run together. Cues whose
sounds do that form a phrase. A tune is taken from the phrases in which all other cues are known.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low, mode
from typing import NamedTuple

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.model.game import Happening
from ropo_dos.games.rodeo.model.rules import hand_name
from ropo_dos.original.learning.fit.hand_names import HANDS
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.following import SeenGame
from ropo_dos.original.learning.observe.notes import Note, notes_in, same_pitch

_END_OF_TUNE = 8  # After so many silent ticks, a tune in the background has ended.
_LONGEST_TUNE = 1000  # A tune is cut after so many ticks.
_Tunes = dict[str, list[Note]]  # Each tune is under its cue.


class _Cue(NamedTuple):
    tick: int
    name: str  # This is empty for a happening whose sound is not wanted.
    slide: int = 0  # Our game plays the tune so many ticks later.
    follows_on: bool = False  # It belongs to the phrase before it.


class _Phrase(NamedTuple):
    cues: list[_Cue]
    notes: list[Note]


def learn_tunes(games: Sequence[SeenGame]) -> dict[str, str]:
    phrases = [phrase for game in games for phrase in _phrases(game)]
    heard: _Tunes = {}
    while found := list(_remainders(phrases, heard)) or list(_by_time(phrases, heard)):
        name = mode(cue.name for cue, _ in found)
        heard[name] = _usual([_timed_from(cue, notes) for cue, notes in found if cue.name == name])
    if sounds.START in heard:  # Our game begins with its first card.
        heard[sounds.START] += [note._replace(rest=0) for note in heard.get(Happening.DEAL, [])]
    tunes = {cue: _spelled(heard[cue]) for cue in sounds.TUNES if cue in heard}
    came = [at for at, hand in enumerate(HANDS) if hand in heard]
    for at, hand in enumerate(HANDS if came else ()):
        # A hand that never came gets the tune of the nearest one that did.
        tunes[hand] = tunes[HANDS[min(came, key=lambda other: abs(other - at))]]
    if Happening.LANDING in tunes:
        tunes.setdefault(Happening.DEAD_ROW, tunes[Happening.LANDING])
    return tunes


def _phrases(game: SeenGame) -> Iterator[_Phrase]:
    notes = notes_in(game.film)
    if game.plan.hears_title and len(game.opening) > 1:
        start, title = game.opening[0].tick, game.opening[-1].tick
        end = next((frame.tick for frame in game.film[title:] if frame.key), title)
        yield _Phrase([_Cue(start, sounds.TITLE)], [n for n in notes if start < n.tick <= end])
    groups: list[list[_Cue]] = [[_Cue(0, "")]]
    quiet_from = _end_of_title_tune(game)
    for cue in sorted(_cues(game), key=lambda cue: cue.tick):
        runs_on = cue.tick == groups[-1][-1].tick or game.film[cue.tick - 1].divisor
        if cue.tick >= quiet_from and not (runs_on or cue.follows_on):
            groups.append([])
        groups[-1].append(cue)
    for at, cues in enumerate(groups[:-1]):
        end = groups[at + 1][0].tick
        if cues[-1].name == sounds.START and groups[at + 2 :]:  # It may begin with the first card.
            cues, end = cues + groups[at + 1], groups[at + 2][0].tick
        if all(cue.name for cue in cues):
            yield _Phrase(cues, [note for note in notes if cues[0].tick <= note.tick < end])


def _end_of_title_tune(game: SeenGame) -> int:
    for tick in range(game.menus[0].tick, len(game.film)):
        if not any(frame.tones for frame in game.film[tick - _END_OF_TUNE // 2 : tick + 1]):
            lately = game.film[tick - _END_OF_TUNE : tick]
            if game.plan.hears_title or not any(frame.tones for frame in lately):
                return tick
    return len(game.film)


def _cues(game: SeenGame) -> Iterator[_Cue]:
    """Each has the tick of the first frame that shows its happening."""
    for asked, cue in zip(game.menus, (sounds.ANSWER, sounds.ANSWER, sounds.START), strict=True):
        yield _Cue(asked.tick + 1, cue)
    for deal in game.deals:
        # The sound of a landing may come with the next card, so that is never taken to be alone.
        follows_on = deal.number > 0 and not game.deals[deal.number - 1].hand
        cues = [_Cue(deal.appeared, Happening.DEAL, follows_on=follows_on)]
        dropped = min(deal.dropped or deal.landed, deal.landed)
        for before, after in pairwise(deal.path):
            move = Happening.JUMP if after.chute != before.chute else Happening.SLIDE
            move = Happening.STEP if after.pile == before.pile else move
            if after.tick < dropped:
                cues.append(_Cue(after.tick, move))
        if deal.place:
            stop = Happening.DEAD_ROW if deal.row else Happening.LANDING
            name = (hand_name(deal.hand) if deal.hand else stop) if deal.dropped else ""
            # Whatever sounds while a dropped card slides down is part of its landing.
            moved = next((at.tick for at in deal.path if at.tick >= dropped), dropped)
            cues.append(_Cue(moved, name, slide=deal.landed - moved))
        yield from (cue if deal.is_plain else cue._replace(name="") for cue in cues)
    if game.ended is not None and (following := game_frames.next_scene(game)):
        film = game.film[game.ended + 1 : following.tick + 1]
        distance = (game.film[game.ended].cells != following.cells).sum()
        arrived = next(f for f in film if (f.cells != following.cells).sum() <= distance / 5)
        yield _Cue(game.ended + 1, Happening.OVER if game.toppled else sounds.QUIT)
        yield _Cue(arrived.tick, sounds.NAME if game.prompts else "")
        yield _Cue(following.tick + 1, "")


def _remainders(phrases: Sequence[_Phrase], heard: _Tunes) -> Iterator[tuple[_Cue, list[Note]]]:
    """What is left of each phrase with one unknown cue, once the known tunes are taken off."""
    for cues, notes in phrases:
        unknown = [at for at, cue in enumerate(cues) if cue.name not in heard]
        if len(unknown) == 1:
            before = [note for cue in cues[: unknown[0]] for note in heard[cue.name]]
            after = [note for cue in cues[unknown[0] + 1 :] for note in heard[cue.name]]
            end = len(notes) - len(after)
            if end >= len(before) and _alike(notes[: len(before)] + notes[end:], before + after):
                yield cues[unknown[0]], notes[len(before) : end]


def _by_time(phrases: Sequence[_Phrase], heard: _Tunes) -> Iterator[tuple[_Cue, list[Note]]]:
    """Where nothing can be taken off, a note belongs to the last cue before it."""
    for cues, notes in phrases:
        for cue, end in zip(cues, [*(cue.tick for cue in cues[1:]), float("inf")], strict=True):
            if cue.name not in heard:
                yield cue, [note for note in notes if cue.tick <= note.tick < end]


def _timed_from(cue: _Cue, notes: list[Note]) -> list[Note]:
    """Make the first note's rest the wait since its cue. BASIC takes up to a tick to begin."""
    if not notes:
        return notes
    is_timed = cue.name not in (sounds.TITLE, sounds.START, sounds.QUIT, Happening.OVER)
    wait = max(notes[0].tick - cue.tick - cue.slide - 1, 0) if is_timed else 0
    return [notes[0]._replace(rest=wait), *notes[1:]]


def _alike(one: Sequence[Note], other: Sequence[Note]) -> bool:
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(same_pitch(a.hertz, b.hertz) for a, b in pairs)


def _usual(tunes: list[list[Note]]) -> list[Note]:
    """The commonest melody, with the middle value of each note's pitch, length and rest."""
    melodies = {tuple(note.hertz for note in tune): tune for tune in tunes}.values()
    alike = max(([tune for tune in tunes if _alike(tune, melody)] for melody in melodies), key=len)
    return [Note(*map(median_low, zip(*same, strict=True))) for same in zip(*alike, strict=True)]


def _spelled(notes: Sequence[Note]) -> str:
    words, total = [], 0.0
    for note in notes:
        if (total := total + note.rest + note.ticks) > _LONGEST_TUNE:
            break
        words += [f"0x{note.rest:.1f}"] * (note.rest >= 0.05)
        words.append(f"{note.hertz}x{max(note.ticks, 0.1):.1f}")
    return " ".join(word.removesuffix(".0") for word in words)
