"""Rewrites a demo that was played with earlier controls, so that today's give its result.

The first controls had no lessons and no line of keys, and four dialogs had their buttons in other
places. With the second, the drill had no screen of rules. What an event meant depends on what was
open, so the demo is played as it is rewritten.
"""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ropo_dos.engine.demo import Demo, Header
from ropo_dos.engine.worker import Steps
from ropo_dos.games.caribstud.lessons.drill import Drill
from ropo_dos.games.caribstud.program import CaribStud
from ropo_dos.games.caribstud.saves import CONTROLS, read_start
from ropo_dos.games.caribstud.table.bars import BACK, KEYS_ROW, SORT, key_at
from ropo_dos.pc.events import ARROWS, ENTER, ESC, OTHER, Click, Event, Key
from ropo_dos.support.errors import errors_at, whole_number
from ropo_dos.ui.dialogs import Dialog, Item

_LATER_KEYS = frozenset("qgkvy")
_LAST_PANEL_ROW = 23  # A click on the row below counted as a click on this one.
_JACKPOT_DROP = 5  # The jackpot's dialog lay so many rows below the middle.


def migrate(demo: Demo) -> Steps[Demo]:
    if (version := _controls(demo)) == CONTROLS:
        return demo
    headers = [header for header in demo.headers if header.name != "controls"]
    start = read_start(header for header in headers if header.name != "adapter")
    game = CaribStud(demo.seed, start)
    translate = _FirstControls(game).translate if version == 1 else partial(_from_second, game)
    headers.append(Header("controls", str(CONTROLS)))
    migrated = replace(demo, headers=headers, ticks=array("I"), events=[])
    for tick, old in zip(demo.ticks, demo.events, strict=True):
        # The game takes each event at once, since the next may depend on what it did.
        for event in [old] if isinstance(old, Header) else translate(old):
            if not isinstance(event, Header):
                game.handle(event)
            migrated.ticks.append(tick)
            migrated.events.append(event)
        yield
    return migrated


def _controls(demo: Demo) -> int:
    version = 1
    for header in demo.headers:
        if header.name == "controls":
            with errors_at(header.where):
                known = range(1, CONTROLS + 1)
                version = whole_number(header.value, known, "a version of the controls")
    return version


def _from_second(game: CaribStud, event: Event) -> Iterator[Event]:
    """The events that do today what this one did with the second controls."""
    if isinstance(game.lesson, Drill) and not game.dialog:
        if isinstance(event, Click) and event.row == KEYS_ROW:
            event = Key(key_at(event, (SORT, BACK)))
        elif isinstance(event, Key) and event.command == "r":
            event = Key(OTHER)
    yield event
    if isinstance(game.lesson, Drill) and game.lesson.shows_rules:
        yield Key(ENTER)


class _FirstControls:
    def __init__(self, game: CaribStud) -> None:
        self._game = game
        self._dialog: Dialog | None = None
        self._old_dialog: Dialog | None = None  # This is its old form, if it has changed since.
        self._closing_key = ESC

    def translate(self, event: Event) -> Iterator[Event]:
        """An event that did nothing becomes OTHER, since it still ended the cards' motion."""
        new = self._game.dialog
        if new is not self._dialog:
            self._dialog, self._closing_key = new, ESC
            self._old_dialog = new and self._as_it_was(new)
        old = self._old_dialog
        if old and old.title == "Jackpot" and isinstance(event, Click):
            event = Click(event.column, event.row - _JACKPOT_DROP)
        match event:
            case Key(name) if old and new and name in ARROWS:
                old.press(name)
                yield event
                while new.highlighted.key != _key_today(old, old.highlighted):
                    yield event
            case Key() | Click() if old:
                yield Key(OTHER if old.after(event) else self._closing_key)
            case Key() if not new and event.command in _LATER_KEYS:
                yield Key(OTHER)
            case Click(column, row) if not new:
                yield Click(column, min(row, _LAST_PANEL_ROW))
            case _:
                yield event

    def _as_it_was(self, dialog: Dialog) -> Dialog | None:
        """The dialog in its old size, with old items that only note that they were chosen."""
        if dialog.title == "Menu":
            old = replace(dialog, items=[i for i in dialog.items if i.key not in _LATER_KEYS])
        elif dialog.title == "Short of Chips":
            old = replace(dialog, items=[Item("{B}uy Chips 500"), Item("{N}ot now")])
        elif dialog.title == "Instructions":
            old = replace(dialog, lines=[" " * 65] * 14)
        elif dialog.title == "Jackpot":
            old = Dialog(dialog.title, ["", *dialog.lines])
        else:
            return None
        old.items = [Item(i.label, partial(self._choose, _key_today(old, i))) for i in old.items]
        return old

    def _choose(self, key: str) -> None:
        self._closing_key = key


def _key_today(dialog: Dialog, item: Item) -> str:
    return "y" if (dialog.title, item.key) == ("Short of Chips", "b") else item.key
