"""The strategies by name. Each is a function of a view, a random generator and a budget.

A strategy keeps nothing between moves, and still gives a cell when the budget is spent.
"""

from collections.abc import Callable
from functools import partial
from random import Random

from webapp.bots.admiral import admiral
from webapp.bots.reputation import Reputation
from webapp.bots.simple import at_random, cold, density, hunt, sweep
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell
from webapp.rules.view import View

Strategy = Callable[[View, Random, Budget], Cell]

STRATEGIES: dict[str, Strategy] = {
    "sweep": sweep,
    "random": at_random,
    "hunt": hunt,
    "density": density,
    "admiral": admiral,
    "cold": cold,
}


def facing(name: str, reputation: Reputation) -> Strategy:
    """The strategy of this name, for one opponent. Only the admiral cares who that is."""
    strategy = STRATEGIES[name]
    return partial(admiral, reputation=reputation) if strategy is admiral else strategy
