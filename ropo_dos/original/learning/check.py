"""The proof: fresh games in the copy, and the same cards and moves in our game with the look."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ropo_dos.games.rodeo import ledger
from ropo_dos.games.rodeo.game import Game, Place
from ropo_dos.games.rodeo.look.items import Text
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.rules import Rules
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.original.learning import moments
from ropo_dos.original.learning.cells import cells_of, differ, text_of
from ropo_dos.original.learning.following import Deal
from ropo_dos.original.learning.table import OUR_SCORE
from ropo_dos.original.learning.visits import Visit
from ropo_dos.original.probe.machine import Frame
from ropo_dos.pc.colours import BLINK
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP, Key
from ropo_dos.pc.program import View, picture
from ropo_dos.pc.screen import Screen


@dataclass(frozen=True)
class Pair:
    scene: str
    theirs: Screen
    ours: Screen
    wrong: int  # cells that look different


@dataclass
class Verdict:
    pairs: list[Pair] = field(default_factory=list)
    scores: list[bool] = field(
        default_factory=list
    )  # after each card, whether both showed the same

    @property
    def same_frames(self) -> int:
        return sum(not pair.wrong for pair in self.pairs)


def compare_games(look: Look, rules: Rules, visits: Sequence[Visit]) -> Verdict:
    verdict = Verdict()
    for visit in visits:
        _Replay(look, rules, visit, verdict).run()
    return verdict


class _Replay:
    def __init__(self, look: Look, rules: Rules, visit: Visit, verdict: Verdict) -> None:
        entries = [
            entry._replace(name=ledger.fit_name(entry.name)) for entry in visit.plan.entries or ()
        ]
        deck = [deal.card for deal in visit.deals]
        start = RodeoStart(rules=rules, entries=entries, deck=deck)
        self._ours = Rodeo(0, start, None, Preferences(lambda: look))
        self._visit, self._verdict = visit, verdict
        table = look.design(visit.plan.mono).scenes.get("table", [])
        texts = [item for item in table if isinstance(item, Text) and item != OUR_SCORE]
        self._score_fields = [text for text in texts if "{score}" in text.text]

    @property
    def _game(self) -> Game:
        assert self._ours.game
        return self._ours.game

    def run(self) -> None:
        visit, plan = self._visit, self._visit.plan
        if len(visit.opening) < 2:
            return
        scenes = [("monitor", visit.opening[0]), ("title", visit.opening[-1])]
        scenes += [("menu", frame) for frame in visit.menus]
        keys = "m" if plan.mono else "c", SPACE, str(plan.chutes), str(plan.dealer.value), "n"
        for (scene, frame), key in zip(scenes, keys, strict=False):
            self._compare(scene, frame, [self._picture()])
            self._press(key)
        paid = dict(moments.paid_cards(visit))
        for card, deal in enumerate(visit.deals):
            self._play(card, deal, paid.get(card))
        if visit.ended is not None:
            self._end()

    def _play(self, card: int, deal: Deal, paying: list[Frame] | None) -> None:
        visit, frame = self._visit, self._visit.at_rest(deal)
        self._compare("help" if visit.switched("h", card) else "table", frame, [self._picture()])
        self._compare_score(card, frame)
        for index, key in enumerate(visit.pressed.get(card, ())):
            if key == "p" and visit.pause:
                self._fall_to(
                    [at for at in deal.path if at.tick <= visit.pause.during.tick][-1].top
                )
                self._press(key)
                self._compare("paused", visit.pause.during, [self._picture()])
            self._press(SPACE if key == "p" else key)
            if visit.halted and (card, index) == (visit.halted[0], 0):
                self._compare("help", visit.halted[1], [self._picture()])
        if deal.place:
            self._steer(deal.place)
            self._press(DOWN)
            pictures = list(self._until_next_card(card))
            if paying and pictures:
                # Nothing is at rest during a payment, so its longest frame may match any of ours.
                longest = max(moments.lasting(paying), key=lambda page: page[0])[1]
                self._compare("paid", longest, pictures)

    def _until_next_card(self, card: int) -> Iterator[Screen]:
        while self._game.dealt == card + 1 and not self._game.over:
            if self._game.aftermath:
                yield self._picture()
            self._ours.tick()

    def _end(self) -> None:
        visit, at = self._visit, self._visit.deals[-1].path[-1]
        self._steer(Place(at.chute, at.column, 0))
        if not visit.toppled:
            self._fall_to(at.top)
        self._press(DOWN if visit.toppled else ESC)
        if frame := moments.parting(visit):
            self._compare("over", frame, [self._picture()])
        self._press(ENTER)
        typed = ""
        for name, frame in visit.ending.prompts if visit.score else []:
            self._press(*name[len(typed) :])
            typed = name
            if name in ("", visit.plan.name):
                self._compare("name", frame, [self._picture()])
        self._press(*([ENTER] if typed else []))
        if visit.ending.ledger:
            self._compare("ledger", visit.ending.ledger, [self._picture()])

    def _steer(self, place: Place) -> None:
        game = self._game
        self._press(*[UP] * ((place.chute - game.place.chute) % len(game.chutes)))
        across = place.column - game.place.column
        self._press(*[RIGHT if across > 0 else LEFT] * abs(across))

    def _fall_to(self, top: int) -> None:
        """Let our card fall until it is drawn as low as theirs was."""
        follower, game = moments.follower_of(self._visit), self._game
        rows = top - follower.entry(0)[1]
        for _ in range(-(-rows * game.rules.pace(game.dealer) // follower.site.chutes.pitch[1])):
            self._ours.tick()

    def _press(self, *keys: str) -> None:
        for key in keys:
            self._ours.handle(Key(key))

    def _picture(self) -> Screen:
        return picture(self._ours, View())

    def _compare(self, scene: str, frame: Frame, pictures: Sequence[Screen]) -> None:
        theirs = frame.screen
        pairs = [Pair(scene, theirs, ours, _wrong_cells(theirs, ours)) for ours in pictures]
        self._verdict.pairs.append(min(pairs, key=lambda pair: pair.wrong))

    def _compare_score(self, card: int, frame: Frame) -> None:
        facts = {**moments.table_facts(self._visit, card), "score": self._game.score}
        for text in [text for text in self._score_fields if text.applies(facts)][:1]:
            columns, line = text.columns(facts), text_of(frame.cells[text.at[1]])
            shown = line[columns.start : columns.stop]
            beside = line[columns.start - 1 : columns.start] + line[columns.stop : columns.stop + 1]
            agrees = shown == "".join(text.pieces(facts)) and not any(map(str.isdigit, beside))
            self._verdict.scores.append(agrees)


def _wrong_cells(theirs: Screen, ours: Screen) -> int:
    wrong = differ(cells_of(theirs), cells_of(ours))
    if theirs.bright_paper != ours.bright_paper:
        wrong |= cells_of(theirs) >> 8 >= BLINK
    return int(np.sum(wrong))
