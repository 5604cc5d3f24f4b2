"""The strategies that a person could follow by hand."""

from random import Random

from webapp.bots.arrays import any_cell, best_cell, flags
from webapp.bots.counting import placement_counts
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell
from webapp.rules.deduction import wreckage
from webapp.rules.grid import lowest
from webapp.rules.view import View


def sweep(view: View, _rng: Random, _budget: Budget) -> Cell:
    return view.rules.grid.cell(lowest(view.worth_firing))


def at_random(view: View, rng: Random, _budget: Budget) -> Cell:
    grid = view.rules.grid
    return any_cell(grid, flags(grid, view.worth_firing), rng)


def hunt(view: View, rng: Random, _budget: Budget) -> Cell:
    """Fire at random until a hit, then extend a line of hits or try its neighbours.

    A line that ends without a sinking crosses several ships, so its neighbours come next.
    """
    grid, open_cells = view.rules.grid, view.worth_firing
    live = view.hit & ~wreckage(view)
    line_ends = 0
    for step in (1, grid.stride):
        line_ends |= (live & live << step) << step | (live & live >> step) >> step
    choices = line_ends & open_cells or grid.beside(live) & open_cells or open_cells
    return any_cell(grid, flags(grid, choices), rng)


def density(view: View, rng: Random, _budget: Budget) -> Cell:
    return best_cell(view.rules.grid, placement_counts(view), view.worth_firing, rng)
