"""The screens that `ropo compare` knows by name, as the headers and keys of short demos."""

from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.model import ledger
from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.model.rules import Dealer, Rules
from ropo_dos.games.rodeo.saves.folder import champions
from ropo_dos.games.rodeo.start import RodeoStart
from ropo_dos.pc.events import DOWN, LEFT, RIGHT
from ropo_dos.poker.cards import parse_cards
from ropo_dos.poker.shoe import Shoe

_SEED = 7
_STACKED = "2C 9D 4H KS 7C TH JH QH KH AH"
_ROW = [0, 1, 2, 3, 4]


def _drops(game: Game, columns: list[int]) -> str:
    """The keys that steer to each column in turn and drop. Playing them gives each slide's time."""
    keys: list[str] = []
    for column in columns:
        waited = game.rules.after_stop if keys else 0
        for _ in range(waited):
            game.tick()
        arrows = [*[LEFT] * 4, *[RIGHT] * column, DOWN]
        for arrow in arrows:
            game.steer(arrow)
        keys += [f"+{waited}", *arrows, f"+{len(game.sliding)}"]
        while game.sliding:
            game.tick()
    return " ".join(keys)


def named_scenes(look: Look | None) -> dict[str, tuple[str, str]]:
    """A look brings its own rules and ledger. Ours has a new player's."""
    rules, file = (look.rules or Rules(), look.score_file) if look else (Rules(), None)
    theirs = file.read(file.original) if file else None
    entries = [entry._replace(name=ledger.fit_name(entry.name)) for entry in theirs or champions()]
    start = "\n".join(map(str, RodeoStart(rules=rules, entries=entries).headers()))

    def played(chutes: int, dealer: Dealer, columns: list[int], deck: str = "") -> str:
        game = Game(rules, chutes, dealer, False, Shoe(_SEED, parse_cards(deck)))
        return f"c space {chutes} {dealer.value} n {_drops(game, columns)}"

    paid = played(1, Dealer.GRANDMA, _ROW * 2, _STACKED)
    scattered = [*_ROW, *_ROW, 2, 1, 3, 2, 0, 2]
    entry = rules.column - 1 if isinstance(rules.column, int) else 2
    scenes = {
        "monitor": ("", ""),
        "title": ("", "c"),
        "menu": ("", "c space"),
        "dealers": ("", "c space 1"),
        "table": (_STACKED, "c space 1 1 n"),
        **{f"table{n}": ("", f"{played(n, Dealer.LUKE, scattered)} +30") for n in (2, 3, 4)},
        "help": (_STACKED, "c space 1 1 n h"),
        "paused": (_STACKED, "c space 1 1 n p"),
        "paid": (_STACKED, paid),
        "over": ("", f"{played(1, Dealer.BUCK, [entry] * rules.rows)} +2"),
        "name": (_STACKED, f"{paid} esc enter"),
        "ledger": ("", "c space 1 1 n esc enter"),
    }
    return {
        name: (f"seed {_SEED}\n{start}\ndeck {deck}", keys) for name, (deck, keys) in scenes.items()
    }
