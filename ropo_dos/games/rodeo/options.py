"""Rodeo Poker's part of the settings file."""

from collections.abc import Collection

from ropo_dos.games.rodeo import aids
from ropo_dos.games.rodeo.look.choice import LEARNED, OURS, rules_of
from ropo_dos.games.rodeo.model.rules import LIMITS, WORDS, Rules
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
        ("column", "", "The column where cards enter"),
        ("grandma", "", "Grandma's pace in ticks a row, at 18.2 a second"),
        ("luke", "", "Luke's pace in ticks a row, at 18.2 a second"),
        ("buck", "", "Buck's pace in ticks a row, at 18.2 a second"),
        ("after_stop", "", "Ticks from a card's stop to the next card"),
        ("after_pay", "", "Ticks from a paid hand to the next card"),
        ("slide", "", "Ticks for a dropped card to slide down a whole chute; 0 jumps"),
        ("rotation", "", "The next chute is to the right of where the last card was"),
    )
}
_FIRST_RULES = ("rows", "column", "grandma", "luke", "buck")  # The first release had only these.
LOOK = Option(
    "rodeo.look",
    OURS,
    (OURS, LEARNED),
    "Our art and rules, or those that `ropo learn` found",
    "Look",
)
OPTIONS = (EDITION, *RULES.values(), LOOK, *aids.OPTIONS)


def rules_from(settings: Settings) -> Rules:
    """The chosen look's rules, apart from those that the player has set."""
    rules = rules_of(str(settings[LOOK]), settings.storage)
    return with_own_rules(rules or Rules(), settings, leftover_rules(settings))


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
    learned_rules = rules_of(LEARNED, settings.storage) if in_learned_look or is_whole else None
    ours, learned = same_as(Rules()), same_as(learned_rules)
    if in_learned_look and is_whole and not learned_rules:
        names = set(stored)  # They came with a look that has gone.
    elif learned and len(learned) >= len(ours):
        names = learned if in_learned_look else learned | ours
    else:
        is_written_by_us = all(name in stored for name in _FIRST_RULES)
        names = ours if is_written_by_us else set()
    return [RULES[name] for name in names if settings[RULES[name]] in (stored[name], AUTO)]
