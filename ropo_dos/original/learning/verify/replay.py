"""Gives our game the cards and moves of the copy's fresh games, and measures both."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby

import numpy as np

from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import Rules
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.original.learning.frame import Frame
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import cells_of, differ
from ropo_dos.original.learning.observe.following import Deal, SeenGame, Sighting, follow
from ropo_dos.original.learning.observe.notes import notes_in, same_pitch
from ropo_dos.original.learning.recording import TIMED_CARD, Purpose, Recording
from ropo_dos.original.learning.verify import table
from ropo_dos.original.learning.verify.comparison import Comparison, Pair, Ticks
from ropo_dos.pc import tunes
from ropo_dos.pc.colours import BLINK
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP, Key
from ropo_dos.pc.program import View, picture
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.timer import TIMER_HZ

OPENING, PLAY, ENDING = "opening", "play", "ending"


def compare_games(look: Look, recording: Recording, entries: Sequence[Entry]) -> Comparison:
    """`entries` are those of the copy's own ledger."""
    comparison, look = Comparison(), replace(look, today=recording.today)
    for run in recording.runs:
        if not (recording.geometry and run.plan.play_ticks):
            continue
        game = follow(run, recording.geometry)
        if run.plan.purpose is Purpose.CHECK:
            if game.plan.entries is None:
                game.plan = replace(game.plan, entries=tuple(entries))
            _Replay(look, game, comparison).run()
        elif game.deals:
            design, last = look.design(game.plan.mono), len(game.deals) - 1
            comparison.other_scores.append(table.score_agrees(game, last, design, game.score))
    return comparison


class _Replay:
    def __init__(self, look: Look, theirs: SeenGame, comparison: Comparison) -> None:
        start = RodeoStart(
            rules=look.rules or Rules(),
            entries=[e._replace(name=ledger.fit_name(e.name)) for e in theirs.plan.entries or ()],
            deck=[deal.card for deal in theirs.deals],
            columns=[deal.path[0].column + 1 for deal in theirs.deals],
        )
        self._ours = Rodeo(0, start, None, Preferences(lambda: look))
        self._design, self._theirs, self._found = look.design(theirs.plan.mono), theirs, comparison
        self._age = 0  # of our latest card, in ticks
        self._pitches: list[int] = []  # that we have played since tones were last compared

    @property
    def _game(self) -> Game:
        assert self._ours.game
        return self._ours.game

    def run(self) -> None:
        theirs, found = self._theirs, self._found
        found.games += 1
        if theirs.ended is None or not theirs.deals:
            found.troubles.append(theirs.trouble or "it was not played to its end")
        found.unreached["ledger"] += not theirs.ledger
        if not theirs.deals:
            found.unreached["table"] += 1
            return
        self._open()
        for card, deal in enumerate(theirs.deals):
            self._play(card, deal)
        if theirs.ended is not None:
            self._end(theirs.ended)

    def _open(self) -> None:
        theirs, plan = self._theirs, self._theirs.plan
        scenes = [("monitor", theirs.opening[0]), ("title", theirs.opening[-1])]
        scenes += [("menu", frame) for frame in theirs.menus]
        keys = "m" if plan.mono else "c", SPACE, str(plan.chutes), str(plan.dealer.value), "n"
        for (scene, frame), key in zip(scenes, keys, strict=True):
            self._compare(scene, frame, [self._picture()])
            if frame is theirs.menus[-1]:
                self._compare_tones(OPENING, 0, frame.tick)
            self._press(key)

    def _play(self, card: int, deal: Deal) -> None:
        theirs, found, ours = self._theirs, self._found, self._picture()
        self._compare(
            "help" if theirs.switched("h", card) else "table", theirs.at_rest(deal), [ours]
        )
        is_dealt = self._game.dealt == card + 1 and not self._game.over
        found.cards.append(is_dealt and table.cards_agree(theirs, card, cells_of(ours)))
        found.scores.append(table.score_agrees(theirs, card, self._design, self._game.score))
        if not is_dealt:
            return
        self._switch(card, deal)
        for at in deal.path[1:]:
            if at.tick < (deal.dropped or len(theirs.film)):
                self._follow(at)
        if deal.place:
            self._steer(deal.place.chute, deal.place.column)
            self._land(card, deal)

    def _switch(self, card: int, deal: Deal) -> None:
        pause, halted = self._theirs.pause, self._theirs.halted
        for index, key in enumerate(deal.switches):
            if key == "p" and pause:
                self._follow([at for at in deal.path if at.tick <= pause.during.tick][-1])
                self._press(key)
                self._compare("paused", pause.during, [self._picture()])
            self._press(SPACE if key == "p" else key)
            if halted and (card, index) == (halted[0], 0):
                self._compare("help", halted[1], [self._picture()])

    def _land(self, card: int, deal: Deal) -> None:
        theirs, found, game = self._theirs, self._found, self._game
        if deal.dropped:
            self._press(DOWN)
        began, pictures = self._age, []
        while game.dealt == card + 1 and not game.over:
            pictures += [self._picture()] if game.aftermath else []
            self._tick()
        following = theirs.deals[card + 1].appeared
        found.paid_rows += bool(deal.hand)
        found.dead_rows += bool(deal.row and not deal.hand)
        if theirs.timed_until and card == TIMED_CARD:
            found.falls[theirs.plan.dealer] = Ticks(following - deal.appeared, self._age)
        elif deal.dropped and not (deal.switches or theirs.switched("s", card)):
            # The copy's wait is timed from its first move, since it may be slow to read a key.
            moved = next((at.tick for at in deal.path if at.tick >= deal.dropped), deal.dropped)
            found.waits[bool(deal.hand)].append(Ticks(following - moved, self._age - began))
        if pictures and deal.hand and (paying := theirs.film[deal.landed : following]):
            # Nothing is at rest during a payment, so its longest frame may match any of ours.
            self._compare("paid", max(game_frames.lasting(paying), key=lambda p: p[0])[1], pictures)
        self._age = 0

    def _end(self, ended: int) -> None:
        theirs, game, last = self._theirs, self._game, self._theirs.deals[-1]
        self._compare_tones(PLAY, theirs.menus[-1].tick, ended)
        if theirs.toppled:
            was_over, pile = game.over, last.board[last.path[-1].chute][last.path[-1].column]
            self._press(DOWN)
            while game.sliding:
                self._tick()
            self._found.depths.append((len(pile) + 1, game.over and not was_over))
        self._press(ESC)
        if frame := game_frames.game_over(theirs):
            self._compare("over", frame, [self._picture()])
        self._press(ENTER)
        typed = ""
        for name, frame in theirs.prompts if theirs.score else []:
            self._press(*name[len(typed) :])
            typed = name
            if name in ("", theirs.plan.name):
                self._compare("name", frame, [self._picture()])
        self._press(*([ENTER] if typed else []))
        if theirs.ledger:
            self._compare("ledger", theirs.ledger, [self._picture()])
            self._compare_tones(ENDING, ended, theirs.ledger.tick)

    def _follow(self, at: Sighting) -> None:
        """Steer our card, and let it fall until it is drawn as low as theirs was."""
        game, rows = self._game, at.top - self._theirs.entry_top
        self._steer(at.chute, at.column)
        due = rows * game.rules.pace(game.dealer) / self._theirs.geometry.chutes.pitch[1]
        while self._age < due and game.falling:
            self._tick()

    def _steer(self, chute: int, column: int) -> None:
        game = self._game
        self._press(*[UP] * ((chute - game.place.chute) % len(game.chutes)))
        across = column - game.place.column
        self._press(*[RIGHT if across > 0 else LEFT] * abs(across))

    def _press(self, *keys: str) -> None:
        for key in keys:
            self._ours.handle(Key(key))
            self._listen()

    def _tick(self) -> None:
        self._ours.tick()
        self._age += 1
        self._listen()

    def _listen(self) -> None:
        tones = tunes.tones(self._ours.speaker.take() or "")
        self._pitches += [round(TIMER_HZ / tone.divisor) for tone in tones if tone.divisor]

    def _picture(self) -> Screen:
        return picture(self._ours, View())

    def _compare(self, scene: str, frame: Frame, pictures: Sequence[Screen]) -> None:
        theirs = frame.screen
        pairs = [Pair(scene, theirs, ours, _wrong_cells(theirs, ours)) for ours in pictures]
        self._found.pairs.append(min(pairs, key=lambda pair: pair.wrong))

    def _compare_tones(self, part: str, after: int, until: int) -> None:
        """Compare the order of the pitches. Two like notes in a row count as one."""
        heard = (
            next((ours for ours in self._pitches if same_pitch(ours, note.hertz)), note.hertz)
            for note in notes_in(self._theirs.film)
            if after < note.tick <= until
        )
        played = (next(one for one in self._pitches if same_pitch(one, p)) for p in self._pitches)
        theirs, ours = ([pitch for pitch, _ in groupby(side)] for side in (heard, played))
        blocks = SequenceMatcher(None, theirs, ours, autojunk=False).get_matching_blocks()
        same = sum(block.size for block in blocks)
        self._found.tones[part] += [True] * same + [False] * (max(len(theirs), len(ours)) - same)
        self._pitches = []


def _wrong_cells(theirs: Screen, ours: Screen) -> int:
    wrong = differ(cells_of(theirs), cells_of(ours))
    bright = [(cells_of(one) >> 8 >= BLINK) & one.bright_paper for one in (theirs, ours)]
    wrong |= bright[0] != bright[1]
    return int(np.sum(wrong))
