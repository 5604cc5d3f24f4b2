"""Finds the earlier answers that could be a slip, when the adviser refuses an answer."""

from itertools import product
from typing import NamedTuple

from webapp.rules.adviser_game import AdviserGame, every_answer
from webapp.rules.errors import RuleError
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.shots import Shot

# The work of replaying a game with one answer changed, before any search.
REPLAY_WORK, WORK_PER_SHOT = 60, 3


class Slips(NamedTuple):
    refused: Shot
    # For each suspect answer, latest first, the answers that would fit in its place.
    corrections: dict[Shot, list[Shot]]
    complete: bool  # False if the budget ran out before every answer was tried.


def find_slips(game: AdviserGame, refused: Shot, budget: Budget) -> Slips:
    """Tries every other answer in the place of each earlier one. Keeps only proven corrections."""
    shots, answers = game.view.shots, every_answer(game.before.rules)
    corrections: dict[Shot, list[Shot]] = {}
    try:
        for old, answer in product(reversed(shots), answers):
            new = Shot(old.cell, *answer)
            fits = new != old and _is_accepted(game, new, refused, budget)
            # The game accepts what its search cannot decide. In that case, this line raises.
            budget.spend(REPLAY_WORK + WORK_PER_SHOT * len(shots))
            if fits:
                corrections.setdefault(old, []).append(new)
    except BudgetSpentError:
        return Slips(refused, corrections, complete=False)
    return Slips(refused, corrections, complete=True)


def _is_accepted(game: AdviserGame, correction: Shot, shot: Shot, budget: Budget) -> bool:
    try:
        game.with_correction(correction, shot, budget)
    except RuleError:
        return False
    return True
