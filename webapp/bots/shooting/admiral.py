"""The strongest strategy: it scores each cell by what a hit there would be worth.

    score = NEXT_HIT × √(chance of a damaged ship)
            + the sum, over the sizes, of FIRST_HIT[size] × chance of an unhit ship of that size

The likeliest cell is not always the best, because the game lasts until the *last* ship is found.
In a salvo, each cell is scored given those that are already aimed at.
docs/bots.md has the measurements, and how to derive each constant again.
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
from webapp.bots.opponents.reputation import STRANGER, Reputation, occupied
from webapp.bots.shooting.cover import in_minimum_cover, on_best_lattice
from webapp.rules.cells import Cell
from webapp.rules.ruleset import Rules
from webapp.rules.search.budget import Budget, BudgetSpentError
from webapp.rules.view import View

# What a first hit is worth, by the ship's size; 1 for any longer. Long ships turn up anyway
# during the hunt for short ones, which decides most games.
FIRST_HIT = {1: 6.0, 2: 4.7, 3: 2.7, 4: 1.35}
# A further hit on a damaged ship is worth this times the root of its chance. That is low on
# purpose: of the ways to finish a ship, it then picks those whose misses also serve the hunt.
NEXT_HIT = 1.42
# A place that many others overlap will be tried in passing, so a quiet one counts for more.
QUIET_POWER = 0.2
QUIET_ROUNDS = 3
# For cells in a smallest set of shots that must find the smallest ship.
COVER_BONUS = 1.35
LATTICE_BONUS = 1.09
# On a large board the hunt is long, and keeping to one lattice matters more than anything.
ROUGH_LATTICE_BONUS = 2.0
ROUGH_NEXT_HIT = 3.0
# In a salvo, a damaged ship can wait for the next volley while the other shots hunt, so only a
# likely hit is worth chasing: its chance is raised to this power, in place of the root.
SALVO_POWER = 2
# An explanation of the hits counts this much for each aimed cell that it leaves empty.
RIVAL = 0.5
# What scoring costs, in the budget's units.
SCORE_WORK = 400


def admiral(
    view: View, rng: Random, budget: Budget, reputation: Reputation = STRANGER
) -> Iterator[Cell]:
    """Fire at the best score, or by rough scores if the board or the budget allows no better.

    Two shots are sure to find a ship of two cells on a board of five, and it opens with one:

    >>> from webapp.rules.ruleset import Rules, Ship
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
            scores = _scores(view, atlas, chances, aimed)
        else:
            scores = _rough_scores(view, reputation, aimed)
        yield (cell := best_cell(grid, scores, targets, rng))
        aimed |= grid.bit(cell)


def _smallest_afloat(view: View) -> int:
    return min(view.rules.sizes[ship] for ship in view.afloat)


def _scores(view: View, atlas: Atlas, chances: AveragedChances, aimed: int) -> Floats:
    """[cell]"""
    return _chase_scores(view, chances, aimed) + _hunt_scores(view, atlas, chances, aimed)


def _chase_scores(view: View, chances: AveragedChances, aimed: int) -> Floats:
    """[cell]: for a further hit. A salvo keeps to one guess at how each damaged ship lies."""
    if not view.rules.salvo:
        return np.asarray(NEXT_HIT * np.sqrt(chances.damaged_by_cell))
    left_empty = (~chances.covered_cells[:, flags(view.rules.grid, aimed)]).sum(axis=1)
    weights = chances.row_weights * RIVAL ** (left_empty - left_empty.min())
    given_aimed = weights @ chances.covered_cells / weights.sum()
    return np.asarray(NEXT_HIT * given_aimed**SALVO_POWER)


def _hunt_scores(view: View, atlas: Atlas, chances: AveragedChances, aimed: int) -> Floats:
    """[cell]: for a first hit, on a ship that no aimed cell will find."""
    unfound = (
        chances.unhit_by_place * atlas.places_within(~aimed) if aimed else chances.unhit_by_place
    )
    worth = np.array([FIRST_HIT.get(size, 1.0) for size in atlas.sizes])
    hunt_scores = _favouring_quiet_places(atlas, unfound) * worth[:, None]
    size = _smallest_afloat(view)
    smallest = hunt_scores[atlas.sizes.index(size)]  # Not a copy: the bonus lands in hunt_scores.
    if size == 2:  # Only for this size is the smallest set of shots quick to find exactly.
        smallest[in_minimum_cover(atlas.grid, view.worth_firing & ~aimed)] *= COVER_BONUS
    else:
        smallest[on_best_lattice(atlas.grid, smallest > 0, size)] *= LATTICE_BONUS
    return np.asarray(hunt_scores.sum(axis=0))


def _favouring_quiet_places(atlas: Atlas, unhit_by_place: Floats) -> Floats:
    """[kind, cell]: the chance of a first hit, with each kind's places reweighted."""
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
    """[cell]. It hunts as if the aimed cells will miss."""
    damaged_by_cell, hunt_scores = rough_chances(view, FIRST_HIT)
    if aimed:
        hunt_scores = rough_chances(replace(view, missed=view.missed | aimed), FIRST_HIT)[1]
    lattice = on_best_lattice(view.rules.grid, hunt_scores > 0, _smallest_afloat(view))
    hunt_scores[lattice] *= ROUGH_LATTICE_BONUS
    scores = ROUGH_NEXT_HIT * damaged_by_cell + hunt_scores * _favouritism(view.rules, reputation)
    return np.asarray(scores + _if_repeated(view, reputation) * 2 * scores.max())


@lru_cache(maxsize=16)
def _favouritism(rules: Rules, reputation: Reputation) -> Floats | float:
    """[cell]: 1, or more where ships have lain more often than chance would explain."""
    fleets = reputation.fresh_fleets
    times = sum(occupied(rules.grid, fleet) for fleet in fleets)
    by_chance = len(fleets) * sum(rules.sizes) / (rules.width * rules.height)
    return np.asarray(np.maximum(1, (times - 1) / (by_chance + sqrt(by_chance) + 1)))


def _if_repeated(view: View, reputation: Reputation) -> Floats | float:
    """[cell]: 1 under their last fleet, while it fits the shots. That wastes one shot at most."""
    if not reputation.fleets:
        return 0
    grid, fleet = view.rules.grid, reputation.fleets[-1]
    mask = sum(map(grid.place, fleet))
    return 0 if mask & view.missed or view.hit & ~mask else occupied(grid, fleet)
