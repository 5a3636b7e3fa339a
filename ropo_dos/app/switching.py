"""Plays one game after another, for as long as the player goes through the front door."""

from pathlib import Path
from typing import Any

from ropo_dos.app.drops import DropHandler
from ropo_dos.app.playing import Stage, play, settings_for
from ropo_dos.engine.game import GameSpec
from ropo_dos.games.registry import GAMES
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.ui import options


def play_games(
    first: GameSpec[Any], stage: Stage, folder: Path | None, seed: int | None, record: Path | None
) -> None:
    """The folder is the first game's. The seed and the recording are for its first run only."""
    settings = {first.name: stage.settings}
    game, folders = first, {first.name: folder}
    while True:
        stage.other_games = [(each, folders.get(each.name)) for each in GAMES if each is not game]
        drops = DropHandler if game is RODEO else None
        following = play(game, stage, folders.get(game.name), seed, record, drops)
        if following is None:
            return
        game, seed, record = following, None, None
        if game.name not in settings:
            settings[game.name] = settings_for(game)
        for option in options.OPTIONS:
            settings[game.name].use(option, stage.settings[option])
        stage = Stage(settings[game.name], stage.terminal)
