"""Plays one game in the copy to a plan, from its menu to its ledger."""

from collections.abc import Callable

from ropo_dos.games.rodeo.model.rules import RATES, hand_name
from ropo_dos.games.rodeo.saves.reading import DAT
from ropo_dos.original.learning.drive import navigation
from ropo_dos.original.learning.drive.placing import LOW_PAIR, choose_column
from ropo_dos.original.learning.drive.probe.machine import Machine, RunFailed
from ropo_dos.original.learning.observe.following import Deal, Follower, SeenGame
from ropo_dos.original.learning.recording import TIMED_CARD, USUAL_CYCLES, PauseFrames, Purpose
from ropo_dos.pc.events import DOWN, ESC, LEFT, RIGHT, SPACE, UP
from ropo_dos.pc.screen import ROWS
from ropo_dos.storage.files import find_file

_LONGEST_WAIT = 270  # The next card may take so many ticks more than a whole fall.
_WAIT_AT_THE_TOP = 40  # A game that goes on after a full chute shows that within so many ticks.
_TIMED_TICKS, _TIMED_STEPS = 70, 4
_MOST_TOPPLING_CARDS = 60
# One card at a time, these keys are pressed as it appears: help on and off, sound off and on.
_SWITCHES = (("h",), ("h", "s"), ("s",), ("p",))


class Player:
    def __init__(self, machine: Machine, game: SeenGame, late: Callable[[], bool]) -> None:
        """`late` says whether learning is behind time, so that play should be cut short."""
        self._machine, self._game, self._plan, self._late = machine, game, game.plan, late
        self._follower, self._step_ticks = Follower(game), game.geometry.step_ticks
        self._key_ticks = self._step_ticks + 4  # Some programs read only one key at each step.

    def play(self) -> None:
        machine, game, plan = self._machine, self._game, self._plan
        self._await_card(0)
        if plan.timed:
            self._time_fall()
        if plan.cycles != USUAL_CYCLES:
            return
        self._play_for_hands()
        if not (plan.topple and self._topple()):
            self._quit()
        navigation.pass_ending(machine, game, game.score > 0)
        if game.ledger:
            navigation.quit_program(machine)  # Some programs save only as they end.
        if saved := find_file(machine.folder, DAT):
            game.file_after = saved.read_bytes()

    @property
    def _deal(self) -> Deal:
        return self._game.deals[-1]

    def _step(self, key: str | None = None) -> None:
        self._follower.see_until(self._machine.step(key).tick)

    def _await_card(self, count: int) -> None:
        """Wait until more than `count` cards have appeared, and the last has been drawn whole."""
        for _ in range(ROWS * self._step_ticks + _LONGEST_WAIT):
            has_appeared = len(self._game.deals) > count
            self._step()
            if has_appeared:
                return
        raise RunFailed("the next card did not appear")

    def _time_fall(self) -> None:
        """The check watches a whole fall, and for learning a few steps are enough."""
        self._await_silence(self._deal)
        self._drop(self._deal)
        self._await_card(TIMED_CARD)
        deal = self._deal
        if self._plan.purpose is Purpose.CHECK:
            self._await_card(TIMED_CARD + 1)
        for _ in range(ROWS * self._step_ticks):
            ticks = deal.path[-1].tick - deal.appeared
            if deal.touched or (ticks >= _TIMED_TICKS and len(deal.path) > _TIMED_STEPS):
                break
            self._step()
        self._machine.exact, self._game.timed_until = False, self._machine.frame.tick

    def _play_for_hands(self) -> None:
        plan, game, start = self._plan, self._game, self._machine.frame.tick
        first = max(plan.chutes, len(game.deals)) - 1
        switches = dict(enumerate(_SWITCHES if plan.switches else (), first))
        while True:
            count, deal = len(game.deals), self._deal
            trying = count - 1 <= max(switches, default=-1)  # Some switches are still to be tried.
            ticks = self._machine.frame.tick - start
            unpaid = sum(bool(each.row and not each.hand) for each in game.deals)
            needs_more = game.score < plan.least_score or (plan.wish == LOW_PAIR and unpaid < 2)
            # Play lasts twice as long if it needs more, and otherwise stops if learning is late.
            budget = plan.play_ticks * (2 if needs_more else not self._late())
            tallest = max(len(pile) for piles in deal.board for pile in piles)
            if not trying and (ticks >= budget or tallest >= game.geometry.chutes.rows - 2):
                return
            if self._follower.misread > 2:
                raise RunFailed("the cards on the table are not where the manual's rules put them")
            self._await_silence(deal)
            for key in switches.get(count - 1, ()):
                self._switch(key, count - 1)
            wishes = {hand_name(hand): 1.0 for hand in RATES} | {plan.wish: 3}
            wishes |= {hand_name(each.hand): 0.5 for each in game.deals if each.hand}
            target = choose_column(deal.board, deal.card, deal.pile, wishes, not trying)
            self._steer(deal, target)
            self._drop(deal)
            self._await_card(count)

    def _switch(self, key: str, card: int) -> None:
        machine, game = self._machine, self._game
        if key == "h" and game.halted:
            return  # The help is off again already.
        self._step(key)
        if key == "h" and not game.switched(key, card):
            self._resume_from_help(card)
        if key == "p":
            before = machine.frame
            navigation.await_change(machine, self._key_ticks)
            during = navigation.settle(machine, self._step_ticks + 2)
            self._step(SPACE)
            navigation.await_change(machine, self._key_ticks)
            self._step()
            game.pause = PauseFrames(before, during, machine.frame, card)

    def _resume_from_help(self, card: int) -> None:
        """The help may halt the game. Then it is put away at once."""
        deal = self._deal
        moves = len(deal.path)
        for _ in range(2 * self._step_ticks + 4):
            self._step()
            # The card may take one step before the key is read.
            if len(deal.path) > moves + 1 or deal is not self._deal:
                return
        self._game.halted = card, self._machine.frame
        self._step("h")
        navigation.await_change(self._machine, self._key_ticks)

    def _await_silence(self, deal: Deal) -> None:
        """A program may throw away the keys that are pressed while it announces a card."""
        for _ in range(self._step_ticks):
            if not self._machine.frame.divisor or len(deal.path) > 1:
                return
            self._step()

    def _steer(self, deal: Deal, target: tuple[int, int]) -> None:
        """Press one key at a time, and give up if the way is blocked or the card has stopped."""
        while deal.pile != target and self._is_falling(deal):
            chute, column = deal.pile
            sideways = LEFT if target[1] < column else RIGHT
            self._step(sideways if chute == target[0] else UP)
            for _ in range(self._key_ticks):
                self._step()
                if deal.pile != (chute, column) or deal.touched:
                    break
            else:
                return

    def _drop(self, deal: Deal) -> None:
        """A card that is about to stop is left alone, or the next one might get the key."""
        if self._is_falling(deal):
            self._step(DOWN)

    def _is_falling(self, deal: Deal) -> bool:
        return deal is self._deal and not deal.touched

    def _topple(self) -> bool:
        """Pile cards in one column, to see the chute's depth. Returns whether the game ended."""
        game, target = self._game, (0, self._deal.path[0].column)
        for _ in range(_MOST_TOPPLING_CARDS):
            if self._late():
                break
            count, deal = len(game.deals), self._deal
            self._await_silence(deal)
            self._steer(deal, target)
            self._drop(deal)
            chute, column = deal.pile
            room = game.geometry.chutes.rows - 1 - len(deal.board[chute][column])
            if room > 1:
                self._await_card(count)
            elif not self._deals_on(count):
                game.ended, game.toppled = deal.landed, True
                del game.deals[count:]
                return True
            elif not room:
                raise RunFailed("the game went on after a card had stopped in the top row")
        return False

    def _deals_on(self, count: int) -> bool:
        """Whether another card comes. What is drawn at the end of a game may look like one."""
        deals = self._game.deals
        was_top_row = deals[count - 1].path[-1].top <= self._game.entry_top and deals[-1].touched
        for _ in range(2 * self._step_ticks + _WAIT_AT_THE_TOP):
            self._step()
            paths = [deal.path for deal in deals[count:]]
            if any(path[-1].top > path[0].top or not was_top_row for path in paths):
                self._step()
                return True
        return False

    def _quit(self) -> None:
        self._await_silence(self._deal)
        self._step(ESC)
        self._game.ended = self._machine.frame.tick
        self._step()
