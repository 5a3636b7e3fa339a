"""What the dealers have to say."""

from ropo_dos.games.rodeo.model.game import Blast
from ropo_dos.games.rodeo.model.rules import RATES, Dealer
from ropo_dos.games.rodeo.views import TableView

_REMARKS = {  # in order: at rest, a small hand, a big one, a joker, nearly full, over, completed
    Dealer.GRANDMA: (
        "No hurry, dearie.",
        "Every little bit helps.",
        "Well, bless my bonnet!",
        "Not in the parlor!",
        "Mind the top, dear.",
        "There, there. Have some pie.",
        "I'm so proud, dearie!",
    ),
    Dealer.LUKE: (
        "Keep 'em movin', pal.",
        "That'll buy the beans.",
        "Now that's ridin'!",
        "Fire in the hole!",
        "Gettin' mighty full.",
        "Throwed! Dust yourself off.",
        "Not one stray. Fine work!",
    ),
    Dealer.BUCK: (
        "Try and keep up.",
        "Chicken feed.",
        "You got a card up there?",
        "Who brung dynamite?",
        "I smell buzzards.",
        "Next!",
        "Well, I'll be. You can ride.",
    ),
}


def remark(view: TableView) -> str:
    """A word about a paid hand lasts through the next card, since a sign may hide it at first."""
    rest, small, big, joker, nearly_full, end, praise = _REMARKS[view.dealer]
    if view.over:
        return praise if view.completed else end
    if isinstance(view.aftermath, Blast):
        return joker
    if view.last_paid and view.dealt - view.last_paid.card_number <= 1:
        return big if RATES[view.last_paid.hand] > 3 else small
    return nearly_full if view.tallest >= view.rules.rows - 2 else rest
