"""The window's place and size: full screen, maximised or free, and remembered between runs."""

import time
from typing import NamedTuple

from ropo_dos.hosts.sdl import is_unframed, pygame, window_flags, work_areas
from ropo_dos.hosts.window.geometry import Size
from ropo_dos.storage.settings import Option, Settings, Value
from ropo_dos.ui import options

_TITLE_BAR = 20  # A window needs at least this much room above it.
_SHARE = 0.85  # A window that had to be made smaller takes this share of the work area.
_SMALLEST = int(options.WIDTH.choices[0]), int(options.HEIGHT.choices[0])
_MINIMISED, _MAXIMISED = 0x40, 0x80  # These are among the flags that SDL gives a window.
# A desktop moves, resizes and marks a window in separate steps. A shape counts once it has lasted
# for this many seconds.
_SETTLED = 0.25


class WindowShape(NamedTuple):
    """The window when it is not full screen. The size and place are from before maximising."""

    size: Size
    place: Size | None  # None leaves it to the desktop.
    maximised: bool


def fitted(shape: WindowShape, areas: list[pygame.Rect]) -> WindowShape:
    """Bring a shape onto today's screens, which may be fewer or smaller than when it was kept."""
    (width, height), place = shape.size, shape.place
    area = _area_under(shape, areas)
    if area is None:
        area, place = areas[0], None
    widest = area.unionall(areas).width if place else area.width
    if width > widest or height > area.height - _TITLE_BAR:
        scale = _SHARE * min(area.width / width, area.height / height)
        width = max(round(width * scale), _SMALLEST[0])
        height = max(round(height * scale), _SMALLEST[1])
        place = None
    return WindowShape((width, height), place, shape.maximised)


def _area_under(shape: WindowShape, areas: list[pygame.Rect]) -> pygame.Rect | None:
    """The screen that holds the middle of the window's top edge, by which it can be dragged."""
    if shape.place is None:
        return None
    grip = shape.place[0] + shape.size[0] // 2, shape.place[1]
    return next((area for area in areas if area.collidepoint(grip)), None)


class Placement:
    def __init__(self, settings: Settings, position: Size | None) -> None:
        """Open the window. A `position` is for this run only."""
        self._settings = settings
        self._on_wayland = pygame.display.get_driver() == "wayland"
        self._keeps_place = not (position or self._on_wayland)  # Wayland gives no window a place.
        self.fullscreen = bool(settings[options.FULLSCREEN])
        size = settings.number(options.WIDTH), settings.number(options.HEIGHT)
        kept = options.place(str(settings[options.PLACE])) if self._keeps_place else None
        maximised = bool(settings[options.MAXIMISED]) and not position
        self._shape = fitted(WindowShape(size, position or kept, maximised), work_areas())
        self._seen: WindowShape | None = None  # This latest shape may not have settled.
        self._since = 0.0
        self._at_start = self._state()
        # Wayland forgets a request for full screen that comes before the window's first picture.
        at_once = self.fullscreen and not self._on_wayland
        self.window = self._open(at_once)
        self.window.minimum_size = _SMALLEST
        if not self.fullscreen:
            self._take_shape()  # X11 first puts the frame where the picture should be.
        elif not at_once:
            self.window.get_surface()
            self.window.flip()
            self.window.set_fullscreen(desktop=True)

    @property
    def minimised(self) -> bool:
        return bool(window_flags(self.window) & _MINIMISED)

    def watch(self) -> None:
        """Note what the player has done to the window. Call this after reading its events."""
        if self.fullscreen or self.minimised:
            return
        window = self.window
        seen = WindowShape(window.size, window.position, bool(window_flags(window) & _MAXIMISED))
        if seen != self._seen:
            self._settle()
            self._seen, self._since = seen, time.monotonic()

    def toggle_fullscreen(self) -> None:
        window = self.window
        self._settle()
        self.fullscreen, self._seen = not self.fullscreen, None
        if self.fullscreen:
            desktops = pygame.display.get_desktop_sizes()
            if len(desktops) == 1 and is_unframed(window):  # Nobody else will resize it.
                window.position, window.size = (0, 0), desktops[0]
            window.set_fullscreen(desktop=True)
        else:
            window.set_windowed()
            window.resizable = True
            self._take_shape()

    def keep(self) -> None:
        """Put what has changed into the settings."""
        self._settle()
        for option, value in self._state().items():
            if value != self._at_start[option]:
                self._settings.keep(option, value)

    def _open(self, fullscreen: bool) -> pygame.Window:
        size, where = self._shape.size, self._shape.place or pygame.WINDOWPOS_CENTERED
        if fullscreen:
            areas = work_areas()
            screen = areas.index(_area_under(self._shape, areas) or areas[0])
            size = pygame.display.get_desktop_sizes()[screen]
            # SDL takes this for the middle of that screen.
            where = pygame.WINDOWPOS_CENTERED + screen
        return pygame.Window(
            "", size, where, fullscreen_desktop=fullscreen, resizable=True, allow_high_dpi=True
        )

    def _take_shape(self) -> None:
        window, (size, place, maximised) = self.window, self._shape
        if maximised and window_flags(window) & _MAXIMISED:
            return
        window.size = size
        # SDL allows for the frame, but learns its size only from an event that may still be on its
        # way. Placed just once, the window would creep down by its title bar on every run.
        for _ in range(2):
            pygame.event.pump()
            window.position = place or pygame.WINDOWPOS_CENTERED
        if maximised:
            window.maximize()

    def _settle(self) -> None:
        seen = self._seen
        if seen is None or time.monotonic() - self._since < _SETTLED:
            return
        if seen.maximised:
            self._shape = self._shape._replace(maximised=True)
        elif seen.size not in pygame.display.get_desktop_sizes():  # That would be full screen.
            self._shape = seen

    def _state(self) -> dict[Option, Value]:
        (width, height), place, maximised = self._shape
        state: dict[Option, Value] = {
            options.FULLSCREEN: self.fullscreen,
            options.MAXIMISED: maximised,
            options.WIDTH: width,
            options.HEIGHT: height,
        }
        if self._keeps_place:
            state[options.PLACE] = "{},{}".format(*place) if place else options.PLACE.default
        return state
