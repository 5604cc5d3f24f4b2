"""The strategies that a person could follow by hand."""

from random import Random

from webapp.bots.arrays import any_cell, best_cell, flags
from webapp.bots.counting import opening_counts, placement_counts
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell
from webapp.rules.deduction import wreckage
from webapp.rules.grid import lowest
from webapp.rules.view import View


def sweep(view: View, _rng: Random, _budget: Budget) -> Cell:
    """Cell by cell, in reading order."""
    return view.rules.grid.cell(lowest(view.worth_firing))


def at_random(view: View, rng: Random, _budget: Budget) -> Cell:
    """Anywhere that is worth a shot."""
    grid = view.rules.grid
    return any_cell(grid, flags(grid, view.worth_firing), rng)


def hunt(view: View, rng: Random, _budget: Budget) -> Cell:
    """Fire at random until a hit, then extend a line of hits or try its neighbours.

    A line that ends without a sinking crosses several ships, so its neighbours come next.

    >>> from webapp.rules.ruleset import CLASSIC
    >>> from webapp.rules.shots import Outcome, Shot
    >>> view = View(CLASSIC).after(Shot(Cell(0, 0), Outcome.HIT), Shot(Cell(0, 1), Outcome.HIT))
    >>> hunt(view, Random(0), Budget())
    Cell(row=0, col=2)
    """
    grid, targets = view.rules.grid, view.worth_firing
    open_hits = view.hit & ~wreckage(view)
    line_ends = grid.in_line_with(open_hits) & targets
    choices = line_ends or grid.beside(open_hits) & targets or targets
    return any_cell(grid, flags(grid, choices), rng)


def density(view: View, rng: Random, _budget: Budget) -> Cell:
    """Where the most places fit."""
    return best_cell(view.rules.grid, placement_counts(view), view.worth_firing, rng)


def cold(view: View, rng: Random, _budget: Budget) -> Cell:
    """As `density`, but favouring the cells that it tries last, to catch a fleet hidden from it."""
    scores = placement_counts(view) / opening_counts(view.rules) ** 2
    return best_cell(view.rules.grid, scores, view.worth_firing, rng)
