"""Draws a view in a look. What a look cannot show is left to our own art."""

import re
from collections.abc import Sequence

from ropo_dos.games.rodeo import views
from ropo_dos.games.rodeo.look import items, model
from ropo_dos.games.rodeo.look.items import Facts, Show, Value
from ropo_dos.games.rodeo.look.model import Look
from ropo_dos.games.rodeo.look.painting import NEWEST, SIGNING, Painter, ledger_facts
from ropo_dos.games.rodeo.model.laid import LIT, RESTING, Laid
from ropo_dos.games.rodeo.model.ledger import Entry
from ropo_dos.games.rodeo.model.rules import CHUTE_WIDTH, Dealer, hand_name
from ropo_dos.games.rodeo.scenes.menu import PASSWORD, QUESTIONS
from ropo_dos.games.rodeo.skins import learned_aids
from ropo_dos.games.rodeo.skins.ours import decorations, game_over
from ropo_dos.games.rodeo.skins.ours.layout import TableLayout
from ropo_dos.games.rodeo.skins.ours.panel import NARROWEST, WIDE
from ropo_dos.games.rodeo.skins.theme import Theme
from ropo_dos.games.rodeo.views import MenuView, Pause, TableView
from ropo_dos.pc.program import View
from ropo_dos.pc.screen import COLUMNS, ROWS, Screen
from ropo_dos.ui.boxes import Box, style_for

_QUESTIONS_IN_1991 = 3  # A look cannot learn the registered edition's fourth without its password.
_SIGN_TICKS = 36  # A look's own GAME OVER stays for two seconds.
_FOOT = Box(0, ROWS - 4, COLUMNS, 4)  # Our notices and questions go here.
_BLAST = "☼▓▒▒░░"  # It has one character for each tick.


class LookSkin:
    """Each method returns False or None, having drawn nothing, if the look cannot do it."""

    def __init__(self, look: Look, screen: Screen, theme: Theme, steady: bool) -> None:
        self._look, self._screen, self._theme, self._steady = look, screen, theme, steady
        self._design = look.design(theme.mono)
        self._painter = Painter(screen, self._design, look.today)

    def draw(self, view: views.SceneView) -> bool:
        match view:
            case views.MonitorView():
                if "monitor" not in self._design.scenes:  # It comes before the choice of mono.
                    self._design = self._look.colour
                return self._scene("monitor", {}) and self._notices(view.notices)
            case views.TitleView():
                return self._scene("title", {})
            case views.MenuView():
                return self._menu(view)
            case views.TableView():
                return self._table_with_sign(view)
            case views.NameView():
                facts = {**_game_facts(view.table), "name": view.name, "place": view.place + 1}
                return self._scene("name", facts, view.table)
            case views.LedgerView():
                lines = {} if view.newest is None else {view.newest: NEWEST}
                drawn = self._ledger(view.table, view.table.entries, lines)
                return drawn and self._notices(view.notices)

    def _notices(self, notices: Sequence[str]) -> bool:
        if notices:
            self._screen.fill(*_FOOT, self._theme.text)
            decorations.notices(self._screen, self._theme, range(_FOOT.top, ROWS), notices)
        return True

    def _menu(self, view: MenuView) -> bool:
        chutes, dealer = [*map(int, view.answers[:2]), 0, 0][:2]
        question = min(len(view.answers) + 1, _QUESTIONS_IN_1991)
        name = Dealer(dealer).name if dealer else ""
        if not self._scene("menu", {"question": question, "chutes": chutes, "dealer": name}):
            return False
        is_ours = view.password is not None or view.remark or question <= len(view.answers)
        if is_ours or view.arrows_used:
            self._question_box(view)
        elif view.last_answers and not view.answers:
            chutes, dealer = map(int, view.last_answers[:2])
            game = f"{chutes} chute{'s' * (chutes > 1)} with {Dealer(dealer).name.title()}"
            self._ribbon(f"Enter: the same again, {game}")
        return True

    def _question_box(self, view: MenuView) -> None:
        """Show under the look's menu what the original's has no place for."""
        screen, style = self._screen, style_for(View(self._theme.mono))
        note = view.remark or view.advice
        if view.password is None:
            _FOOT.draw(screen, style, QUESTIONS[len(view.answers)].text)
            column = (COLUMNS + 1 - sum(button.box.width + 1 for button in view.buttons)) // 2
            for button in view.buttons:
                screen.put(column, _FOOT.top + 1, button.text, style.inks(button.chosen)[1])
                column += button.box.width + 1
        else:
            _FOOT.draw(screen, style, "WHAT'S THE PASSWORD?")
            screen.centre(_FOOT.top + 1, view.password, style.accent)
            screen.cursor = (COLUMNS + len(view.password)) // 2, _FOOT.top + 1
            note = f"Psst! It's {{{PASSWORD}}}. Type it, or press {{Tab}}."
        screen.centre_marked(_FOOT.top + 2, note, style.text, style.accent)

    def _scene(self, name: str, facts: Facts, table: TableView | None = None) -> bool:
        """Draw a scene that fills the screen. It may ask for the `table` as its background."""
        if name not in self._design.scenes:
            return False
        for item in self._design.scenes[name]:
            if item.applies(facts):
                if table and isinstance(item, Show):
                    self._background(item.show, facts, table)
                item.draw(self._screen, facts)
        self._screen.bright_paper = name in self._design.bright_paper
        return True

    def _background(self, background: str, facts: Facts, table: TableView) -> None:
        entries = table.entries
        if background == items.OLD_LEDGER:
            self._ledger(table, entries, {})
        elif background == items.LEDGER:
            place = int(facts["place"]) - 1
            line = Entry(str(facts["name"]), table.score, str(table.chutes), table.dealer.name[0])
            self._ledger(table, [*entries[:place], line, *entries[place:]], {place: SIGNING})
        elif (table_facts := self._table(table)) and background == items.OVER:
            self._painter.scene("over", table_facts)

    def _ledger(self, table: TableView, entries: Sequence[Entry], lines: dict[int, str]) -> bool:
        drawn = self._scene("ledger", {**_game_facts(table), "signed": bool(lines)}, table)
        if drawn:
            self._painter.entries(self._look.ledger_rows, entries, lines)
        return drawn

    def _table_with_sign(self, view: TableView) -> bool:
        facts, scenes = self._table(view), self._design.scenes
        if facts is None:
            return False
        if view.over:
            self._game_over(view, facts)
        elif view.pause is Pause.AUTOPAUSE:
            self._ribbon("AUTOPAUSE: press any key")
        elif view.pause and "paused" in scenes:
            self._painter.scene("paused", facts)
        elif view.pause:
            self._ribbon("PAUSED: any key rides on, Esc quits")
        elif view.paid and "paid" not in scenes:
            self._ribbon(f"{hand_name(view.paid.hand)} pays {view.paid.points}")
        return True

    def _game_over(self, view: TableView, facts: Facts) -> None:
        """The look's own sign gives way to our panel. The chutes move aside if they must."""
        has_sign = any(item.applies(facts) for item in self._design.scenes.get("over", ()))
        if view.age < (_SIGN_TICKS if has_sign else 1) and not view.completed:
            self._painter.scene("over", facts)
            return
        screen, chutes = self._screen, self._look.chutes
        assert chutes
        lefts, tops = zip(*chutes.corners[view.chutes], strict=True)
        right = max(lefts) + (CHUTE_WIDTH - 1) * chutes.pitch[0] + chutes.card[0]
        width = min(max(min(lefts) - 1, NARROWEST), WIDE)
        if (shift := min(width + 1 - min(lefts), COLUMNS - right)) > 0:
            screen.paste(shift, 0, screen.tile(0, 0, COLUMNS, ROWS))
        wall = min(lefts) + max(shift, 0) - 1
        for row, line in enumerate(screen.text().split("\n")):
            for word in re.finditer(r"\w+", line):  # The panel must leave no scraps of words.
                if word.start() < wall and wall >= width:
                    _, attribute = screen.cell(word.end() - 1, row)
                    screen.put(word.start(), row, " " * len(word[0]), attribute)
        layout = TableLayout(view.chutes, view.rules.rows)
        layout.panel_width = width
        if max(tops) + chutes.card[1] < ROWS:
            game_over.last_word(screen, self._theme, layout, view)
        game_over.draw(screen, self._theme, layout, view, self._steady)

    def _ribbon(self, text: str) -> None:
        self._screen.centre(ROWS - 1, f"  {text}  ", self._theme.banner)

    def _table(self, view: TableView) -> Facts | None:
        """Draw the table with its cards, and return the facts that it was drawn from."""
        chutes, design = self._look.chutes, self._design
        fits = chutes and view.chutes in chutes.corners and view.rules.rows <= chutes.rows
        if not (chutes and fits and "table" in design.scenes and RESTING in design.faces):
            return None
        score, cards = view.score, list(view.resting)
        if view.paid:
            index = view.age * len(chutes.paid_row) // view.rules.after_pay
            if index < chutes.scored_after:
                score -= view.paid.points
            cards = _while_paying(view, model.ROW_PLAIN if self._steady else chutes.paid_row[index])
        if view.falling:
            cards.append(view.falling)
        facts = {**_game_facts(view), **ledger_facts(view.entries, score)}
        facts |= {"score": score, "help": view.help}
        self._screen.bright_paper = "table" in design.bright_paper
        self._painter.table(chutes, facts, cards)
        learned_aids.draw(self._screen, self._theme, chutes, view, cards)
        if view.blast:
            left, top, width, height = chutes.box(view.chutes, view.place)
            height += chutes.pitch[1] if view.blast.victim else 0
            smoke = _BLAST[2 if self._steady else view.age]
            self._screen.fill(left, top, width, height, self._theme.highlight, smoke)
        return facts


def _game_facts(view: TableView) -> dict[str, Value]:
    facts: dict[str, Value] = {
        "chutes": view.chutes,
        "dealer": view.dealer.name,
        "sound": view.sound,
        "score": view.score,
        "cards": view.dealt,
        "hands": view.hands,
        "dealt_to": view.dealt_to + 1,
        "chute": view.place.chute + 1,
        "column": view.place.column + 1,
        "quit": view.over and view.tallest < view.rules.rows,
    }
    if last := view.last_paid:
        since = (model.PAYING, model.NEXT_CARD, model.LATER)[min(view.dealt - last.card_number, 2)]
        facts |= {"hand": hand_name(last.hand), "points": last.points, "since": since}
    return facts


def _while_paying(view: TableView, letter: str) -> list[Laid]:
    """The cards as one letter of the look's `paid_row` shows them."""
    if letter == model.ROW_GONE:
        return list(view.resting)
    cards = sorted(view.laid, key=lambda laid: laid.place.level)
    if letter == model.ROW_BLANK:
        return [laid for laid in cards if laid.state != LIT]
    state = LIT if letter == model.ROW_LIT else RESTING
    return [laid._replace(state=state) if laid.state == LIT else laid for laid in cards]
