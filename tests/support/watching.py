"""A game in a real window, watched through its own recording."""

import contextlib

from xserver import until

from ropo_dos.app.replays import open_replay
from ropo_dos.engine.demo import read_demo
from ropo_dos.support.errors import RopoError

STAMP = "x"  # This key is no command, and its line in the recording tells the game's time.


def recorded(demo):
    """The tick and the words of each event so far."""
    lines = [line.partition(" ") for line in demo.read_text("utf-8").split("\n")[:-1]]
    return [(int(tick), words) for tick, _, words in lines if tick.isdigit()]


def let_ticks_pass(demo, stamp, count):
    """Wait until the game shows that it has been taking input for this many ticks.

    `stamp` sends something that the game records.
    """

    def passed():
        stamp()
        stamps = [tick for tick, _ in recorded(demo)[earlier:]]
        return stamps and stamps[-1] - stamps[0] >= count

    earlier = len(recorded(demo))
    until(passed, f"{count} ticks")


class Watched:
    def __init__(self, x, command, demo, title="Rodeo Poker", **options):
        self.x, self.demo = x, demo
        self.process = x.start([*command, "--record", demo], **options)
        self.window = x.focus(title)
        until(demo.exists, "the recording")

    def keys(self, *names):
        self.x.xdotool("key", *names)

    def replay(self, ticks=0):
        """The game as recorded so far, and then after `ticks` more ticks without a key."""
        demo = read_demo(self.demo)
        demo.end += ticks
        replay = open_replay(demo)
        replay.playback.run()
        return replay

    def events(self):
        return [words for _, words in recorded(self.demo) if words != STAMP]

    def runs_for(self, ticks):
        let_ticks_pass(self.demo, lambda: self.keys(STAMP), ticks)

    def sees(self, text):
        def there():
            with contextlib.suppress(RopoError):  # a line may be half written
                return text in self.replay().frame().text()

        return until(there, repr(text))

    def score_a_row(self):
        """Start a game of Rodeo Poker, and drop its first five cards side by side."""
        self.keys("c", "space", "1", "1", "Return")
        self.sees("GRANDMA")
        for number, move in enumerate(("Left Left", "KP_Left", "", "Right", "Right Right"), 1):
            self.card_falls(number)
            self.keys(*move.split(), "Down")

    def card_falls(self, number):
        """Wait until the card with this number is falling.

        Waiting for just any card would not do: the keys that drop the one before it may not have
        reached the game yet.
        """

        def falling():
            self.keys(STAMP)
            with contextlib.suppress(RopoError):
                game = self.replay().playback.program.game
                return game.dealt == number and game.falling

        until(falling, f"card {number}")
