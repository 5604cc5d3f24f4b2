"""The strategies by name. Each is a function of a view, a random generator and a budget.

A strategy yields the cells that are worth a shot, in the order in which it would add them to one
volley. It gets no answers in between, stores nothing, and must work even with an empty budget.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from random import Random

from webapp.bots.opponents.reputation import Reputation
from webapp.bots.shooting.admiral import admiral
from webapp.bots.shooting.simple import at_random, cold, density, hunt, sweep
from webapp.rules.cells import Cell
from webapp.rules.search.budget import Budget
from webapp.rules.view import View
from webapp.rules.volleys import Volley

Strategy = Callable[[View, Random, Budget], Iterator[Cell]]

STRATEGIES: dict[str, Strategy] = {
    "sweep": sweep,
    "random": at_random,
    "hunt": hunt,
    "density": density,
    "admiral": admiral,
    "cold": cold,
}


def strategy_against(name: str, reputation: Reputation) -> Strategy:
    """Returns the named strategy for one opponent. Only the admiral uses the reputation."""
    strategy = STRATEGIES[name]
    return partial(admiral, reputation=reputation) if strategy is admiral else strategy


def choose_volley(strategy: Strategy, view: View, due: int, rng: Random, budget: Budget) -> Volley:
    """Returns `due` cells. If too few cells are worth a shot, other open cells fill the volley."""
    spare = view.rules.grid.cells(view.open & ~view.worth_firing)
    return tuple(sorted(islice(chain(strategy(view, rng, budget), spare), due)))
