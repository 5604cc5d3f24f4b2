"""The fewest shots that are sure to find the smallest ship."""

import numpy as np

from webapp.bots.arrays import Flags, flags
from webapp.rules.grid import Grid, bits, mask_of


def in_minimum_cover(grid: Grid, cells: int) -> Flags:
    """Those of `cells` that are in some smallest set of shots that meets every pair of them.

    Side-by-side pairs are the edges of a bipartite graph. By König's theorem, a cell is in
    such a set exactly when no maximum matching can leave it out.

    >>> grid = Grid(5, 1)
    >>> in_minimum_cover(grid, grid.everywhere)[:5].astype(int).tolist()
    [0, 1, 0, 1, 0]
    """
    members = set(bits(cells))
    steps = (-grid.down, -grid.across, grid.across, grid.down)
    neighbours = {
        cell: [cell + step for step in steps if cell + step in members] for cell in members
    }
    partner: dict[int, int] = {}
    seen: set[int] = set()

    def match(cell: int) -> bool:
        """Find it a partner, if need be by finding another for a neighbour's partner."""
        for near in neighbours[cell]:
            if near not in partner:
                partner[cell], partner[near] = near, cell
                return True
        for near in neighbours[cell]:
            if near not in seen:
                seen.add(near)
                if match(partner[near]):
                    partner[cell], partner[near] = near, cell
                    return True
        return False

    for cell in members:
        if cell not in partner and match(cell):
            seen.clear()
    unmatched = [cell for cell in members if cell not in partner]
    needed = set(partner)
    for cell in unmatched:  # It can take over a neighbour, which frees that one's partner.
        freed = needed.intersection(partner[near] for near in neighbours[cell])
        needed -= freed
        unmatched += freed
    return flags(grid, mask_of(needed))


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
