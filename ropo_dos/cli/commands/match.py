"""`ropo match`: a checklist that turns what an owner sees in the original into our rules."""

import re

from ropo_dos.app.settings import settings_for
from ropo_dos.cli.parsing import Args, Parser
from ropo_dos.games.rodeo import options
from ropo_dos.games.rodeo.model.rules import LIMITS, Dealer, Rules
from ropo_dos.games.rodeo.spec import RODEO
from ropo_dos.pc.timer import TICK_HZ
from ropo_dos.support.console import say
from ropo_dos.support.errors import RopoError

_QUESTIONS = {
    "rows": "Stack cards in one column. How many are there when the game ends?",
    "column": "In which column, 1 to 5 from the left, do cards enter? If it varies, say any.",
    **{
        dealer.name.lower(): f"How many seconds does {dealer.name.title()}'s card take from "
        "appearing to reaching an empty floor?"
        for dealer in Dealer
    },
}
_COUNTS = ("rows", "column")


def add(main: Parser) -> None:
    summary = "match our rules to the original with a stopwatch, if you have no DOSBox"
    example = "ropo match --rows 10 --column 3 --grandma 7.5 --luke 4 --buck 2"
    parser = main.command("match", run, summary, "ropo match", example)
    parser.add_argument("--rows", metavar="N", help="how many cards deep a chute is")
    parser.add_argument("--column", metavar="N", help="where cards enter, 1 to 5 or any")
    for name in ("--grandma", "--luke", "--buck"):
        parser.add_argument(name, metavar="SECONDS", help="a card's time to reach the floor")


def run(args: Args) -> None:
    settings = settings_for(RODEO)
    rules = before = options.rules_from(settings)
    answers = {}
    must_ask = all(vars(args)[name] is None for name in _QUESTIONS)
    if must_ask:
        say("Watch the original and answer. Enter skips a question.")
    for name in _QUESTIONS:
        answer = _ask(name, rules) if must_ask else vars(args)[name]
        if answer:
            rules, answers[name] = _apply(rules, name, answer), answer
    if not answers:
        raise RopoError("no answers, so nothing changed")
    print("\n".join(_summary(before, rules, answers)))
    changes = {option.key: options.AUTO for option in options.leftover_rules(settings)}
    changes |= {options.RULES[name].key: vars(rules)[name] for name in answers}
    # The checklist is printed first, since it is worth sending even if it cannot be saved.
    settings.save(changes)
    say(f"Saved in {settings.path}. Paste the above into a bug report.")


def _ask(name: str, rules: Rules) -> str:
    while True:
        say(f"{_QUESTIONS[name]} (ours: {_seen(rules, name)})")
        try:
            answer = input().strip()
            if answer:
                _apply(rules, name, answer)
            return answer
        except EOFError:
            return ""
        except RopoError as error:
            say(str(error))


def _apply(rules: Rules, name: str, answer: str) -> Rules:
    if name in _COUNTS:
        return rules.changed(name, answer)
    seconds = re.fullmatch(r"([0-9]{0,4}[.,]?[0-9]{1,6}) *(s|secs?|seconds?)?", answer.lower())
    pace = round(float(seconds[1].replace(",", ".")) * TICK_HZ / (rules.rows - 1)) if seconds else 0
    if pace not in LIMITS[name]:
        low, high = (_seconds(rules, LIMITS[name][at]) for at in (0, -1))
        raise RopoError(f"{name} is a time from {low} to {high}, not {answer[:20]!r}")
    return rules.changed(name, str(pace))


def _seconds(rules: Rules, pace: int) -> str:
    return f"{pace * (rules.rows - 1) / TICK_HZ:.1f} s"


def _seen(rules: Rules, name: str) -> str:
    """What a player would count or time under these rules."""
    value = vars(rules)[name]
    return str(value) if name in _COUNTS else _seconds(rules, value)


def _summary(before: Rules, rules: Rules, answers: dict[str, str]) -> list[str]:
    from importlib.metadata import version

    lines = [f"Rodeo Poker checklist (ropo-dos {version('ropo-dos')})", ""]
    lines += ["| Rule | Seen in the original | Ours before | Setting now |", "|---|---|---|---|"]
    for name in _QUESTIONS:
        unit = "" if name in _COUNTS else f" ticks a row ({_seen(rules, name)})"
        seen = answers.get(name, "not checked")
        # A time is for the new depth, as it was in the question.
        ours = _seen(rules.changed(name, str(vars(before)[name])), name)
        lines.append(f"| {name} | {seen} | {ours} | {vars(rules)[name]}{unit} |")
    return lines
