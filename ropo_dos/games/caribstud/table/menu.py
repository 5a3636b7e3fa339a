"""The menu's items, and the dialogs that open by themselves."""

from collections.abc import Sequence

from ropo_dos.games.caribstud.model import rules
from ropo_dos.games.caribstud.model.odds import DEALER_HANDS
from ropo_dos.games.caribstud.model.rules import CHIPS, PAYOUTS, Result
from ropo_dos.games.caribstud.model.state import ACE_KING, NOTHING, State
from ropo_dos.games.caribstud.model.wording import cents, describe, dollars
from ropo_dos.games.caribstud.table import sounds
from ropo_dos.games.caribstud.table.felt import WORDS_ROW
from ropo_dos.games.caribstud.table.table import Table
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.colours import BLINK
from ropo_dos.pc.events import Click
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.poker.hands import Category
from ropo_dos.ui.dialogs import OK, Dialog, Item

_PAYING = [hand for hand in PAYOUTS if hand > Category.HIGH_CARD]
_AWARDS = {hand: f"{percent}%" for hand, percent in rules.JACKPOT_PERCENTS.items()}
_AWARDS |= {hand: f"${amount}" for hand, amount in rules.JACKPOT_DOLLARS.items()}
_INSTRUCTIONS = (
    "Set your ante, $5 to $25, with {←} and {→}. {Enter} deals five cards to",
    "you and five to the dealer, who shows you just one. Then choose:",
    "",
    "  {D}  Drop, and give up the ante.",
    "  {B}  Bet twice the ante more, and see the dealer's hand.",
    "",
    "The dealer needs Ace-King or better to qualify. Without it, your",
    "ante wins even money and your bet comes back. With it, the higher",
    "hand takes all: yours earns the ante, and odds on the bet.",
    "",
    "Bet a flush or better and the jackpot pays too, win or lose.",
    "",
    "{T} calls the trainer, who knows what each choice is worth.",
    "{Q} is a quiz that judges after you choose. {V} reviews your mistakes.",
    "{K} drills close Ace-King hands. {Y} tries strategies on a chart.",
    "{G} sorts the hands, and marks the cards that count.",
    "{S} switches the sound. {Esc} leaves, and your seat is kept.",
)
_ABOUT = (
    "{CaribStud}",
    "",
    "A recreation, from its manual, of CaribStud 1.0a",
    "for the Palm Pilot (Rose Software, 1999).",
    "",
    "The text-mode table, the tunes and the trainer are new.",
)
_REGISTER = (
    "The original was shareware.",
    "This recreation is {free}, with nothing to send or unlock.",
)


def main_menu(table: Table, teaching: Sequence[Item]) -> Dialog:
    """Demos click on these rows, so moving one calls for a new version of the controls."""
    state = table.state
    items = [
        Item("{S}tatistics", lambda: statistics(state)),
        Item(f"{{B}}uy Chips {CHIPS}", table.buy_chips),
        Item(f"{{C}}ash in Chips {CHIPS}", lambda: _cash_in(table)),
        Item("{I}nstructions", lambda: Dialog("Instructions", _INSTRUCTIONS, centred=False)),
        Item("{P}ayouts", _payouts),
        Item("Progressive {J}ackpot", lambda: _jackpot(state.jackpot)),
        Item("{A}bout CaribStud", lambda: Dialog("About", _ABOUT)),
        Item("{R}egister", lambda: Dialog("Register", _REGISTER)),
        Item(f"Turn {{T}}rainer {'off' if state.trainer else 'on'}", table.switch_trainer),
        *teaching,
        Item(f"Turn S{{o}}und {'off' if state.sound else 'on'}", table.switch_sound),
        Item("{L}eave the Table", table.leave),
    ]
    return Dialog("Menu", (), items)


def short_of_chips(table: Table) -> Dialog:
    """A player who goes on pressing Enter and B buys nothing by accident."""
    state = table.state
    lines = (
        f"A ${state.ante} ante and its bet take {{${state.needed}}},",
        f"and you have {{{dollars(state.bankroll)}}}.",
    )
    items = Item("{N}ot now"), Item(f"{{Y}}es, buy ${CHIPS} in chips", table.buy_chips)
    return Dialog("Short of Chips", lines, items)


def no_mistakes() -> Dialog:
    lines = "There are none to review.", "The quiz, the trainer and the drill keep them here."
    return Dialog("Your Mistakes", lines)


def _cash_in(table: Table) -> Dialog | None:
    if not table.state.hand and table.state.bankroll >= CHIPS:
        table.buy_chips(-CHIPS)
        return None
    table.speaker.play(sounds.REFUSED)
    short = f"That takes ${CHIPS} in chips, and you have {{{dollars(table.state.bankroll)}}}."
    return Dialog("Cash in Chips", ["Finish this hand first." if table.state.hand else short])


def _payouts() -> Dialog:
    lines = [f"{'':17}{'Bet':>6}{'Jackpot':>10}"]
    for hand in _PAYING:
        name = f"{hand.label} OR LESS" if hand is Category.PAIR else hand.label
        lines.append(f"{name:17}{{{PAYOUTS[hand]:>4}:1{_AWARDS.get(hand, ''):>10}}}")
    return Dialog("Payouts", [*lines, "", "A winning ante pays 1:1."])


def _jackpot(jackpot: int) -> Dialog:
    lines = [
        f"It stands at {{{dollars(jackpot)}}}.",
        "",
        *(f"{hand.label:17}{{{award:>6}}}" for hand, award in _AWARDS.items()),
        "",
        f"Each deal adds $1, and it never falls below {dollars(rules.JACKPOT_FLOOR)}.",
        "Here it costs you nothing, which tips a $5 game your way.",
        "A casino charges for it, and keeps its edge.",
    ]
    return Dialog("Progressive Jackpot", lines)


def statistics(state: State) -> Dialog:
    stats = state.statistics
    figures = (
        ("Buy-in", dollars(state.buy_in)),
        ("Winnings", dollars(state.winnings, True)),
        ("", ""),
        ("Hands dealt", state.dealt),
        ("Dropped", stats.dropped),
        ("Played", stats.played),
        ("  Won", stats.won),
        ("  Lost", stats.lost),
        ("  Tied", stats.tied),
        ("", ""),
        ("Mistakes", f"{stats.mistakes} in {stats.graded}" if stats.graded else "-"),
        ("Their cost", cents(stats.mistake_cost / DEALER_HANDS) if stats.graded else "-"),
    )
    hands = [f"{'':16}{'Player':>7}{'Dealer':>8}"] + [
        f"{kind:16}{{{stats.player.get(kind, 0):>7}{stats.dealer.get(kind, 0):>8}}}"
        for kind in (*(hand.label for hand in _PAYING), ACE_KING, NOTHING)
    ]
    lines = [
        f"{label:12}{{{value:>14}}}   │   {hand}"
        for (label, value), hand in zip(figures, hands, strict=True)
    ]
    lines += ["", "Mistakes are counted while the trainer or the quiz is on."]
    return Dialog("Statistics", lines, (OK, Item("{R}eset", lambda: _confirm_reset(state))))


def _confirm_reset(state: State) -> Dialog:
    def reset() -> Dialog:
        state.reset_statistics()
        return statistics(state)

    items = Item("{N}o", lambda: statistics(state)), Item("{Y}es", reset)
    return Dialog("Reset Statistics", ["Start the counts again? You keep your chips."], items)


class JackpotBanner(Dialog):
    """It lies between the two hands, so that it hides no card."""

    def __init__(self, result: Result) -> None:
        award = f"For {describe(result.player)}, the jackpot pays {{{dollars(result.award)}}}!"
        super().__init__("Jackpot", ("$ $ $   {PROGRESSIVE JACKPOT WINNER}   $ $ $", award))

    def click(self, click: Click) -> None:
        """A click anywhere closes it."""

    def draw(self, screen: Screen, view: View) -> None:
        theme = Theme(view.mono)
        screen.fill(0, WORDS_ROW, COLUMNS, 3, theme.banner)
        for row, line in enumerate((*self.lines, "[ {O}K ]"), WORDS_ROW):
            lights = ("$ " if row % 2 else " $") * 5
            ink = theme.banner_gold | (0 if view.steady or row % 2 else BLINK)
            screen.put(1, row, lights, ink)
            screen.put(COLUMNS - 1 - len(lights), row, lights[::-1], ink)
            screen.centre_marked(row, line, theme.banner, theme.banner_gold)
