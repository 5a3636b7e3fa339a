"""Par is the champion's score on a game's own cards and terms. A buckle is won against it."""

from enum import IntEnum
from typing import NamedTuple

from ropo_dos.engine.demo import Header, opening, spell
from ropo_dos.engine.worker import Steps
from ropo_dos.games.rodeo.messages import BeginGame, Setup
from ropo_dos.games.rodeo.model.champion import Champion
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS, Mode
from ropo_dos.games.rodeo.model.prospects import study
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.pc.events import ESC

# In deep enough chutes a stampede would never catch him, so he stops here, or where the player did.
_STAMPEDE_CARDS = 1000
_LEAST_FOR_A_BUCKLE = 20  # Par may be nothing in a game of a few cards.
_LAST_TICKS = 36  # His demo runs on for two seconds after the game is over.


class Buckle(IntEnum):
    """The value is the percentage of par that wins it."""

    BRONZE = 25
    SILVER = 50
    GOLD = 90

    def points(self, par: int) -> int:
        """The least score that wins it."""
        return max(-(-self * par // 100), _LEAST_FOR_A_BUCKLE)


class Par(NamedTuple):
    score: int
    demo: str  # This is the text of his game's demo.


def buckle_for(score: int, par: int) -> Buckle | None:
    return max((each for each in Buckle if score >= each.points(par)), default=None)


def work_out_par(played: Game) -> Steps[Par]:
    """A job's steps, of a card each. Use it as `par = yield from work_out_par(game)`."""
    last_card = {
        Mode.CLASSIC: played.dealt,
        Mode.ROUNDUP: ROUNDUP_CARDS,
        Mode.STAMPEDE: max(played.dealt, _STAMPEDE_CARDS),
    }[played.mode]
    yield from study()
    game = played.again()
    champion, lines, tick = Champion(game, last_card), [_opening(game)], 0
    while not game.over:
        stopped = len(game.stops)
        if key := champion.key():
            game.steer(key)
            lines.append(f"{tick} {key}\n")
        is_last_tick = len(game.stops) == last_card and game.countdown == 1
        if is_last_tick and not (game.over or game.out_of_cards):
            game.quit()
            lines.append(f"{tick} {ESC}\n")
        game.tick()
        tick += 1
        if len(game.stops) > stopped:
            yield
    return Par(game.score, "".join(lines) + f"{tick + _LAST_TICKS} end\n")


def _opening(game: Game) -> str:
    start = RodeoStart(game.jokers, game.rules, drawn=game.drawn_before, mode=game.mode)
    headers = start.headers()
    for name, values in (("deck", game.shoe.deck), ("columns", game.columns)):
        if values:
            headers.append(Header(name, " ".join(map(str, values))))
    begin = BeginGame(Setup(game.chute_count, game.dealer, game.jokers))
    return opening("rodeo", game.shoe.seed, headers) + f"0 {spell(begin)}\n"
