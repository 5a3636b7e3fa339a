"""Opens Rodeo Poker's demos, and brings those of the first release up to date."""

import json
from array import array
from dataclasses import replace

from ropo_dos.engine.demo import Demo, Header, parse_in_steps, read_set_lines
from ropo_dos.engine.playback import Playback
from ropo_dos.engine.worker import Steps, finish
from ropo_dos.games.rodeo import messages
from ropo_dos.games.rodeo.program import Resumed, Rodeo
from ropo_dos.games.rodeo.scenes.base import SceneName
from ropo_dos.games.rodeo.scenes.menu import Menu
from ropo_dos.games.rodeo.scenes.state import Preferences
from ropo_dos.games.rodeo.start import CURRENT_CONTROLS, read_start
from ropo_dos.pc.events import ARROWS, ENTER, OTHER, TAB, Click, Event, Key, Message
from ropo_dos.support.errors import RopoError

_BEFORE_A_GAME = (SceneName.MONITOR_TEST, SceneName.TITLE, SceneName.MENU)


def playback_of(demo: Demo, preferences: Preferences | None = None) -> Playback:
    """Plays a demo that the game kept for itself."""
    finish(read_set_lines(demo, read_message))
    demo = finish(migrate(demo))
    return Playback(_program_for(demo, preferences), demo)


def resumed(text: str) -> Resumed:
    """The message that puts one game's demo on the table, as far as it got."""
    return finish(_resume(text))


def _resume(text: str) -> Steps[Resumed]:
    demo = yield from parse_in_steps(text, "the saved game")
    yield from read_set_lines(demo, messages.read_message)  # One game never resumes another.
    demo = yield from migrate(demo)
    program = _program_for(demo)
    playback = Playback(program, demo)
    while not playback.at_end:
        playback.step()
        yield
    state = program.state
    if program.showing is not SceneName.TABLE or not state.table:
        raise RopoError("the saved game does not lead to a table")
    return Resumed(text, state.table, state.mono, state.speaker.on)


def read_message(line: Header) -> Message | Steps[Message]:
    if line.name != "resume":
        return messages.read_message(line)
    with messages.refusing("resume takes a demo as a JSON string"):
        if not isinstance(text := json.loads(line.text), str):
            raise TypeError
    return _resume(text)


def _program_for(demo: Demo, preferences: Preferences | None = None) -> Rodeo:
    return Rodeo(demo.seed, read_start(demo.headers), preferences)


def migrate(demo: Demo) -> Steps[Demo]:
    """Take out of an old demo the input that its menu ignored, and that today's would obey.

    Only playing the demo tells which keys were pressed at the menu.
    """
    if any(header.name == CURRENT_CONTROLS.name for header in demo.headers):
        return demo
    new = replace(demo, headers=[*demo.headers, CURRENT_CONTROLS], ticks=array("I"), events=[])
    # After a game only P leads back to the menu, so the rest of the demo need not be played.
    last_p = 0
    for tick, event in zip(demo.ticks, demo.events, strict=True):
        if isinstance(event, Key) and event.command == "p":
            last_p = len(new.events)
        if not isinstance(event, Click):
            new.ticks.append(tick)
            new.events.append(event)
        yield
    program = _Migrating(new)
    playback = Playback(program, new)
    while not playback.at_end and (program.handled <= last_p or program.showing in _BEFORE_A_GAME):
        playback.step()
        yield
    return new


class _Migrating(Rodeo):
    """Plays a demo, and changes in it each key that the old menu ignored to one with no meaning."""

    def __init__(self, demo: Demo) -> None:
        super().__init__(demo.seed, read_start(demo.headers))
        self._events = demo.events
        self.handled = 0

    def handle(self, event: Event) -> None:
        if isinstance(event, Key) and self._was_ignored(event.command):
            event = self._events[self.handled] = Key(OTHER)
        self.handled += 1
        super().handle(event)

    def _was_ignored(self, key: str) -> bool:
        menu = self.scene
        if not isinstance(menu, Menu):
            return False
        if menu.password is not None:
            return key == TAB
        # Enter answered only the questions of yes or no, which come after the first two.
        return key in (*ARROWS, "s") or (key == ENTER and len(menu.answers) < 2)
