"""The aids that a player can turn on in F1. They never change the cards or the rules."""

from dataclasses import dataclass

from ropo_dos.games.rodeo.model.game import Game, Place
from ropo_dos.poker.cards import Card
from ropo_dos.storage.settings import Option, Settings
from ropo_dos.ui.options import AID_ROWS, AIDS, ON_OFF

LANDING_MARKER, NEXT_CARD, FOUR_COLOURS, COACH = OPTIONS = tuple(
    Option(f"{AIDS}.{name}", False, ON_OFF, help_text, label)
    for name, label, help_text in (
        ("landing_marker", "Landing marker", "Marks the place where the card would stop"),
        ("next_card", "Next card", "Shows the card that comes after this one"),
        ("four_colours", "Four-colour suits", "Blue diamonds and green clubs, in colour"),
        ("coach", "Coach", "Shows the champion's choice, and what it plays for"),
    )
)


@dataclass(frozen=True)
class Aids:
    landing_marker: bool = False
    next_card: bool = False
    coach: bool = False
    four_colours: bool = False
    key_repeat: bool = False  # Held keys repeat with another delay or rate than a PC's.

    @property
    def in_use(self) -> list[str]:
        """The names of the aids that are on, for a game's record."""
        return [name.replace("_", " ") for name, on in vars(self).items() if on]

    def landing(self, game: Game) -> Place | None:
        """Where the falling card would stop, if that is to be marked."""
        place = game.place
        level = len(game.chutes[place.chute][place.column])
        shown = self.landing_marker and game.falling and level < place.level
        return place._replace(level=level) if shown else None

    def upcoming(self, game: Game) -> Card | None:
        """The card that will be dealt next, if it is to be shown."""
        more = not (game.over or game.out_of_cards)
        return game.shoe.peek(game.jokers) if self.next_card and more else None


def aids_from(settings: Settings) -> Aids:
    return Aids(
        landing_marker=bool(settings[LANDING_MARKER]),
        next_card=bool(settings[NEXT_CARD]),
        coach=bool(settings[COACH]),
        four_colours=bool(settings[FOUR_COLOURS]),
        key_repeat=any(settings[each] != each.default for each in AID_ROWS),
    )
