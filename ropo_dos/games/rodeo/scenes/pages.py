"""The simple scenes: two before the menu, which any key leaves, and two after a game."""

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.messages import PUT_ASIDE, SIGN_AND_LEAVE
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.scenes.base import Scene, SceneName
from ropo_dos.games.rodeo.scenes.state import RunState
from ropo_dos.games.rodeo.scenes.table import GameScene
from ropo_dos.games.rodeo.views import LedgerView, MonitorView, NameView, TitleView
from ropo_dos.pc.events import BACKSPACE, ENTER, ESC, SPACE, Close, Event, Key
from ropo_dos.pc.program import Choice, Input, Prompt


class MonitorTest(Scene):
    prompt = Prompt(choices=(Choice("Color", "c"), Choice("Mono", "m")))

    def view(self) -> MonitorView:
        return MonitorView(tuple(self.state.notices), self.state.start.hint)

    def press(self, key: Key) -> None:
        self.state.mono = key.command == "m"
        self.following = SceneName.TITLE


class Title(Scene):
    prompt = Prompt(choices=(Choice("Saddle up", SPACE),))

    def __init__(self, state: RunState) -> None:
        super().__init__(state)
        state.play(sounds.TITLE)

    def view(self) -> TitleView:
        page = self.state.start.title
        return TitleView(bytes(page), page.bright_paper) if page else TitleView(None, False)

    def press(self, key: Key) -> None:
        self.state.speaker.hush()
        self.following = SceneName.MENU


class NameEntry(GameScene):
    """However it is left, the score is saved."""

    prompt = Prompt(Input.TEXT)

    def __init__(self, state: RunState) -> None:
        super().__init__(state)
        self._place = ledger.place_for(state.start.entries, self.game.score) or 0
        self._name = state.start.name  # It is shown as the ledger will spell it.
        self._typed = ""  # A letter or Backspace takes the remembered name away.
        state.play(sounds.NAME)

    def view(self) -> NameView:
        remembered = bool(self._name and not self._typed)
        return NameView(self.table_view(), self._place, self._name, remembered)

    def press(self, key: Key) -> None:
        if key.name in (ENTER, ESC):
            self.state.sign_ledger(self.game, self._name if key.name == ENTER else "")
            self.after_the_score()
        elif key.name == BACKSPACE:
            self._type(self._typed[:-1])
        elif key.is_character and not (self._typed and len(self._name) == ledger.NAME_LENGTH):
            self._type(self._typed + ledger.typed_letters(key.name))

    def handle(self, event: Event) -> None:
        if isinstance(event, Close):
            self.state.sign_ledger(self.game, "")
        elif event in (SIGN_AND_LEAVE, PUT_ASIDE):
            self.state.sign_ledger(self.game, self._name)

    def _type(self, text: str) -> None:
        self._typed = text.lstrip()[: ledger.NAME_LENGTH]
        self._name = ledger.spelled(self._typed)[: ledger.NAME_LENGTH]


class Legends(GameScene):
    """It shows the Ledger of Legendary Players."""

    prompt = Prompt(choices=(Choice("Play again", "p"), Choice("Quit", "q")))

    def view(self) -> LedgerView:
        state = self.state
        places = (at for at, entry in enumerate(state.start.entries) if entry == state.newest)
        return LedgerView(self.table_view(), max(places, default=None), tuple(state.notices))

    def press(self, key: Key) -> None:
        if key.command == "p":
            self.state.notices.clear()
            self.following = SceneName.MENU
        self.state.finished = key.command in ("q", "e", ESC)
