"""The fewest shots that are sure to find the smallest ship."""

from collections.abc import Iterable

import numpy as np

from webapp.bots.arrays import Flags
from webapp.rules.grid import Grid, lowest


def in_minimum_cover(grid: Grid, dominoes: Iterable[int]) -> Flags:
    """The cells that are in some smallest set of shots that meets every two-cell place.

    The places are the edges of a bipartite graph on the cells. By König's theorem, a cell is
    in such a set exactly when no maximum matching can leave it out.
    """
    neighbours: dict[int, list[int]] = {}
    for place in dominoes:
        one, other = lowest(place), place.bit_length() - 1
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    partner: dict[int, int] = {}

    def match(cell: int, seen: set[int]) -> bool:
        for near in sorted(neighbours[cell], key=partner.__contains__):
            if near not in seen:
                seen.add(near)
                if near not in partner or match(partner[near], seen):
                    partner[cell], partner[near] = near, cell
                    return True
        return False

    for cell in neighbours:
        if cell not in partner:
            match(cell, set())
    needed = np.zeros(grid.stride * grid.height, np.bool_)
    needed[list(partner)] = True
    spare = [cell for cell in neighbours if cell not in partner]
    for cell in spare:  # A spare cell can take over a neighbour, which frees its partner.
        for near in neighbours[cell]:
            if needed[partner[near]]:
                needed[partner[near]] = False
                spare.append(partner[near])
    return needed


def on_best_lattice(grid: Grid, possible: Flags, size: int) -> Flags:
    """Every `size`-th diagonal meets every place. Pick those with the fewest cells left."""
    rows, cols = np.divmod(np.arange(len(possible)), grid.stride)
    chosen = np.zeros_like(possible)
    lattices = [(rows + cols) % size, (rows - cols) % size]
    counts = [np.bincount(lattice[possible], minlength=size) for lattice in lattices]
    fewest = min(count.min() for count in counts)
    for lattice, count in zip(lattices, counts, strict=True):
        chosen |= (count == fewest)[lattice]
    return chosen
