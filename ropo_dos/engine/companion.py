"""What goes along with a game that is played live, and is absent from its replay."""

from ropo_dos.pc.events import Close, Event
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import Screen
from ropo_dos.ui.home_menu import HomeItems
from ropo_dos.ui.setup_overlay import GameSetup


class Companion:
    """It watches the program and may draw over it, but it takes no key away from it.

    To change the program it must post a message, which is recorded. This base does nothing.
    """

    setup = GameSetup()
    manual = ""  # This names the file in original_data that F2 shows.

    @property
    def timed(self) -> bool:
        """Whether it is showing something that moves."""
        return False

    @property
    def mono(self) -> bool:
        """Whether the player has told the game to be mono, whatever the adapter is."""
        return False

    @property
    def quiet_ticks(self) -> int:
        """How many of a timed program's next ticks can wait, since they show and play nothing."""
        return 0

    def saw(self, event: Event) -> None:
        """The program has just handled this."""

    def overlay_used(self) -> None:
        """An overlay has just had input, and the program behind it may now show more."""

    def ticked(self) -> bool:
        """The program has just had a tick. Returns whether the companion's picture changed."""
        return False

    def draw(self, screen: Screen, view: View) -> None:
        pass

    def home_items(self) -> HomeItems:
        """The game's own rows of the F2 overlay."""
        return {}

    def save(self) -> None:
        """A job for the worker. It raises RopoError if leaving now would lose something."""

    def farewell(self) -> Event:
        """What ends the program when the player leaves it for later."""
        return Close()

    def after_fault(self) -> Event:
        """What ends the program when a fault has cut play short."""
        return Close()
