"""The chance of a hit in each cell, if every layout that fits the view is equally likely."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import accumulate
from operator import or_
from typing import NamedTuple

import numpy as np

from webapp.bots.odds.arrays import Flags, Floats, flags
from webapp.bots.odds.atlas import atlas_for
from webapp.bots.odds.counting import rough_chances
from webapp.bots.odds.explanations import Explanations, explain, place_the_rest, uniform_weights
from webapp.bots.odds.layout_counts import count_layouts
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.search.deduction import wreckage
from webapp.rules.view import View

# The limit on the table of explanations, in rows times places. This takes a few milliseconds.
TABLE_ENTRIES = 1_500_000
# A sample serves a later position only while the misses leave more than this share of its rows.
LEAST_KEPT = 0.5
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
    return chances_along(view, [], budget, table_entries)[0]


def chances_along(
    view: View, misses: Sequence[int], budget: Budget, table_entries: int
) -> list[HitChances]:
    """Returns the chances now, and after as many of the next turns as one table can serve.

    Each mask in `misses` is a turn with no hit. A miss only rules places out, as a habit could. So
    the positions share one table, and are counted together as if each were a habit.
    """
    with suppress(BudgetSpentError):
        if explained := _by_explaining(view, misses, budget, table_entries):
            return explained
    chance = _rough_hit_chance(view)
    chance = np.where(chance == 0, 0, chance.clip(ESTIMATE_MARGIN, 1 - ESTIMATE_MARGIN))
    return [HitChances(_on_board(view, chance), Method.ROUGH, None)]


def _by_explaining(
    view: View, misses: Sequence[int], budget: Budget, table_entries: int
) -> list[HitChances]:
    atlas = atlas_for(view.rules)
    if atlas is None:
        return []
    max_rows = table_entries // (atlas.nowhere + 1)
    table = explain(view, atlas, uniform_weights(atlas), max_rows, budget)
    if table is None or not len(table := place_the_rest(table, max_rows, budget)):
        return []
    table = table.after_each(list(accumulate(misses, or_, initial=0)))
    layouts, placed_by_cell, unplaced_by_place, by_row = count_layouts(table, budget)
    # From here on, the first index of each array is the position.
    chance = (placed_by_cell + unplaced_by_place @ atlas.place_to_cells).astype(float)
    is_live = by_row > 0
    exact = table.complete & ((table.row_weights.T > 0) @ (table.unplaced.sum(axis=1) > 1) == 0)
    impossible = chance == 0
    if table.complete:
        certain = is_live.astype(np.float32) @ (~table.covered_cells).astype(np.float32) == 0
        certain |= exact[:, None] & (chance > 1 - 1e-6)
    else:  # A sample proves nothing, because it may have dropped the only row that differs.
        impossible &= _has_no_room(view, table)
        certain = np.zeros_like(impossible)
    margin = np.where(exact, 1e-9, ESTIMATE_MARGIN)[:, None]
    chance = np.where(certain, 1, np.where(impossible, 0, chance.clip(margin, 1 - margin)))
    rows = is_live.sum(axis=1)
    served = np.count_nonzero(rows > (0 if table.complete else LEAST_KEPT * rows[0]))
    return [
        HitChances(cells, Method.EXACT if is_exact else Method.CLOSE, float(count))
        for cells, is_exact, count in zip(
            _on_board(view, chance[:served]), exact, layouts, strict=False
        )
    ]


def _has_no_room(view: View, table: Explanations) -> Flags:
    """Checks, for each position and cell, if the misses and the wrecks leave no place there."""
    rules, atlas = view.rules, table.atlas
    afloat = {rules.sizes[ship] for ship in view.afloat}
    is_afloat = np.array([size in afloat for size in atlas.sizes])[atlas.kind_of]
    is_open = atlas.places_within(~view.missed & ~rules.claim(wreckage(view))) & is_afloat
    return np.asarray((table.place_weights.T * is_open) @ atlas.place_to_cells == 0)


def _rough_hit_chance(view: View) -> Floats:
    damaged_by_cell, unhit_by_cell = rough_chances(view)
    damaged_by_cell = np.minimum(damaged_by_cell, 1)
    return np.asarray(damaged_by_cell + (1 - damaged_by_cell) * unhit_by_cell)


def _on_board(view: View, chance: Floats) -> Floats:
    """Reshapes an array by cell into the board's rows and columns, without the spare bits."""
    grid = view.rules.grid
    chance = chance * flags(grid, view.worth_firing)
    return chance.reshape(*chance.shape[:-1], grid.height, grid.stride)[..., :-1]
