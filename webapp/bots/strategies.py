"""The strategies by name. Each is a function of a view, a random generator and a budget.

A strategy keeps nothing between moves, and still gives a cell when the budget is spent.
"""

from collections.abc import Callable
from random import Random

from webapp.bots.admiral import admiral
from webapp.bots.simple import at_random, density, hunt, sweep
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
}
