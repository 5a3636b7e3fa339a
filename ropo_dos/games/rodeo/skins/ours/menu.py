"""The Chuck Wagon Menu: its questions, over the wagon or the three dealers."""

from ropo_dos.games.rodeo.model.rules import Dealer
from ropo_dos.games.rodeo.scenes import menu
from ropo_dos.games.rodeo.scenes.menu import ANSWER_COLUMN, Question
from ropo_dos.games.rodeo.skins.ours import art, decorations
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import MenuView
from ropo_dos.pc.screen import COLUMNS, Screen
from ropo_dos.pc.sprites import mirrored
from ropo_dos.ui.boxes import Box

_MANNERS = {
    Dealer.GRANDMA: "Takes her time",
    Dealer.LUKE: "Brisk: pays double",
    Dealer.BUCK: "Wild: pays triple",
}
_CAMP = (
    (art.MESA, 57, 0),
    (art.CACTUS, 2, 1),
    (art.WAGON, 15, 0),
    (art.FIRE, 50, 0),
    (mirrored(art.SMALL_CACTUS), 74, 2),
    (art.MOON, 68, -10),
)


def draw(screen: Screen, theme: Theme, view: MenuView) -> None:
    decorations.heading(screen, theme, "♠ ♥   CHUCK WAGON MENU   ♦ ♣")
    screen.box(1, 3, COLUMNS - 2, 9, theme.rope)
    for index, question in enumerate(menu.QUESTIONS[: view.question_count]):
        _question(screen, theme, view, index, question)
    if not view.registered:
        _registering(screen, theme, view)
    asks_dealer = menu.QUESTIONS[len(view.answers)] is menu.DEALER
    decorations.desert(screen, theme, Box(0, 12, COLUMNS, 12), 22, *(() if asks_dealer else _CAMP))
    if asks_dealer:
        _dealers(screen, theme)
    keys = "{←→} and {Enter} Choose     {Backspace} Last question     {Esc} Leave"
    if view.password is not None:
        keys = "{Enter} Try it     {Esc} Never mind"
    screen.centre_marked(24, view.remark or keys, theme.text, theme.gold)


def _question(screen: Screen, theme: Theme, view: MenuView, index: int, question: Question) -> None:
    row = menu.FIRST_ROW + 2 * index
    asked = index == len(view.answers) and view.password is None
    screen.put(5, row, question.text, theme.gold if asked else theme.text)
    if index < len(view.answers):
        screen.put(ANSWER_COLUMN, row, question.answers[view.answers[index]], theme.good)
    elif asked:
        screen.put(3, row, "►", theme.alarm)
        screen.put(ANSWER_COLUMN, row, " ", theme.bright)
        screen.cursor = ANSWER_COLUMN, row
        for button in view.buttons:
            ink = theme.banner if button.chosen else theme.button
            screen.put(button.box.left, row, button.text, ink)
        screen.put(ANSWER_COLUMN + 1, row + 1, f" {view.advice} ", theme.text)
    elif view.last_answers and view.password is None:
        last = question.answers[view.last_answers[index]]
        screen.put(ANSWER_COLUMN + 2, row, f"Last time: {last}", theme.rope)


def _registering(screen: Screen, theme: Theme, view: MenuView) -> None:
    row, hint, password = menu.REGISTER_BOX.top, menu.PASSWORD_HINT_BOX, view.password
    if password is None:
        lure = "New to these parts?" if view.daily else "Hankering for jokers?"
        text = f"{lure} Press {{R}} to register. It's free."
        screen.marked(5, row, text, theme.rope, theme.gold)
    else:
        screen.marked(3, row, "► {WHAT'S THE PASSWORD?}", theme.alarm, theme.gold)
        screen.put(ANSWER_COLUMN, row, password + " ", theme.bright)
        screen.cursor = ANSWER_COLUMN + len(password), row
        screen.marked(hint.left, hint.top, menu.PASSWORD_HINT, theme.text, theme.gold)


def _dealers(screen: Screen, theme: Theme) -> None:
    screen.fill(0, 21, COLUMNS, 3, theme.plank)
    for dealer, (left, top, width, _) in menu.DEALER_BOXES.items():
        decorations.portrait(screen, theme, left, top, dealer)
        screen.centre(21, f"{dealer.value}  {dealer.name}", theme.plank_gold, left, width)
        screen.centre(22, _MANNERS[dealer], theme.plank, left, width)
    screen.put(0, 23, "▀" * COLUMNS, theme.rope)
