"""Where real people put the classic fleet on a 10×10 board, as a weight for each cell.

`tests/bots/fit_people.py` fits the weights to the cell counts of 54,652 games, which C. Liam Brown
published under the MIT licence (GitHub: cliambrown/battleship-data). The counts do not say whether
ships touched, so there is a table for each case. By symmetry, a table needs only one eighth of the
board. Its rows and columns go from the rim inward, and each row stops at the diagonal.
"""

from collections.abc import Callable, Sequence
from math import prod

from webapp.rules.cells import Cell
from webapp.rules.grid import Grid
from webapp.rules.ruleset import CLASSIC, Rules

SIDE = 10
MAY_TOUCH = (  # The largest error in a cell is 1.3 percentage points.
    (1.937,),
    (1.185, 1.06),
    (1.029, 0.988, 0.931),
    (0.961, 0.989, 0.875, 0.863),
    (1.044, 0.915, 0.851, 0.832, 0.87),
)
APART = (  # The largest error in a cell is 1.3 percentage points.
    (1.625,),
    (1.078, 1.086),
    (0.966, 1.02, 0.96),
    (0.926, 1.064, 0.906, 0.9),
    (1.006, 1.003, 0.911, 0.878, 0.915),
)


def has_data_for(rules: Rules) -> bool:
    return rules.width == rules.height == SIDE and sorted(rules.sizes) == sorted(CLASSIC.sizes)


def octant(cell: Cell) -> tuple[int, int]:
    """Returns the cell's row and column in the tables above.

    >>> octant(Cell(0, 1)), octant(Cell(8, 9))
    ((1, 0), (1, 0))
    """
    depths = [min(index, SIDE - 1 - index) for index in cell]
    return max(depths), min(depths)


def place_weight(table: Sequence[Sequence[float]]) -> Callable[[Grid, int], float]:
    """Returns a function that weighs a place by the product of its cells' weights."""
    return lambda grid, place: prod(table[r][c] for r, c in map(octant, grid.cells(place)))
