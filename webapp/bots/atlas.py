"""Every place of a fleet on a board, as matrices that are built once."""

from functools import cached_property, lru_cache

import numpy as np

from webapp.bots.arrays import Flags, Floats, flags
from webapp.rules.grid import Grid, starts
from webapp.rules.ruleset import Rules

# The tables grow with the square of this. The classic fleet has 600 places on 10×10,
# and 1,092 on 13×13.
MAX_PLACES = 1100


class Atlas:
    """Places are numbered, and grouped by *kind*: one kind for each size, smallest first.

    The last number, `nowhere`, covers no cell and clashes with nothing. Placing it lets a
    partial layout skip a step.
    """

    def __init__(self, width: int, height: int, sizes: tuple[int, ...]) -> None:
        self.grid = grid = Grid(width, height)
        self.sizes = sizes
        self.places = [place for size in sizes for place in grid.places(size, grid.everywhere)]
        self.number = {place: number for number, place in enumerate(self.places)}
        self.nowhere = len(self.places)
        self.covers = np.array([flags(grid, place) for place in [*self.places, 0]])
        self.cells = self.covers.astype(np.float32)
        self.places_on = np.ascontiguousarray(self.cells.T)  # BLAS is far quicker with a copy.
        self.length = self.covers.sum(axis=1)
        self.is_kind = (self.length[:, None] == np.array(sizes)).astype(np.float32)
        self.kind = self.is_kind.argmax(axis=1)
        ends = self.is_kind.sum(axis=0).cumsum().astype(int)
        self.of_kind = [slice(*span) for span in zip([0, *ends], ends, strict=False)]

    def within(self, free: int) -> Flags:
        """Which places use only these cells."""
        taken = flags(self.grid, self.grid.everywhere & ~free).astype(np.float32)
        return np.asarray(self.cells @ taken == 0)

    def compatible(self, no_touch: bool) -> tuple[Flags, Floats]:
        """Whether two ships may lie at each pair of places, as flags and as numbers."""
        return self._apart if no_touch else self._side_by_side

    @cached_property
    def _side_by_side(self) -> tuple[Flags, Floats]:
        return self._pairs(self.cells)

    @cached_property
    def _apart(self) -> tuple[Flags, Floats]:
        grid = self.grid
        claims = [flags(grid, grid.around(place)) for place in [*self.places, 0]]
        return self._pairs(np.array(claims, np.float32))

    def _pairs(self, claims: Floats) -> tuple[Flags, Floats]:
        fits = claims @ self.cells.T == 0
        return fits, fits.astype(np.float32)


def atlas_for(rules: Rules) -> Atlas | None:
    """None if the board is too large for one."""
    grid, sizes = rules.grid, tuple(sorted(set(rules.sizes)))
    places = sum(
        starts(grid.everywhere, size, step).bit_count()
        for size in sizes
        for step in grid.steps(size)
    )
    return _atlas(rules.width, rules.height, sizes) if places <= MAX_PLACES else None


_atlas = lru_cache(maxsize=4)(Atlas)
