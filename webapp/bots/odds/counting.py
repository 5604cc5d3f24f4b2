"""Counts where each ship fits, as if the ships were independent. This is fast on any board."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from webapp.bots.odds.arrays import Floats, flags
from webapp.rules.grid import bits
from webapp.rules.ruleset import Rules
from webapp.rules.search.deduction import wreckage
from webapp.rules.view import View

# A place's weight is multiplied by this for each hit that it explains.
HIT_WEIGHT = 30.0


def placement_counts(view: View) -> Floats:
    """Counts the places that cover each cell. Places through open hits count much more.

    >>> from webapp.rules.ruleset import Rules, Ship
    >>> placement_counts(View(Rules(5, 1, (Ship("Cruiser", 3),))))[:5].tolist()
    [1.0, 2.0, 3.0, 2.0, 1.0]
    """
    directions, ships, _ = _places_afloat(view)
    return np.asarray(
        sum(places.sum_by_cell(places.weights(HIT_WEIGHT) * ships) for places in directions)
    )


@lru_cache(maxsize=4)
def opening_counts(rules: Rules) -> Floats:
    """Returns the counts before any shot, each at least 1. A cell with a low count is *cold*."""
    return placement_counts(View(rules)).clip(1)


def rough_chances(
    view: View, worth_by_size: Mapping[int, float] | None = None
) -> tuple[Floats, Floats]:
    """Returns each cell's chance of a damaged ship, and of an unhit ship times its worth.

    Each open hit is shared among the places through it. The unhit ships share the other places.

    >>> from webapp.rules.cells import Cell
    >>> from webapp.rules.ruleset import Rules, Ship
    >>> from webapp.rules.shots import Outcome, Shot
    >>> view = View(Rules(5, 1, (Ship("Cruiser", 3),))).after(Shot(Cell(0, 1), Outcome.HIT))
    >>> rough_chances(view)[0][:5].round(2).tolist()
    [0.5, 1.0, 1.0, 0.5, 0.0]
    """
    grid = view.rules.grid
    directions, ships, open_hits = _places_afloat(view)
    place_count = sum(places.fits.sum(axis=1, keepdims=True) for places in directions)
    ships_per_place = ships / (place_count + 1e-9)  # [group, 1]
    damaged_by_cell = np.zeros(grid.stride * grid.height)
    damaged_ships = np.zeros_like(ships)
    if open_hits:
        # Each extra hit on a place makes another ship unnecessary. That matters if ships are rare.
        cells_afloat = sum(view.rules.sizes[ship] for ship in view.afloat)
        hit_weight = max(2.0, 2 * view.worth_firing.bit_count() / cells_afloat)
        claims = [
            places.weights(hit_weight) * (places.hit_counts > 0) * ships_per_place
            for places in directions
        ]
        claims_by_cell = sum(map(_Places.sum_by_cell, directions, claims), damaged_by_cell)
        claims_by_hit = claims_by_cell * flags(grid, open_hits)
        for places, claim in zip(directions, claims, strict=True):
            # A place's chance is its claim, divided by the mean total claim on its hits.
            chance = claim * places.hit_counts / (places.sum_by_place(claims_by_hit) + 1e-300)
            damaged_by_cell += places.sum_by_cell(chance)
            damaged_ships += chance.sum(axis=1, keepdims=True)
    # The number of damaged ships is only an estimate, so it must not rule out an unhit ship.
    ships_per_place *= np.maximum(1 - damaged_ships / ships, 1e-3)
    if worth_by_size:
        ships_per_place *= [[worth_by_size.get(size, 1.0)] for size in directions[0].sizes.tolist()]
    unhit_by_cell = sum(
        places.sum_by_cell((places.fits & (places.hit_counts == 0)) * ships_per_place)
        for places in directions
    )
    return damaged_by_cell, np.asarray(unhit_by_cell)


# A group of interchangeable ships afloat: their size, and any hits where an answer named them.
_Group = tuple[int, int]


class _Places:
    """The places in one direction. An array by place has the axes [group, start cell]."""

    def __init__(self, view: View, groups: list[_Group], step: int, open_hits: int) -> None:
        grid = view.rules.grid
        self.step = step
        self.sizes = np.array([size for size, _ in groups])
        # [offset, group]: whether a ship reaches this far from its start
        self.reaches = (np.arange(self.sizes.max())[:, None] < self.sizes).astype(float)
        unclaimed = (view.worth_firing | open_hits) & ~sum(view.named.values())
        starts = [
            self._starts(view, unclaimed | named_hits & open_hits, size, named_hits)
            for size, named_hits in groups
        ]
        self.fits = np.array([flags(grid, mask) for mask in starts])
        # For each place, the number of open hits that it would explain.
        self.hit_counts = (
            self.sum_by_place(flags(grid, open_hits).astype(float))
            if open_hits
            else np.zeros((1, 1))
        )

    def _starts(self, view: View, free: int, size: int, named_hits: int) -> int:
        grid, step = view.rules.grid, self.step
        if step not in grid.steps(size):
            return 0
        # A ship that lies only on hits would have sunk.
        starts = grid.starts(free, size, step) & ~grid.starts(view.hit, size, step)
        if view.rules.no_touch:
            starts &= ~grid.starts_end_to_end(view.hit, size, step)
        for hit in bits(named_hits):
            starts &= grid.starts_through(hit, size, step)
        return starts

    def weights(self, hit_weight: float) -> Floats:
        """Returns 1 for each place that fits, times `hit_weight` for each hit that it explains."""
        powers = hit_weight ** np.arange(len(self.reaches) + 1)
        return np.asarray(self.fits * powers[self.hit_counts.astype(np.intp)])

    def sum_by_place(self, by_cell: Floats) -> Floats:
        """Sums, for each place, the values of the cells that it covers."""
        by_offset = np.zeros((len(self.reaches), len(by_cell)))
        for offset, row in enumerate(by_offset):
            ahead = by_cell[offset * self.step :]
            row[: len(ahead)] = ahead
        return np.asarray(self.reaches.T @ by_offset)

    def sum_by_cell(self, by_place: Floats) -> Floats:
        """Sums, for each cell, the values of the places that cover it."""
        by_cell = np.zeros(by_place.shape[1])
        for offset, row in enumerate(self.reaches @ by_place):
            ahead = by_cell[offset * self.step :]
            ahead += row[: len(ahead)]
        return by_cell


def _places_afloat(view: View) -> tuple[list[_Places], Floats, int]:
    """Returns the places across and down, the number of ships as [group, 1], and the open hits."""
    grid = view.rules.grid
    open_hits = view.hit & ~wreckage(view)
    # A ship that was named at a hit must cover that hit. The other ships are grouped by size.
    groups = Counter((view.rules.sizes[ship], view.named.get(ship, 0)) for ship in view.afloat)
    directions = [_Places(view, list(groups), step, open_hits) for step in (grid.across, grid.down)]
    return directions, np.array(list(groups.values()), float)[:, None], open_hits
