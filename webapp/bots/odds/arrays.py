"""Converts masks to NumPy arrays, and picks cells. An array by cell has an entry for each bit."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.rules.cells import Cell
from webapp.rules.grid import Grid

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]

# Scores this close to the best are ties, so that rounding does not favour one of two equal cells.
TIE = 1e-4


def flags(grid: Grid, mask: int) -> Flags:
    """Converts a mask to an array of booleans by cell. Each row's spare bit has an entry too.

    >>> grid = Grid(2, 2)
    >>> flags(grid, grid.everywhere).astype(int).tolist()
    [1, 1, 0, 1, 1, 0]
    """
    length = grid.stride * grid.height
    packed = np.frombuffer(mask.to_bytes((length + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=length, bitorder="little").view(np.bool_)


def best_cell(grid: Grid, scores: Floats, allowed: int, rng: Random) -> Cell:
    """Returns the allowed cell with the highest score. Ties are broken at random."""
    scores = np.where(flags(grid, allowed), scores, -1)
    ties = np.flatnonzero(scores >= scores.max() * (1 - TIE))
    return grid.cell(rng.choice(ties.tolist()))


def best_first(grid: Grid, scores: Floats, allowed: int, rng: Random) -> Iterator[Cell]:
    while allowed:
        yield (cell := best_cell(grid, scores, allowed, rng))
        allowed &= ~grid.bit(cell)


def shuffled(grid: Grid, cells: int, rng: Random) -> Iterator[Cell]:
    indexes = np.flatnonzero(flags(grid, cells)).tolist() if cells else []
    while indexes:
        yield grid.cell(indexes.pop(rng.randrange(len(indexes))))
