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

# What a first hit is worth, by the ship's size. Long ships turn up anyway during the hunt
# for short ones, which decides most games.
FIRST_HIT = {1: 6.0, 2: 4.3, 3: 1.6}
# What a further hit on a damaged ship is worth.
NEXT_HIT = 3.0
# A place in busy cells will be tried in passing, so one in quiet cells counts for more.
QUIET_POWER = 0.5
COVER_BONUS = 1.22
LATTICE_BONUS = 1.1
# Without an atlas there is no cover to steer by, and the lattice must do its work too.
LARGE_BOARD_LATTICE_BONUS = 2.0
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
    worth = np.array([FIRST_HIT.get(size, 1.0) for size in atlas.sizes], np.float32)
    wanted = believed.unfound.astype(np.float32) * worth[atlas.kind]
    bustle = atlas.cells @ (wanted @ atlas.cells)
    quiet = wanted * (bustle + 1e-9) ** -QUIET_POWER
    quiet *= (wanted @ atlas.is_kind / (quiet @ atlas.is_kind + 1e-20))[atlas.kind]

    size = _smallest_afloat(view)
    kind = atlas.of_kind[atlas.sizes.index(size)]
    smallest = quiet[kind] @ atlas.cells[kind]
    bonus = np.where(on_best_lattice(atlas.grid, smallest > 0, size), LATTICE_BONUS, 1)
    if size == 2:
        dominoes = [atlas.places[kind.start + n] for n in np.flatnonzero(quiet[kind]).tolist()]
        bonus *= np.where(in_minimum_cover(atlas.grid, dominoes), COVER_BONUS, 1)
    return np.asarray(NEXT_HIT * believed.damaged + quiet @ atlas.cells + smallest * (bonus - 1))


def _rough_scores(view: View) -> Floats:
    damaged, unfound = estimate(view)
    size = _smallest_afloat(view)
    lattice = on_best_lattice(view.rules.grid, unfound[size] > 0, size)
    hunting = sum(FIRST_HIT.get(size, 1.0) * chance for size, chance in unfound.items())
    return NEXT_HIT * damaged + hunting * np.where(lattice, LARGE_BOARD_LATTICE_BONUS, 1)
