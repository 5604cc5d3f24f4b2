"""The fewest shots that are sure to find the smallest ship."""

from functools import lru_cache

import numpy as np

from webapp.bots.odds.arrays import Flags, flags
from webapp.rules.grid import Grid, lowest


def in_minimum_cover(grid: Grid, cells: int) -> Flags:
    """Those of `cells` that are in some smallest set of shots that meets every pair of them.

    Side-by-side pairs are the edges of a bipartite graph. By König's theorem, a cell is in
    such a set exactly when no maximum matching can leave it out.

    >>> grid = Grid(5, 1)
    >>> in_minimum_cover(grid, grid.everywhere)[:5].astype(int).tolist()
    [0, 1, 0, 1, 0]
    """
    matching = _Matching(grid, cells)
    while matching.grow(_black_cells(grid.width, grid.height)):
        pass
    # A cell can be left out if an unmatched one can take over its partner, and so on.
    spare = frontier = matching.unmatched
    while frontier := matching.partners(grid.beside(frontier)) & ~spare:
        spare |= frontier
    return flags(grid, cells & ~spare)


class _Matching:
    """Pairs of neighbours that share no cell. For each step, a mask has the pairs' first cells."""

    def __init__(self, grid: Grid, cells: int) -> None:
        self.grid, self.unmatched = grid, cells
        self.firsts = dict.fromkeys((grid.across, grid.down), 0)
        for step in self.firsts:  # To begin with, pair off each run of cells from its start.
            while starts := grid.starts(self.unmatched, 2, step) & ~(self.unmatched << step):
                self.firsts[step] |= starts
                self.unmatched &= ~(starts | starts << step)

    def partners(self, cells: int) -> int:
        found = 0
        for step, firsts in self.firsts.items():
            found |= (cells & firsts) << step | cells >> step & firsts
        return found

    def grow(self, black: int) -> bool:
        """Finds a black cell a partner, if need be by finding another for a neighbour's, and on."""
        beside, seen = self.grid.beside, self.unmatched & black
        layers = [seen]
        while not (near := beside(layers[-1])) & self.unmatched:
            layers.append(self.partners(near) & ~seen)
            if not layers[-1]:
                return False
            seen |= layers[-1]
        end = 1 << lowest(near & self.unmatched)
        for layer in reversed(layers):
            taker = 1 << lowest(beside(end) & layer)
            left = self.partners(taker)
            self._toggle(taker, end)
            self.unmatched &= ~(taker | end)
            if end := left:
                self._toggle(taker, left)
        return True

    def _toggle(self, one: int, other: int) -> None:
        self.firsts[abs(lowest(one) - lowest(other))] ^= min(one, other)


@lru_cache(maxsize=4)
def _black_cells(width: int, height: int) -> int:
    """As on a chessboard."""
    grid = Grid(width, height)
    return sum(grid.bit(cell) for cell in grid.cells(grid.everywhere) if sum(cell) % 2)


def on_best_lattice(grid: Grid, possible: Flags, size: int) -> Flags:
    """Every `size`-th diagonal meets every place. Pick those with the fewest cells left.

    `possible` flags the cells where the ship may still lie.

    >>> grid = Grid(5, 1)
    >>> on_best_lattice(grid, flags(grid, grid.everywhere), 3)[:5].astype(int).tolist()
    [0, 0, 1, 0, 0]
    """
    rows, cols = np.divmod(np.arange(len(possible)), grid.stride)
    chosen = np.zeros_like(possible)
    lattices = [(rows + cols) % size, (rows - cols) % size]
    counts = [np.bincount(lattice[possible], minlength=size) for lattice in lattices]
    fewest = min(count.min() for count in counts)
    for lattice, count in zip(lattices, counts, strict=True):
        chosen |= (count == fewest)[lattice]
    return chosen
