"""The chance of a hit in each cell, if every layout that fits the view is equally likely."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from webapp.bots.arrays import Floats, flags
from webapp.bots.atlas import atlas_for
from webapp.bots.belief import weigh
from webapp.bots.counting import estimate
from webapp.bots.explanations import explain, place_the_rest
from webapp.rules.budget import Budget, BudgetSpentError
from webapp.rules.view import View

# The size of the table of explanations, in rows times places: a few milliseconds' work.
TABLE_ENTRIES = 1_500_000
# Only a proof may say 0 or 1; an estimate stays this far from both.
DOUBT = 1e-4


class Method(StrEnum):
    EXACT = "exact"  # Every layout was counted.
    CLOSE = "close"  # The hits were explained in full, and the other ships estimated.
    ROUGH = "rough"  # The board was too large, or the budget too small, for either.


class Chances(NamedTuple):
    cells: Floats  # [row, col]; 0 where a shot was already fired
    method: Method
    layouts: float | None  # How many layouts fit the view, unless the method is rough.


def hit_chances(view: View, budget: Budget, table_entries: int = TABLE_ENTRIES) -> Chances:
    try:
        return _by_explaining(view, budget, table_entries) or _by_counting(view)
    except BudgetSpentError:
        return _by_counting(view)


def _by_explaining(view: View, budget: Budget, table_entries: int) -> Chances | None:
    atlas = atlas_for(view.rules)
    if atlas is None:
        return None
    max_rows = table_entries // (atlas.nowhere + 1)
    table = explain(view, atlas, np.ones((atlas.nowhere + 1, 1), np.float32), max_rows, budget)
    if table is None or not len(table := place_the_rest(table, max_rows, budget)):
        return None
    belief = weigh(table, budget)
    if not belief.possible.any():
        return None
    chance = (belief.placed[0] + belief.unplaced[0] @ atlas.cells).astype(float)
    exact = table.complete and table.left.sum(axis=1).max() <= 1
    if table.complete:
        impossible = chance == 0
        certain = table.covered[belief.possible].all(axis=0)
        certain |= exact & (chance > 1 - 1e-6)
    else:
        impossible = _rough_chance(view) == 0
        certain = np.zeros_like(impossible)
    margin = 1e-9 if exact else DOUBT
    chance = np.where(certain, 1, np.where(impossible, 0, chance.clip(margin, 1 - margin)))
    method = Method.EXACT if exact else Method.CLOSE
    return Chances(_on_board(view, chance), method, float(belief.layouts[0]))


def _rough_chance(view: View) -> Floats:
    damaged, unfound = estimate(view)
    damaged = np.minimum(damaged, 1)
    return np.asarray(damaged + (1 - damaged) * unfound)


def _by_counting(view: View) -> Chances:
    chance = _rough_chance(view)
    chance = np.where(chance == 0, 0, chance.clip(DOUBT, 1 - DOUBT))
    return Chances(_on_board(view, chance), Method.ROUGH, None)


def _on_board(view: View, chance: Floats) -> Floats:
    grid = view.rules.grid
    return (chance * flags(grid, view.worth_firing)).reshape(grid.height, grid.stride)[:, :-1]
