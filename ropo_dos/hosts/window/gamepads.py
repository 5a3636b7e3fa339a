"""Gamepads that SDL knows the layout of, plugged in at any time."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ropo_dos.engine.session import Toast
from ropo_dos.hosts.sdl import pygame
from ropo_dos.hosts.typematic import Typematic
from ropo_dos.pc.events import Suspend
from ropo_dos.pc.program import Prompt
from ropo_dos.ui.controls import PadButton

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: PadButton.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: PadButton.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: PadButton.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: PadButton.DOWN,
    pygame.CONTROLLER_BUTTON_A: PadButton.A,
    pygame.CONTROLLER_BUTTON_B: PadButton.B,
    pygame.CONTROLLER_BUTTON_START: PadButton.START,
    pygame.CONTROLLER_BUTTON_BACK: PadButton.BACK,
}
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: (PadButton.LEFT, PadButton.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (PadButton.UP, PadButton.DOWN),
}
# A stick counts as pushed past the first, and as let go under the second, so it cannot chatter.
_PUSHED, _LET_GO = 20_000, 10_000
_BUTTON_POSITIONS = {pygame.CONTROLLERBUTTONDOWN: 32_767, pygame.CONTROLLERBUTTONUP: 0}
_SIDEWAYS = (PadButton.LEFT, PadButton.RIGHT)
_STRAIGHT = 1.5  # For Up or Down, a stick must be this many times further that way than across.
_ECHO_SECONDS = 0.1  # A pad that appears twice, as under Steam, repeats a press within this time.
_IN_USE_SECONDS = 120
_HELP = "Gamepad ready: A chooses or drops, B goes back or jumps, Start pauses, Back is setup."


class _Control(NamedTuple):
    """One button or axis of one pad."""

    pad: int
    is_axis: bool
    number: int

    def button(self, position: int) -> PadButton:
        return _AXES[self.number][position > 0] if self.is_axis else _BUTTONS[self.number]


class Gamepads:
    def __init__(self) -> None:
        from pygame._sdl2 import controller

        self.typematic = Typematic[PadButton](lambda: (0.3, 0.08))
        self._controller = controller
        self._open: dict[int, controller.Controller] = {}
        self._positions: dict[_Control, int] = {}
        self._held: dict[_Control, PadButton] = {}
        self._last_pad, self._last_press = -1, -math.inf
        controller.init()

    @property
    def any(self) -> bool:
        return bool(self._open)

    def in_use(self, now: float) -> bool:
        return self.any and now - self._last_press < _IN_USE_SECONDS

    def read(
        self, events: Iterable[pygame.Event], prompt: Callable[[], Prompt], now: float
    ) -> Iterator[PadButton | Toast | Suspend]:
        """Takes all of a frame's events, because a diagonal comes as two, in either order."""
        moves: dict[_Control, int] = {}
        for event in events:
            if event.type == pygame.CONTROLLERDEVICEADDED:
                try:
                    pad = self._controller.Controller(event.device_index)
                    self._open[pad.as_joystick().get_instance_id()] = pad
                except pygame.error:  # It has already been unplugged.
                    continue
                yield Toast(_HELP, logged=False)
            elif event.type == pygame.CONTROLLERDEVICEREMOVED and event.instance_id in self._open:
                del self._open[event.instance_id]
                for state in (moves, self._positions, self._held):
                    state.clear()
                self.typematic.clear()
                yield Suspend()
                yield Toast("Gamepad unplugged.", logged=False)
            elif move := _move(event):
                control, position = move
                if control in moves:
                    yield from self._presses(moves, prompt, now)
                    moves = {}
                moves[control] = position
        if moves:
            yield from self._presses(moves, prompt, now)

    def _presses(
        self, moves: dict[_Control, int], prompt: Callable[[], Prompt], now: float
    ) -> Iterator[PadButton]:
        """A button is down while any control holds it, so a second one does not press it again."""
        before = set(self._held.values())
        self._positions.update(moves)
        for control, position in moves.items():
            if abs(position) < _LET_GO:
                self._held.pop(control, None)
            elif abs(position) > _PUSHED:
                self._held[control] = control.button(position)
        for button in before - set(self._held.values()):
            self.typematic.release(button, now)
        for control in moves:
            pressed = self._held.get(control)
            if pressed and pressed not in before and self._is_meant(control, pressed, now):
                before.add(pressed)
                self.typematic.press(
                    pressed, pressed if pressed in _SIDEWAYS else None, prompt(), now
                )
                self._last_pad, self._last_press = control.pad, now
                yield pressed

    def _is_meant(self, control: _Control, button: PadButton, now: float) -> bool:
        """A press that is not meant stays unused until it is let go."""
        if control.pad != self._last_pad and now - self._last_press < _ECHO_SECONDS:
            return False
        if button not in (PadButton.UP, PadButton.DOWN):
            return True
        across = self._positions.get(_Control(control.pad, True, pygame.CONTROLLER_AXIS_LEFTX), 0)
        is_straight = abs(self._positions[control]) > _STRAIGHT * abs(across)
        return is_straight and not any(held in _SIDEWAYS for held in self._held.values())


def _move(event: pygame.Event) -> tuple[_Control, int] | None:
    """The control that an event is about and its position, if we have a use for it."""
    if event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
        return _Control(event.instance_id, True, event.axis), event.value
    if event.type in _BUTTON_POSITIONS and event.button in _BUTTONS:
        return _Control(event.instance_id, False, event.button), _BUTTON_POSITIONS[event.type]
    return None
