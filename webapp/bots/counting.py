"""Counting where each ship fits, as if the ships were independent. Cheap on any board."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from webapp.bots.arrays import Floats, flags
from webapp.rules.deduction import wreckage
from webapp.rules.grid import starts
from webapp.rules.view import View

# How much likelier a place is for each hit that it explains.
HIT_PULL = 30.0


class _Line(NamedTuple):
    """The places of one size and direction, by their start cells."""

    size: int
    step: int
    weights: Floats
    hits: Floats


def _along(values: Floats, size: int, step: int) -> Floats:
    """For each start cell, the sum of the values under the ship."""
    total = values.copy()
    for offset in range(step, size * step, step):
        total[:-offset] += values[offset:]
    return total


def _spread(values: Floats, size: int, step: int) -> Floats:
    """For each cell, the sum of the values of the places that cover it."""
    return _along(values[::-1], size, step)[::-1]


def _lines(view: View, live: int) -> Iterator[_Line]:
    rules, grid = view.rules, view.rules.grid
    # A ship that was named at a hit is looked for there alone; the others go by size.
    groups = Counter((rules.sizes[ship], view.named.get(ship, 0)) for ship in view.afloat)
    all_named = sum(view.named.values())
    room = view.worth_firing | live
    live_map = flags(grid, live).astype(np.float64)
    for (size, own), ships in groups.items():
        for step in grid.steps(size):
            found = starts(room & ~(all_named & ~own), size, step) & ~starts(view.hit, size, step)
            if rules.no_touch:
                found &= ~(view.hit << step | view.hit >> (size * step))
            for cell in grid.cells(own):
                found &= sum(grid.bit(cell) >> (along * step) for along in range(size))
            if found:
                hits = _along(live_map, size, step) if live else live_map
                yield _Line(size, step, flags(grid, found) * float(ships), hits)


def placement_counts(view: View) -> Floats:
    """How many places cover each cell, with those through unexplained hits counting most."""
    grid = view.rules.grid
    live = view.hit & ~wreckage(view)
    counts = np.zeros(grid.stride * grid.height)
    for size, step, weights, hits in _lines(view, live):
        counts += _spread(weights * HIT_PULL**hits if live else weights, size, step)
    return counts


class Estimate(NamedTuple):
    damaged: Floats  # The chance that a ship already hit covers each cell.
    unfound: dict[int, Floats]  # By size: the same for ships not yet hit.


def estimate(view: View) -> Estimate:
    """Rough hit chances: each unexplained hit is shared among the places through it."""
    grid = view.rules.grid
    live = view.hit & ~wreckage(view)
    lines = list(_lines(view, live))
    nothing = np.zeros(grid.stride * grid.height)
    ships = Counter(view.rules.sizes[ship] for ship in view.afloat)
    places = dict.fromkeys(ships, 1e-9)
    for line in lines:
        places[line.size] += float(line.weights.sum()) / ships[line.size]

    damaged = nothing.copy()
    found = dict.fromkeys(ships, 0.0)
    if live:
        # A further hit on one place spares the need for another ship, which is this rare.
        pull = view.worth_firing.bit_count() / sum(ships.elements())
        pull = max(2.0, pull * 2)
        through = [
            (line, np.where(line.hits > 0, line.weights * pull**line.hits, 0) / places[line.size])
            for line in lines
        ]
        rivals = sum((_spread(pulled, *line[:2]) for line, pulled in through), nothing)
        rivals *= flags(grid, live)
        for line, pulled in through:
            share = pulled * line.hits / (_along(rivals, line.size, line.step) + 1e-300)
            damaged += _spread(share, line.size, line.step)
            found[line.size] += float(share.sum())

    unfound: dict[int, Floats] = {size: nothing.copy() for size in ships}
    for size, step, weights, hits in lines:
        still_hidden = max(1 - found[size] / ships[size], 1e-3)
        unfound[size] += _spread(weights * (hits == 0), size, step) * (still_hidden / places[size])
    return Estimate(damaged, unfound)
