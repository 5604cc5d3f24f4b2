"""The strongest strategy. docs/bots.md explains the method and has the measurements."""

from random import Random

import numpy as np

from webapp.bots.arrays import Floats, best_cell
from webapp.bots.atlas import Atlas, atlas_for
from webapp.bots.counting import estimate
from webapp.bots.cover import in_minimum_cover, on_best_lattice
from webapp.bots.habits import Guess, guess
from webapp.rules.budget import Budget, BudgetSpentError
from webapp.rules.cells import Cell
from webapp.rules.view import View

# What a first hit is worth, by the ship's size; 1 for any longer. Long ships turn up anyway
# during the hunt for short ones, which decides most games.
FIRST_HIT = {1: 6.0, 2: 4.7, 3: 2.7, 4: 1.35}
# A further hit on a damaged ship is worth this times the root of its chance. That is low on
# purpose: of the ways to finish a ship, it then picks those whose misses also serve the hunt.
NEXT_HIT = 1.42
# A place in busy cells will be tried in passing, so one in quiet cells counts for more.
QUIET_POWER = 0.2
QUIET_ROUNDS = 3
# For cells in a smallest set of shots that must find the smallest ship.
COVER_BONUS = 1.35
LATTICE_BONUS = 1.09
# On a large board the hunt is long, and keeping to one lattice matters more than anything.
ROUGH_LATTICE_BONUS = 2.0
ROUGH_NEXT_HIT = 3.0
SCORE_WORK = 400


def admiral(view: View, rng: Random, budget: Budget) -> Cell:
    scores = None
    if atlas := atlas_for(view.rules):
        try:
            budget.spend(SCORE_WORK)
            if believed := guess(view, atlas, budget):
                scores = _scores(view, atlas, believed)
        except BudgetSpentError:
            pass
    if scores is None:
        scores = _rough_scores(view)
    return best_cell(view.rules.grid, scores, view.worth_firing, rng)


def _smallest_afloat(view: View) -> int:
    return min(view.rules.sizes[ship] for ship in view.afloat)


def _scores(view: View, atlas: Atlas, believed: Guess) -> Floats:
    worth = np.array([FIRST_HIT.get(size, 1.0) for size in atlas.sizes])
    hunting = _favouring_quiet_places(atlas, believed.unfound) * worth[:, None]
    size = _smallest_afloat(view)
    kind = atlas.sizes.index(size)
    if size == 2:
        hunting[kind, in_minimum_cover(atlas.grid, view.worth_firing)] *= COVER_BONUS
    else:
        hunting[kind, on_best_lattice(atlas.grid, hunting[kind] > 0, size)] *= LATTICE_BONUS
    return np.asarray(NEXT_HIT * np.sqrt(believed.damaged) + hunting.sum(axis=0))


def _favouring_quiet_places(atlas: Atlas, chances: Floats) -> Floats:
    """[kind, cell]: the chance of a first hit, with each kind's places reweighted."""
    places = np.ascontiguousarray(atlas.is_kind.T) * chances.astype(np.float32)
    ships = places.sum(axis=1, keepdims=True)
    for _ in range(QUIET_ROUNDS):
        bustle = places @ atlas.cells @ atlas.places_on
        places *= (bustle + 1e-9) ** -QUIET_POWER
    places *= ships / (places.sum(axis=1, keepdims=True) + 1e-20)
    return np.asarray(places @ atlas.cells)


def _rough_scores(view: View) -> Floats:
    damaged, hunting = estimate(view, FIRST_HIT)
    hunting[on_best_lattice(view.rules.grid, hunting > 0, _smallest_afloat(view))] *= (
        ROUGH_LATTICE_BONUS
    )
    return np.asarray(ROUGH_NEXT_HIT * damaged + hunting)
