"""Finds the fewest shots that are sure to hit the smallest ship."""

import numpy as np

from webapp.bots.odds.arrays import Flags, flags
from webapp.rules.grid import Grid, lowest


def in_minimum_cover(grid: Grid, cells: int) -> Flags:
    """Flags the cells that are in some smallest set of shots that hits every two-cell place.

    Neighbouring cells are the edges of a bipartite graph, and such a set is a minimum vertex cover.
    By König's theorem, a cell is in one exactly when every maximum matching includes the cell.

    >>> grid = Grid(5, 1)
    >>> in_minimum_cover(grid, grid.everywhere)[:5].astype(int).tolist()
    [0, 1, 0, 1, 0]
    """
    matching = _Matching(grid, cells)
    while matching.grow():
        pass
    # A cell can be left out if an alternating path leads to it from an unmatched cell.
    spare = frontier = matching.unmatched
    while frontier := matching.partners(grid.beside(frontier)) & ~spare:
        spare |= frontier
    return flags(grid, cells & ~spare)


class _Matching:
    """Pairs of neighbours that share no cell. `firsts` has the pairs' first cells for each step."""

    def __init__(self, grid: Grid, cells: int) -> None:
        self.grid, self.unmatched = grid, cells
        self.firsts = dict.fromkeys((grid.across, grid.down), 0)
        for step in self.firsts:  # Start greedily: pair the cells of each line from its start.
            while starts := grid.starts(self.unmatched, 2, step) & ~(self.unmatched << step):
                self.firsts[step] |= starts
                self.unmatched &= ~(starts | starts << step)

    def partners(self, cells: int) -> int:
        found = 0
        for step, firsts in self.firsts.items():
            found |= (cells & firsts) << step | cells >> step & firsts
        return found

    def grow(self) -> bool:
        """Adds a pair by an augmenting path from a black cell. Returns False if there is none."""
        beside, seen = self.grid.beside, self.unmatched & self.grid.black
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


def on_best_lattice(grid: Grid, possible: Flags, size: int) -> Flags:
    """Flags the lattices that have the fewest `possible` cells, where the ship may still lie.

    A lattice is every `size`-th diagonal, so it crosses every place of a ship of this size.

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
