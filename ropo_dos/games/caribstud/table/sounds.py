"""The tunes, all our own, in BASIC's PLAY notation."""

from ropo_dos.games.caribstud.model.rules import Outcome

DEAL = "T255 MS O3 " + "A64 P28 " * 10
TURN = "T255 MS O3 " + "E64 P6 " * 4
CHIP = "T255 MS O4 L64 A P64 > D"
CHIPS = "T255 MS O4 L32 A > D < A > D < B > E"
RIGHT = "T220 O3 L32 G > C E16"
REFUSED = "T200 O1 L16 E C8"
JACKPOT = "T200 O3 L16 C E G > C8 < G > C8 P16 < D F A > D8 < A > D8 P16 < E G > C E8 C E8 G2"
OUTCOMES = {
    Outcome.DROPPED: "T200 O2 L32 G E",
    Outcome.NOT_QUALIFIED: "T220 O3 L16 E G",
    Outcome.WON: "T200 O3 L16 C8 E G8 E > C4",
    Outcome.TIED: "T200 O2 L16 A A",
    Outcome.LOST: "T160 O2 L16 E E- D8",
}
