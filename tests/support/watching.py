"""A game in a real window, watched through its own recording."""

import contextlib

from xserver import until

from ropo_dos._base import RopoError
from ropo_dos.app.replays import open_replay
from ropo_dos.engine.demo import read_demo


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
        lines = self.demo.read_text("utf-8").splitlines()
        return [line.split(maxsplit=1)[1] for line in lines if line[0].isdigit()]

    def sees(self, text):
        def there():
            with contextlib.suppress(RopoError):  # a line may be half written
                return text in self.replay().frame().text()

        return until(there, repr(text))

    def card_falls(self, number):
        """Press a key that does nothing, which stamps the time, until that card is falling.

        Waiting for just any card would not do: the keys that drop the one before it may not have
        reached the game yet.
        """

        def falling():
            self.keys("x")
            with contextlib.suppress(RopoError):
                game = self.replay().playback.program.game
                return game.dealt == number and game.falling

        until(falling, f"card {number}")
