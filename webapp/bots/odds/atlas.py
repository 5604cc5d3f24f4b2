"""Every place of a fleet on a board, as matrices that are built once."""

from functools import cached_property, lru_cache

import numpy as np

from webapp.bots.odds.arrays import Flags, Floats, flags
from webapp.rules.grid import Grid
from webapp.rules.ruleset import Rules

# The tables grow with the square of this. The classic fleet has 600 places on 10×10,
# and 1,092 on 13×13.
MAX_PLACES = 1100


class Atlas:
    """Places are numbered, and grouped by kind, smallest first.

    The last number, `nowhere`, covers no cell and clashes with nothing. Placing it lets a
    partial layout skip a step.

    A matrix named `a_to_b` holds 0 and 1, so that `values @ a_to_b` turns values by `a` into
    their sums by `b`. With 1 for each place, that counts the places of each kind and on each cell:

    >>> atlas = Atlas(4, 1, sizes=(2, 3))
    >>> print(atlas.grid.draw(*atlas.places))
    ##-- -##- --## ###- -###
    >>> ones = np.ones(atlas.nowhere + 1)
    >>> (ones @ atlas.place_to_kind).tolist(), (ones @ atlas.place_to_cells)[:4].tolist()
    ([3.0, 2.0], [2.0, 4.0, 4.0, 2.0])
    """

    def __init__(self, width: int, height: int, sizes: tuple[int, ...]) -> None:
        self.grid = grid = Grid(width, height)
        self.sizes = sizes  # By kind.
        self.places = [place for size in sizes for place in grid.places(size, grid.everywhere)]
        self.number_of = {place: number for number, place in enumerate(self.places)}
        self.nowhere = len(self.places)
        # [place, cell]
        self.cell_flags = np.array([flags(grid, place) for place in [*self.places, 0]])
        self.place_to_cells = self.cell_flags.astype(np.float32)
        # BLAS is far quicker with a copy than with a transposed view.
        self.cell_to_places = np.ascontiguousarray(self.place_to_cells.T)
        place_sizes = self.cell_flags.sum(axis=1)
        self.place_to_kind = (place_sizes[:, None] == np.array(sizes)).astype(np.float32)
        self.kind_of = self.place_to_kind.argmax(axis=1)  # [place]
        ends = self.place_to_kind.sum(axis=0).cumsum().astype(int)
        # By kind: the numbers of its places.
        self.kind_spans = [slice(*span) for span in zip([0, *ends], ends, strict=False)]

    def places_within(self, free: int) -> Flags:
        """[place]: whether it uses only these cells."""
        taken = flags(self.grid, self.grid.everywhere & ~free).astype(np.float32)
        return np.asarray(self.place_to_cells @ taken == 0)

    def compatibility(self, no_touch: bool) -> Flags:
        """[place, place]: whether two ships may lie at both."""
        return self._not_touching if no_touch else self._not_overlapping

    @cached_property
    def _not_overlapping(self) -> Flags:
        return self._clear_of(self.place_to_cells)

    @cached_property
    def _not_touching(self) -> Flags:
        grid = self.grid
        claims = [flags(grid, grid.around(place)) for place in [*self.places, 0]]
        return self._clear_of(np.array(claims, np.float32))

    def _clear_of(self, claims: Floats) -> Flags:
        """`claims` is [place, cell]: the cells that a ship there denies to the others."""
        return np.asarray(claims @ self.place_to_cells.T == 0)


def atlas_for(rules: Rules) -> Atlas | None:
    """None if the board is too large for one.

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
    """For rules that are known to have one. A cache keyed by an atlas would keep its megabytes."""
    return _atlas(rules.width, rules.height, tuple(sorted(set(rules.sizes))))


_atlas = lru_cache(maxsize=4)(Atlas)
