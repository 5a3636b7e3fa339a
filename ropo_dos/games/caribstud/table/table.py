"""The table in play: the state, and the cards, motion and words that go with it."""

from enum import Enum

from ropo_dos.games.caribstud.model import advice, odds
from ropo_dos.games.caribstud.model.rules import ANTES, CHIPS, Result
from ropo_dos.games.caribstud.model.state import Decision, Hand, State
from ropo_dos.games.caribstud.table import sounds
from ropo_dos.pc.speaker import Speaker
from ropo_dos.poker.shoe import Shoe


class Motion(Enum):
    """Each value is how many ticks the motion takes."""

    DEALING = 20
    TURNING = 12


class Table:
    """Money changes hands at once. The motion that follows is only for show."""

    def __init__(self, state: State, shoe: Shoe) -> None:
        self.state = state
        self.speaker = Speaker()
        self.speaker.on = state.sound
        self.cards: Hand | None = state.hand  # They stay in view once the hand is over.
        self.result: Result | None = None
        self.judgement: advice.Judgement | None = None  # The last choice has one if graded.
        self.remark = "Your hand is as you left it." if state.hand else ""
        self.motion: Motion | None = None
        self.frame = 0  # This counts the ticks since the motion began.
        self.left = False
        self._shoe = shoe

    def tick(self) -> bool:
        if not self.motion:
            return False
        self.frame += 1
        if self.frame == self.motion.value:
            self.finish_motion()
        return True

    def finish_motion(self) -> None:
        if self.motion is Motion.TURNING and self.result and not self.result.award:
            self.speaker.play(sounds.OUTCOMES[self.result.outcome])
        self.motion, self.frame = None, 0

    def deal(self) -> None:
        self.state.deal(self._shoe)
        self.cards, self.result, self.judgement = self.state.hand, None, None
        self.motion = Motion.DEALING
        self.speaker.play(sounds.DEAL)

    def decide(self, hand: Hand, bet: bool) -> Result:
        state = self.state
        if state.trainer or state.quiz:
            self._grade(Decision(hand.player, hand.dealer[0], bet))
        self.result = result = state.decide(hand, bet)
        self.motion = Motion.TURNING
        self.speaker.play(sounds.JACKPOT if result.award else sounds.TURN)
        return result

    def change_ante(self, steps: int) -> None:
        ante = self.state.ante + steps * ANTES.step
        if ante in ANTES and not self.state.hand:
            self.state.ante = ante
            self.speaker.play(sounds.CHIP)

    def buy_chips(self, amount: int = CHIPS) -> None:
        """A negative amount cashes chips in."""
        self.state.bankroll += amount
        self.state.buy_in += amount
        bought = f"You bought ${amount} in chips."
        self.remark = bought if amount > 0 else f"You cashed in ${-amount}."
        self.speaker.play(sounds.CHIPS)

    def switch_trainer(self) -> None:
        self.state.trainer = not self.state.trainer
        self.state.quiz = False
        if not self.state.hand:
            now = "on from the next deal" if self.state.trainer else "off"
            self.remark = f"The trainer is {now}."

    def switch_quiz(self) -> None:
        """The trainer's hint would give the quiz away, so only one of the two is ever on."""
        self.state.quiz = not self.state.quiz
        self.state.trainer = False
        if not self.state.hand:
            self.remark = f"The quiz is {'on from the next deal' if self.state.quiz else 'off'}."

    def switch_sorting(self) -> None:
        self.state.sort = not self.state.sort
        if not self.cards:
            self.remark = f"Hands will {'be sorted' if self.state.sort else 'lie as dealt'}."

    def switch_sound(self) -> None:
        self.state.sound = not self.state.sound
        self.speaker.switch(self.state.sound)
        self.remark = f"Sound is {'on' if self.state.sound else 'off'}."

    def leave(self) -> None:
        self.left = True
        self.speaker.hush()

    def _grade(self, decision: Decision) -> None:
        state = self.state
        self.judgement = advice.judge(decision)
        state.statistics.graded += 1
        if cost := self.judgement.cost:
            state.statistics.mistakes += 1
            state.statistics.mistake_cost += int(cost * state.ante * odds.DEALER_HANDS)
            state.keep_mistake(decision)
