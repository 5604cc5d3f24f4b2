"""The heat map and suggested shot of hints and of the adviser."""

from typing import NamedTuple

from webapp.bots.chances import Method, hit_chances
from webapp.rules.budget import Budget
from webapp.rules.cells import Cell
from webapp.rules.view import View

Heat = list[list[float]]


class Advice(NamedTuple):
    heat: Heat  # The chance of a hit, by row and column.
    method: Method

    def chance(self, cell: Cell) -> float:
        return self.heat[cell.row][cell.col]

    @property
    def best(self) -> Cell:
        """The likeliest cell; of equals, the first."""
        highest = [max(row) for row in self.heat]
        row = highest.index(max(highest))
        return Cell(row, self.heat[row].index(highest[row]))


def advise(view: View, budget: Budget) -> Advice:
    chances = hit_chances(view, budget)
    # Five places is all that is shown or summed, but rounding must not make a doubt a certainty.
    rounded = chances.cells.round(5).clip(1e-5, 1 - 1e-5)
    sure = (chances.cells == 0) | (chances.cells == 1)
    rounded[sure] = chances.cells[sure]
    return Advice(rounded.tolist(), chances.method)
