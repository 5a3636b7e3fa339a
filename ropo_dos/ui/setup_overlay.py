"""The F1 overlay, in the manner of a DOS setup program. Changes show at once."""

from collections.abc import Mapping, Sequence

from ropo_dos.pc import events
from ropo_dos.pc.events import ENTER, ESC, LEFT, RIGHT, SPACE, Click, Event, Message
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.storage.settings import Option, Settings, Value
from ropo_dos.ui import boxes, options
from ropo_dos.ui.controls import Hotkey
from ropo_dos.ui.overlay import VERTICAL_STEPS, Cursor, Overlay, following

_WIDTH = 56
_LEFT = (COLUMNS - _WIDTH) // 2
_VALUE_COLUMN, _VALUE_WIDTH = _LEFT + 31, 18
_TABS_LINE, _TAB_WIDTH, _FIRST_LINE = 2, 11, 4  # Lines count from the top of the box.
_SAMPLE = "T200 O3 L16 C E G"
_PAGE_STEPS = {events.TAB: 1, events.PAGE_DOWN: 1, events.PAGE_UP: -1}


class GameSetup:
    """A game's say in its own rows. This base has none."""

    def automatic(self, option: Option) -> Value | None:
        """What the option's default stands for just now, if that depends on other settings."""
        return None

    def refusal(self, option: Option, value: Value) -> str:
        """Why this value cannot be chosen, if it cannot."""
        return ""

    def keep(self, settings: Settings, changes: Mapping[Option, Value]) -> list[Message]:
        """The overlay has closed. Returns what the program must be told."""
        for option, value in changes.items():
            settings.keep(option, value)
        return []


class SetupOverlay(Overlay):
    hotkey = Hotkey.SETUP

    def __init__(
        self,
        settings: Settings,
        program_rows: Sequence[Option],
        unused: Sequence[Option],
        game: GameSetup,
    ) -> None:
        super().__init__()
        self._settings, self._game = settings, game
        self._refusal = ""  # This says why the last key or click was refused.
        aids = [row for row in program_rows if row.key.startswith(f"{options.AIDS}.")]
        pages = {
            "MACHINE": options.SETUP_ROWS,
            "AIDS": (*aids, *options.AID_ROWS),
            "GAME": tuple(row for row in program_rows if row not in aids),
        }
        pages = {name: tuple(r for r in rows if r not in unused) for name, rows in pages.items()}
        self._pages = {name: rows for name, rows in pages.items() if rows}
        self._rows = [row for rows in self._pages.values() for row in rows]
        self._before = {option: settings[option] for option in self._rows}
        self._cursor = Cursor(len(self._rows))  # The page that shows is the one with this row.
        self._picked: str | None = None  # These steering keys have been pressed so far.
        longest = max(map(len, self._pages.values()))
        self._box = boxes.centred_box(_WIDTH, _FIRST_LINE + longest + 5)

    @property
    def _option(self) -> Option:
        return self._rows[self._cursor.at]

    @property
    def _page(self) -> str:
        return next(name for name, rows in self._pages.items() if self._option in rows)

    def close(self) -> list[Message]:
        now = {option: self._settings[option] for option in self._rows}
        changes = {option: value for option, value in now.items() if value != self._before[option]}
        return self._game.keep(self._settings, changes)

    def handle(self, event: Event) -> None:
        self._refusal = ""
        super().handle(event)

    def press(self, key: str) -> None:
        option = self._option
        if self._picked is not None:
            self._pick(self._picked, key)
        elif key in VERTICAL_STEPS:
            self._cursor.move(VERTICAL_STEPS[key])
        elif key in (LEFT, RIGHT, SPACE, ENTER):
            self._step(-1 if key == LEFT else 1)
        elif key in _PAGE_STEPS:
            self._turn_to(following(list(self._pages), self._page, _PAGE_STEPS[key]))
        elif key == events.BACKSPACE:
            self._settings.use(option, option.default)
        elif key == "k" and option is options.STEERING:
            self._picked = ""
        elif key == ESC:
            self.finished = True

    def click(self, click: Click) -> None:
        line = click.row - self._box.top
        rows, tab = self._pages[self._page], (click.column - _LEFT - 2) // _TAB_WIDTH
        if line >= self._box.height - 2 or not self._box.holds(click.column, click.row):
            self.finished = True
        elif line == _TABS_LINE and 0 <= tab < len(self._pages):
            self._turn_to(list(self._pages)[tab])
        elif 0 <= line - _FIRST_LINE < len(rows):
            self._cursor.at, self._picked = self._rows.index(rows[line - _FIRST_LINE]), None
            if click.column >= _VALUE_COLUMN - 2:
                self._step(-1 if click.column < _VALUE_COLUMN else 1)

    def _turn_to(self, page: str) -> None:
        self._cursor.at, self._picked = self._rows.index(self._pages[page][0]), None

    def _step(self, by: int) -> None:
        option = self._option
        choices, value = option.choices, self._in_force(option)
        index = choices.index(value) + by if value in choices else 0
        if isinstance(choices, range):
            index = min(max(index, 0), len(choices) - 1)
        value = choices[index % len(choices)]
        self._refusal = self._game.refusal(option, value)
        if not self._refusal:
            is_automatic = value == self._game.automatic(option)
            self._settings.use(option, option.default if is_automatic else value)
        if option is options.VOLUME:
            self.speaker.play(_SAMPLE)

    def _in_force(self, option: Option) -> Value:
        value, automatic = self._settings[option], self._game.automatic(option)
        return automatic if automatic is not None and value == option.default else value

    def _value_text(self, option: Option) -> str:
        is_set = self._settings[option] != option.default
        overrides = is_set and self._game.automatic(option) is not None
        return _shown(option, self._in_force(option)) + (" (YOURS)" if overrides else "")

    def _pick(self, picked: str, key: str) -> None:
        if key == ESC:
            self._picked = None
        elif len(key) == 1 and key != SPACE and key not in picked:
            self._picked = picked + key
            if options.STEERING.allows(self._picked):
                self._settings.use(options.STEERING, self._picked)
                self._picked = None

    def draw(self, screen: Screen, view: View) -> None:
        style, top = boxes.style_for(view), self._box.top
        self._box.draw(screen, style, "SETUP")
        tabs, bottom = top + _TABS_LINE, top + self._box.height - 1
        screen.marked(_LEFT + _WIDTH - 16, tabs, "{Tab} Next page", style.text, style.accent)
        for index, name in enumerate(self._pages):
            ink = style.bar if name == self._page else style.text
            screen.put(_LEFT + 2 + index * _TAB_WIDTH, tabs, name.center(_TAB_WIDTH), ink)
        for row in (tabs + 1, bottom - 3):
            screen.put(_LEFT + 1, row, "─" * (_WIDTH - 2), style.text)
        for row, option in enumerate(self._pages[self._page], top + _FIRST_LINE):
            label, value = f" {option.label}".ljust(_WIDTH - 4), self._value_text(option)
            if option is self._option:
                screen.put(_LEFT + 2, row, label, style.bar)
                screen.put(_VALUE_COLUMN - 2, row, f"◄ {value.center(_VALUE_WIDTH)} ►", style.bar)
            else:
                screen.put(_LEFT + 2, row, label, style.text)
                screen.put(_VALUE_COLUMN, row, value.center(_VALUE_WIDTH), style.accent)
        keys = "{↑↓} Choose  {←→} Change  {Bksp} Default  {Esc} Save"
        for row, text in ((bottom - 2, self._help()), (bottom - 1, keys)):
            screen.centre_marked(row, text, style.text, style.accent, _LEFT, _WIDTH)
        boxes.draw_toast(screen, view, [self._refusal] if self._refusal else [])

    def _help(self) -> str:
        option = self._option
        if self._picked is not None:
            return f"Press the key for {{{options.STEERING_ORDER[len(self._picked)].upper()}}}"
        if option is options.STEERING:
            return "{K} picks your own. Shift gives a key's old job."
        return option.help


def _shown(option: Option, value: Value) -> str:
    if isinstance(value, bool):
        return "ON" if value else "OFF"
    if option is options.VOLUME:
        return ("■" * int(value)).ljust(len(option.choices) - 1, "·")
    if option in options.AID_ROWS:
        return f"{value} ms" if option is options.REPEAT_DELAY else f"{value} a second"
    return str(value).upper()
