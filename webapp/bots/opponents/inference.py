"""Infers the opponent's habit from this game's shots, and from that, where the ships may lie.

By Bayes' rule, a habit's chance is proportional to

    its share × (its layouts that fit the view) / (all of its layouts)
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from webapp.bots.odds.arrays import Flags, Floats
from webapp.bots.odds.atlas import Atlas, atlas_of
from webapp.bots.odds.explanations import Explanations, explain
from webapp.bots.odds.layout_counts import as_if_independent, count_layouts
from webapp.bots.opponents.habits import spaced
from webapp.bots.opponents.learning import prior_for
from webapp.bots.opponents.reputation import STRANGER, Reputation
from webapp.rules.grid import mask_of
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.view import View

# If there are more explanations than this, only a sample is kept.
MAX_ROWS = 150
# A habit is dropped if its chance is below this fraction of the best chance in its group.
NEGLIGIBLE = 0.01


class AveragedChances(NamedTuple):
    damaged_by_cell: Floats  # The chance that a damaged ship covers the cell.
    unhit_by_place: Floats  # The chance that an unhit ship lies at the place.
    # The explanations behind `damaged_by_cell`. A salvo needs them for conditional chances.
    row_weights: Floats  # [row]
    covered_cells: Flags  # [row, cell]


class _Group(NamedTuple):
    """The habits that have the same no-touch rule, and so can share one table of explanations."""

    rules: Rules
    place_weights: Floats  # [place, habit]
    share_per_layout: Floats  # [habit]: its share, divided by the number of its layouts
    usable_cells: list[int]  # For each habit, the mask of the cells that it can use.


def average_over_habits(
    view: View, atlas: Atlas, budget: Budget, reputation: Reputation = STRANGER
) -> AveragedChances | None:
    """Averages the habits' chances, weighted by how well each habit predicts the shots.

    Returns None if no habit fits. Here people favour the rim, so the six places are not equal:

    >>> from webapp.rules.ruleset import Ship
    >>> view, atlas = View(Rules(3, 3, (Ship("Cruiser", 3),))), Atlas(3, 3, (3,))
    >>> chances = average_over_habits(view, atlas, Budget())
    >>> chances.unhit_by_place[: atlas.nowhere].round(2).tolist()
    [0.17, 0.16, 0.17, 0.17, 0.16, 0.17]
    """
    evidence, counts, tables = [], [], []
    for group in _groups(view.rules, reputation):
        # Most habits are soon ruled out by a hit on a cell that they never use.
        possible = np.flatnonzero([not view.hit & ~cells for cells in group.usable_cells])
        spaced_view = replace(view, rules=group.rules)
        table = explain(spaced_view, atlas, group.place_weights[:, possible], MAX_ROWS, budget)
        if table is None:
            continue
        share_per_layout = group.share_per_layout[possible]
        if reputation.fleets:  # With learnt habits, counting all of them would be too slow.
            table, share_per_layout = _likely_habits(table, share_per_layout)
        counts.append(count_layouts(table, budget))
        tables.append(table)
        evidence.append(counts[-1].layouts * share_per_layout)
    if not any(by_habit.any() for by_habit in evidence):
        return None
    habit_chances = np.concatenate(evidence)
    habit_chances /= habit_chances.sum()
    # These tables place exactly the ships that were hit.
    return AveragedChances(
        habit_chances @ np.concatenate([counted.placed_by_cell for counted in counts]),
        habit_chances @ np.concatenate([counted.unplaced_by_place for counted in counts]),
        np.concatenate(
            [each @ counted.by_row for each, counted in zip(evidence, counts, strict=True)]
        ),
        np.concatenate([table.covered_cells for table in tables]),
    )


def _likely_habits(table: Explanations, share_per_layout: Floats) -> tuple[Explanations, Floats]:
    rough = as_if_independent(table)[1].sum(axis=1) * share_per_layout
    kept = rough >= NEGLIGIBLE * rough.max()
    places, rows = table.place_weights[:, kept], table.row_weights[:, kept]
    return replace(table, place_weights=places, row_weights=rows), share_per_layout[kept]


@lru_cache(maxsize=128)  # Each opponent takes about 50 KB.
def _groups(rules: Rules, reputation: Reputation) -> list[_Group]:
    atlas = atlas_of(rules)
    prior, groups = prior_for(rules, atlas, reputation), []
    for apart in (False, True):
        weights, _, layouts, shares = prior.only(prior.apart == apart)
        per_layout = np.where(layouts > 0, shares / np.maximum(layouts, 1), 0)
        used = (weights.T > 0) @ atlas.place_to_cells > 0
        usable = [mask_of(np.flatnonzero(cells).tolist()) for cells in used]
        groups.append(_Group(spaced(rules, apart), weights, per_layout, usable))
    return groups
