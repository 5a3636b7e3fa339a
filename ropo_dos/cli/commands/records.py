"""`ropo records`."""

import json
from datetime import date
from typing import Any

from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.engine.worker import finish
from ropo_dos.games.rodeo.model.modes import Daily
from ropo_dos.games.rodeo.saves import wording
from ropo_dos.games.rodeo.saves.book import Book
from ropo_dos.games.rodeo.saves.dailies import History
from ropo_dos.games.rodeo.saves.record import GameRecord, bests
from ropo_dos.games.rodeo.saves.tallies import Tallies
from ropo_dos.storage import disk
from ropo_dos.support.console import say

_DAY = "{date:<10} {chutes:>6} {dealer:<7} {score:>7} {par:>7} {buckle:<6} {practice_tries:>8}"
_DAYS_HEADING = "DATE       CHUTES DEALER    SCORE     PAR BUCKLE PRACTICE"
_MANY_PARS = 10  # Working out this many takes some seconds.


def add(main: Parser) -> None:
    summary = "print your finished games, bests, hands and dailies"
    main.command("records", run, summary, "ropo records").add_json()


def run(args: Args) -> None:
    book, tallies = Book(disk), Tallies(disk)
    games = book.games()
    history = History(games, date.today(), disk)
    if sum(tallies.par(day) is None for day in history.days) >= _MANY_PARS:
        say("Working out par for your earlier dailies. This is needed only once.")
    finish(tallies.work_out(games, history.days))
    hands = tallies.lifetime(games)
    days = [_day(history, tallies, day) for day in history.days]

    def as_json(game: GameRecord) -> dict[str, object]:
        return {
            **game._asdict(),
            "daily": game.daily or None,
            "best_hand": game.best_hand or None,
            "aids": game.visible_aids,
            "practice": game.practice,
            "standard": game.standard,
            "demo": str(book.demo_path(game.id)),
            "hand_counts": tallies.hands(game),
        }

    if args.json:
        lists = {"games": list(map(as_json, games)), "bests": list(map(as_json, bests(games)))}
        daily = {"streak": history.streak, "longest_streak": history.longest_streak, "days": days}
        print(json.dumps({**lists, "hands": hands, "daily": daily}))
    elif not games:
        print("No game has been finished yet.")
    else:
        print("BESTS", wording.HEADING, *map(wording.line, bests(games)), sep="\n")
        print("", wording.HANDS_HEADING, *map(wording.hand_line, hands, hands.values()), sep="\n")
        if unknown := sum(tallies.hands(game) is None for game in games):
            count = wording.counted(unknown, "game")
            print(f"Only the best hand is known of {count} with no demo.")
        if days:
            print(f"\nDAILIES: streak {history.streak}, longest {history.longest_streak}")
            print(_DAYS_HEADING)
        for day in days:
            print(_DAY.format_map({k: "-" if fact is None else fact for k, fact in day.items()}))
        print("\nGAMES, NEWEST FIRST", f"{wording.HEADING}  DEMO", sep="\n")
        for game in games:
            print(f"{wording.line(game)}  {book.demo_path(game.id).name}")
        print(f"\n{wording.LEGEND}\nThe demos are in {book.demos}")


def _day(history: History, tallies: Tallies, day: date) -> dict[str, Any]:
    """While the first try is unfinished, a day has no game and no score."""
    daily, first = Daily(day), history.first_try(day)
    buckle = tallies.buckle(first) if first else None
    return {
        "date": day.isoformat(),
        "chutes": daily.chutes,
        "dealer": daily.dealer.name,
        "game": first.id if first else None,
        "score": first.score if first else None,
        "par": tallies.par(day),
        "buckle": buckle.name.lower() if buckle else None,
        "practice_tries": len(history.practice(day)),
    }
