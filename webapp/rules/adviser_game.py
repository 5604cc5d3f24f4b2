"""The adviser's record of a game played somewhere else. The player reports each answer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain

from webapp.rules.errors import RuleError
from webapp.rules.messages import Message
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import check_answer
from webapp.rules.shots import Outcome, Shot
from webapp.rules.view import View
from webapp.rules.volleys import shots_due


@dataclass(frozen=True)
class AdviserGame:
    before: View  # The view when the current volley was chosen.
    ships_afloat: int  # How many of the player's own ships are afloat, as the player reports.
    heard: tuple[Shot, ...] = ()  # The answers to the current volley so far.
    # The sizes of the volleys that Undo has gone back into, starting with the current one. They
    # were fired before any ship that was lost since.
    reopened: tuple[int, ...] = ()

    @classmethod
    def start(cls, rules: Rules) -> AdviserGame:
        return cls(View(rules), len(rules.ships))

    @property
    def view(self) -> View:
        return self.before.after_volleys([self.heard]) if self.heard else self.before

    @property
    def due(self) -> int:
        return shots_due(self.before, max((self.ships_afloat, *self.reopened[:1])))

    def with_answer(self, shot: Shot, budget: Budget) -> AdviserGame:
        """Adds an answer. Raises a RuleError if no fleet could have given it."""
        check_answer(self.view, shot, budget)
        return replace(self, heard=(*self.heard, shot))._end_volley_if_complete()

    def with_correction(self, correction: Shot, shot: Shot, budget: Budget) -> AdviserGame:
        """Replaces the earlier answer at the correction's cell, and then adds `shot`.

        Raises a RuleError if no fleet could have given all the answers.
        """
        volleys = [
            tuple(correction if old.cell == correction.cell else old for old in volley)
            for volley in (*self.before.volleys, self.heard)
        ]
        answers = list(chain.from_iterable(volleys))
        if correction not in answers:
            raise RuleError(Message("That square has no answer to change."))
        sunk = [each.ship for each in answers if each.outcome is Outcome.SUNK]
        if len(set(sunk)) < len(sunk):
            raise RuleError(Message("A ship cannot sink twice."))
        before = View(self.before.rules).after_volleys(volleys[:-1])
        return replace(self, before=before, heard=volleys[-1]).with_answer(shot, budget)

    def with_ships(self, afloat: int) -> AdviserGame:
        afloat = min(max(afloat, 1), len(self.before.rules.ships))
        # A reopened volley keeps its size, unless Undo has taken back all of it.
        reopened = self.reopened if self.heard else ()
        return replace(self, ships_afloat=afloat, reopened=reopened)._end_volley_if_complete()

    def undone(self) -> AdviserGame:
        """Returns the game without its last answer. Lost ships stay lost."""
        if self.heard or not self.before.volleys:
            return replace(self, heard=self.heard[:-1])
        *earlier, last = self.before.volleys
        before = View(self.before.rules).after_volleys(earlier)
        return AdviserGame(before, self.ships_afloat, last[:-1], (len(last), *self.reopened))

    def _end_volley_if_complete(self) -> AdviserGame:
        if self.heard and len(self.heard) >= self.due:
            return AdviserGame(self.view, self.ships_afloat, reopened=self.reopened[1:])
        return self


def every_answer(rules: Rules) -> list[tuple[Outcome, int | None]]:
    """Returns each outcome that these rules allow, with the ship that it names."""
    ships = range(len(rules.ships))
    answers: list[tuple[Outcome, int | None]] = [(Outcome.MISS, None)]
    answers += [(Outcome.HIT, ship) for ship in (ships if rules.name_hits else [None])]
    return answers + [(Outcome.SUNK, ship) for ship in ships]
