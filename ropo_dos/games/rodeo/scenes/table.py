"""The playing screen: its keys, its pauses and its view."""

from functools import lru_cache

from ropo_dos.games.rodeo import messages, sounds
from ropo_dos.games.rodeo.model.coach import Placing, advice
from ropo_dos.games.rodeo.model.game import WAIT_AFTER_JOKER, Blast, Happening, Payout
from ropo_dos.games.rodeo.model.laid import FALLING, Laid, resting_cards, with_paid_row
from ropo_dos.games.rodeo.model.rules import hand_name
from ropo_dos.games.rodeo.scenes.base import Scene, SceneName
from ropo_dos.games.rodeo.scenes.state import GameEnded, NameAsked, RunState, ScoreSettled
from ropo_dos.games.rodeo.views import CHEER_TICKS, Pause, TableView
from ropo_dos.pc.events import ARROWS, ENTER, ESC, SPACE, Close, Event, Key, Suspend
from ropo_dos.pc.program import Choice, Input, Prompt
from ropo_dos.pc.timer import as_clock
from ropo_dos.poker.cards import Card

_PLAYING = Prompt(Input.STEERING, timed=True)
_PAUSED = Prompt(choices=(Choice("Paused: ride on", SPACE), Choice("Quit", ESC)), back=SPACE)
_GO_ON = Choice("Mosey on", ENTER)


class GameScene(Scene):
    """A scene that has a game. A look may show its table behind the name and the ledger too."""

    def __init__(self, state: RunState) -> None:
        super().__init__(state)
        assert state.table
        self.table, self.game = state.table, state.table.game
        self._advised: tuple[int, Placing | None] = 0, None  # The number is that of its card.

    def table_view(self, help_shown: bool = False) -> TableView:
        state, table, game = self.state, self.table, self.game
        aids = state.preferences.aids()
        paid = game.aftermath if isinstance(game.aftermath, Payout) else None
        resting, laid = _cards(tuple(tuple(map(tuple, chute)) for chute in game.chutes), paid)
        falling = game.falling or game.abandoned
        wait = game.rules.after_pay if paid else WAIT_AFTER_JOKER
        return TableView(
            chutes=game.chute_count,
            dealer=game.dealer,
            rules=game.rules,
            mode=game.mode,
            status=game.status,
            score=game.score,
            dealt=game.dealt,
            hands=len(game.payouts),
            best_hand=game.best_hand if game.over else None,
            time=as_clock(table.ticks_played) if game.over else "",
            last_paid=game.payouts[-1] if game.payouts else None,
            entries=tuple(state.start.entries),
            resting=resting,
            laid=laid,
            falling=Laid(falling, game.place, FALLING, self._lowered()) if falling else None,
            place=game.place,
            dealt_to=game.entered.chute,
            paid=paid,
            blast=game.aftermath if isinstance(game.aftermath, Blast) else None,
            age=wait - game.countdown if game.aftermath else min(table.ticks_over, CHEER_TICKS),
            pause=table.pause,
            over=game.over,
            completed=game.completed,
            summary=state.summary,
            landing=aids.landing(game),
            upcoming=aids.upcoming(game),
            advice=self._advice() if aids.coach else None,
            four_colours=aids.four_colours,
            sound=state.speaker.on,
            help=help_shown,
            autopause=table.autopause if state.start.registered else None,
        )

    def after_the_score(self) -> None:
        state, game = self.state, self.game
        self.following = SceneName.TABLE if self.table.again else SceneName.LEGENDS
        if self.table.again:
            jokers = game.jokers and state.start.registered
            state.begin_game(
                messages.Setup(game.chute_count, game.dealer, jokers, state.speaker.on, state.mono)
            )

    def _advice(self) -> Placing | None:
        """It is worked out once for each card, and stays until the next so as not to flicker."""
        game = self.game
        if game.falling and self._advised[0] != game.dealt:
            self._advised = game.dealt, advice(game)
        return None if game.over or game.aftermath else self._advised[1]

    def _lowered(self) -> int:
        """The game moves a card by its whole height. A look may show it on the way, in rows."""
        look, game, place = self.state.preferences.look(), self.game, self.game.place
        if not (look and look.chutes) or game.sliding:
            return 0
        if place.level <= len(game.chutes[place.chute][place.column]):
            return 0
        rows = (game.pace - game.countdown) * look.chutes.pitch[1] // game.pace
        return max(rows, 0) // look.chutes.fall * look.chutes.fall


@lru_cache(maxsize=2)  # The piles change only when a card stops.
def _cards(
    chutes: tuple[tuple[tuple[Card, ...], ...], ...], paid: Payout | None
) -> tuple[tuple[Laid, ...], tuple[Laid, ...]]:
    resting = tuple(resting_cards(chutes))
    return resting, tuple(with_paid_row(resting, paid)) if paid else resting


class TableScene(GameScene):
    @property
    def prompt(self) -> Prompt:
        if not self.game.over:
            return _PAUSED if self.table.pause else _PLAYING
        more = self.state.summary.choices if self.state.summary else ()
        return Prompt(choices=(_GO_ON, *more), back=ESC, mouse=bool(more))

    def view(self) -> TableView:
        return self.table_view(self.table.help)

    @property
    def quiet_ticks(self) -> int:
        game, look = self.game, self.state.preferences.look()
        moving = game.sliding or game.aftermath or (look and look.chutes)
        return 0 if moving or game.over or self.table.pause else game.countdown - 1

    def tick(self) -> bool:
        table, game = self.table, self.game
        if game.over:
            table.ticks_over += 1
            return table.ticks_over <= CHEER_TICKS
        if table.pause:
            return False
        table.ticks_played += 1
        lowered = self._lowered()
        if happening := game.tick():
            self._react(happening)
        return bool(happening or game.aftermath) or self._lowered() != lowered

    def press(self, key: Key) -> None:
        if self.game.over:
            if key.name in (ENTER, SPACE):
                self._go_on(again=False)
        elif key.name == ESC:
            self._quit()
        elif self.table.pause:
            self.table.pause = None
        else:
            self._command(key.command)

    def handle(self, event: Event) -> None:
        state, game = self.state, self.game
        match event:
            case Suspend() if not game.over:
                self.table.pause = self.table.pause or Pause.ASKED
            case messages.COUNT_GAME:
                self._quit()
            case messages.LEAVE_TABLE | messages.PLAY_AGAIN if game.over:
                self._go_on(again=event == messages.PLAY_AGAIN)
            case Close():
                self._quit()
                self._settle_score("")
            case messages.SAVE_AND_LEAVE | messages.SIGN_AND_LEAVE | messages.PUT_ASIDE:
                if game.over and not state.makes_ledger(game):  # Any other game waits.
                    self._settle_score("")

    def _go_on(self, again: bool) -> None:
        """A player who rides again signs with the last name, and is asked only if there is none."""
        state = self.state
        self.table.again = again
        if state.makes_ledger(self.game) and not (again and state.start.name):
            state.said.append(NameAsked())
            self.following = SceneName.NAME_ENTRY
        else:
            self._settle_score(state.start.name)
            self.after_the_score()

    def _settle_score(self, name: str) -> None:
        if self.state.makes_ledger(self.game):
            self.state.sign_ledger(self.game, name)
        else:
            self.state.said.append(ScoreSettled(None))

    def _quit(self) -> None:
        self.table.pause = None
        if not self.game.over:
            self.game.quit()
            self._end(sounds.QUIT)

    def _command(self, key: str) -> None:
        table, game, speaker = self.table, self.game, self.state.speaker
        if key in ARROWS:
            self._react(game.steer(key))
        elif key == "s":
            speaker.switch(not speaker.on)
        elif key == "p":
            table.pause = Pause.ASKED
        elif key == "h":
            table.help = not table.help
        elif key == "a" and table.registered:
            table.autopause = not table.autopause

    def _react(self, happening: Happening | None) -> None:
        if happening is Happening.PAY:
            self.state.play(hand_name(self.game.payouts[-1].hand))
            self.table.pause = Pause.AUTOPAUSE if self.table.autopause else None
        elif happening is Happening.OVER:
            self._end(happening)
        elif happening and happening in sounds.TUNES:
            self.state.play(happening)

    def _end(self, cue: str) -> None:
        self.state.play(sounds.COMPLETED if self.game.completed else cue)
        self.state.said.append(GameEnded(self.table))
