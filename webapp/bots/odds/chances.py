"""The chance of a hit in each cell, if every layout that fits the view is equally likely."""

from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from webapp.bots.odds.arrays import Floats, flags
from webapp.bots.odds.atlas import atlas_for
from webapp.bots.odds.counting import rough_chances
from webapp.bots.odds.explanations import explain, place_the_rest, uniform_weights
from webapp.bots.odds.layout_counts import count_layouts
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.view import View

# The limit on the table of explanations, in rows times places. This takes a few milliseconds.
TABLE_ENTRIES = 1_500_000
# An estimate stays this far from 0 and 1, so that those two values always mean a proof.
ESTIMATE_MARGIN = 1e-4


class Method(StrEnum):
    EXACT = "exact"  # Every layout was counted.
    CLOSE = "close"  # The explanations were listed or sampled. Unhit ships were estimated.
    ROUGH = "rough"  # The board was too large, or the budget too small, for the other methods.


class HitChances(NamedTuple):
    cells: Floats  # Indexed by row and column. A cell that was already fired at has 0.
    method: Method
    layouts: float | None  # How many layouts fit the view, unless the method is rough.


def hit_chances(view: View, budget: Budget, table_entries: int = TABLE_ENTRIES) -> HitChances:
    """Computes the chances by the best method that the board's size and the budget allow.

    >>> from webapp.rules.ruleset import CLASSIC, QUICK
    >>> opening = hit_chances(View(CLASSIC), Budget())
    >>> print(opening.method, opening.cells[0, 0].round(2), opening.cells[4, 4].round(2))
    close 0.08 0.21
    >>> print(hit_chances(View(QUICK), Budget()).method, hit_chances(View(QUICK), Budget(0)).method)
    exact rough
    """
    with suppress(BudgetSpentError):
        if explained := _by_explaining(view, budget, table_entries):
            return explained
    chance = _rough_hit_chance(view)
    chance = np.where(chance == 0, 0, chance.clip(ESTIMATE_MARGIN, 1 - ESTIMATE_MARGIN))
    return HitChances(_on_board(view, chance), Method.ROUGH, None)


def _by_explaining(view: View, budget: Budget, table_entries: int) -> HitChances | None:
    atlas = atlas_for(view.rules)
    if atlas is None:
        return None
    max_rows = table_entries // (atlas.nowhere + 1)
    table = explain(view, atlas, uniform_weights(atlas), max_rows, budget)
    if table is None or not len(table := place_the_rest(table, max_rows, budget)):
        return None
    counted = count_layouts(table, budget)
    if not counted.by_row.any():
        return None
    # Uniform hiding is the only habit here.
    (layouts,), (placed_by_cell,), (unplaced_by_place,), (by_row,) = counted
    chance = (placed_by_cell + unplaced_by_place @ atlas.place_to_cells).astype(float)
    exact = table.complete and table.unplaced.sum(axis=1).max() <= 1
    if table.complete:
        impossible = chance == 0
        certain = table.covered_cells[by_row > 0].all(axis=0)
        certain |= exact & (chance > 1 - 1e-6)
    else:  # A sample proves nothing, because it may have dropped the only row that differs.
        impossible = _rough_hit_chance(view) == 0
        certain = np.zeros_like(impossible)
    margin = 1e-9 if exact else ESTIMATE_MARGIN
    chance = np.where(certain, 1, np.where(impossible, 0, chance.clip(margin, 1 - margin)))
    method = Method.EXACT if exact else Method.CLOSE
    return HitChances(_on_board(view, chance), method, float(layouts))


def _rough_hit_chance(view: View) -> Floats:
    damaged_by_cell, unhit_by_cell = rough_chances(view)
    damaged_by_cell = np.minimum(damaged_by_cell, 1)
    return np.asarray(damaged_by_cell + (1 - damaged_by_cell) * unhit_by_cell)


def _on_board(view: View, chance: Floats) -> Floats:
    """Reshapes an array by cell into the board's rows and columns, without the spare bits."""
    grid = view.rules.grid
    return (chance * flags(grid, view.worth_firing)).reshape(grid.height, grid.stride)[:, :-1]
