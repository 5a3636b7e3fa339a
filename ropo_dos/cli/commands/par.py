"""`ropo par`."""

import json

from ropo_dos.app.replays import open_replay
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.engine.demo import DEMO_FILE, read_demo
from ropo_dos.engine.worker import finish
from ropo_dos.games.rodeo.par import buckle_for, work_out_par
from ropo_dos.games.rodeo.program import Rodeo
from ropo_dos.storage import outputs
from ropo_dos.support.errors import RopoError


def add(main: Parser) -> None:
    summary = "print what the champion scores with the cards of a demo's last game"
    parser = main.command("par", run, summary, "ropo par game.demo --record champion.demo")
    parser.add_argument("demo", type=path, metavar="DEMO")
    parser.add_argument("--record", type=path, metavar="FILE", help="write his game as a demo")
    parser.add_json()


def run(args: Args) -> None:

    playback = open_replay(read_demo(args.demo), args.game).playback
    outputs.check([(args.record, DEMO_FILE)], [args.demo])
    playback.run()
    assert isinstance(playback.program, Rodeo)
    if not (game := playback.program.game):
        raise RopoError(f"{args.demo}: no game begins in this demo, so it has no par")
    par = finish(work_out_par(game))
    if args.record:
        outputs.write(args.record, DEMO_FILE, par.demo.encode())
    buckle = buckle_for(game.score, par.score)
    metal = buckle.name.lower() if buckle else None
    if args.json:
        print(json.dumps({"score": game.score, "par": par.score, "buckle": metal}))
    else:
        verdict = f"a {metal}" if metal else "no"
        print(f"The score is {game.score:,} and par is {par.score:,}. That wins {verdict} buckle.")
