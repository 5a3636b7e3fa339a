"""Rodeo Poker's part of the settings file."""

from ropo_dos.games.rodeo import aids
from ropo_dos.games.rodeo.look.choice import LEARNED, OURS
from ropo_dos.games.rodeo.modes import Mode
from ropo_dos.games.rodeo.rules import LIMITS, WORDS, Rules
from ropo_dos.games.rodeo.start import EDITIONS, SHAREWARE
from ropo_dos.storage.settings import Option, Settings

EDITION = Option("rodeo.edition", SHAREWARE, EDITIONS, "Registered has jokers and AUTOPAUSE")

RULES = {
    name: Option(
        f"rodeo.{name}",
        vars(Rules())[name],
        (*LIMITS.get(name, ()), *WORDS[name]) if name in WORDS else LIMITS[name],
        help_text,
        label,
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
    "Our art, or what `ropo learn` found in your copy",
    "Look",
    changes_play=False,
)
OPTIONS = (EDITION, *RULES.values(), LOOK, *aids.OPTIONS)
# These come only from the command line, so they are not among those of the file.
LOOK_FOLDER = Option("rodeo.look_folder", LEARNED, (), "A look to use in place of the learned one")
LAYOUT = Option("rodeo.layout", "", (), "How the folder's ROPO.DAT is laid out")
MODE = Option("rodeo.mode", Mode.CLASSIC, (), "The mode of the first game")
DAILY = Option("rodeo.daily", False, (), "Whether that is today's roundup")
RESUME = Option("rodeo.resume", False, (), "Whether to ride on with a saved game without asking")


def rules_from(settings: Settings) -> Rules:
    rules = Rules()
    for name, option in RULES.items():
        rules = rules.changed(name, str(settings[option]))
    return rules
