"""Numbers every place of a fleet on a board, and describes the places in cached matrices."""

from functools import lru_cache

import numpy as np

from webapp.bots.odds.arrays import Flags, flags
from webapp.rules.grid import Grid
from webapp.rules.ruleset import Rules

# Memory grows with the square of this. The classic fleet has 600 places on 10×10, 1,092 on 13×13.
MAX_PLACES = 1100


class Atlas:
    """The places, numbered and grouped by kind, smallest kind first.

    The last number, `nowhere`, is a dummy place that covers no cell and clashes with nothing. A
    partial layout uses it to skip a step.

    A matrix named `a_to_b` holds 0 and 1, so that `values @ a_to_b` turns values by `a` into their
    sums by `b`. With 1 for each place, this counts the places of each kind and on each cell:

    >>> atlas = Atlas(4, 1, sizes=(2, 3))
    >>> print(atlas.grid.draw(*atlas.places))
    ##-- -##- --## ###- -###
    >>> ones = np.ones(atlas.nowhere + 1)
    >>> (ones @ atlas.place_to_kind).tolist(), (ones @ atlas.place_to_cells)[:4].tolist()
    ([3.0, 2.0], [2.0, 4.0, 4.0, 2.0])
    """

    def __init__(self, width: int, height: int, sizes: tuple[int, ...]) -> None:
        self.grid = grid = Grid(width, height)
        self.sizes = sizes  # The size of each kind.
        self.places = [place for size in sizes for place in grid.places(size, grid.everywhere)]
        self.number_of = {place: number for number, place in enumerate(self.places)}
        self.nowhere = len(self.places)
        self.cell_flags = np.array([flags(grid, p) for p in [*self.places, 0]])  # [place, cell]
        self.place_to_cells = self.cell_flags.astype(np.float32)
        # BLAS is much faster with a copy than with a transposed view.
        self.cell_to_places = np.ascontiguousarray(self.place_to_cells.T)
        place_sizes = self.cell_flags.sum(axis=1)
        self.place_to_kind = (place_sizes[:, None] == np.array(sizes)).astype(np.float32)
        self.kind_of = self.place_to_kind.argmax(axis=1)  # [place]
        ends = self.place_to_kind.sum(axis=0).cumsum().astype(int)
        # For each kind, the range of its places' numbers.
        self.kind_spans = [slice(*span) for span in zip([0, *ends], ends, strict=False)]
        self._compatibility: dict[bool, Flags] = {}

    def places_within(self, free: int) -> Flags:
        """Checks, for each place, if it uses only the free cells."""
        taken = flags(self.grid, self.grid.everywhere & ~free).astype(np.float32)
        return np.asarray(self.place_to_cells @ taken == 0)

    def compatibility(self, no_touch: bool) -> Flags:
        """Checks, for each pair of places, if two ships may lie at both."""
        if no_touch not in self._compatibility:
            claims = self.place_to_cells
            if no_touch:
                masks = [self.grid.around(place) for place in [*self.places, 0]]
                claims = np.array([flags(self.grid, mask) for mask in masks], np.float32)
            self._compatibility[no_touch] = claims @ self.place_to_cells.T == 0
        return self._compatibility[no_touch]


def atlas_for(rules: Rules) -> Atlas | None:
    """Returns the atlas for these rules, or None if the board is too large.

    >>> len(atlas_for(Rules(10, 10)).places), atlas_for(Rules(14, 14))
    (600, None)
    """
    grid = rules.grid
    place_count = sum(
        grid.starts(grid.everywhere, size, step).bit_count()
        for size in set(rules.sizes)
        for step in grid.steps(size)
    )
    return atlas_of(rules) if place_count <= MAX_PLACES else None


def atlas_of(rules: Rules) -> Atlas:
    """Returns the atlas with no size check. Never use it as a cache key: it takes megabytes."""
    return _atlas(rules.width, rules.height, tuple(sorted(set(rules.sizes))))


_atlas = lru_cache(maxsize=4)(Atlas)
