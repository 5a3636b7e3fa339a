"""`ropo records`."""

import json

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.games.rodeo.saves import wording
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.record import bests
from ropo_dos.storage import disk


def add(main: Parser) -> None:
    main.command("records", run, "print your finished games and bests", "ropo records").add_json()


def run(args: Args) -> None:
    book = Book(disk)
    games = book.games()
    if args.json:
        lists = {"games": games, "bests": bests(games)}
        print(json.dumps({name: [book.as_json(g) for g in each] for name, each in lists.items()}))
    elif not games:
        print("No game has been finished yet.")
    else:
        print("BESTS", wording.HEADING, *map(wording.line, bests(games)), sep="\n")
        print("\nGAMES, NEWEST FIRST", f"{wording.HEADING}  DEMO", sep="\n")
        for game in games:
            print(f"{wording.line(game)}  {book.demo_path(game.id).name}")
        print(f"\n{wording.LEGEND}\nThe demos are in {book.demos}")
