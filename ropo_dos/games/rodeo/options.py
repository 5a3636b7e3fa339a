"""Rodeo Poker's part of the settings file."""

from collections.abc import Collection

from ropo_dos._base import RopoError
from ropo_dos.games.rodeo import aids
from ropo_dos.games.rodeo.look.choice import LEARNED, OURS, open_look
from ropo_dos.games.rodeo.modes import Mode
from ropo_dos.games.rodeo.rules import LIMITS, WORDS, Rules
from ropo_dos.games.rodeo.start import EDITIONS, SHAREWARE
from ropo_dos.storage.settings import Option, Settings

EDITION = Option("rodeo.edition", SHAREWARE, EDITIONS, "Registered has jokers and AUTOPAUSE")

AUTO = "auto"  # A rule with this value is the chosen look's.
RULES = {
    name: Option(
        f"rodeo.{name}",
        AUTO,
        (*WORDS[name], *LIMITS.get(name, ())) if name in WORDS else LIMITS[name],
        help_text,
        label,
        also=lambda text: text == AUTO,
    )
    for name, label, help_text in (
        ("rows", "Chute depth", "Cards that a chute holds, from the next game"),
        ("column", "Entry column", "Where cards enter, from the next game"),
        ("grandma", "Grandma's pace", "Ticks a row, at 18.2 a second, from the next game"),
        ("luke", "Luke's pace", "Ticks a row, at 18.2 a second, from the next game"),
        ("buck", "Buck's pace", "Ticks a row, at 18.2 a second, from the next game"),
        ("after_stop", "", "Ticks from a card's stop to the next card"),
        ("after_pay", "", "Ticks from a paid hand to the next card"),
        ("slide", "", "Ticks for a dropped card to slide down a whole chute; 0 jumps"),
        ("rotation", "", "The next chute is to the right of where the last card was"),
    )
}
LOOK = Option(
    "rodeo.look",
    OURS,
    (OURS, LEARNED),
    "Our art and rules, or those that `ropo learn` found",
    "Look",
)
OPTIONS = (EDITION, *RULES.values(), LOOK, *aids.OPTIONS)
# These come only from the command line, so they are not among those of the file.
LOOK_FOLDER = Option("rodeo.look_folder", LEARNED, (), "A look to use in place of the learned one")
LAYOUT = Option("rodeo.layout", "", (), "How the folder's ROPO.DAT is laid out")
MODE = Option("rodeo.mode", Mode.CLASSIC, (), "The mode of the first game")
DAILY = Option("rodeo.daily", False, (), "Whether that is today's roundup")
RESUME = Option("rodeo.resume", False, (), "Whether to ride on with a saved game without asking")


def rules_from(settings: Settings) -> Rules:
    """The chosen look's rules, apart from those that the player has set."""
    chosen = str(settings[LOOK_FOLDER]) if settings[LOOK] == LEARNED else OURS
    return with_own_rules(_rules_of(chosen) or Rules(), settings, leftover_rules(settings))


def with_own_rules(rules: Rules, settings: Settings, ignored: Collection[Option] = ()) -> Rules:
    for name, option in RULES.items():
        if settings[option] != AUTO and option not in ignored:
            rules = rules.changed(name, str(settings[option]))
    return rules


def leftover_rules(settings: Settings) -> list[Option]:
    """The rules that are in the file only because an earlier release wrote them, and so are AUTO.

    Its first run wrote all of ours, and its `ropo learn` wrote all of the learned look's over them.
    Whoever saves a rule or replaces the learned look must save these as AUTO too.
    """
    table = settings.table("rodeo")
    stored = {name: table[name] for name in RULES if name in table}
    if not stored or AUTO in stored.values():
        return []

    def same_as(rules: Rules | None) -> set[str]:
        return {name for name in stored if rules and stored[name] == vars(rules)[name]}

    in_learned_look, is_whole = table.get("look") == LEARNED, len(stored) == len(RULES)
    learned_rules = _rules_of(LEARNED) if in_learned_look or is_whole else None
    ours, learned = same_as(Rules()), same_as(learned_rules)
    if in_learned_look and is_whole and not learned_rules:
        names = set(stored)  # They came with a look that has gone.
    elif learned and len(learned) >= len(ours):
        names = learned if in_learned_look else learned | ours
    else:
        is_written_by_us = all(name in stored for name, option in RULES.items() if option.label)
        names = ours if is_written_by_us else set()
    return [RULES[name] for name in names if settings[RULES[name]] in (stored[name], AUTO)]


def _rules_of(look_name: str) -> Rules | None:
    try:
        look = open_look(look_name)
    except RopoError:
        return None
    return look.rules if look else None
