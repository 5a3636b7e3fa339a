"""What is said about a game: when it is over, and when it is found unfinished."""

from ropo_dos.games.rodeo.model.game import Game
from ropo_dos.games.rodeo.saves.keeper import Standing
from ropo_dos.games.rodeo.saves.record import ALTERED
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.ui import boxes

_LEFT, _WIDTH = 21, 57  # to the right of the table's panel


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def kind_of_game(mode: str, chutes: int, dealer: str) -> str:
    return f"{mode.capitalize()}, {counted(chutes, 'chute')}, {dealer.capitalize()}"


def progress(game: Game) -> list[str]:
    """Where an unfinished game stands."""
    kind = kind_of_game(game.mode, len(game.chutes), game.dealer.name)
    return [kind, f"{{{counted(game.score, 'point')}}} after {counted(game.dealt, 'card')}"]


def draw_card(screen: Screen, view: View, standing: Standing) -> None:
    record, style = standing.record, boxes.style_for(view)
    mode = f"daily of {record.daily}" if record.daily else record.mode
    minutes, seconds = divmod(record.seconds, 60)
    hands = f"{counted(record.hands, 'hand')} paid, and the best was {{{record.best_hand}}}"
    lines = [
        f"{{{counted(record.score, 'point')}}} from {counted(record.cards, 'card')}"
        f" in {minutes}:{seconds:02}",
        hands if record.hands else "No hand paid",
        _verdict(standing),
    ]
    box = boxes.Box(_LEFT, ROWS - len(lines) - 5, _WIDTH, len(lines) + 4)
    box.draw(screen, style, kind_of_game(mode, record.chutes, record.dealer).upper())
    for row, line in enumerate(lines, box.top + 2):
        screen.centre_marked(row, line, style.text, style.accent, box.left, box.width)
    keys = " {Enter} Mosey on   {F2} Records   {Tab} Hide "
    screen.centre_marked(box.top + box.height - 1, keys, style.text, style.accent, _LEFT, _WIDTH)


def draw_strip(screen: Screen, view: View, standing: Standing, in_look: bool) -> None:
    """The short form, for a player who left the table before the card came up."""
    record, style = standing.record, boxes.style_for(view)
    facts = f"{{{counted(record.score, 'point')}}} from {counted(record.cards, 'card')}."
    if record.hands:
        facts += f" Best hand: {{{record.best_hand}}}."
    top = _emptiest_two_rows(screen) if in_look else ROWS - 4
    screen.fill(0, top, COLUMNS, 2, style.text)
    for row, line in enumerate((facts, _verdict(standing)), top):
        screen.centre_marked(row, line, style.text, style.accent)


def _emptiest_two_rows(screen: Screen) -> int:
    """The first of the two that hide the fewest letters, as low down as may be."""
    letters = [sum(map(str.isalnum, line)) for line in screen.text().split("\n")]
    return min(reversed(range(ROWS - 1)), key=lambda row: letters[row] + letters[row + 1])


def _verdict(standing: Standing) -> str:
    record, best = standing
    if best is None:
        return "It is not in the records yet."
    if record.practice:
        return "With --seed it is practice, so it takes no best."
    if record.rules_from == ALTERED:
        return "The rules were altered, so it takes no best."
    if record.aids:
        return "Aids were on, so it takes no best."
    if record.score > best:
        return (
            f"{{A NEW BEST!}} The old one was {best:,}." if best else "{A FIRST BEST!} Now beat it."
        )
    return (
        f"Your best at this game is {{{best:,}}}." if best else "Any score will be your best here."
    )
