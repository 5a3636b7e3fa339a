"""The daily's calendar: each day's first try with its par and its buckle, and the streak."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from ropo_dos.engine.session import Copy, SessionEvent
from ropo_dos.games.rodeo.model.modes import Daily
from ropo_dos.games.rodeo.par import Buckle
from ropo_dos.games.rodeo.saves.dailies import History, result_text
from ropo_dos.games.rodeo.saves.record import GameRecord
from ropo_dos.games.rodeo.saves.tallies import Tallies
from ropo_dos.games.rodeo.saves.wording import counted
from ropo_dos.games.rodeo.skins.ours.decorations import blank_page
from ropo_dos.games.rodeo.skins.theme import COLOUR, MONO, Theme
from ropo_dos.pc.events import DOWN, ENTER, ESC, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, SPACE, UP, Click
from ropo_dos.pc.program import Prompt, View
from ropo_dos.pc.screen import ROWS, SINGLE, Screen
from ropo_dos.ui.boxes import Box
from ropo_dos.ui.dialogs import Dialog, Item
from ropo_dos.ui.overlay import Overlay

# The names are ours, since the system's may be in letters that the screen lacks.
_MONTHS = "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER"
_WEEKDAYS = "MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"
_STEPS = {LEFT: -1, RIGHT: 1, UP: -7, DOWN: 7}
_GRID = Box(1, 4, 50, 19)
_DAY_WIDTH, _DAY_HEIGHT = 7, 3  # These include one of the lines between days.
_SHEET = Box(53, 2, 26, 22)
_KEYS = "{↑↓←→} Day   {PgUp PgDn} Month   {Enter} Watch or copy   {Esc} Back"
_BACK_AT = 60  # A click on those keys from this column onward means Esc.


class Calendar(Overlay):
    def __init__(
        self,
        history: History,
        tallies: Tallies,
        watch: Callable[[GameRecord], None],
        post: Callable[[SessionEvent], None],
    ) -> None:
        """A job may still be adding pars to `tallies`."""
        super().__init__()
        self._history, self._tallies, self._watch, self._post = history, tallies, watch, post
        self._chosen = history.today
        self._dates = sorted({history.today, *history.days})
        self._pars_known = 0
        self._dialog: Dialog | None = None

    @property
    def prompt(self) -> Prompt:
        return self._dialog.prompt if self._dialog else super().prompt

    def tick(self) -> bool:
        before = self._pars_known
        self._pars_known = sum(self._tallies.par(day) is not None for day in self._places())
        return before != self._pars_known

    def press(self, key: str) -> None:
        day, game = self._chosen, self._history.first_try(self._chosen)
        if self._dialog:
            self._dialog = self._dialog.press(key)
        elif key == ESC:
            self.finished = True
        elif key in _STEPS:
            self._go_to(day + timedelta(_STEPS[key]))
        elif key == PAGE_UP:
            self._go_to(day.replace(day=1) - timedelta(1))
        elif key == PAGE_DOWN:
            self._go_to((day.replace(day=1) + timedelta(31)).replace(day=1))
        elif key == "c" and game:
            self._copy(game)
        elif key in (ENTER, SPACE) and game:
            watch, copy = partial(self._watch, game), partial(self._copy, game)
            items = Item("{W}atch", watch), Item("{C}opy", copy), Item("{B}ack")
            self._dialog = Dialog("THE FIRST TRY", self._result(game).splitlines(), items)

    def click(self, click: Click) -> None:
        days = [  # A day takes the lines to its right and below it.
            day
            for day, box in self._places().items()
            if Box(box.left, box.top, _DAY_WIDTH, _DAY_HEIGHT).holds(click.column, click.row)
        ]
        if self._dialog:
            self._dialog = self._dialog.click(click)
        elif click.row == ROWS - 1:
            self.press(ESC if click.column >= _BACK_AT else ENTER)
        elif days == [self._chosen] or _SHEET.holds(click.column, click.row):
            self.press(ENTER)
        elif days:
            self._go_to(days[0])
        elif click.row < _GRID.top:
            self.press(PAGE_UP if click.column < _GRID.left + _GRID.width // 2 else PAGE_DOWN)

    def draw(self, screen: Screen, view: View) -> None:
        theme, chosen = MONO if view.mono else COLOUR, self._chosen
        blank_page(screen, theme, "♦ THE DAILY ROUNDUP ♦")
        month = f"{_MONTHS.split()[chosen.month - 1]} {chosen.year}"
        screen.put(_GRID.left, 2, f" ◄{month.center(_GRID.width - 4)}► ", theme.plank_gold)
        screen.put(_GRID.left, 3, "".join(f"  {name}  " for name in _WEEKDAYS), theme.text)
        places = self._places()
        _draw_lines(screen, theme, weeks=len({box.top for box in places.values()}))
        left, top, width, height = places[chosen]
        screen.box(left - 1, top - 1, width + 2, height + 2, theme.gold)
        for day, box in places.items():
            self._draw_day(screen, theme, day, box)
        self._draw_sheet(screen, theme)
        for at, buckle in enumerate(sorted(Buckle, reverse=True)):
            left = _GRID.left + 1 + 17 * at
            _draw_buckle(screen, theme, left, ROWS - 2, buckle)
            screen.put(left + 4, ROWS - 2, f"{buckle.value}% of par", theme.rope)
        screen.centre_marked(ROWS - 1, _KEYS, theme.text, theme.gold)
        if self._dialog:
            self._dialog.draw(screen, view)

    def _draw_day(self, screen: Screen, theme: Theme, day: date, box: Box) -> None:
        ridden, today = day in self._history.days, self._history.today
        ink = theme.felt if ridden else theme.rope if day > today else theme.text
        screen.fill(*box, ink)
        screen.put(box.left, box.top, f"{day.day:>2}", ink)
        if game := self._history.first_try(day):
            screen.put(box.left, box.top + 1, f"{game.score:>{box.width},}", ink)
            if buckle := self._tallies.buckle(game):
                _draw_buckle(screen, theme, box.left + 3, box.top, buckle)
        elif ridden or day == today:
            screen.centre(box.top + 1, "begun" if ridden else "today", ink, box.left, box.width)

    def _draw_sheet(self, screen: Screen, theme: Theme) -> None:
        day, history = self._chosen, self._history
        daily, game = Daily(day), history.first_try(day)
        lines = [
            f"{{{_WEEKDAYS[day.weekday()]} {day}}}",
            f"{counted(daily.chutes, 'chute')}, {daily.dealer.name.capitalize()}",
            "",
        ]
        if game:
            par, buckle = self._tallies.par(day), self._tallies.buckle(game)
            lines += [
                f"{{{counted(game.score, 'point')}}}",
                f"from {counted(game.cards, 'card')}{', with aids' * game.aided}",
                "Working out par..." if par is None else f"Par {par:,}",
                f"{{{buckle.name} BUCKLE}}" if buckle else "" if par is None else "No buckle",
            ]
        elif day in history.days:
            lines += ["The first try is", "{unfinished}."]
        elif day == history.today:
            lines += ["Not ridden yet.", "{The first try counts.}"]
        else:
            lines += ["Not ridden." if day < history.today else "Still to come."]
        if practice := history.practice(day):
            best = max(each.score for each in practice)
            lines += ["", counted(len(practice), "practice ride"), f"Best of them {best:,}"]
        totals = [
            "────── ♠ ♥ ♦ ♣ ──────",
            "",
            f"Streak: {{{counted(history.streak, 'day')}}}",
            f"Longest: {counted(history.longest_streak, 'day')}",
            f"In all: {counted(len(history.days), 'day')}",
        ]
        left, top, width, height = _SHEET
        screen.box(*_SHEET, theme.paper_faint, SINGLE)
        for row, line in (*enumerate(lines, top + 2), *enumerate(totals, top + height - 7)):
            screen.centre_marked(row, line, theme.paper, theme.paper_red, left, width)

    def _places(self) -> dict[date, Box]:
        """The inside of each day's square, in the chosen month."""
        weeks = calendar.Calendar().monthdayscalendar(self._chosen.year, self._chosen.month)
        return {
            self._chosen.replace(day=number): Box(
                _GRID.left + 1 + across * _DAY_WIDTH,
                _GRID.top + 1 + down * _DAY_HEIGHT,
                _DAY_WIDTH - 1,
                _DAY_HEIGHT - 1,
            )
            for down, week in enumerate(weeks)
            for across, number in enumerate(week)
            if number
        }

    def _go_to(self, day: date) -> None:
        """The calendar runs from the month of the first ride to the present one."""
        first, last = self._dates[0].replace(day=1), self._dates[-1]
        if first <= day and day.replace(day=1) <= last:
            self._chosen = day

    def _result(self, game: GameRecord) -> str:
        day = self._chosen
        return result_text(game, self._tallies.par(day), self._history.streak_on(day))

    def _copy(self, game: GameRecord) -> None:
        self._post(Copy(self._result(game)))


def _draw_buckle(screen: Screen, theme: Theme, column: int, row: int, buckle: Buckle) -> None:
    ink = {Buckle.GOLD: theme.banner, Buckle.SILVER: theme.paper}.get(buckle, theme.plank)
    screen.put(column, row, f"[{buckle.name[0]}]", ink)


def _draw_lines(screen: Screen, theme: Theme, weeks: int) -> None:
    rows = ["┌─┬┐", *["│ ││", "│ ││", "├─┼┤"] * weeks]
    rows[-1] = "└─┴┘"
    for row, glyphs in enumerate(rows, _GRID.top):
        left, inside, between, right = tuple(glyphs)
        squares = between.join([inside * (_DAY_WIDTH - 1)] * len(_WEEKDAYS))
        screen.put(_GRID.left, row, left + squares + right, theme.rope)
