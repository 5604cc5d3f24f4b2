"""The strategies that a person could follow by hand."""

from collections.abc import Iterator
from random import Random

from webapp.bots.odds.arrays import best_first, shuffled
from webapp.bots.odds.counting import opening_counts, placement_counts
from webapp.rules.cells import Cell
from webapp.rules.search.budget import Budget
from webapp.rules.search.deduction import wreckage
from webapp.rules.view import View


def sweep(view: View, _rng: Random, _budget: Budget) -> Iterator[Cell]:
    """Fires at each cell in reading order."""
    return iter(view.rules.grid.cells(view.worth_firing))


def at_random(view: View, rng: Random, _budget: Budget) -> Iterator[Cell]:
    """Fires at random among the cells that are worth a shot."""
    return shuffled(view.rules.grid, view.worth_firing, rng)


def hunt(view: View, rng: Random, _budget: Budget) -> Iterator[Cell]:
    """Fires at random until a hit, then extends a line of hits or tries the neighbours of a hit.

    If a line ends and no ship sinks, the line crosses several ships, so its neighbours come next.

    >>> from webapp.rules.ruleset import CLASSIC
    >>> from webapp.rules.shots import Outcome, Shot
    >>> view = View(CLASSIC).after(Shot(Cell(0, 0), Outcome.HIT), Shot(Cell(0, 1), Outcome.HIT))
    >>> next(hunt(view, Random(0), Budget()))
    Cell(row=0, col=2)
    """
    grid, targets = view.rules.grid, view.worth_firing
    open_hits = view.hit & ~wreckage(view)
    for cells in (grid.in_line_with(open_hits), grid.beside(open_hits), targets):
        yield from shuffled(grid, cells & targets, rng)
        targets &= ~cells


def density(view: View, rng: Random, _budget: Budget) -> Iterator[Cell]:
    """Fires at the cell that the most possible places cover."""
    return best_first(view.rules.grid, placement_counts(view), view.worth_firing, rng)


def cold(view: View, rng: Random, _budget: Budget) -> Iterator[Cell]:
    """Works like `density`, but prefers the cells that `density` tries last, where fleets hide."""
    scores = placement_counts(view) / opening_counts(view.rules) ** 2
    return best_first(view.rules.grid, scores, view.worth_firing, rng)
