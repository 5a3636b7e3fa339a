"""Plays one game after another, for as long as the player chooses the other in F2."""

from ropo_dos.app.owners_copy import OwnersCopy
from ropo_dos.app.playing import Stage, play
from ropo_dos.app.settings import settings_for
from ropo_dos.engine.game import Arguments, GameSpec
from ropo_dos.games.registry import GAMES
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.ui import options


def play_games(game: GameSpec, stage: Stage, first: Arguments) -> None:
    """The arguments are the first game's. Its seed, recording and resume are for one run only."""
    settings = {game.name: stage.settings}
    arguments = {each.name: first if each is game else Arguments() for each in GAMES}
    while True:
        stage.other_games = [(g, arguments[g.name].folder) for g in GAMES if g is not game]
        given = arguments[game.name]
        following = play(game, stage, given, OwnersCopy if game is RODEO else None)
        if following is None:
            return
        given.seed, given.record, given.resume = None, None, False
        game = following
        if game.name not in settings:
            settings[game.name] = settings_for(game)
        for option in options.OPTIONS:
            settings[game.name].use(option, stage.settings[option])
        stage = Stage(settings[game.name], stage.terminal)
