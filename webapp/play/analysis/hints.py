"""The heat map and the suggested shots that hints and the adviser show."""

from heapq import nlargest
from itertools import chain
from random import Random
from typing import NamedTuple

from webapp.bots.odds.chances import HitChances, Method, hit_chances
from webapp.bots.shooting.strategies import STRATEGIES, choose_volley
from webapp.rules.cells import Cell
from webapp.rules.search.budget import Budget
from webapp.rules.view import View

Heat = list[list[float]]


class Advice(NamedTuple):
    heat: Heat  # The chance of a hit, by row and column.
    method: Method

    def chance(self, cell: Cell) -> float:
        return self.heat[cell.row][cell.col]

    def likeliest(self, count: int) -> list[Cell]:
        """Returns the cells with the best chances. In a tie, the earlier cell comes first."""
        chances = list(chain.from_iterable(self.heat))
        places = nlargest(count, range(len(chances)), chances.__getitem__)
        return [Cell(*divmod(place, len(self.heat[0]))) for place in places]


def advise(view: View, budget: Budget) -> Advice:
    return advice_from(hit_chances(view, budget))


def advice_from(chances: HitChances) -> Advice:
    # Five decimal places are enough, but rounding must not make an uncertain cell look certain.
    rounded = chances.cells.round(5).clip(1e-5, 1 - 1e-5)
    sure = (chances.cells == 0) | (chances.cells == 1)
    rounded[sure] = chances.cells[sure]
    return Advice(rounded.tolist(), chances.method)


def suggest(view: View, advice: Advice, due: int, budget: Budget) -> list[Cell]:
    """Returns the likeliest cell or, for a salvo, the admiral's volley.

    The likeliest cells would make a poor salvo, because they all crowd around one hit.
    """
    if not view.rules.salvo:
        return advice.likeliest(1)
    return list(choose_volley(STRATEGIES["admiral"], view, due, Random(len(view.shots)), budget))
