"""The adviser's record of a game played somewhere else. The player reports each answer."""

from __future__ import annotations

from dataclasses import dataclass, replace

from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import check_answer
from webapp.rules.shots import Shot
from webapp.rules.view import View
from webapp.rules.volleys import shots_due


@dataclass(frozen=True)
class AdviserGame:
    before: View  # The view when the current volley was chosen.
    ships_afloat: int  # How many of the player's own ships are afloat, as the player reports.
    heard: tuple[Shot, ...] = ()  # The answers to the current volley so far.

    @classmethod
    def start(cls, rules: Rules) -> AdviserGame:
        return cls(View(rules), len(rules.ships))

    @property
    def view(self) -> View:
        return self.before.after_volleys([self.heard]) if self.heard else self.before

    @property
    def due(self) -> int:
        return shots_due(self.before, self.ships_afloat)

    def with_answer(self, shot: Shot, budget: Budget) -> AdviserGame:
        """Adds an answer. Raises a RuleError if no fleet could have given it."""
        check_answer(self.view, shot, budget)
        return replace(self, heard=(*self.heard, shot))._end_volley_if_complete()

    def with_ships(self, afloat: int) -> AdviserGame:
        afloat = min(max(afloat, 1, len(self.heard)), len(self.before.rules.ships))
        return replace(self, ships_afloat=afloat)._end_volley_if_complete()

    def undone(self) -> AdviserGame:
        """Returns the game without its last answer."""
        if self.heard or not self.before.volleys:
            return replace(self, heard=self.heard[:-1])
        *earlier, last = self.before.volleys
        return AdviserGame(View(self.before.rules).after_volleys(earlier), len(last), last[:-1])

    def _end_volley_if_complete(self) -> AdviserGame:
        complete = self.heard and len(self.heard) >= self.due
        return AdviserGame(self.view, self.ships_afloat) if complete else self
