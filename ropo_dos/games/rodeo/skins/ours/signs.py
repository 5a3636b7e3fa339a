"""The table's signs, for a paid hand, a pause and a finished roundup. Better hands get more."""

from ropo_dos.games.rodeo.model.game import Payout
from ropo_dos.games.rodeo.model.rules import hand_name
from ropo_dos.games.rodeo.skins.ours import art
from ropo_dos.games.rodeo.skins.ours.layout import FLOOR, TableLayout
from ropo_dos.games.rodeo.skins.ours.panel import short_name
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import TableView
from ropo_dos.pc import colours
from ropo_dos.pc.colours import BLACK, BRIGHT, RED, WHITE, YELLOW, attr
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.pc.sprites import Canvas
from ropo_dos.poker.cards import Card
from ropo_dos.poker.hands import Category
from ropo_dos.ui import large_cards
from ropo_dos.ui.boxes import Box

LEAST_FOR_A_SIGN = Category.STRAIGHT
_SHOWS = {
    Category.STRAIGHT_FLUSH: ("STRAIGHT", "FLUSH"),
    Category.ROYAL_FLUSH: ("ROYAL", "FLUSH"),
    Category.FIVE_OF_A_KIND: ("FIVE OF", "A KIND"),
}
_BURSTS = (
    ("  ∙ * ∙  ", "∙  \\│/  ∙", "* ──☼── *", "∙  /│\\  ∙", "  ∙ * ∙  "),
    (" *  ∙  * ", "  ∙   ∙  ", "∙ ∙   ∙ ∙", "  ∙   ∙  ", " *  ∙  * "),
    ("", "   \\│/   ", "   ─☼─   ", "   /│\\   ", ""),
)
_SIGN_HEIGHT = 7
_AFTERGLOW_CARDS = 5  # Sparks stay in the sky for so many cards after a show.
_SPARK_INKS = (YELLOW, colours.LIGHT_CYAN, colours.LIGHT_MAGENTA, colours.LIGHT_GREEN, WHITE)


def ribbon(screen: Screen, theme: Theme, layout: TableLayout, word: str, advice: str) -> None:
    """Say along the floor which key goes on."""
    left, width = layout.panel_width, layout.field_width
    screen.fill(left, FLOOR, width, 1, theme.bright)
    screen.centre_marked(FLOOR, f"{{► {word} ◄}}   {advice}", theme.bright, theme.gold, left, width)


def sign(
    screen: Screen, theme: Theme, layout: TableLayout, view: TableView, word: str, caption: str
) -> Box:
    """Hang a word in large letters, with a line beneath it, where it hides the least."""
    letters = art.small_word(word)
    width = min(max(len(letters[0]), len(caption)) + 6, layout.field_width)
    left, top = layout.panel_width + (layout.field_width - width) // 2, _clearest_row(layout, view)
    box = Box(left, top, width, _SIGN_HEIGHT)
    screen.box(*box, theme.highlight)
    _write(screen, theme, letters, box, 2 * top + 3, RED)
    screen.centre(top + _SIGN_HEIGHT - 2, caption, theme.sign_text, left, width)
    return box


def payout(
    screen: Screen, theme: Theme, layout: TableLayout, view: TableView, paid: Payout, beat: int
) -> None:
    """`beat` counts the flashes since the hand was paid."""
    caption = f"{hand_name(paid.hand)} PAYS {paid.points}"
    if paid.hand in _SHOWS:
        _show(screen, theme, layout, paid, caption, beat)
    elif paid.hand >= LEAST_FOR_A_SIGN:
        box = sign(screen, theme, layout, view, short_name(paid.hand), caption)
        _lamps(screen, theme.highlight, box, beat)
    else:
        inside, row = layout.columns(paid.place.chute), layout.box(paid.place).top - 1
        screen.centre(row, f" +{paid.points} ", theme.banner, inside.start, len(inside))


def cheer(screen: Screen, theme: Theme, layout: TableLayout, view: TableView, beat: int) -> None:
    """Confetti falls behind the cards and a sign."""
    for column in range(layout.panel_width, COLUMNS):
        row = (column * column * 7 + column * 5 + beat * (1 + column % 2)) % FLOOR
        char, attribute = screen.cell(column, row)
        if char == " " and attribute >> 4 < colours.GREY:  # A card has lighter paper.
            screen.put(column, row, "☼♦*♥•♣♠"[column % 7], _spark(theme, column, attribute >> 4))
    box = sign(screen, theme, layout, view, "YEE HAW", "You brought the whole herd home!")
    _lamps(screen, theme.highlight, box, beat)


def afterglow(screen: Screen, theme: Theme, layout: TableLayout, view: TableView) -> None:
    """Draw this before the cards, so that it hides none."""
    paid = view.last_paid
    if not (paid and paid.hand in _SHOWS and view.dealt - paid.card_number <= _AFTERGLOW_CARDS):
        return
    for chute in range(layout.chutes):
        inside = layout.columns(chute)
        for row in range(FLOOR // 2):
            column = inside[(row * row * 5 + row * 3 + chute * 4 + view.dealt) % len(inside)]
            screen.put(column, row, "☼*+"[row % 3], _spark(theme, row, colours.BLUE))


def _spark(theme: Theme, number: int, paper: int) -> int:
    return BRIGHT if theme.mono else attr(_SPARK_INKS[number % len(_SPARK_INKS)], paper)


def _clearest_row(layout: TableLayout, view: TableView) -> int:
    """The latest card stays in view. After it, what counts is how many cards are covered."""
    weights = {layout.box(laid.place): 1 for laid in view.resting}
    weights[layout.box(view.place)] = 1000
    spans = [(box.top, box.top + box.height, weight) for box, weight in weights.items()]

    def cost(top: int) -> tuple[int, int]:
        hidden = (weight for first, end, weight in spans if first - _SIGN_HEIGHT < top < end)
        return sum(hidden), abs(top - _SIGN_HEIGHT)

    return min(range(FLOOR - _SIGN_HEIGHT + 1), key=cost)


def _show(
    screen: Screen, theme: Theme, layout: TableLayout, paid: Payout, caption: str, beat: int
) -> None:
    """The best hands take over the table, with fireworks and their five cards at full size."""
    stage = Box(layout.panel_width, 0, layout.field_width, FLOOR)
    screen.fill(*stage, theme.text)
    _fireworks(screen, theme, stage, beat)
    for index, word in enumerate(_SHOWS[paid.hand]):
        letters = art.large_word(word)
        width = len(letters[0]) + 2  # No spark may touch the letters.
        screen.fill(stage.left + (stage.width - width) // 2, 2 + 4 * index, width, 4, theme.text)
        _write(screen, theme, letters, stage, 4 + 8 * index, BLACK)
    screen.centre(11, f"  {caption}  ", theme.banner, stage.left, stage.width)
    screen.fill(stage.left, 13, stage.width, 9, theme.felt)
    left = stage.left + (stage.width - len(paid.cards) * large_cards.WIDTH) // 2
    for index, card in enumerate(sorted(paid.cards)):
        _large_card(screen, theme, left + index * large_cards.WIDTH, 13, card)
    _lamps(screen, theme.gold, stage, beat)


def _large_card(screen: Screen, theme: Theme, left: int, top: int, card: Card) -> None:
    """Five of these fill the stage, so each gives up half a column on either side."""
    screen.paste(left, top, large_cards.face(card, theme.mono))
    for column, half in (left, "▐"), (left + large_cards.WIDTH - 1, "▌"):
        screen.fill(column, top + 1, 1, large_cards.HEIGHT - 2, theme.felt, half)
        screen.put(column, top + large_cards.HEIGHT - 1, " ", theme.felt)


def _fireworks(screen: Screen, theme: Theme, stage: Box, beat: int) -> None:
    left, right = stage.left + 4, COLUMNS - 5
    for index, (column, row) in enumerate(((left, 4), (right, 4), (left + 2, 9), (right - 2, 9))):
        for y, line in enumerate(_BURSTS[(beat + index) % len(_BURSTS)], row - 2):
            screen.put(column - 4, y, line, _spark(theme, index + beat // 3, BLACK))


def _lamps(screen: Screen, ink: int, box: Box, beat: int) -> None:
    """Draw lights that chase each other along the top and the bottom of a box."""
    lamps = ("☼ • " * box.width)[2 * (beat % 2) :][: box.width - 2]
    for row in box.top, box.top + box.height - 1:
        screen.put(box.left + 1, row, lamps, ink)


def _write(
    screen: Screen, theme: Theme, letters: art.Sprite, box: Box, y: int, ground: int
) -> None:
    """Centre large letters across a box, `y` dots from the top of the screen."""
    canvas = Canvas()
    canvas.stamp(box.left + (box.width - len(letters[0])) // 2, y, letters, {"#": YELLOW})
    canvas.show(screen, theme.mono, BLACK if theme.mono else ground)
