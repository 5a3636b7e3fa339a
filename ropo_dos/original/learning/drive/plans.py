"""The test games: what each one plays, and what it is meant to show."""

from dataclasses import replace

from ropo_dos.games.rodeo.look import score_file
from ropo_dos.games.rodeo.look.score_file import ScoreFile
from ropo_dos.games.rodeo.model.ledger import PLACES, UNKNOWN, Entry
from ropo_dos.games.rodeo.model.rules import CHUTE_COUNTS, Dealer, hand_name
from ropo_dos.original.learning.drive.placing import LOW_PAIR
from ropo_dos.original.learning.observe import file_layout
from ropo_dos.original.learning.recording import USUAL_CYCLES, Plan, Purpose
from ropo_dos.poker.hands import Category

_PLAY_TICKS, _CHECK_TICKS = 600, 400
# No name has P, Q or E, which would act on the ledger if the program stopped reading early.
_NAMES = ("Dusty", "Kit Colt", "Al", "Wild Willa Darby", "Hank", "Rio Bonita", "Cal Coy")
_LONG_NAME = "Abcdfghijklmnorstuvwxyabcdfghijklmnorstuvw"
_CHECK_NAMES = ("Slim Jim", "Dakota", "Ma Cobb", "Junior", "Tumbling Dan", "Lu", "Big Irma", "Doc")
_RIVALS = ("Tall Tom Tuckson", "Bo", "Sal Dorado", "Old Ironhat", "J", "Miss Kitty Ray", "Curly")
_RIVAL_SCORES = (9876, 8765, 7654, 6543, 5432, 4321)
# More chutes give more rows to choose from, so they try for the harder hands.
_WISHES = {
    1: (Category.PAIR, Category.TWO_PAIR),
    2: (Category.FLUSH, Category.THREE_OF_A_KIND),
    3: (Category.STRAIGHT, Category.FLUSH),
    4: (Category.FULL_HOUSE, Category.FOUR_OF_A_KIND),
}


def _round(purpose: Purpose, shift: int) -> list[Plan]:
    """Each number of chutes in colour and mono. Three rounds have every dealer with each."""
    return [
        Plan(
            purpose,
            chutes,
            Dealer((chutes + mono + shift) % 3 + 1),
            mono,
            wish=hand_name(_WISHES[chutes][(mono + shift) % 2]),
        )
        for mono in (False, True)
        for chutes in CHUTE_COUNTS
    ]


def every_menu(original: bytes | None) -> list[Plan]:
    rounds = (_round(Purpose.MENU, shift) for shift in range(len(Dealer)))
    return [replace(plan, file=original) for plans in rounds for plan in plans]


def signing() -> list[Plan]:
    """Games that start with no ledger, fill a chute and sign. Their files show the layout."""
    names = (*_NAMES[:3], _LONG_NAME, *_NAMES[3:])
    return [
        replace(plan, play_ticks=_PLAY_TICKS, least_score=PLACES + 1, topple=True, name=name)
        for plan, name in zip(_round(Purpose.SIGNING, 0), names, strict=True)
    ]


def tours(original: bytes | None) -> list[Plan]:
    """Short games that end on the copy's own ledger."""
    return [
        replace(plan, file=original, entries=None if original else (), hears_title=plan.chutes == 1)
        for plan in _round(Purpose.TOUR, 2)
    ]


def timings() -> list[Plan]:
    """A card falls untouched in three starts for each dealer, and once at twice the usual speed.

    Grandma gets six, since a difference between starts comes to the most ticks for her.
    They end with no score on an empty ledger, which must be seen in both colour and mono.
    """
    plans = [
        Plan(Purpose.TIMING, 1, dealer, dealer is Dealer.LUKE, timed=True, switches=False)
        for dealer in Dealer
    ]
    return [*plans * 3, *plans[:1] * 3, replace(plans[0], cycles=2 * USUAL_CYCLES)]


def ranking(layout: ScoreFile | None) -> list[Plan]:
    """Games that sign at different places, among rivals that we wrote into the file."""
    names, places = (*_NAMES[3:], *_NAMES[:4]), (1, 6, 2, 4, 6, 3, 5, 1)
    plans = []
    for plan, name, place in zip(_round(Purpose.RANKING, 1), names, places, strict=True):
        if layout:
            rivals = tuple(_rival(layout, at, place) for at in range(PLACES))
            plan = replace(plan, file=layout.write(rivals), entries=rivals)
        plans.append(replace(plan, play_ticks=_PLAY_TICKS, least_score=2, name=name))
    return plans


def _rival(layout: ScoreFile, at: int, place: int) -> Entry:
    """The rival at one place of a ledger in which any score above 1 takes `place`."""
    name, score = _RIVALS[(at + place) % PLACES], _RIVAL_SCORES[at] if at < place else 1
    chutes = str((at + place // 2) % 4 + 1) if layout.holds(score_file.CHUTES) else UNKNOWN
    dealer = "GLB"[(at + place) % 3] if layout.holds(score_file.DEALER) else UNKNOWN
    return layout.fitted(Entry(name, score, chutes, dealer))


def high_scores(layout: ScoreFile | None) -> list[Plan]:
    """A look at a ledger of scores that no game could reach, if we can write one."""
    if not layout:
        return []
    wider = file_layout.trial_layout(layout)
    file = wider.write(list(map(Entry, _RIVALS, file_layout.trial_scores(wider))))
    return [Plan(Purpose.HIGH_SCORES, 1, Dealer.BUCK, file=file, entries=None, switches=False)]


def checks(original: bytes | None) -> list[Plan]:
    """Half start from the copy's own ledger, and half from none so that they get to sign.

    One game for each dealer times a whole fall, three fill a chute, and two try for low pairs.
    """
    plans = []
    for at, (plan, name) in enumerate(zip(_round(Purpose.CHECK, 2), _CHECK_NAMES, strict=True)):
        plan = replace(plan, play_ticks=_CHECK_TICKS, least_score=1, name=name, hears_title=True)
        plan = replace(plan, timed=at in (0, 5, 7), topple=at in (1, 4, 6))
        if at in (2, 5):
            plan = replace(plan, wish=LOW_PAIR, least_score=0)
        is_own = original and (at + plan.mono) % 2
        plans.append(replace(plan, file=original, entries=None) if is_own else plan)
    return plans
