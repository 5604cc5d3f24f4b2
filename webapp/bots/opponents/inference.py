"""Which habits the shots so far point to, and where the ships lie in that light.

By Bayes' rule, a habit's chance is in proportion to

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
from webapp.bots.opponents.learning import expected_of
from webapp.bots.opponents.reputation import STRANGER, Reputation
from webapp.rules.grid import mask_of
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget
from webapp.rules.view import View

# Past this many explanations, keep a sample.
MAX_ROWS = 150
# Beside the likeliest habit of its group.
NEGLIGIBLE = 0.01
OPPONENTS_KEPT = 128  # About 50 KB each.


class AveragedChances(NamedTuple):
    damaged_by_cell: Floats  # The chance that a ship already hit covers it.
    unhit_by_place: Floats  # The chance that a ship not yet hit lies there.
    # The explanations behind the first, for weighing one cell given another.
    row_weights: Floats  # [row]
    covered_cells: Flags  # [row, cell]


class _Group(NamedTuple):
    """The habits that share one spacing rule, and so one table of explanations."""

    rules: Rules
    place_weights: Floats  # [place, habit]
    share_per_layout: Floats  # [habit]: its share, over all of its layouts
    usable_cells: list[int]  # By habit: the mask of the cells that it ever uses.


def average_over_habits(
    view: View, atlas: Atlas, budget: Budget, reputation: Reputation = STRANGER
) -> AveragedChances | None:
    """Each habit's chances, weighted by how well it predicts the shots. None if none does.

    Uniform hiding would make each of these six places as likely, but people favour the rim:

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
        if reputation.fleets:  # With the learnt habits, there are too many to count in full.
            table, share_per_layout = _the_likelier(table, share_per_layout)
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


def _the_likelier(table: Explanations, share_per_layout: Floats) -> tuple[Explanations, Floats]:
    rough = as_if_independent(table)[1].sum(axis=1) * share_per_layout
    kept = rough >= NEGLIGIBLE * rough.max()
    places, rows = table.place_weights[:, kept], table.row_weights[:, kept]
    return replace(table, place_weights=places, row_weights=rows), share_per_layout[kept]


@lru_cache(maxsize=OPPONENTS_KEPT)
def _groups(rules: Rules, reputation: Reputation) -> list[_Group]:
    atlas = atlas_of(rules)
    prior, groups = expected_of(rules, atlas, reputation), []
    for apart in (False, True):
        weights, _, layouts, shares = prior.only(prior.apart == apart)
        per_layout = np.where(layouts > 0, shares / np.maximum(layouts, 1), 0)
        used = (weights.T > 0) @ atlas.place_to_cells > 0
        usable = [mask_of(np.flatnonzero(cells).tolist()) for cells in used]
        groups.append(_Group(spaced(rules, apart), weights, per_layout, usable))
    return groups
