"""The strategies by name. Each is a function of a view, a random generator and a budget.

It yields the cells that are worth a shot, in the order in which it would add them to one volley.
So it hears none of their answers. It keeps nothing between turns, and copes with a spent budget.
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
    """The strategy of this name, for one opponent. Only the admiral cares who that is."""
    strategy = STRATEGIES[name]
    return partial(admiral, reputation=reputation) if strategy is admiral else strategy


def choose_volley(strategy: Strategy, view: View, due: int, rng: Random, budget: Budget) -> Volley:
    """If too few cells are worth a shot, any other open ones make up the number."""
    spare = view.rules.grid.cells(view.open & ~view.worth_firing)
    return tuple(sorted(islice(chain(strategy(view, rng, budget), spare), due)))
