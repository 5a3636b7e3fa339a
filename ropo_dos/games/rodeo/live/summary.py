"""The words that describe a game in F2 and in dialogs."""

from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.saves.wording import counted


def kind_of_game(mode: str, chutes: int, dealer: str) -> str:
    return f"{mode.capitalize()}, {counted(chutes, 'chute')}, {dealer.capitalize()}"


def progress(game: Game) -> list[str]:
    """Where an unfinished game stands."""
    kind = kind_of_game(game.mode, len(game.chutes), game.dealer.name)
    return [kind, f"{{{counted(game.score, 'point')}}} after {counted(game.dealt, 'card')}"]
