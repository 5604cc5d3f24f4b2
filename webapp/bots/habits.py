"""The ways that people hide fleets, and which of them the shots so far point to."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import compress
from operator import or_
from typing import NamedTuple

import numpy as np

from webapp.bots.arrays import Floats
from webapp.bots.atlas import Atlas
from webapp.bots.belief import Belief, weigh
from webapp.bots.explanations import explain
from webapp.rules.budget import Budget
from webapp.rules.grid import Grid, run
from webapp.rules.ruleset import Rules
from webapp.rules.view import View

MAX_ROWS = 150
SETUP_WORK = 10**6


def rim(grid: Grid) -> int:
    """The outer ring of cells."""
    inland = grid.everywhere
    for step in (1, grid.stride):
        inland &= grid.everywhere << step & grid.everywhere >> step
    return grid.everywhere & ~inland


def halves(grid: Grid) -> tuple[int, int, int, int]:
    """Top, bottom, left and right. An odd board's middle line is in both of its halves."""
    rows, columns = (grid.height + 1) // 2, (grid.width + 1) // 2
    top = run(grid.width, 1) * run(rows, grid.stride)
    left = run(columns, 1) * run(grid.height, grid.stride)
    return top, top << (grid.height - rows) * grid.stride, left, left << grid.width - columns


class Habit(NamedTuple):
    share: float  # Of all opponents, before the first shot.
    allows: Callable[[Grid, int], object]
    apart: bool = False


def _in_half(half: int) -> Callable[[Grid, int], bool]:
    return lambda grid, place: not place & ~halves(grid)[half]


# Each share is a trade: a larger one finds that habit sooner and every other fleet later.
HABITS = (
    Habit(0.80, lambda _grid, _place: True),
    Habit(0.13, lambda _grid, _place: True, apart=True),
    Habit(0.035, lambda grid, place: not place & ~rim(grid)),
    Habit(0.005, lambda grid, place: place & rim(grid)),
    Habit(0.01, lambda grid, place: not place & rim(grid)),
    *(Habit(0.003, _in_half(half)) for half in range(4)),
    Habit(0.004, lambda _grid, place: place & place >> 1 or place.bit_count() == 1),
    Habit(0.004, lambda _grid, place: not place & place >> 1),
)


class Guess(NamedTuple):
    damaged: Floats  # [cell]: the chance that a ship already hit covers it
    unfound: Floats  # [place]: the chance that a ship not yet hit lies there


class _Group(NamedTuple):
    """The habits that share one spacing rule, and so one table of explanations."""

    rules: Rules
    liking: Floats
    per_layout: Floats  # [habit]: the prior chance of each layout that it allows
    reach: list[int]  # By habit: the cells that it ever uses.


def guess(view: View, atlas: Atlas, budget: Budget) -> Guess | None:
    """Average over the habits, each weighted by how well it predicts the shots (Bayes' rule)."""
    weights, beliefs = [], []
    for rules, liking, per_layout, reach in _groups(view.rules, atlas):
        # Most habits are soon ruled out by a hit on a cell that they never use.
        alive = np.flatnonzero([not view.hit & ~cells for cells in reach])
        belief = _belief(replace(view, rules=rules), atlas, liking[:, alive], budget)
        if belief is not None:
            weights.append(belief.layouts * per_layout[alive])
            beliefs.append(belief)
    if not any(weight.any() for weight in weights):
        return None
    weight = np.concatenate(weights)
    weight /= weight.sum()
    return Guess(
        weight @ np.concatenate([belief.placed for belief in beliefs]),
        weight @ np.concatenate([belief.unplaced for belief in beliefs]),
    )


def _belief(view: View, atlas: Atlas, liking: Floats, budget: Budget) -> Belief | None:
    table = explain(view, atlas, liking, MAX_ROWS, budget)
    return None if table is None else weigh(table, budget)


@lru_cache(maxsize=4)
def _groups(rules: Rules, atlas: Atlas) -> list[_Group]:
    groups = []
    for apart in (False, True):
        habits = [habit for habit in HABITS if habit.apart == apart]
        allowed = [
            [bool(habit.allows(atlas.grid, place)) for habit in habits] for place in atlas.places
        ]
        liking = np.array([*allowed, [True] * len(habits)], np.float32)
        spaced = replace(rules, no_touch=rules.no_touch or apart)
        # Its own budget: whether this was cached must not change the shot.
        prior = _belief(View(spaced), atlas, liking, Budget(SETUP_WORK))
        if prior is not None:
            shares = np.array([habit.share for habit in habits])
            per_layout = np.where(prior.layouts > 0, shares / np.maximum(prior.layouts, 1), 0)
            reach = [reduce(or_, compress(atlas.places, column), 0) for column in liking.T]
            groups.append(_Group(spaced, liking, per_layout, reach))
    return groups
