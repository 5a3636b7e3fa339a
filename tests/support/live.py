"""Rodeo Poker as a player starts it, with its files, on the pretend host."""

import contextlib
from datetime import datetime

from ropo_dos.app.home import Home
from ropo_dos.app.replays import open_replay
from ropo_dos.engine.demo import opening, read_demo
from ropo_dos.engine.recording import Recorder
from ropo_dos.games.rodeo.model.champion import Champion
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.pc.events import Close, Key
from ropo_dos.pc.timer import TICK_HZ
from tests.support.hosting import Bench, launch_in
from tests.support.playing import PAYING_SEED


class Live(Bench):
    def __init__(
        self,
        folder=None,
        use=None,
        seed=PAYING_SEED,
        record=None,
        seeded=False,
        others=(),
        **platform,
    ):
        """`use` has settings by their options, and arguments by their names."""
        use, self.date = use or {}, None  # A test can set the date.
        arguments = {name: use[name] for name in use if isinstance(name, str)}
        arguments["seed"] = seed if seeded else None
        launch = launch_in(
            folder, seed, now=lambda: self.date or datetime.now(), arguments=arguments, **platform
        )
        settings, worker = launch.settings, launch.worker
        for option in use.keys() - arguments.keys():
            settings.use(option, use[option])
        self._stack = contextlib.ExitStack()
        started = self._stack.enter_context(RODEO.start(launch))
        text = opening("rodeo", seed, started.headers)
        recorder = record and Recorder(record, text, worker.post)
        self.home = Home(started.companion, others, launch)
        beside = started.companion, self.home
        super().__init__(started.program, settings, worker, beside=beside, recorder=recorder)
        self.now += 0.5 / TICK_HZ  # between two ticks, where rounding cannot matter
        self.ticks(0)

    @property
    def game(self):
        return self.program.game

    def ticks(self, count):
        for _ in range(count):
            self.now += 1 / TICK_HZ
            self.session.advance(self.now)
        self.worker.wait()
        return self.draw()

    def score_a_row(self):
        for keys in ("left left", "left", "", "right", "right right"):
            self.send(f"{keys} down")
            self.ticks(2)
        assert self.game.score
        return self.game.score

    def let_the_computer_play(self, cards):
        player = Champion(self.game)
        while self.game.dealt <= cards and not self.game.over:
            self.now += 1 / TICK_HZ
            self.session.advance(self.now)
            if key := player.key():
                self.session.handle(Key(key))
        return self.ticks(0)

    def close(self):
        self.send(Close())
        self.die()

    def die(self):
        """End without a word to the game, as after a kill. The locks are freed."""
        if self.driver.recorder:
            self.driver.recorder.close(self.session.ticks)
        self._stack.close()


def replayed(path):
    replay = open_replay(read_demo(path))
    replay.playback.run()
    return replay
