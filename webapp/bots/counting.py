"""Counting where each ship fits, as if the ships were independent. Cheap on any board."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from webapp.bots.arrays import Floats, flags
from webapp.rules.deduction import wreckage
from webapp.rules.grid import bits, run, starts
from webapp.rules.view import View

# How much likelier a place is for each hit that it explains.
HIT_PULL = 30.0


class _Places:
    """The places that point one way, as [group of like ships, start cell]."""

    def __init__(self, view: View, groups: list[tuple[int, int]], step: int, live: int) -> None:
        grid = view.rules.grid
        self.step = step
        self.sizes = np.array([size for size, _ in groups])
        # [offset, group]: whether a ship reaches this far from its start
        self.reaches = (np.arange(self.sizes.max())[:, None] < self.sizes).astype(float)
        room = (view.worth_firing | live) & ~sum(view.named.values())
        found = [self._starts(view, room | own & live, size, own) for size, own in groups]
        self.fits = np.array([flags(grid, mask) for mask in found])
        self.hits = self.along(flags(grid, live).astype(float)) if live else np.zeros((1, 1))

    def _starts(self, view: View, room: int, size: int, own: int) -> int:
        step = self.step
        if step not in view.rules.grid.steps(size):
            return 0
        found = starts(room, size, step) & ~starts(view.hit, size, step)
        if view.rules.no_touch:
            found &= ~(view.hit << step | view.hit >> (size * step))
        for cell in bits(own):
            found &= run(size, step) << cell >> (size - 1) * step
        return found

    def pulled(self, pull: float) -> Floats:
        """Each place, times `pull` for every hit that it would explain."""
        powers = pull ** np.arange(len(self.reaches) + 1)
        return np.asarray(self.fits * powers[self.hits.astype(np.intp)])

    def along(self, values: Floats) -> Floats:
        """For each place, the sum of the cells' values under it."""
        shifted = np.zeros((len(self.reaches), len(values)))
        for offset, row in enumerate(shifted):
            rest = values[offset * self.step :]
            row[: len(rest)] = rest
        return np.asarray(self.reaches.T @ shifted)

    def spread(self, values: Floats) -> Floats:
        """For each cell, the sum of the values of the places that cover it."""
        total = np.zeros(values.shape[1])
        for offset, row in enumerate(self.reaches @ values):
            rest = total[offset * self.step :]
            rest += row[: len(rest)]
        return total


def _survey(view: View) -> tuple[list[_Places], Floats, int]:
    """The places across and down, the ships in each group, and the hits to be explained."""
    live = view.hit & ~wreckage(view)
    # A ship that was named at a hit is looked for there alone; the others go by size.
    groups = Counter((view.rules.sizes[ship], view.named.get(ship, 0)) for ship in view.afloat)
    ways = [_Places(view, list(groups), step, live) for step in (1, view.rules.grid.stride)]
    return ways, np.array(list(groups.values()), float)[:, None], live


def placement_counts(view: View) -> Floats:
    """How many places cover each cell, with those through unexplained hits counting most."""
    ways, ships, _ = _survey(view)
    return np.asarray(sum(way.spread(way.pulled(HIT_PULL) * ships) for way in ways))


class Estimate(NamedTuple):
    damaged: Floats  # The chance that a ship already hit covers each cell.
    unfound: Floats  # The same for the ships not yet hit, each times its size's worth.


def estimate(view: View, worth: Mapping[int, float] | None = None) -> Estimate:
    """Rough hit chances: each unexplained hit is shared among the places through it."""
    grid = view.rules.grid
    ways, ships, live = _survey(view)
    each_place = ships / (sum(way.fits.sum(axis=1, keepdims=True) for way in ways) + 1e-9)
    damaged = np.zeros(grid.stride * grid.height)
    found = np.zeros_like(ships)
    if live:
        # A further hit on one place spares the need for another ship, which is this rare.
        afloat = sum(view.rules.sizes[ship] for ship in view.afloat)
        pull = max(2.0, 2 * view.worth_firing.bit_count() / afloat)
        through = [way.pulled(pull) * (way.hits > 0) * each_place for way in ways]
        rivals = sum(map(_Places.spread, ways, through), damaged) * flags(grid, live)
        for way, pulled in zip(ways, through, strict=True):
            share = pulled * way.hits / (way.along(rivals) + 1e-300)
            damaged += way.spread(share)
            found += share.sum(axis=1, keepdims=True)
    each_place *= np.maximum(1 - found / ships, 1e-3)
    if worth:
        each_place *= [[worth.get(size, 1.0)] for size in ways[0].sizes.tolist()]
    unfound = sum(way.spread((way.fits & (way.hits == 0)) * each_place) for way in ways)
    return Estimate(damaged, np.asarray(unfound))
