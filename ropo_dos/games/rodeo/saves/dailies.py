"""The daily's history, and the short result that a player can paste to a friend."""

import contextlib
from collections.abc import Sequence
from datetime import date, timedelta

from ropo_dos.games.rodeo.model.modes import ROUNDUP_CARDS
from ropo_dos.games.rodeo.par import buckle_for
from ropo_dos.games.rodeo.saves.journal import unfinished_dailies
from ropo_dos.games.rodeo.saves.record import ALTERED, GameRecord
from ropo_dos.games.rodeo.saves.wording import counted
from ropo_dos.storage.protocol import Storage


class History:
    """A day has been ridden once its daily has been begun."""

    def __init__(self, games: Sequence[GameRecord], today: date, storage: Storage) -> None:
        self.today = today
        tries: dict[str, list[GameRecord]] = {day: [] for day in unfinished_dailies(storage)}
        for game in sorted(games, key=lambda game: game.id):  # An id says when its game began.
            tries.setdefault(game.daily, []).append(game)
        self.days: dict[date, list[GameRecord]] = {}  # Newest first, each with its finished tries.
        for day in sorted(tries, reverse=True):
            with contextlib.suppress(ValueError):
                self.days[date.fromisoformat(day)] = tries[day]

    def first_try(self, day: date) -> GameRecord | None:
        """Earlier releases did not mark the later tries, so the first to be begun is taken."""
        return next((game for game in self.days.get(day, ()) if not game.practice), None)

    def practice(self, day: date) -> list[GameRecord]:
        return [game for game in self.days.get(day, ()) if game is not self.first_try(day)]

    @property
    def streak(self) -> int:
        """A streak is not broken until today has gone by without a ride."""
        return self.streak_on(self.today) or self.streak_on(self.today - timedelta(1))

    @property
    def longest_streak(self) -> int:
        ends = (day for day in self.days if day + timedelta(1) not in self.days)
        return max(map(self.streak_on, ends), default=0)

    def streak_on(self, day: date) -> int:
        length = 0
        while day - timedelta(length) in self.days:
            length += 1
        return length


def result_text(game: GameRecord, par: int | None, streak: int) -> str:
    """A daily's result in three lines, which give away no card."""
    terms = [counted(game.chutes, "chute"), game.dealer.capitalize()]
    terms += ["practice"] if game.practice else []
    terms += ["with aids"] if game.aided else []
    terms += ["altered rules"] if game.rules_from == ALTERED else []
    score = counted(game.score, "point")
    if par:
        score += f", par {par:,} ({100 * game.score // par}%)"
    if par is not None and (buckle := buckle_for(game.score, par)):
        score += f", {buckle.name.lower()} buckle"
    feats = f"{game.cards}/{ROUNDUP_CARDS} cards"
    if game.best_hand:
        feats += f", best hand {game.best_hand.lower()}"
    if streak > 1:
        feats += f", {streak}-day streak"
    return f"Rodeo Poker daily {game.daily} ({', '.join(terms)})\n{score}\n{feats}"
