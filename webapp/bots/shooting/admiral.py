"""The strongest strategy. It scores each cell by what a hit there would be worth.

    score = NEXT_HIT × √(chance of a damaged ship)
            + the sum, over the sizes, of FIRST_HIT[size] × chance of an unhit ship of that size

The likeliest cell is not always the best, because the game lasts until the *last* ship is found. In
a salvo, each cell's score depends on the cells that are already chosen (`aimed`). docs/bots.md has
the measurements, and explains how to tune each constant.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from random import Random

import numpy as np

from webapp.bots.odds.arrays import Floats, best_cell, flags
from webapp.bots.odds.atlas import Atlas, atlas_for
from webapp.bots.odds.counting import rough_chances
from webapp.bots.opponents.inference import AveragedChances, average_over_habits
from webapp.bots.opponents.reputation import STRANGER, Reputation
from webapp.bots.shooting.cover import in_minimum_cover, on_best_lattice
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.view import View

# The value of a first hit, by ship size. Longer ships are worth 1, because they are usually found
# during the hunt for the short ships, which decides most games.
FIRST_HIT = {1: 6.0, 2: 4.7, 3: 2.7, 4: 1.35}
# The value of another hit on a damaged ship. It is low on purpose, so that the admiral finishes a
# ship with the shots whose misses also help to find other ships.
NEXT_HIT = 1.42
# A place is *quiet* if few others overlap it. Other shots will seldom test it, so it scores more.
QUIET_POWER = 0.2
QUIET_ROUNDS = 3
# Bonuses for the cells in a smallest set of shots that is sure to find the smallest ship.
COVER_BONUS = 1.35
LATTICE_BONUS = 1.09
# On a large board the hunt is long, so staying on one lattice matters most.
ROUGH_LATTICE_BONUS = 2.0
ROUGH_NEXT_HIT = 3.0
# In a salvo, a damaged ship can wait for the next volley, so only a likely hit is worth a shot. Its
# chance is raised to this power, instead of taking the square root.
SALVO_POWER = 2
# An explanation's weight is multiplied by this for each aimed cell that it leaves empty.
EMPTY_AIM_WEIGHT = 0.5
# The cost of scoring, in the budget's units.
SCORE_WORK = 400


def admiral(
    view: View, rng: Random, budget: Budget, reputation: Reputation = STRANGER
) -> Iterator[Cell]:
    """Fires at the best score. Uses rough scores if the board is too large or the budget runs out.

    Two shots are sure to find a two-cell ship on a five-cell board. The admiral starts with either:

    >>> from webapp.rules.ruleset import Ship
    >>> view = View(Rules(5, 1, (Ship("Destroyer", 2),)))
    >>> sorted({next(admiral(view, Random(seed), Budget())).col for seed in range(9)})
    [1, 3]
    """
    grid, atlas, chances, aimed = view.rules.grid, atlas_for(view.rules), None, 0
    if atlas:
        with suppress(BudgetSpentError):
            budget.spend(SCORE_WORK)
            chances = average_over_habits(view, atlas, budget, reputation)
    while targets := view.worth_firing & ~aimed:
        if atlas and chances:
            chase_scores = _chase_scores(view, chances, aimed)
            scores: Floats = chase_scores + _hunt_scores(view, atlas, chances, aimed)
        else:
            scores = _rough_scores(view, reputation, aimed)
        yield (cell := best_cell(grid, scores, targets, rng))
        aimed |= grid.bit(cell)


def _smallest_afloat(view: View) -> int:
    return min(view.rules.sizes[ship] for ship in view.afloat)


def _chase_scores(view: View, chances: AveragedChances, aimed: int) -> Floats:
    """Scores each cell for a hit on a damaged ship. A salvo follows one guess at how ships lie."""
    if not view.rules.salvo:
        return np.asarray(NEXT_HIT * np.sqrt(chances.damaged_by_cell))
    left_empty = (~chances.covered_cells[:, flags(view.rules.grid, aimed)]).sum(axis=1)
    weights = chances.row_weights * EMPTY_AIM_WEIGHT ** (left_empty - left_empty.min())
    given_aimed = weights @ chances.covered_cells / weights.sum()
    return np.asarray(NEXT_HIT * given_aimed**SALVO_POWER)


def _hunt_scores(view: View, atlas: Atlas, chances: AveragedChances, aimed: int) -> Floats:
    """Scores each cell for a first hit on a ship that no aimed cell will find."""
    unfound = (
        chances.unhit_by_place * atlas.places_within(~aimed) if aimed else chances.unhit_by_place
    )
    worth = np.array([FIRST_HIT.get(size, 1.0) for size in atlas.sizes])
    hunt_scores = _favouring_quiet_places(atlas, unfound) * worth[:, None]
    size = _smallest_afloat(view)
    smallest = hunt_scores[atlas.sizes.index(size)]  # A slice: the bonus changes hunt_scores.
    if size == 2:  # The exact smallest set of shots is quick to find only for this size.
        smallest[in_minimum_cover(atlas.grid, view.worth_firing & ~aimed)] *= COVER_BONUS
    else:
        smallest[on_best_lattice(atlas.grid, smallest > 0, size)] *= LATTICE_BONUS
    return np.asarray(hunt_scores.sum(axis=0))


def _favouring_quiet_places(atlas: Atlas, unhit_by_place: Floats) -> Floats:
    """Returns the chance of a first hit as [kind, cell], with more weight on quiet places."""
    by_kind = []
    for span in atlas.kind_spans:
        weights, cells = unhit_by_place[span].astype(np.float32), atlas.place_to_cells[span]
        if ships := weights.sum():
            for _ in range(QUIET_ROUNDS):
                overlapping_weight = cells @ (weights @ cells)
                weights *= (overlapping_weight + 1e-9) ** -QUIET_POWER
            weights *= ships / (weights.sum() + 1e-20)  # Each kind keeps its total.
        by_kind.append(weights @ cells)
    return np.array(by_kind)


def _rough_scores(view: View, reputation: Reputation, aimed: int) -> Floats:
    """Scores each cell from the rough chances. The hunt assumes that the aimed cells will miss."""
    damaged_by_cell, hunt_scores = rough_chances(view, FIRST_HIT)
    if aimed:
        hunt_scores = rough_chances(replace(view, missed=view.missed | aimed), FIRST_HIT)[1]
    lattice = on_best_lattice(view.rules.grid, hunt_scores > 0, _smallest_afloat(view))
    hunt_scores[lattice] *= ROUGH_LATTICE_BONUS
    hunt_scores *= _favourite_cell_bonus(view.rules, reputation)
    scores = ROUGH_NEXT_HIT * damaged_by_cell + hunt_scores
    return np.asarray(scores + _last_fleet_if_it_fits(view, reputation) * 2 * scores.max())


@lru_cache(maxsize=16)
def _favourite_cell_bonus(rules: Rules, reputation: Reputation) -> Floats | float:
    """Returns a factor for each cell: 1, or more if the opponent uses the cell unusually often."""
    fleets = reputation.fresh_fleets
    masks = [sum(map(rules.grid.place, fleet)) for fleet in fleets]
    times = sum(flags(rules.grid, mask).astype(float) for mask in masks)
    by_chance = len(fleets) * sum(rules.sizes) / (rules.width * rules.height)
    return np.asarray(np.maximum(1, (times - 1) / (by_chance + sqrt(by_chance) + 1)))


def _last_fleet_if_it_fits(view: View, reputation: Reputation) -> Floats | float:
    """Marks the opponent's last fleet while it fits the shots. This wastes at most one shot."""
    if not reputation.fleets:
        return 0
    grid, fleet = view.rules.grid, reputation.fleets[-1]
    mask = sum(map(grid.place, fleet))
    return 0 if mask & view.missed or view.hit & ~mask else flags(grid, mask).astype(float)
