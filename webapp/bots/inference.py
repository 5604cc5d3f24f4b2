"""Which habits the shots so far point to, and where the ships lie in that light.

By Bayes' rule, a habit's chance is in proportion to

    its share × (its layouts that fit the view) / (all of its layouts)

Each variant of a habit counts as a habit of its own here, and along any [habit] axis.
"""

from dataclasses import replace
from functools import lru_cache, reduce
from itertools import compress
from operator import or_
from typing import NamedTuple

import numpy as np

from webapp.bots.arrays import Floats
from webapp.bots.atlas import Atlas
from webapp.bots.belief import ChancesByHabit, count_layouts
from webapp.bots.explanations import explain
from webapp.bots.habits import HABITS
from webapp.rules.budget import Budget
from webapp.rules.ruleset import Rules
from webapp.rules.view import View

# Past this many explanations, keep a sample.
MAX_ROWS = 150
SETUP_WORK = 10**6


class AveragedChances(NamedTuple):
    damaged_by_cell: Floats  # The chance that a ship already hit covers it.
    unhit_by_place: Floats  # The chance that a ship not yet hit lies there.


class _Prior(NamedTuple):
    """The habits that share one spacing rule, and so one table of explanations."""

    rules: Rules
    place_weights: Floats  # [place, habit]
    share_per_layout: Floats  # [habit]: its share, over all of its layouts
    usable_cells: list[int]  # By habit: the mask of the cells that it ever uses.


def average_over_habits(view: View, atlas: Atlas, budget: Budget) -> AveragedChances | None:
    """Each habit's chances, weighted by how well it predicts the shots. None if none does.

    Uniform hiding would make each of these six places as likely, but people favour the rim:

    >>> from webapp.rules.ruleset import Ship
    >>> view, atlas = View(Rules(3, 3, (Ship("Cruiser", 3),))), Atlas(3, 3, (3,))
    >>> chances = average_over_habits(view, atlas, Budget())
    >>> chances.unhit_by_place[: atlas.nowhere].round(2).tolist()
    [0.17, 0.16, 0.17, 0.17, 0.16, 0.17]
    """
    evidence, counts = [], []
    for prior in _priors(view.rules, atlas):
        # Most habits are soon ruled out by a hit on a cell that they never use.
        possible = np.flatnonzero([not view.hit & ~cells for cells in prior.usable_cells])
        spaced_view = replace(view, rules=prior.rules)
        counted = _count(spaced_view, atlas, prior.place_weights[:, possible], budget)
        if counted is not None:
            evidence.append(counted.layouts * prior.share_per_layout[possible])
            counts.append(counted)
    if not any(by_habit.any() for by_habit in evidence):
        return None
    habit_chances = np.concatenate(evidence)
    habit_chances /= habit_chances.sum()
    # These tables place exactly the ships that were hit.
    return AveragedChances(
        habit_chances @ np.concatenate([counted.placed_by_cell for counted in counts]),
        habit_chances @ np.concatenate([counted.unplaced_by_place for counted in counts]),
    )


def _count(
    view: View, atlas: Atlas, place_weights: Floats, budget: Budget
) -> ChancesByHabit | None:
    table = explain(view, atlas, place_weights, MAX_ROWS, budget)
    return None if table is None else count_layouts(table, budget)


@lru_cache(maxsize=4)
def _priors(rules: Rules, atlas: Atlas) -> list[_Prior]:
    priors = []
    for apart in (False, True):
        habits = [habit for habit in HABITS.values() if habit.apart == apart]
        if not habits:
            continue
        variants = [weight for habit in habits for weight in habit.variants]
        shares = np.array(
            [each.share / len(each.variants) for each in habits for _ in each.variants]
        )
        by_place = [[weight(atlas.grid, place) for weight in variants] for place in atlas.places]
        place_weights = np.array([*by_place, [1] * len(variants)], np.float32)  # 1 for `nowhere`.
        spaced = habits[0].spacing(rules)
        # Its own budget: whether this was cached must not change the shot.
        opening = _count(View(spaced), atlas, place_weights, Budget(SETUP_WORK))
        if opening is not None:
            per_layout = np.where(opening.layouts > 0, shares / np.maximum(opening.layouts, 1), 0)
            usable = [reduce(or_, compress(atlas.places, column), 0) for column in place_weights.T]
            priors.append(_Prior(spaced, place_weights, per_layout, usable))
    return priors
