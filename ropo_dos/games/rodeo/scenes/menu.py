"""The Chuck Wagon Menu: each question takes one key, a click, or the arrows and Enter."""

from typing import NamedTuple

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.messages import ModeChosen, Setup
from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS, Dealer
from ropo_dos.games.rodeo.scenes.base import Scene, SceneName
from ropo_dos.games.rodeo.scenes.state import Registered, RunState
from ropo_dos.games.rodeo.views import Button, MenuView
from ropo_dos.pc.events import ARROWS, BACKSPACE, ENTER, ESC, LEFT, TAB, UP, Click, Event, Key
from ropo_dos.pc.program import Choice, Input, Prompt
from ropo_dos.ui.boxes import Box

PASSWORD = "SARSAPARILLA"


class Question(NamedTuple):
    text: str
    advice: str
    answers: dict[str, str]  # Each is under its key.


_NO_OR_YES = {"n": "NO", "y": "YES"}
_CHUTES, DEALER, _QUIET, _JOKERS = QUESTIONS = (
    Question(
        "HOW MANY CHUTES? (1-4)",
        "One is plenty for a first ride.",
        {str(count): str(count) for count in CHUTE_COUNTS},
    ),
    Question(
        "PICK YOUR DEALER (1-3)",
        "Quicker hands pay more.",
        {str(dealer.value): dealer.name for dealer in Dealer},
    ),
    Question("WANT US TO KEEP QUIET? (Y or N)", "Enter means N.", _NO_OR_YES),
    Question("CARD KILLIN' JOKERS? (Y or N)", "They blast the card they hit.", _NO_OR_YES),
)
_WELCOME = "You're registered! Jokers are on the menu, and {A} at the table is AUTOPAUSE."
_PASSWORD_LENGTH = 20
_SAME_AGAIN = "s"

# These are the places in our picture that can be clicked.
FIRST_ROW, ANSWER_COLUMN = 4, 37
REGISTER_BOX = Box(5, FIRST_ROW + 6, 55, 1)
PASSWORD_HINT = f" Psst! It's {{{PASSWORD}}}. Type it, click here or press {{Tab}}. "
PASSWORD_HINT_BOX = Box(4, REGISTER_BOX.top + 1, len(PASSWORD_HINT) - 4, 1)
DEALER_BOXES = {dealer: Box(26 * dealer - 19, 13, 14, 10) for dealer in Dealer}


class Menu(Scene):
    def __init__(self, state: RunState) -> None:
        super().__init__(state)
        self.answers: list[str] = []  # These keys answered the questions so far.
        self.password: str | None = None  # This has been typed, if the password is being asked for.
        self.remark = ""
        self.pointed: str | None = None  # The arrows have moved to this answer.
        self.arrows_used = False
        self._skip_for_the_daily()

    @property
    def question_count(self) -> int:
        """The shareware edition and a daily have no jokers."""
        start = self.state.start
        return len(QUESTIONS) if start.registered and not start.daily else len(QUESTIONS) - 1

    @property
    def question(self) -> Question:
        return QUESTIONS[len(self.answers)]

    @property
    def last_answers(self) -> list[str]:
        """The answers that give the last game again, if there was one."""
        if (last := self.state.last_setup) is None:
            return []
        yes_or_no = ("y" if on else "n" for on in (not last.sound, last.jokers))
        return [str(last.chutes), str(last.dealer.value), *yes_or_no][: self.question_count]

    @property
    def offered(self) -> dict[str, str]:
        """The present question's answers, by key."""
        again = self.last_answers and not self.answers
        return ({_SAME_AGAIN: "SAME AGAIN"} if again else {}) | self.question.answers

    @property
    def chosen(self) -> str | None:
        """What Enter would answer. As the manual says, it means N until an arrow moves it."""
        if self.pointed:
            return self.pointed
        if self.question in (_QUIET, _JOKERS):
            return "n"
        if self.last_answers:
            return self.last_answers[1] if self.answers else _SAME_AGAIN
        return "1" if self.arrows_used else None

    @property
    def prompt(self) -> Prompt:
        # Clicks go by our own picture, so there is no mouse while a look draws another.
        look = self.state.preferences.look()
        mouse = not (look and "menu" in look.design(self.state.mono).scenes)
        if self.password is not None:
            return Prompt(Input.TEXT, mouse=mouse)
        choices = [Choice(label, key) for key, label in self.offered.items()]
        if not self.answers:
            if not self.state.start.registered:
                choices.append(Choice("Register", "r"))
            choices.append(Choice("Leave", ESC))
        return Prompt(Input.DIGITS, tuple(choices), BACKSPACE, mouse)

    def view(self) -> MenuView:
        return MenuView(
            registered=self.state.start.registered,
            daily=bool(self.state.start.daily),
            question_count=self.question_count,
            answers=tuple(self.answers),
            last_answers=tuple(self.last_answers),
            buttons=tuple(self._buttons().values()),
            advice=self._advice(),
            password=self.password,
            remark=self.remark,
            arrows_used=self.arrows_used,
        )

    def press(self, key: Key) -> None:
        self.remark = ""
        answer = self.chosen if key.name == ENTER else key.command
        if self.password is not None:
            self._type(self.password, key)
        elif key.name == ESC:
            self.state.finished = True
        elif key.name == BACKSPACE:
            self._go_back_to(max(len(self.answers) - 1, 0))
        elif key.name in ARROWS:
            self._point(-1 if key.name in (LEFT, UP) else 1)
        elif key.command == "r" and not self.state.start.registered:
            self.password = ""
        elif answer == _SAME_AGAIN and answer in self.offered:
            self._begin(self.last_answers)
        elif answer in self.offered:
            self._answer(answer)

    def handle(self, event: Event) -> None:
        if isinstance(event, Click):
            self._click(event)
        elif isinstance(event, ModeChosen):
            self.following = SceneName.MENU  # The answers so far may not suit the new mode.

    def _click(self, click: Click) -> None:
        for box, key in self._click_keys().items():
            if box.holds(click.column, click.row):
                self.press(Key(key))
                return
        index, between = divmod(click.row - FIRST_ROW, 2)
        if self.password is None and not between and 0 <= index < len(self.answers):
            self._go_back_to(index)

    def _advice(self) -> str:
        if self.last_answers and not self.answers:
            return f"Last time: {self.last_answers[0]}"
        if self.question is _QUIET and self.chosen == "y":
            return "Not a peep."
        return self.question.advice

    def _click_keys(self) -> dict[Box, str]:
        """Each place that can be clicked, with the key that it stands for."""
        if self.password is not None:
            return {PASSWORD_HINT_BOX: TAB}
        places = {button.box: key for key, button in self._buttons().items()}
        if self.question is DEALER:
            places |= {box: str(dealer.value) for dealer, box in DEALER_BOXES.items()}
        if not self.state.start.registered:
            places[REGISTER_BOX] = "r"
        return places

    def _buttons(self) -> dict[str, Button]:
        buttons, left, row = {}, ANSWER_COLUMN + 2, FIRST_ROW + 2 * len(self.answers)
        for key, label in self.offered.items():
            buttons[key] = Button(label, Box(left, row, len(label) + 4, 1), key == self.chosen)
            left += len(label) + 5
        return buttons

    def _point(self, by: int) -> None:
        keys, chosen = list(self.offered), self.chosen
        self.pointed = keys[(keys.index(chosen) + by) % len(keys) if chosen else 0]
        self.arrows_used = True

    def _go_back_to(self, index: int) -> None:
        del self.answers[index:]
        self.pointed = None
        self._skip_for_the_daily()

    def _skip_for_the_daily(self) -> None:
        """The date settles every question but the one about sound."""
        daily = self.state.start.daily
        if daily and self.question is not _QUIET:
            settled = [str(daily.chutes), str(daily.dealer.value)]
            self._answer(settled[len(self.answers)])

    def _answer(self, answer: str) -> None:
        if self.question is _QUIET:
            self.state.speaker.switch(answer == "n")
        self.pointed = None
        if len(self.answers) + 1 < self.question_count:
            self.answers.append(answer)
            self.state.play(sounds.ANSWER)
            self._skip_for_the_daily()
        else:
            self._begin([*self.answers, answer])

    def _begin(self, answers: list[str]) -> None:
        chutes, dealer, quiet, *jokers = answers
        self.state.speaker.switch(quiet == "n")
        self.state.begin_game(
            Setup(int(chutes), Dealer(int(dealer)), jokers == ["y"], quiet == "n", self.state.mono)
        )
        self.following = SceneName.TABLE

    def _type(self, typed: str, key: Key) -> None:
        if key.is_character:
            self.password = (typed + key.name.upper())[:_PASSWORD_LENGTH]
        elif key.name == BACKSPACE:
            self.password = typed[:-1]
        elif key.name in (TAB, ENTER, ESC):
            self.password = None
            word = PASSWORD if key.name == TAB else typed.strip()
            if word and key.name != ESC:
                self._try_password(word)

    def _try_password(self, word: str) -> None:
        state = self.state
        if word != PASSWORD:
            self.remark = f"That ain't it. Press {{R}} again, and try {{{PASSWORD}}}."
            state.play(sounds.REFUSED)
            return
        state.start.registered = True
        state.said.append(Registered())
        self.remark = _WELCOME
        state.play(sounds.REGISTERED)
