"""Gives our game the cards and moves of the copy's fresh games, and measures both."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import groupby

from ropo_dos.games.rodeo.look.items import Text
from ropo_dos.games.rodeo.look.model import Design, Look
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, Rules
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.original.learning.frame import Cells, Frame
from ropo_dos.original.learning.observe import game_frames
from ropo_dos.original.learning.observe.cells import (
    cells_of,
    differ,
    is_pip,
    is_rank,
    rectangle,
    text_of,
)
from ropo_dos.original.learning.observe.following import Deal, SeenGame, Sighting, follow
from ropo_dos.original.learning.observe.notes import notes_in, same_pitch
from ropo_dos.original.learning.recording import TIMED_CARD, Purpose, Recording
from ropo_dos.original.learning.verify.comparison import Comparison, Pair, Ticks
from ropo_dos.pc import tunes
from ropo_dos.pc.colours import BLINK
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, RIGHT, SPACE, UP, Key
from ropo_dos.pc.program import View, picture
from ropo_dos.pc.screen import Screen
from ropo_dos.pc.timer import TIMER_HZ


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
            agrees = _score_agrees(game.deals[-1], look.design(game.plan.mono), game.score)
            comparison.other_scores.append(agrees)
    return comparison


class _Replay:
    """Our game as it follows one of the copy's. What it measures is added to `comparison`."""

    def __init__(self, look: Look, theirs: SeenGame, comparison: Comparison) -> None:
        start = RodeoStart(
            rules=look.rules or Rules(),
            entries=[e._replace(name=ledger.fit_name(e.name)) for e in theirs.plan.entries or ()],
            deck=[deal.card for deal in theirs.deals],
            columns=[deal.path[0].column + 1 for deal in theirs.deals],
        )
        self._ours = Rodeo(0, start, Preferences(lambda: look))
        self._design, self._theirs, self._found = look.design(theirs.plan.mono), theirs, comparison
        self._age = 0  # Our latest card appeared so many ticks ago.
        self._pitches: list[int] = []  # We have played these since tones were last compared.

    @property
    def _game(self) -> Game:
        assert self._ours.game
        return self._ours.game

    def run(self) -> None:
        theirs, found = self._theirs, self._found
        found.games += 1
        if theirs.ended is None or not theirs.deals:
            found.troubles[theirs.trouble or "it was not played to its end"] += 1
        found.unreached["ledger"] += not theirs.ledger
        if not theirs.deals:
            found.unreached["table"] += 1
            return
        self._open()
        for deal in theirs.deals:
            self._play(deal)
        if theirs.ended is not None:
            self._end(theirs.ended)

    def _open(self) -> None:
        theirs, plan = self._theirs, self._theirs.plan
        scenes = [("monitor", theirs.opening[0]), ("title", theirs.opening[-1])]
        scenes += [("menu", frame) for frame in theirs.menus]
        keys = "m" if plan.mono else "c", SPACE, str(plan.chutes), str(plan.dealer.value), "n"
        for (scene, frame), key in zip(scenes, keys, strict=True):
            self._compare(scene, frame)
            if frame is theirs.menus[-1]:
                self._compare_tones("the opening", 0, frame.tick)
            self._press(key)

    def _play(self, deal: Deal) -> None:
        theirs, found, game = self._theirs, self._found, self._game
        ours = self._picture()
        self._compare("help" if theirs.switched("h", deal.number) else "table", deal.at_rest, ours)
        is_dealt = self._is_dealt(deal)
        found.cards.append(is_dealt and _cards_agree(deal, cells_of(ours)))
        found.scores.append(_score_agrees(deal, self._design, game.score))
        if not is_dealt:
            return
        self._switch(deal)
        for at in deal.path[1:]:
            if at.tick < (deal.dropped or len(theirs.film)):
                self._follow(at)
        if deal.place:
            self._steer(deal.place.chute, deal.place.column)
            self._land(deal)

    def _is_dealt(self, deal: Deal) -> bool:
        """Whether this card is the latest in our game too."""
        return self._game.dealt == deal.number + 1 and not self._game.over

    def _switch(self, deal: Deal) -> None:
        pause, halted = self._theirs.pause, self._theirs.halted
        for index, key in enumerate(deal.switches):
            if key == "p" and pause:
                self._follow(deal.seen_by(pause.during.tick))
                self._press(key)
                self._compare("paused", pause.during)
            self._press(SPACE if key == "p" else key)
            if halted and (deal.number, index) == (halted[0], 0):
                self._compare("help", halted[1])

    def _land(self, deal: Deal) -> None:
        theirs, found, game = self._theirs, self._found, self._game
        if deal.dropped:
            self._press(DOWN)
        began, pictures = self._age, []
        while self._is_dealt(deal):
            pictures += [self._picture()] if game.aftermath else []
            self._tick()
        following = deal.following.appeared
        found.paid_rows += bool(deal.hand)
        found.dead_rows += bool(deal.row and not deal.hand)
        if theirs.timed_until and deal.number == TIMED_CARD:
            found.falls[theirs.plan.dealer] = Ticks(following - deal.appeared, self._age)
        elif deal.dropped and deal.is_plain:
            # The copy's wait is timed from its first move, since it may be slow to read a key.
            moved = next((at.tick for at in deal.path if at.tick >= deal.dropped), deal.dropped)
            found.waits[bool(deal.hand)].append(Ticks(following - moved, self._age - began))
        if pictures and deal.payment:
            # Nothing is at rest during a payment, so its longest frame may match any of ours.
            self._compare("paid", max(game_frames.same_pages(deal.payment), key=len)[0], *pictures)
        self._age = 0

    def _end(self, ended: int) -> None:
        theirs, game = self._theirs, self._game
        self._compare_tones("play", theirs.menus[-1].tick, ended)
        if theirs.toppled:
            was_over = game.over
            self._press(DOWN)
            while game.sliding:
                self._tick()
            self._found.depths.append((theirs.deals[-1].pile_height, game.over and not was_over))
        self._press(ESC)
        if frame := game_frames.game_over(theirs):
            self._compare("over", frame)
        self._press(ENTER)
        typed = ""
        for name, frame in theirs.prompts if theirs.score else []:
            self._press(*name[len(typed) :])
            typed = name
            if name in ("", theirs.plan.name):
                self._compare("name", frame)
        if typed:
            self._press(ENTER)
        if theirs.ledger:
            self._compare("ledger", theirs.ledger)
            self._compare_tones("the ending", ended, theirs.ledger.tick)

    def _follow(self, at: Sighting) -> None:
        """Steer our card, and let it fall until it is drawn as low as theirs was."""
        game, rows = self._game, at.top - self._theirs.entry_top
        self._steer(*at.pile)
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

    def _compare(self, scene: str, frame: Frame, *pictures: Screen) -> None:
        """Hold the frame to the best of these pictures, or else to the one that we show now."""
        theirs, pictures = frame.screen, pictures or (self._picture(),)
        pairs = [Pair(scene, theirs, ours, _wrong_cells(theirs, ours)) for ours in pictures]
        self._found.pairs.append(min(pairs, key=lambda pair: pair.wrong))

    def _compare_tones(self, part: str, after: int, until: int) -> None:
        """Only the order of the pitches is compared."""
        heard = [note.hertz for note in notes_in(self._theirs.film) if after < note.tick <= until]
        theirs, ours = self._melody(heard), self._melody(self._pitches)
        blocks = SequenceMatcher(None, theirs, ours, autojunk=False).get_matching_blocks()
        same = sum(block.size for block in blocks)
        self._found.tones[part] += [True] * same + [False] * (max(len(theirs), len(ours)) - same)
        self._pitches = []

    def _melody(self, pitches: Sequence[int]) -> list[int]:
        """Each pitch becomes the first like one that we played, and two in a row count as one."""
        ours = (next((one for one in self._pitches if same_pitch(one, p)), p) for p in pitches)
        return [pitch for pitch, _ in groupby(ours)]


def _wrong_cells(theirs: Screen, ours: Screen) -> int:
    wrong = differ(cells_of(theirs), cells_of(ours))
    bright = [(cells_of(one) >> 8 >= BLINK) & one.bright_paper for one in (theirs, ours)]
    return int((wrong | (bright[0] != bright[1])).sum())


def _cards_agree(deal: Deal, ours: Cells) -> bool:
    """The same suit symbols are in the chutes, and our cards have their ranks.

    Any frame before the new card moves will do, since the copy may take a while to draw.
    """
    theirs, chutes = deal.game, deal.game.geometry.chutes
    inside = rectangle(0, 0, 0, 0)
    for chute in range(theirs.plan.chutes):
        left, floor = theirs.corner(chute, 0)
        height = floor + chutes.card[1] - theirs.entry_top
        inside |= rectangle(left, theirs.entry_top, CHUTE_WIDTH * chutes.pitch[0], height)
    on_cards = game_frames.covered(deal, deal.path[:1])

    def marks(cells: Cells) -> bytes:
        return ((cells & 0xFF) * (is_pip(cells) & inside | is_rank(cells) & on_cards)).tobytes()

    moved = deal.path[1].tick if len(deal.path) > 1 else deal.appeared + 2
    seen = any(marks(frame.cells) == marks(ours) for frame in theirs.film[deal.appeared : moved])
    return seen and not _came_from_higher(deal)


def _came_from_higher(deal: Deal) -> bool:
    """Whether the card was above the row in which the survey took cards to appear."""
    theirs, at = deal.game, deal.path[0]
    corner = at.left, at.top - theirs.geometry.chutes.fall
    before = theirs.film[max(deal.appeared - 3, theirs.menus[-1].tick + 1) : deal.appeared]
    return any(theirs.shows(frame.cells, deal.card, corner) for frame in before)


def _score_agrees(deal: Deal, design: Design, score: int) -> bool:
    """The copy shows this score where the look has it, at some time while the card falls."""
    facts = {**game_frames.table_facts(deal), "score": score}
    fields = (item for item in design.scenes.get("table", []) if isinstance(item, Text))
    field = next((text for text in fields if "{score}" in text.text and text.applies(facts)), None)
    if field is None:
        return False
    start, stop = field.columns(facts).start, field.columns(facts).stop
    for frame in deal.game.film[deal.appeared : max(deal.landed, deal.appeared + 2)]:
        line = text_of(frame.cells[field.at[1]])
        beside = line[start - 1 : start] + line[stop : stop + 1]
        if line[start:stop] == "".join(field.pieces(facts)) and not any(map(str.isdigit, beside)):
            return True
    return False
