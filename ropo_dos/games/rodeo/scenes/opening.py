"""The two scenes that come before the menu. Any key leaves either."""

from ropo_dos.games.rodeo import sounds
from ropo_dos.games.rodeo.scenes.base import Scene, SceneName
from ropo_dos.games.rodeo.scenes.state import RunState
from ropo_dos.games.rodeo.views import MonitorView, TitleView
from ropo_dos.pc.events import SPACE, Key
from ropo_dos.pc.program import Choice, Prompt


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
