"""Draws the table: the dealer, the player, and bankroll, ante and buttons along the bottom."""

import math

from ropo_dos.games.caribstud.model import odds, sorting, wording
from ropo_dos.games.caribstud.model.rules import ANTES, BET_ANTES
from ropo_dos.games.caribstud.model.state import ACE_KING, Hand, State, kind_of
from ropo_dos.games.caribstud.model.wording import dollars
from ropo_dos.games.caribstud.table import art, bars, felt
from ropo_dos.games.caribstud.table.bars import Button
from ropo_dos.games.caribstud.table.felt import DEALER_ROW, PLACES, PLAYER_ROW
from ropo_dos.games.caribstud.table.table import Motion, Table
from ropo_dos.games.caribstud.table.theme import Theme
from ropo_dos.pc.events import ENTER, LEFT, RIGHT, Click
from ropo_dos.pc.program import Choice
from ropo_dos.pc.screen import COLUMNS, SINGLE, Screen
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import HAND_SIZE, rank_hand
from ropo_dos.ui import large_cards

_CHIP_DOLLARS = 15  # Each chip in a stack stands for up to so much.
_FLIGHT_TICKS = 3  # A dealt card takes so long to reach its place.
_FIRST_TURN = 12  # At this tick of the deal, the first card begins to turn over.
_TURNING_WIDTHS = (8, 4)
_FACE_UP = len(_TURNING_WIDTHS)  # A card takes this many ticks to turn over.
_WELCOME = (
    "Welcome to the islands! The dealer needs Ace-King to qualify.",
    "{←} {→} set the ante.   {Enter} deals.   {T} calls the trainer.   {Q} starts a quiz.",
)
_KEYS = (
    Choice("Hints", "t"),
    Choice("Quiz", "q"),
    bars.SORT,
    Choice("A-K drill", "k"),
    Choice("Mistakes", "v"),
    Choice("Strategies", "y"),
)


def keys_for(click: Click, state: State) -> list[str]:
    """The keys that do what a click does."""
    if bars.PANEL_ROW <= click.row < bars.KEYS_ROW and click.column in (ante := bars.RIGHT_FIGURE):
        third = 3 * ante.index(click.column) // len(ante)
        if third == 1 and state.ante == ANTES[-1]:  # A click on the highest gives the lowest.
            return [LEFT] * len(ANTES)
        return [LEFT if third == 0 else RIGHT]
    return [bars.key_at(click, _KEYS, _buttons(state))]


def draw(screen: Screen, theme: Theme, table: Table) -> None:
    bars.draw_title(screen, theme, f"PROGRESSIVE JACKPOT {{{dollars(table.state.jackpot)}}}")
    felt.draw_felt(screen, theme)
    _margin(screen, theme, table)
    _cards(screen, theme, table)
    if not table.motion:
        _words(screen, theme, table)
    _panel(screen, theme, table)


def _buttons(state: State) -> list[Button]:
    return [
        Button("Deal {◄┘}", ENTER, not state.hand),
        Button("{B}et", "b", bool(state.hand)),
        Button("{D}rop", "d", bool(state.hand)),
        Button("{M}enu", "m"),
    ]


def _margin(screen: Screen, theme: Theme, table: Table) -> None:
    state, cards, result = table.state, table.cards, table.result
    stakes = [("ANTE", state.ante)] if state.hand else []
    if result:
        stakes = [("ANTE", result.ante), ("BET", result.bet)]
    for column, (name, amount) in zip((1, 8), stakes, strict=False):
        for chip in range(math.ceil(amount / _CHIP_DOLLARS)):
            felt.stamp(screen, theme, column, 2 * (PLAYER_ROW + 7 - chip) - 1, art.CHIP)
        if amount:
            screen.centre(PLAYER_ROW + 7, name, theme.felt, column, 6)
            screen.centre(PLAYER_ROW + 8, dollars(amount), theme.felt_bright, column, 6)
    if cards and table.motion is not Motion.DEALING:
        felt.draw_kind(screen, theme, PLAYER_ROW, rank_hand(cards.player))
    if result and not table.motion:
        felt.draw_kind(screen, theme, DEALER_ROW, result.dealer)


def _cards(screen: Screen, theme: Theme, table: Table) -> None:
    for column, row in PLACES:
        screen.box(column, row, large_cards.WIDTH, large_cards.HEIGHT, theme.felt_mark, SINGLE)
    if table.cards is None:
        for index, place in enumerate(PLACES[HAND_SIZE:] + PLACES[:HAND_SIZE]):
            screen.paste(*place, large_cards.emblem(art.NAME[index], index % 2 == 1, theme.mono))
        return
    for order, (card, marked) in enumerate(_laid_out(table, table.cards)):
        (column, row), turned = PLACES[order], _turned(table, order)
        flown = table.frame + 1 - order if table.motion is Motion.DEALING else _FLIGHT_TICKS
        if turned >= _FACE_UP:
            felt.draw_face(screen, theme, order, card, marked)
        elif flown >= _FLIGHT_TICKS:
            width = large_cards.WIDTH if turned < 0 else _TURNING_WIDTHS[turned]
            screen.fill(column, row, large_cards.WIDTH, large_cards.HEIGHT, theme.felt)
            left = column + (large_cards.WIDTH - width) // 2
            screen.paste(left, row, large_cards.back(theme.mono, width))
        elif flown > 0:
            column += (COLUMNS - column) * (_FLIGHT_TICKS - flown) // _FLIGHT_TICKS
            screen.paste(column, row, large_cards.back(theme.mono))


def _laid_out(table: Table, hand: Hand) -> list[tuple[Card, set[Card] | None]]:
    """The ten cards by place, each with the marked cards of its hand if those are to be shown.

    The dealer's are sorted and marked only once all are face up, so that nothing is given away.
    """
    if not table.state.sort:
        return [(card, None) for card in hand.player + hand.dealer]
    result = None if table.motion else table.result
    compared = result if result and result.bet else None
    ours = sorting.counting(hand.player, compared.dealer if compared else None)
    theirs = sorting.counting(hand.dealer, compared.player if compared else None)
    if table.state.hand and kind_of(rank_hand(hand.player)) == ACE_KING:
        ours = set(hand.player)  # The other three cards decide whether to bet.
    dealing = table.motion is Motion.DEALING
    player = [(card, None if dealing else ours) for card in sorting.in_order(hand.player)]
    if result:
        return player + [(card, theirs) for card in sorting.in_order(hand.dealer)]
    return player + [(card, None) for card in hand.dealer]


def _turned(table: Table, order: int) -> int:
    """How many ticks ago a card began to turn over: less than 0 while it lies face down."""
    if order <= HAND_SIZE:  # The player's cards and the dealer's first turn during the deal.
        return table.frame - _FIRST_TURN - order if table.motion is Motion.DEALING else _FACE_UP
    if table.motion is Motion.TURNING:
        return table.frame - 3 * (order - HAND_SIZE - 1)
    return _FACE_UP if table.result else -1


def _words(screen: Screen, theme: Theme, table: Table) -> None:
    state, result, mood = table.state, table.result, theme.text
    if result:
        mood = theme.good if result.net > 0 else theme.bad if result.net < 0 else theme.bright
        lines = wording.verdict(result), wording.sums(result)
    elif state.hand:
        choice = f"{{B}}et {dollars(BET_ANTES * state.ante)} more, or {{D}}rop and lose the ante?"
        lines = f"You have {wording.describe(rank_hand(state.hand.player))}.", choice
    else:
        lines = _WELCOME
    felt.draw_words(screen, theme, [*lines, table.remark or _coaching(table)], theme.bright, mood)


def _coaching(table: Table) -> str:
    state, result, judgement = table.state, table.result, table.judgement
    if state.trainer and state.hand:
        antes = odds.bet_value(state.hand.player, state.hand.dealer[0])
        choice = "BET" if antes > odds.DROP else "DROP"
        return f"Trainer: {{{choice}}}. {wording.averages(antes, state.ante).capitalize()}."
    if state.quiz and state.hand:
        return "Quiz: choose first, and then hear whether you were right."
    return judgement.in_a_line(result.ante) if result and judgement else ""


def _panel(screen: Screen, theme: Theme, table: Table) -> None:
    state, bankroll, result = table.state, table.state.bankroll, table.result
    if result and table.motion:  # The figure must not give the result away.
        bankroll -= result.net + result.ante + result.bet
    ante = f"{{◄}}  ${state.ante:<2}  {{►}}" if not state.hand else f"${state.ante}"
    figures = ("BANKROLL", f"{{{dollars(bankroll)}}}"), ("ANTE", ante)
    bars.draw_panel(screen, theme, figures, _buttons(state))
    bars.draw_keys(screen, theme, _KEYS, t=state.trainer, q=state.quiz, g=state.sort)
