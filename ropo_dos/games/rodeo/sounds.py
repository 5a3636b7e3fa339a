"""Our tunes in BASIC's PLAY notation, by cue. A cue is a name here, a Happening or a hand."""

from ropo_dos.games.rodeo.model.game import Happening
from ropo_dos.games.rodeo.model.rules import hand_name
from ropo_dos.poker.hands import Category

TITLE, START, NAME = "title", "start", "name"
ANSWER, REFUSED, REGISTERED = "answer", "refused", "registered"  # These are the menu's.
QUIT = "quit"  # Esc has ended the game.
COMPLETED = "completed"  # The last card of a roundup has found a place.

_TITLE = (
    "T184 O2 L8 G A > C4 C C E4 D C < A4 G4. G A B > C4 C C E4 G4 D2 P4 "
    "E F G4 G G A4 G E C4 D E < A4 > C < A G4 > C E D4 < A B > C2"
)
_OVER = "T132 O2 L8 G F# F E4 P16 L16 E- D C4."
_DEAL, _LANDING = "T255 ML O4 L64 E G", "T255 ML O1 L64 G E C"
# Each is longer than the one before, and all end before the next card is dealt.
_FANFARES = {
    Category.PAIR: "T240 O3 L16 C G",
    Category.TWO_PAIR: "T240 O3 L16 C G C G",
    Category.THREE_OF_A_KIND: "T240 O3 L16 C E G > C8",
    Category.STRAIGHT: "T240 O3 L16 C D E F G4",
    Category.FLUSH: "T240 O3 L16 G E G > C < G > E4",
    Category.FULL_HOUSE: "T240 O3 L16 C C C G8 G > C4",
    Category.FOUR_OF_A_KIND: "T240 O3 L16 G G G G > C8 < G > E4",
    Category.STRAIGHT_FLUSH: "T240 O3 L32 C D E F G A B > C L16 E C E G4.",
    Category.ROYAL_FLUSH: "T240 O2 L16 G > C E G8 E G > C8 < G > E4",
    Category.FIVE_OF_A_KIND: "T240 O3 L32 C E G > C < E G > C E < G > C E G C E G > C < G16 > C4.",
}

TUNES: dict[str, str] = {
    TITLE: _TITLE,
    ANSWER: "T255 O3 L32 G > C",
    REFUSED: "T200 O1 L16 E C8",
    REGISTERED: "T220 O3 L16 C E G > C8 < G > C4",
    START: _DEAL,
    NAME: "T170 O2 L16 G > C E G8 E G4 P16 A G E > C4",
    Happening.DEAL: _DEAL,
    Happening.STEP: "T255 MS O1 L64 A",
    Happening.SLIDE: "",
    Happening.JUMP: "T255 ML O3 L64 C E G > C E",
    Happening.LANDING: _LANDING,
    Happening.DEAD_ROW: _LANDING,
    Happening.BLAST: "T255 ML L64 N66 N31 N58 N24 N49 N19 N41 N14 N33 N11 N26 N9 N20 N7 N15 N5",
    Happening.OVER: _OVER,
    QUIT: _OVER,  # A look that lacks this one plays its own for OVER.
    COMPLETED: "T200 O3 L16 G8 G G G8 G G G8 > C8 D8 E8 < G8 G G G8 G G > C8 E E D8 < B8 G8 > C2",
    **{hand_name(hand): tune for hand, tune in _FANFARES.items()},
}
