"""Name entry. However it is left, the score is saved."""

from ropo_dos.games.rodeo import art, ledger, sounds
from ropo_dos.games.rodeo.scenes import props
from ropo_dos.games.rodeo.scenes.base import Scene, SceneName, Shared
from ropo_dos.games.rodeo.theme import Theme
from ropo_dos.pc.events import BACKSPACE, ENTER, ESC, Key
from ropo_dos.pc.program import Input, Prompt
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.pc.sprites import mirrored

_ORDINALS = ("FIRST", "SECOND", "THIRD", "FOURTH", "FIFTH", "SIXTH", "SEVENTH")
_LEFT, _WIDTH = 19, 42


class NameEntry(Scene):
    prompt = Prompt(Input.TEXT)

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared)
        assert shared.game
        self.game = shared.game
        self.place = ledger.place_for(shared.start.entries, self.game.score) or 0  # from 0
        self.name = ""  # as the ledger will spell it
        self._typed = ""
        shared.play(sounds.NAME)

    def press(self, key: Key) -> None:
        if key.name in (ENTER, ESC):
            self.shared.sign_ledger(self.game, self.name if key.name == ENTER else "")
            self.following = SceneName.LEGENDS
        elif key.name == BACKSPACE:
            self._type(self._typed[:-1])
        elif key.is_character and len(self.name) < ledger.NAME_LENGTH:
            self._type(self._typed + ledger.typed_letters(key.name))

    def _type(self, text: str) -> None:
        self._typed = text.lstrip()[: ledger.NAME_LENGTH]
        self.name = ledger.spelled(self._typed)[: ledger.NAME_LENGTH]

    def close(self) -> None:
        self.shared.sign_ledger(self.game, "")

    def draw(self, screen: Screen, theme: Theme, steady: bool) -> None:
        desert = props.Desert(theme, range(COLUMNS), range(ROWS - 1), 20)
        desert.stand(6, art.CACTUS, 6)
        desert.stand(66, mirrored(art.CACTUS), 4)
        desert.stand(63, art.STAR, -24)
        desert.stand(2, art.STAR, -24)
        desert.draw(screen)
        screen.box(_LEFT, 2, _WIDTH, 20, theme.paper_faint)
        lines = (
            (4, "█ █ █ ▄▀▀▄ █▄ █ ▀█▀ █▀▀ █▀▀▄", theme.paper_red),
            (5, "█ █ █ █▄▄█ █ ▀█  █  █▀  █  █", theme.paper_red),
            (6, " ▀ ▀  ▀  ▀ ▀  ▀  ▀  ▀▀▀ ▀▀▀ ", theme.paper_red),
            (7, "FOR THE LEDGER OF LEGENDARY PLAYERS", theme.paper),
            (9, "─────── ♠ ♥ ♦ ♣ ───────", theme.paper_faint),
            (11, f"The rider who took {_ORDINALS[self.place]} place", theme.paper),
            (12, f"with {self.game.score} point{'s' if self.game.score > 1 else ''}", theme.paper),
            (15, "WHAT DO THEY CALL YOU?", theme.paper_red),
        )
        for row, text, ink in lines:
            screen.centre(row, text, ink)
        left = (COLUMNS - ledger.NAME_LENGTH) // 2
        screen.put(left - 1, 17, f" {self.name}".ljust(ledger.NAME_LENGTH + 2), theme.gold)
        screen.cursor = left + len(self.name), 17
        keys = "{Enter} Sign the ledger     {Esc} Stay a STRANGER"
        screen.centre_marked(ROWS - 1, keys, theme.text, theme.gold)
