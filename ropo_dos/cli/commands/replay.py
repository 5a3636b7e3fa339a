"""`ropo replay` and `caribstud replay`."""

import json

from ropo_dos.app.replays import open_replay
from ropo_dos.cli import outputs
from ropo_dos.cli.looks import add_look, chosen_look, named_look, usable
from ropo_dos.cli.parsing import Args, Parser, path
from ropo_dos.engine.demo import read_demo


def add(main: Parser) -> None:
    summary = "show a demo card by card, or with an output option run it at full speed"
    parser = main.command("replay", run, summary, f"{main.prog} replay game.demo --json")
    parser.add_argument("demo", type=path, metavar="DEMO")
    parser.add_display()
    if main.get_default("game").in_look:
        add_look(parser)
    outputs.add(parser)
    parser.add_json()
    parser.add_argument("--wav", type=path, metavar="FILE", help="write the whole run's sound")


def run(args: Args) -> None:
    demo = read_demo(args.demo)
    # An output must not depend on the settings, so it has our look unless another is named.
    name = named_look(args) if outputs.wanted(args) or not args.game.in_look else chosen_look(args)
    look, look_files = usable(name)
    replay = open_replay(demo, args.game, args.adapter, look)
    if not outputs.wanted(args):
        from ropo_dos.app.playing import stage_for, watch
        from ropo_dos.engine.watching import Watcher

        stage = stage_for(None, replay.adapter.name, args.display)
        watcher = Watcher(replay.begin, closes_itself=True)
        watch(f"{replay.spec.title} replay (Esc leaves)", watcher, stage)
        return
    outputs.check(args, [args.demo, *look_files])
    sounds = replay.playback.run()
    if args.wav:
        from ropo_dos.hosts.media import write_wav

        write_wav(args.wav, sounds, demo.end, ring_out=not demo.ended)
    outputs.write(args, replay.frame(), replay.adapter)
    if args.json:
        print(json.dumps(replay.result()))
